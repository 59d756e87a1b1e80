//! The countries' shapes: where they are, and which one a point is in.

use std::sync::Arc;

use bevy::prelude::{Component, Deref};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use grab_game::Spot;
use grab_play::games::grab::rules::{CountryId, GameView, Outline, Outlines};

use crate::board::Places;

/// How wide countries must be on screen for the main bend of a border to be seen, and for all of them.
const ROOM_FOR_A_BEND: f32 = 22.0;
const ROOM_FOR_DETAIL: f32 = 32.0;

/// The shapes of a board's map.
#[derive(Component, Deref)]
pub(super) struct Map(pub Arc<Geography>);

/// The country that a cursor or a mark is on.
pub(super) fn country_of(spot: Spot) -> CountryId {
    CountryId(spot.0)
}

/// How closely shapes are followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Detail {
    /// Straight from corner to corner, for countries that are a few pixels across.
    Straight,
    /// With one bend in each border.
    Coarse,
    /// Exactly.
    Fine,
}

/// A border as one of its two countries has it.
pub(super) struct Edge {
    /// From corner to corner, clockwise round that country.
    pub points: Vec<Pos2>,
    /// The other country.
    pub beyond: CountryId,
}

/// A map's outlines in egui's terms.
pub(super) struct Geography {
    /// The shapes.
    pub outlines: Outlines,
    /// By country.
    mountains: Vec<bool>,
}

impl Geography {
    pub(super) fn new(outlines: Outlines, view: &GameView) -> Self {
        let map = view.map();
        Self {
            outlines,
            mountains: map.countries().map(|id| map.is_mountain(id)).collect(),
        }
    }

    /// Whether a country is a mountain.
    pub(super) fn is_mountain(&self, country: CountryId) -> bool {
        self.mountains[country.index()]
    }

    /// A country's borders, in clockwise order.
    pub(super) fn edges(&self, country: CountryId, detail: Detail) -> impl Iterator<Item = Edge> {
        self.outline(country).borders.iter().map(move |&border| {
            let border = &self.outlines.borders()[border];
            let mut points = thinned(&border.points, detail);
            let [first, second] = border.countries;
            if first == country {
                return Edge {
                    points,
                    beyond: second,
                };
            }
            points.reverse();
            for point in &mut points {
                *point -= Vec2::from(border.shift);
            }
            Edge {
                points,
                beyond: first,
            }
        })
    }

    /// A country's polygon, clockwise.
    pub(super) fn polygon(&self, country: CountryId, detail: Detail) -> Vec<Pos2> {
        self.edges(country, detail)
            .flat_map(|edge| edge.points.into_iter().skip(1))
            .collect()
    }

    /// One period of the map.
    pub(super) fn area(&self) -> Rect {
        Rect::from_min_size(
            Pos2::ZERO,
            vec2(self.outlines.width(), self.outlines.height()),
        )
    }

    /// Whether the map has a country. A robot's illegal move may name any.
    pub(super) fn contains(&self, country: CountryId) -> bool {
        country.index() < self.outlines.countries().len()
    }

    /// A country's shape.
    pub(super) fn outline(&self, country: CountryId) -> &Outline {
        &self.outlines.countries()[country]
    }

    /// Where a country's label goes.
    pub(super) fn label(&self, country: CountryId) -> Pos2 {
        self.outline(country).label.into()
    }

    /// The rectangle round a country.
    pub(super) fn bounds(&self, country: CountryId) -> Rect {
        let [least, greatest] = self.outline(country).bounds;
        Rect::from_min_max(least.into(), greatest.into())
    }

    /// The way from one country's label to another's, across the wrap if that is where they meet.
    pub(super) fn way(&self, from: CountryId, to: CountryId) -> Vec2 {
        Pos2::from(self.outlines.label_seen_from(from, to)) - self.label(from)
    }

    /// The share of the way between two neighbours' labels after which their border comes.
    pub(super) fn border_share(&self, from: CountryId, to: CountryId) -> f32 {
        let mut edges = self.edges(from, Detail::Coarse);
        let Some(edge) = edges.find(|edge| edge.beyond == to) else {
            return 0.5;
        };
        let way = self.way(from, to);
        let to_border = edge.points[edge.points.len() / 2] - self.label(from);
        (to_border.dot(way) / way.length_sq()).clamp(0.25, 0.75)
    }

    /// The width of an average country.
    pub(super) fn spacing(&self) -> f32 {
        (self.outlines.width() * self.outlines.height() / self.outlines.countries().len() as f32)
            .sqrt()
    }

    /// How closely shapes are worth following at so many points to a map unit.
    pub(super) fn detail(&self, scale: f32) -> Detail {
        match self.spacing() * scale {
            ..ROOM_FOR_A_BEND => Detail::Straight,
            ROOM_FOR_A_BEND..ROOM_FOR_DETAIL => Detail::Coarse,
            _ => Detail::Fine,
        }
    }

    /// The country next to `from`, mountain or not, that lies most nearly in a direction.
    fn toward(&self, from: CountryId, direction: Vec2) -> CountryId {
        let beside = self
            .outline(from)
            .borders
            .iter()
            .flat_map(|&border| self.outlines.borders()[border].countries);
        let alignment = |to| self.way(from, to).normalized().dot(direction);
        beside
            .filter(|&to| to != from)
            .max_by(|&a, &b| alignment(a).total_cmp(&alignment(b)))
            .unwrap_or(from)
    }
}

fn thinned(points: &[[f32; 2]], detail: Detail) -> Vec<Pos2> {
    let [first, middle, last] =
        [0, points.len() / 2, points.len() - 1].map(|index| Pos2::from(points[index]));
    match detail {
        Detail::Straight => vec![first, last],
        Detail::Coarse if points.len() > 2 => vec![first, middle, last],
        Detail::Coarse | Detail::Fine => points.iter().map(Pos2::from).collect(),
    }
}

/// The triangles that fill a polygon, as three indices of its points for each.
pub(super) fn triangulate(polygon: &[Pos2]) -> impl Iterator<Item = u32> + use<> {
    let flat = polygon.iter().flat_map(|point| [point.x, point.y]);
    let flat = Vec::from_iter(flat.map(f64::from));
    // Only a polygon that is no polygon fails, and then there is nothing to fill.
    let corners = earcutr::earcut(&flat, &[], 2).unwrap_or_default();
    corners.into_iter().map(|corner| corner as u32)
}

impl Places for Geography {
    fn width(&self) -> f32 {
        self.spacing()
    }

    fn spot_at(&self, point: Pos2) -> Option<Spot> {
        self.outlines.country_at(point.into()).map(Spot::from)
    }

    fn centre(&self, spot: Spot) -> Pos2 {
        self.label(country_of(spot))
    }

    fn neighbour(&self, from: Spot, direction: Vec2) -> Spot {
        self.toward(country_of(from), direction).into()
    }
}

#[cfg(test)]
pub(super) mod tests {
    use grab_play::games::grab::rules::{Control, Game, Grab, GrabOptions};

    use super::*;

    pub(crate) fn geography() -> Geography {
        let options = GrabOptions::default();
        let seats = [Control::Robot; 2];
        let setup = Grab::setup(&options, &seats, 5.into()).unwrap();
        let game = Grab::start(&options, &setup, &seats, 5.into()).unwrap();
        Geography::new(setup.outlines().unwrap(), &game.snapshot())
    }

    #[test]
    fn an_arrow_key_leads_in_its_direction_even_across_the_wrap() {
        let geography = geography();
        for from in (0..140).map(CountryId) {
            for direction in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
                let way = geography.way(from, geography.toward(from, direction));
                assert!(
                    way.dot(direction) > 0.0 && way.length() < 4.0 * geography.spacing(),
                    "{from}: {way:?}"
                );
            }
        }
    }
}
