//! What each country looks like in a position: its colour, its number and the circle round that.
//!
//! A map has up to 10,000 countries, so they are rows of a table here, and not entities.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_match::Colour;
use grab_play::games::grab::palette::{ROCK, shade};
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId, Standing};
use grab_play::palette::{PAPER, mix, rgb};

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
}

impl Looks {
    /// The colour that a country is painted.
    pub(super) fn colour(&self, country: CountryId) -> Color32 {
        let [red, green, blue, _] = self.paints[country.index()];
        Color32::from_rgb(red, green, blue)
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

pub(super) fn update_looks(boards: Query<(BoardScene<Grab>, Ref<Show>, &mut Looks)>) {
    for (scene, show, mut looks) in boards {
        if !scene.has_moved_on() && !show.is_changed() {
            continue;
        }
        let extremes = Extremes::of(&scene, *show);
        let countries = scene.view().map().countries();
        let (paints, figures) = countries
            .map(|country| look(&scene, *show, &extremes, country))
            .unzip();
        *looks = Looks {
            paints,
            figures,
            ranking: scene.view().ranking(),
        };
        if *show == Show::Armies {
            looks.add_badges(&scene);
        }
    }
}

/// What each country is judged against.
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
    country: CountryId,
) -> (Paint, Option<Figure>) {
    let view = scene.view();
    let plain = |value| Figure {
        value,
        bold: false,
        badge: Badge::None,
    };
    let paint = |Colour(red, green, blue), owner| [red, green, blue, owner];
    let Some(owner) = view.owner(country) else {
        return (paint(ROCK, MOUNTAIN), None);
    };
    let colour = theme::opaque(scene.colour(owner));
    let armies = view.armies(country);
    let strength = (armies.floor() / f64::from(view.rules().armies_in_biggest)) as f32;
    let (colour, figure) = match show {
        Show::Armies => {
            let bold = armies >= view.capacity(country);
            (
                shade(colour, strength),
                Some(Figure {
                    bold,
                    ..plain(armies as u32)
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

fn heat(share: f32) -> Colour {
    let along = share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
    let lower = (along as usize).min(HEAT.len() - 2);
    mix(HEAT[lower], HEAT[lower + 1], along - lower as f32)
}
