//! The countries' shapes: where they are, and which one a point is in.

use std::sync::Arc;

use bevy::prelude::{Component, Deref};
use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use grab_game::Spot;
use grab_play::games::grab::rules::{CountryId, Outline, Outlines};

use crate::board::Places;

/// The shapes of a board's map.
#[derive(Component, Deref)]
pub(super) struct Map(pub Arc<Geography>);

/// The country that a cursor or a mark is on.
pub(super) fn country_of(spot: Spot) -> CountryId {
    CountryId(spot.0)
}

/// A map's outlines in egui's terms.
pub(super) struct Geography {
    /// The shapes.
    pub outlines: Outlines,
}

impl Geography {
    pub(super) fn new(outlines: Outlines) -> Self {
        Self { outlines }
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

    /// The width of an average country.
    pub(super) fn spacing(&self) -> f32 {
        (self.outlines.width() * self.outlines.height() / self.outlines.countries().len() as f32)
            .sqrt()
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

impl Places for Geography {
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
        Geography::new(
            Grab::setup(&GrabOptions::default(), &[Control::Robot; 2], 5.into())
                .unwrap()
                .outlines()
                .unwrap(),
        )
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
