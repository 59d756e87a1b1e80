//! Which part of the chart is on screen.

use archipelago_core::Tile;
use bevy_egui::egui::{Painter, Pos2, Rect, Vec2, vec2};

use super::pen::Pen;

/// The chart's width in tiles, with a little room round it.
const SPAN: f32 = Tile::ACROSS as f32 + 0.9;
/// The most points to a tile that zooming gives.
const LARGEST_TILE: f32 = 72.0;

/// A view of the chart. Places on it are counted in tiles from the middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Camera {
    /// Where on the screen the chart is.
    pub screen: Rect,
    /// The place in the middle of the screen.
    centre: Vec2,
    /// At 1 the whole chart just fits.
    zoom: f32,
}

/// The middle of a tile, in tiles from the middle of the chart.
pub(super) fn place(tile: Tile) -> Vec2 {
    let (rows, cols) = Tile::CENTRE.offset_to(tile);
    vec2(cols as f32, rows as f32)
}

impl Camera {
    /// Shows the whole chart.
    pub(super) fn whole(screen: Rect) -> Self {
        Self {
            screen,
            centre: Vec2::ZERO,
            zoom: 1.0,
        }
    }

    /// Shows that many rows round a tile.
    pub(super) fn close_up(screen: Rect, tile: Tile, rows: f32) -> Self {
        Self {
            screen,
            centre: place(tile),
            zoom: SPAN / rows * screen.height() / screen.size().min_elem(),
        }
    }

    /// The points to a tile.
    pub(super) fn scale(&self) -> f32 {
        self.screen.size().min_elem() / SPAN * self.zoom
    }

    /// A pen on the middle of the chart.
    pub(super) fn pen<'a>(&self, painter: &'a Painter) -> Pen<'a> {
        Pen {
            painter,
            centre: self.screen.center() - self.centre * self.scale(),
            size: self.scale(),
        }
    }

    /// The middle of a tile on the screen.
    pub(super) fn point_of(&self, tile: Tile) -> Pos2 {
        self.screen.center() + (place(tile) - self.centre) * self.scale()
    }

    /// The tile of the grid under a point of the screen.
    pub(super) fn tile_at(&self, point: Pos2) -> Option<Tile> {
        let place = self.centre + (point - self.screen.center()) / self.scale();
        let index =
            |offset: f32| u8::try_from(offset.round() as i32 + i32::from(Tile::CENTRE.row())).ok();
        Tile::try_from((index(place.y)?, index(place.x)?)).ok()
    }

    /// Drags the chart by so many points, but never out of sight.
    pub(super) fn pan(&mut self, by: Vec2) {
        let slack = ((Vec2::splat(SPAN) - self.screen.size() / self.scale()) / 2.0).max(Vec2::ZERO);
        self.centre = (self.centre - by / self.scale()).clamp(-slack, slack);
    }

    /// Zooms by a factor, keeping what is at `anchor` on the screen there if it can.
    pub(super) fn zoom(&mut self, factor: f32, anchor: Pos2) {
        let before = self.scale();
        self.zoom = (self.zoom * factor)
            .min(LARGEST_TILE * self.zoom / before)
            .max(1.0);
        self.pan((anchor - self.screen.center()) * (1.0 - self.scale() / before));
    }

    /// Pans as little as will bring a tile and its neighbours into sight.
    pub(super) fn reveal(&mut self, tile: Tile) {
        let margin = (2.0 * self.scale()).min(self.screen.size().min_elem() / 2.0);
        let point = self.point_of(tile);
        self.pan(self.screen.shrink(margin).clamp(point) - point);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;

    use super::*;

    fn camera() -> Camera {
        Camera::whole(Rect::from_min_size(pos2(0.0, 40.0), vec2(540.0, 516.0)))
    }

    #[test]
    fn each_tile_is_found_where_it_is_drawn() {
        let mut camera = camera();
        assert_eq!(camera.tile_at(pos2(1.0, 300.0)), None);
        camera.zoom(2.5, pos2(100.0, 400.0));
        assert!(Tile::all().all(|tile| camera.tile_at(camera.point_of(tile)) == Some(tile)));
    }

    #[test]
    fn zooming_keeps_the_tile_under_the_pointer_and_zooming_out_shows_all() {
        let (mut zoomed, tile) = (camera(), Tile::new(9, 21));
        let pointer = zoomed.point_of(tile);
        zoomed.zoom(100.0, pointer);
        assert_eq!(
            (zoomed.tile_at(pointer), zoomed.scale().round()),
            (Some(tile), LARGEST_TILE)
        );
        zoomed.reveal(Tile::new(30, 15));
        assert!(zoomed.screen.contains(zoomed.point_of(Tile::new(30, 15))));
        zoomed.zoom(0.001, pointer);
        assert!(zoomed.point_of(tile).distance(pointer) < 0.01);
    }
}
