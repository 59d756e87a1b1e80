//! Which part of a board is in view.

use bevy::prelude::{Component, Deref};
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

/// On a board that wraps, a little more than the whole can be seen, which shows how it wraps.
const WIDEST_WRAPPING_ZOOM: f32 = 0.7;
/// Such a board can always be zoomed this far, however small it is.
const LEAST_CLOSE_UP: f32 = 2.0;

/// What happens at a board's edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Edges {
    /// The board repeats in both directions.
    Wrapping,
    /// The board ends, and cannot be dragged out of sight.
    Clamped {
        /// The room round it, in points.
        margin: f32,
    },
}

/// A board's scale in points to a unit. Unlike the camera it does not change with panning, so drawings depend on it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
pub(crate) struct Scale {
    /// Points to a unit.
    #[deref]
    pub points_per_unit: f32,
    /// Pixels to a point.
    pub pixels_per_point: f32,
}

impl Default for Scale {
    fn default() -> Self {
        Self {
            points_per_unit: 1.0,
            pixels_per_point: 1.0,
        }
    }
}

/// Pans and zooms a board. The board's Bevy camera follows it.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardCamera {
    /// The whole board, in its own units.
    area: Rect,
    edges: Edges,
    /// The most points to a unit that zooming gives.
    closest_scale: f32,
    /// The point of the board in the middle of the screen.
    centre: Pos2,
    /// At 1 the whole board just fits.
    zoom: f32,
    /// In a picture of a detail: how many units high that is.
    close_up: Option<f32>,
    screen: Rect,
    pixels_per_point: f32,
}

impl BoardCamera {
    /// Shows the whole of a board. Zooming gives at most `closest_scale` points to a unit.
    pub(crate) fn new(area: Rect, edges: Edges, closest_scale: f32) -> Self {
        Self {
            area,
            edges,
            closest_scale,
            centre: area.center(),
            zoom: 1.0,
            close_up: None,
            screen: area,
            pixels_per_point: 1.0,
        }
    }

    /// Shows only so many units from top to bottom round a point, for a picture.
    #[must_use]
    pub(crate) fn close_up(self, centre: Pos2, height: f32) -> Self {
        Self {
            centre,
            close_up: Some(height),
            ..self
        }
    }

    /// Where in the window the board is, in points.
    pub(crate) fn screen(&self) -> Rect {
        self.screen
    }

    /// Points to a unit.
    pub(crate) fn scale(&self) -> f32 {
        match self.close_up {
            Some(height) => self.screen.height() / height,
            None => self.fitting_scale() * self.zoom,
        }
    }

    /// The part of the plane that is in view.
    pub(crate) fn visible(&self) -> Rect {
        Rect::from_min_max(
            self.to_board(self.screen.min),
            self.to_board(self.screen.max),
        )
    }

    /// Where a point of the board is in the window.
    pub(crate) fn to_screen(self, point: Pos2) -> Pos2 {
        self.origin() + point.to_vec2() * self.scale()
    }

    /// The point of the plane under a point of the window.
    pub(crate) fn to_board(self, point: Pos2) -> Pos2 {
        ((point - self.origin()) / self.scale()).to_pos2()
    }

    /// The shifts that bring some of `bounds` into view: whole periods of a board that wraps, and otherwise only zero.
    pub(crate) fn shifts(&self, bounds: Rect) -> impl Iterator<Item = Vec2> + use<> {
        let size = self.area.size();
        let visible = self.visible();
        let mut first = ((visible.min - bounds.max) / size).ceil();
        let mut last = ((visible.max - bounds.min) / size).floor();
        if self.edges != Edges::Wrapping {
            first = first.max(Vec2::ZERO);
            last = last.min(Vec2::ZERO);
        }
        let rows = first.y as i32..=last.y as i32;
        rows.flat_map(move |y| {
            (first.x as i32..=last.x as i32).map(move |x| vec2(x as f32, y as f32) * size)
        })
    }

    /// Gives the board its part of the window.
    pub(super) fn fit(&mut self, screen: Rect, pixels_per_point: f32) {
        self.screen = screen;
        self.pixels_per_point = pixels_per_point;
        self.limit_zoom();
        self.pan(Vec2::ZERO);
    }

    /// Whether it is zoomed in from the whole board.
    pub(super) fn is_zoomed_in(&self) -> bool {
        self.zoom > 1.0
    }

    /// Shows the whole board again.
    pub(crate) fn recentre(&mut self) {
        self.centre = self.area.center();
        self.zoom = 1.0;
    }

    /// Drags the board by so many points.
    pub(super) fn pan(&mut self, by: Vec2) {
        if self.close_up.is_some() {
            return;
        }
        let wanted = self.centre - by / self.scale();
        let size = self.area.size();
        self.centre = match self.edges {
            Edges::Wrapping => pos2(wanted.x.rem_euclid(size.x), wanted.y.rem_euclid(size.y)),
            Edges::Clamped { .. } => {
                let hidden = (size - self.usable() / self.scale()).max(Vec2::ZERO);
                Rect::from_center_size(self.area.center(), hidden).clamp(wanted)
            }
        };
    }

    /// Zooms by a factor, keeping what is at `anchor` in the window there if it can.
    pub(super) fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let before = self.scale();
        self.zoom *= factor;
        self.limit_zoom();
        self.pan((anchor - self.screen.center()) * (1.0 - self.scale() / before));
    }

    /// Pans as little as will bring a point, or its nearest repeat, `margin` points inside the screen.
    pub(crate) fn reveal(&mut self, mut point: Pos2, margin: f32) {
        if self.edges == Edges::Wrapping {
            let size = self.area.size();
            point -= ((point - self.centre) / size).round() * size;
        }
        let room = (self.screen.size() - Vec2::splat(2.0 * margin)).max(Vec2::ZERO);
        let inside = Rect::from_center_size(Pos2::ZERO, room);
        let from_middle = ((point - self.centre) * self.scale()).to_pos2();
        self.pan(inside.clamp(from_middle) - from_middle);
    }

    /// Where the board's origin is in the window. It is on a whole pixel, so that thin lines can be too.
    fn origin(&self) -> Pos2 {
        (self.screen.center() - self.centre.to_vec2() * self.scale())
            .round_to_pixels(self.pixels_per_point)
    }

    fn usable(&self) -> Vec2 {
        match self.edges {
            Edges::Wrapping => self.screen.size(),
            Edges::Clamped { margin } => {
                (self.screen.size() - Vec2::splat(2.0 * margin)).max(Vec2::splat(1.0))
            }
        }
    }

    fn fitting_scale(&self) -> f32 {
        let fitting = (self.usable() / self.area.size()).min_elem();
        match self.edges {
            Edges::Wrapping => fitting,
            Edges::Clamped { .. } => fitting.min(self.closest_scale),
        }
    }

    fn limit_zoom(&mut self) {
        let closest = self.closest_scale / self.fitting_scale();
        self.zoom = match self.edges {
            Edges::Wrapping => self
                .zoom
                .clamp(WIDEST_WRAPPING_ZOOM, closest.max(LEAST_CLOSE_UP)),
            Edges::Clamped { .. } => self.zoom.clamp(1.0, closest.max(1.0)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLOSEST: f32 = 1.2;

    fn camera(edges: Edges) -> BoardCamera {
        let area = Rect::from_min_size(Pos2::ZERO, vec2(4000.0, 2000.0));
        let mut camera = BoardCamera::new(area, edges, CLOSEST);
        camera.fit(
            Rect::from_min_size(pos2(0.0, 40.0), vec2(800.0, 400.0)),
            1.0,
        );
        camera
    }

    #[test]
    fn dragging_a_whole_width_comes_round_to_the_same_view() {
        let mut dragged = camera(Edges::Wrapping);
        dragged.pan(vec2(-300.0, 0.0));
        assert_eq!(dragged.to_board(pos2(500.0, 40.0)), pos2(4000.0, 0.0));
        dragged.pan(vec2(-500.0, 400.0));
        assert_eq!(dragged, camera(Edges::Wrapping));
    }

    #[test]
    fn a_board_that_ends_cannot_be_dragged_out_of_sight() {
        let mut camera = camera(Edges::Clamped { margin: 10.0 });
        let whole = camera;
        camera.pan(vec2(300.0, 300.0));
        assert_eq!(camera, whole);
        camera.zoom(3.0, camera.screen.center());
        camera.pan(vec2(9000.0, 9000.0));
        assert_eq!(camera.to_screen(Pos2::ZERO), pos2(10.0, 50.0));
        camera.zoom(0.001, Pos2::ZERO);
        assert_eq!(camera, whole);
    }

    #[test]
    fn zooming_keeps_the_point_under_the_pointer_and_has_limits() {
        for edges in [Edges::Wrapping, Edges::Clamped { margin: 0.0 }] {
            let mut camera = camera(edges);
            let pointer = pos2(100.0, 100.0);
            let held = camera.to_board(pointer);
            camera.zoom(3.0, pointer);
            assert!(camera.to_screen(held).distance(pointer) < 1.0);
            camera.zoom(1e6, pointer);
            assert!((camera.scale() - CLOSEST).abs() < 1e-4);
        }
    }

    #[test]
    fn a_point_is_revealed_the_short_way_round() {
        let mut camera = camera(Edges::Wrapping);
        camera.zoom(4.0, camera.screen.center());
        camera.pan(vec2(1400.0, 0.0));
        camera.reveal(pos2(3700.0, 1000.0), 40.0);
        assert!((camera.to_screen(pos2(-300.0, 1000.0)).x - 40.0).abs() < 0.01);
    }

    #[test]
    fn a_shape_on_the_seam_shows_at_both_ends_only_if_the_board_wraps() {
        let on_seam = Rect::from_min_max(pos2(3900.0, 500.0), pos2(4100.0, 600.0));
        let shifts = |edges| Vec::from_iter(camera(edges).shifts(on_seam));
        assert_eq!(shifts(Edges::Wrapping), [vec2(-4000.0, 0.0), Vec2::ZERO]);
        assert_eq!(shifts(Edges::Clamped { margin: 0.0 }), [Vec2::ZERO]);
    }
}
