//! Which part of the endless map is on screen.

use bevy_egui::egui::{Pos2, Rect, Vec2};

use crate::ui::atlas;

/// A little more than the whole map can be seen, which shows how it wraps.
const WIDEST: f32 = 0.7;
/// At most this many points to a map unit, unless the whole map needs more.
const CLOSEST_SCALE: f32 = 1.2;

/// A view of a map that repeats in both directions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    /// One period of the map.
    size: Vec2,
    /// The point of the map in the middle of the screen.
    centre: Pos2,
    /// At 1 the whole map just fits.
    zoom: f32,
    /// Where on the screen the map is.
    pub screen: Rect,
}

impl Camera {
    /// Shows the whole of a map of this size.
    pub(super) fn new(size: Vec2) -> Self {
        Self {
            size,
            centre: (size / 2.0).to_pos2(),
            zoom: 1.0,
            screen: Rect::from_min_size(Pos2::ZERO, size),
        }
    }

    /// Shows the whole map again.
    pub(super) fn recentre(&mut self) {
        *self = Self {
            screen: self.screen,
            ..Self::new(self.size)
        };
    }

    /// Points to a map unit.
    pub(super) fn scale(&self) -> f32 {
        (self.screen.size() / self.size).min_elem() * self.zoom
    }

    /// The part of the plane that is on screen.
    pub(super) fn window(&self) -> Rect {
        Rect::from_center_size(self.centre, self.screen.size() / self.scale())
    }

    /// Where a point of the plane is on screen.
    pub(super) fn to_screen(self, point: Pos2) -> Pos2 {
        self.screen.center() + (point - self.centre) * self.scale()
    }

    /// The point of the plane under a point of the screen.
    pub(super) fn to_map(self, point: Pos2) -> Pos2 {
        self.centre + (point - self.screen.center()) / self.scale()
    }

    /// The shifts at which some of `bounds` is on screen.
    pub(super) fn shifts(&self, bounds: Rect) -> impl Iterator<Item = Vec2> + use<> {
        atlas::shifts(bounds, self.size, self.window())
    }

    /// Drags the map by so many points.
    pub(super) fn pan(&mut self, by: Vec2) {
        let centre = self.centre - by / self.scale();
        self.centre = Pos2::new(
            centre.x.rem_euclid(self.size.x),
            centre.y.rem_euclid(self.size.y),
        );
    }

    /// Zooms by a factor, keeping what is at `anchor` on the screen there.
    pub(super) fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let held = self.to_map(anchor);
        let closest = (CLOSEST_SCALE * self.zoom / self.scale()).max(2.0);
        self.zoom = (self.zoom * factor).clamp(WIDEST, closest);
        self.pan(anchor - self.to_screen(held));
    }

    /// Pans as little as will bring some copy of a point `margin` points inside the screen.
    pub(super) fn reveal(&mut self, point: Pos2, margin: f32) {
        let nearest =
            self.to_screen(point - ((point - self.centre) / self.size).round() * self.size);
        let inside = Rect::from_center_size(
            self.screen.center(),
            (self.screen.size() - Vec2::splat(2.0 * margin)).max(Vec2::ZERO),
        );
        self.pan(inside.clamp(nearest) - nearest);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::{pos2, vec2};

    use super::*;

    fn camera() -> Camera {
        Camera {
            screen: Rect::from_min_size(pos2(0.0, 40.0), vec2(800.0, 400.0)),
            ..Camera::new(vec2(4000.0, 2000.0))
        }
    }

    #[test]
    fn dragging_a_whole_width_comes_round_to_the_same_view() {
        let mut dragged = camera();
        dragged.pan(vec2(-300.0, 0.0));
        assert_eq!(dragged.to_map(pos2(500.0, 40.0)), pos2(4000.0, 0.0));
        dragged.pan(vec2(-500.0, 400.0));
        assert_eq!(dragged, camera());
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_and_has_limits() {
        let (mut camera, pointer) = (camera(), pos2(100.0, 100.0));
        let before = camera.to_map(pointer);
        camera.zoom(3.0, pointer);
        assert!(camera.to_map(pointer).distance(before) < 0.01);
        camera.zoom(1e6, pointer);
        assert!((camera.scale() - CLOSEST_SCALE).abs() < 1e-4);
    }

    #[test]
    fn a_point_is_revealed_the_short_way_round() {
        let mut camera = camera();
        camera.zoom(4.0, camera.screen.center());
        camera.pan(vec2(1400.0, 0.0));
        camera.reveal(pos2(3700.0, 1000.0), 40.0);
        assert!((camera.to_screen(pos2(-300.0, 1000.0)).x - 40.0).abs() < 0.01);
    }
}
