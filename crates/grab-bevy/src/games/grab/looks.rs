//! What each country looks like in a position: its colour, its number and the circle round that. A country keeps its old
//! look until the move that has changed it is shown.
//!
//! A map has up to 10,000 countries, so they are rows of a table here, and not entities.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_match::Colour;
use grab_play::games::grab::palette::{ROCK, shade};
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId, Standing};
use grab_play::palette::{PAPER, mix, rgb};

use super::sequence::{Holding, Sequence};
use crate::board::{BoardScene, BoardSceneItem, Mode};
use crate::ui::theme;

/// From the smallest country to the largest.
const HEAT: [Colour; 4] = [rgb(0xfdf3d0), rgb(0xf7bb5c), rgb(0xd9582f), rgb(0x6e1a3a)];
/// In a [`Paint`], the owner of land that nobody can own. It is drawn as mountains.
const MOUNTAIN: u8 = u8::MAX;

/// A country's red, green and blue, and its owner's seat or [`MOUNTAIN`].
pub(super) type Paint = [u8; 4];

/// What the numbers on the map tell.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Show {
    /// The armies.
    #[default]
    Armies,
    /// The ids, which robots and the trace go by.
    Ids,
    /// The sizes, as a heat map.
    Sizes,
    /// How many neighbours the rivals' countries have.
    Neighbours,
}

impl Show {
    /// Every choice, with its label.
    pub(super) const ALL: [(Show, &str); 4] = [
        (Show::Armies, "Armies"),
        (Show::Ids, "Country ids"),
        (Show::Sizes, "Sizes as a heat map"),
        (Show::Neighbours, "Rivals' fewest neighbours"),
    ];

    /// The choice after this one.
    pub(super) fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }
}

/// A circle round a country's number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Badge {
    /// There is none.
    #[default]
    None,
    /// A small one, for an easy target.
    Easy,
    /// A big one, for a battle in the last round against this owner.
    Battle(PlayerId),
}

/// A country's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Figure {
    /// What it says.
    pub value: u32,
    /// Whether it stands out: the country is at its capacity.
    pub bold: bool,
    /// The circle round it.
    pub badge: Badge,
}

/// All that is worked out once for a position.
#[derive(Component, Default)]
pub(super) struct Looks {
    /// By country.
    pub paints: Vec<Paint>,
    /// By country.
    pub figures: Vec<Option<Figure>>,
    /// The ranking.
    pub ranking: Vec<Standing>,
    /// What the numbers tell.
    show: Show,
    /// What the countries were judged against.
    extremes: Extremes,
    /// The true looks of the countries that still show an earlier one.
    postponed: Vec<(CountryId, Paint, Option<Figure>)>,
}

impl Looks {
    /// The colour that a country is painted.
    pub(super) fn colour(&self, country: CountryId) -> Color32 {
        let [red, green, blue, _] = self.paints[country.index()];
        Color32::from_rgb(red, green, blue)
    }

    /// How a country was painted when it had another owner, or other armies.
    pub(super) fn paint_of(&self, scene: &BoardSceneItem<Grab>, holding: Holding) -> Paint {
        look(scene, self.show, &self.extremes, holding).0
    }

    /// Gives the countries whose moves have yet to be shown their looks from before, and all others their true ones.
    fn postpone(&mut self, scene: &BoardSceneItem<Grab>, sequence: &Sequence) {
        for (country, paint, figure) in self.postponed.drain(..) {
            self.paints[country.index()] = paint;
            self.figures[country.index()] = figure;
        }
        for holding in sequence.unshown() {
            let country = holding.country;
            if self.postponed.iter().any(|(other, ..)| *other == country) {
                continue;
            }
            let (paint, figure) = look(scene, self.show, &self.extremes, holding);
            self.postponed.push((
                country,
                std::mem::replace(&mut self.paints[country.index()], paint),
                std::mem::replace(&mut self.figures[country.index()], figure),
            ));
        }
    }

    fn set_badge(&mut self, country: CountryId, badge: Badge) {
        if let Some(Some(figure)) = self.figures.get_mut(country.index()) {
            figure.badge = badge;
        }
    }

    fn add_badges(&mut self, scene: &BoardSceneItem<Grab>) {
        if *scene.mode == Mode::Live && scene.seating.me.is_some() {
            for country in scene.view().easy_targets() {
                self.set_badge(country, Badge::Easy);
            }
        }
        for played in scene.view().last_round() {
            if let Some(target) = played.chosen.target()
                && let Some(defender) = played.result.defender()
            {
                self.set_badge(target, Badge::Battle(defender));
            }
        }
    }
}

pub(super) fn update_looks(boards: Query<(BoardScene<Grab>, Ref<Show>, &Sequence, &mut Looks)>) {
    for (scene, show, sequence, mut looks) in boards {
        let is_outdated = scene.has_moved_on() || show.is_changed();
        if is_outdated {
            *looks = true_looks(&scene, *show);
        }
        if is_outdated || sequence.has_moved_on() {
            looks.postpone(&scene, sequence);
        }
    }
}

fn true_looks(scene: &BoardSceneItem<Grab>, show: Show) -> Looks {
    let view = scene.view();
    let extremes = Extremes::of(scene, show);
    let look_now = |country| {
        let Some(owner) = view.owner(country) else {
            return (paint(ROCK, MOUNTAIN), None);
        };
        let holding = Holding {
            country,
            owner,
            armies: view.armies(country) as u32,
        };
        look(scene, show, &extremes, holding)
    };
    let (paints, figures) = view.map().countries().map(look_now).unzip();
    let mut looks = Looks {
        paints,
        figures,
        ranking: view.ranking(),
        show,
        extremes,
        postponed: Vec::new(),
    };
    if show == Show::Armies {
        looks.add_badges(scene);
    }
    looks
}

/// What each country is judged against.
#[derive(Default)]
struct Extremes {
    largest_size: u32,
    /// By seat. It is worked out only while neighbours are shown.
    fewest_neighbours: Vec<usize>,
}

impl Extremes {
    fn of(scene: &BoardSceneItem<Grab>, show: Show) -> Self {
        let view = scene.view();
        let mut fewest_neighbours = Vec::new();
        if show == Show::Neighbours {
            for seat in PlayerId::all(grab_game::View::seats(view)) {
                let counts = view
                    .countries_of(seat)
                    .map(|country| view.neighbours(country).len());
                fewest_neighbours.push(counts.min().unwrap_or(0));
            }
        }
        let sizes = view.map().land().map(|country| view.size(country));
        Self {
            largest_size: sizes.max().unwrap_or(1),
            fewest_neighbours,
        }
    }
}

fn look(
    scene: &BoardSceneItem<Grab>,
    show: Show,
    extremes: &Extremes,
    holding: Holding,
) -> (Paint, Option<Figure>) {
    let Holding {
        country,
        owner,
        armies,
    } = holding;
    let view = scene.view();
    let plain = |value| Figure {
        value,
        bold: false,
        badge: Badge::None,
    };
    let colour = theme::opaque(scene.colour(owner));
    let strength = armies as f32 / view.rules().armies_in_biggest as f32;
    let (colour, figure) = match show {
        Show::Armies => {
            let bold = f64::from(armies) >= view.capacity(country);
            (
                shade(colour, strength),
                Some(Figure {
                    bold,
                    ..plain(armies)
                }),
            )
        }
        Show::Ids => (shade(colour, strength), Some(plain(country.0.into()))),
        Show::Sizes => {
            let share = view.size(country) as f32 / extremes.largest_size as f32;
            (heat(share), Some(plain(view.capacity(country) as u32)))
        }
        Show::Neighbours => {
            let faded = mix(colour, PAPER, 0.7);
            let count = view.neighbours(country).len();
            if Some(owner) == scene.seating.me {
                (faded, None)
            } else if count <= extremes.fewest_neighbours[owner.index()] {
                (
                    colour,
                    Some(Figure {
                        value: count as u32,
                        bold: true,
                        badge: Badge::Easy,
                    }),
                )
            } else {
                (faded, Some(plain(count as u32)))
            }
        }
    };
    (paint(colour, owner.0), figure)
}

fn paint(Colour(red, green, blue): Colour, owner: u8) -> Paint {
    [red, green, blue, owner]
}

fn heat(share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
    let lower = (along as usize).min(HEAT.len() - 2);
    mix(HEAT[lower], HEAT[lower + 1], along - lower as f32)
}
