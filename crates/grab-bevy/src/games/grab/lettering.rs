//! Where text goes on the map.

use bevy::ecs::query::QueryData;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};
use grab_play::games::grab::rules::CountryId;

use super::geography::{Geography, Map};
use crate::board::{BoardCamera, Placement};
use crate::ui::theme;

/// With countries narrower than this on screen, tags on neighbours would cover each other.
pub(super) const ROOM_FOR_TAGS: f32 = 38.0;

/// The components that a [`Lettering`] is made from.
#[derive(QueryData)]
pub(super) struct Lettered {
    placement: &'static Placement,
    camera: &'static BoardCamera,
    map: &'static Map,
}

impl LetteredItem<'_, '_> {
    /// `None` if the board is not shown in this frame.
    pub(super) fn lettering(&self) -> Option<Lettering<'_>> {
        Some(Lettering {
            painter: self.placement.painter()?,
            camera: self.camera,
            geography: self.map,
        })
    }
}

/// A painter that knows where the countries are.
pub(super) struct Lettering<'a> {
    /// Clipped to the map.
    pub painter: &'a Painter,
    /// What is in view.
    pub camera: &'a BoardCamera,
    /// The shapes.
    pub geography: &'a Geography,
}

impl Lettering<'_> {
    /// The width of an average country on screen.
    pub(super) fn spacing(&self) -> f32 {
        self.geography.spacing() * self.camera.scale()
    }

    /// The radius of the room round a country's label on screen.
    pub(super) fn room(&self, country: CountryId) -> f32 {
        self.geography.outline(country).label_radius * self.camera.scale()
    }

    /// Where a country's label is on screen, once for each copy. Near an edge it moves inward as far as it has room.
    pub(super) fn places(&self, country: CountryId) -> impl Iterator<Item = Pos2> {
        const EDGE: f32 = 12.0;
        let label = self.geography.label(country);
        let radius = self.geography.outline(country).label_radius;
        let inside = self.camera.screen().shrink(EDGE);
        let leeway = (self.room(country) - EDGE / 2.0).max(0.0);
        self.camera
            .shifts(Rect::from_center_size(label, Vec2::splat(2.0 * radius)))
            .filter_map(move |shift| {
                let place = self.camera.to_screen(label + shift);
                let moved = inside.clamp(place);
                if moved.distance(place) <= leeway {
                    Some(moved)
                } else {
                    self.camera.screen().contains(place).then_some(place)
                }
            })
    }

    /// A few words on a pill, kept on screen.
    pub(super) fn tag(&self, at: Pos2, align: Align2, text: String, size: f32, fill: Color32) {
        let galley = self
            .painter
            .layout_no_wrap(text, theme::bold(size), theme::text_on(fill));
        let rect = align.anchor_size(at, galley.size() + vec2(size * 0.7, 2.0));
        let screen = self.camera.screen().shrink(2.0);
        let rect = rect.translate(
            (screen.min - rect.min).max(Vec2::ZERO) + (screen.max - rect.max).min(Vec2::ZERO),
        );
        let edge = if fill == theme::CARD {
            theme::INK
        } else {
            theme::CARD
        };
        self.painter
            .rect(rect, size * 0.5, fill, (1.0, edge), StrokeKind::Outside);
        self.painter
            .galley(rect.center() - galley.size() / 2.0, galley, fill);
    }
}
