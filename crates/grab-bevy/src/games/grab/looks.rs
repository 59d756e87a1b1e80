//! What each country looks like in a position: its colour, its number and the circle round that.

use std::sync::Arc;

use bevy_egui::egui::Color32;
use grab_core::{CountryId, GameView, Grab, MAX_PLAYERS, PlayerId, Standing};

use crate::board::{Mode, Scene};
use crate::ui::atlas::{MOUNTAIN, Paint};
use crate::ui::palette::rgb;
use crate::ui::theme;

const ROCK: Color32 = rgb(0xbfb8ab);
/// From the smallest country to the largest.
const HEAT: [Color32; 4] = [rgb(0xfdf3d0), rgb(0xf7bb5c), rgb(0xd9582f), rgb(0x6e1a3a)];
/// How much paper shows through a country without armies.
const PALEST: f32 = 0.42;
/// How much ink darkens a country with twice the armies that the largest one grows.
const DEEPEST: f32 = 0.22;

/// What the numbers on the map tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
pub(super) struct Looks {
    /// By country.
    pub paints: Arc<[Paint]>,
    /// By country.
    pub figures: Vec<Option<Figure>>,
    /// The ranking.
    pub ranking: Vec<Standing>,
    made_for: (Show, Option<PlayerId>, Vec<Color32>),
}

impl Looks {
    /// Works the looks out.
    pub(super) fn new(scene: &Scene<Grab>, show: Show) -> Self {
        let view = scene.view;
        let survey = Survey::new(scene, show);
        let (paints, mut figures): (Vec<_>, Vec<_>) = view
            .map()
            .countries()
            .map(|country| survey.look(country))
            .unzip();
        if show == Show::Armies {
            let easy = if scene.mode == Mode::Live && scene.me.is_some() {
                view.easy_targets()
            } else {
                Vec::new()
            };
            let battles = view
                .last_round()
                .filter_map(|it| Some((it.chosen.target()?, it.result.defender()?)));
            let battles = battles.map(|(target, defender)| (target, Badge::Battle(defender)));
            for (country, badge) in easy
                .into_iter()
                .map(|country| (country, Badge::Easy))
                .chain(battles)
            {
                if let Some(Some(figure)) = figures.get_mut(country.index()) {
                    figure.badge = badge;
                }
            }
        }
        Self {
            paints: paints.into(),
            figures,
            ranking: view.ranking(),
            made_for: Self::key(scene, show),
        }
    }

    /// Whether they still hold, given that the position is the same.
    pub(super) fn suit(&self, scene: &Scene<Grab>, show: Show) -> bool {
        self.made_for == Self::key(scene, show)
    }

    /// The colour that a country is painted.
    pub(super) fn colour(&self, country: CountryId) -> Color32 {
        let [red, green, blue, _] = self.paints[country.index()];
        Color32::from_rgb(red, green, blue)
    }

    fn key(scene: &Scene<Grab>, show: Show) -> (Show, Option<PlayerId>, Vec<Color32>) {
        (
            show,
            scene.me,
            scene.players.iter().map(|player| player.colour).collect(),
        )
    }
}

/// The extremes of a position, against which each country is judged.
struct Survey<'a> {
    scene: &'a Scene<'a, Grab>,
    show: Show,
    largest: u32,
    fewest_neighbours: [usize; MAX_PLAYERS],
}

impl<'a> Survey<'a> {
    fn new(scene: &'a Scene<'a, Grab>, show: Show) -> Self {
        let view: &GameView = scene.view;
        let fewest = |seat: usize| {
            let wanted = show == Show::Neighbours && seat < scene.players.len();
            wanted
                .then(|| {
                    view.countries_of(PlayerId(seat as u8))
                        .map(|it| view.neighbours(it).len())
                        .min()
                })
                .flatten()
        };
        let largest = view
            .map()
            .land()
            .map(|country| view.size(country))
            .max()
            .unwrap_or(1);
        Self {
            scene,
            show,
            largest,
            fewest_neighbours: std::array::from_fn(|seat| fewest(seat).unwrap_or(0)),
        }
    }

    fn look(&self, country: CountryId) -> (Paint, Option<Figure>) {
        let view = self.scene.view;
        let figure = |value, bold, badge| Some(Figure { value, bold, badge });
        let paint = |colour: Color32, owner| [colour.r(), colour.g(), colour.b(), owner];
        let Some(owner) = view.owner(country) else {
            return (paint(ROCK, MOUNTAIN), None);
        };
        let (colour, armies) = (self.scene.colour(owner), view.armies(country));
        let shaded = shade(
            colour,
            (armies.floor() / f64::from(view.rules().armies_in_biggest)) as f32,
        );
        let (colour, figure) = match self.show {
            Show::Armies => (
                shaded,
                figure(armies as u32, armies >= view.capacity(country), Badge::None),
            ),
            Show::Ids => (shaded, figure(country.0.into(), false, Badge::None)),
            Show::Sizes => {
                let share = view.size(country) as f32 / self.largest as f32;
                (
                    heat(share),
                    figure(view.capacity(country) as u32, false, Badge::None),
                )
            }
            Show::Neighbours => match view.neighbours(country).len() {
                _ if Some(owner) == self.scene.me => {
                    (colour.lerp_to_gamma(theme::PAPER, 0.7), None)
                }
                count if count <= self.fewest_neighbours[owner.index()] => {
                    (colour, figure(count as u32, true, Badge::Easy))
                }
                count => (
                    colour.lerp_to_gamma(theme::PAPER, 0.7),
                    figure(count as u32, false, Badge::None),
                ),
            },
        };
        (paint(colour, owner.0), figure)
    }
}

/// An owner's colour, deeper with more armies. `strength` is 1 for the capacity of the largest country.
fn shade(colour: Color32, strength: f32) -> Color32 {
    match strength {
        ..1.0 => colour.lerp_to_gamma(theme::CARD, PALEST * (1.0 - strength).powi(2)),
        _ => colour.lerp_to_gamma(theme::INK, DEEPEST * (strength - 1.0).min(1.0)),
    }
}

fn heat(share: f32) -> Color32 {
    let along = share.clamp(0.0, 1.0) * (HEAT.len() - 1) as f32;
    let lower = (along as usize).min(HEAT.len() - 2);
    HEAT[lower].lerp_to_gamma(HEAT[lower + 1], along - lower as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::palette;

    #[test]
    fn more_armies_never_make_a_country_paler() {
        for colour in &palette::SEATS[..4] {
            let shades =
                [0.0, 0.2, 0.6, 1.0, 1.5, 2.0].map(|strength| shade(*colour, strength).intensity());
            assert!(shades.is_sorted_by(|a, b| a > b), "{shades:?}");
        }
    }
}
