//! Where things are on the board. Its unit is a tile, and its origin the middle of the chart.

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2};
use grab_game::Spot;
use grab_play::games::archipelago::rules::{Chart, Terrain, Tile, TileSet};

use crate::board::{BoardCamera, Edges, Places};

/// The chart's width in tiles, with a little room round it.
const SPAN: f32 = Tile::ACROSS as f32 + 1.3;
/// The most points to a tile that zooming gives.
const LARGEST_TILE: f32 = 72.0;

/// The heights of the things on the board. A greater one lies on top.
pub(super) mod z {
    pub(crate) const WATER: f32 = 0.0;
    pub(crate) const REACH: f32 = 1.0;
    pub(crate) const WAKES: f32 = 1.3;
    pub(crate) const BEACHES: f32 = 1.6;
    pub(crate) const LAND: f32 = 2.0;
    pub(crate) const PASSAGES: f32 = 2.5;
    pub(crate) const CHOICES: f32 = 3.0;
    pub(crate) const SIGNS: f32 = 4.0;
    pub(crate) const GOAL: f32 = 4.5;
    pub(crate) const VESSELS: f32 = 5.0;
    pub(crate) const MARKS: f32 = 6.0;
    pub(crate) const FLASHES: f32 = 7.0;
}

/// A camera that shows the whole chart.
pub(super) fn camera() -> BoardCamera {
    let area = Rect::from_center_size(Pos2::ZERO, Vec2::splat(SPAN));
    BoardCamera::new(area, Edges::Clamped { margin: 0.0 }, LARGEST_TILE)
}

/// The middle of a tile.
pub(super) fn place(tile: Tile) -> Pos2 {
    let (rows, columns) = Tile::CENTRE.offset_to(tile);
    pos2(columns as f32, rows as f32)
}

/// The way from the middle of one tile to that of another.
pub(super) fn offset(from: Tile, to: Tile) -> Vec2 {
    place(to) - place(from)
}

/// The tile at a spot, unless that is off the grid.
pub(super) fn tile_at(Spot(row, column): Spot) -> Option<Tile> {
    Tile::try_from((u8::try_from(row).ok()?, u8::try_from(column).ok()?)).ok()
}

/// The tiles that can be pointed at: all but those in the chart's cut-off corners.
pub(super) struct Tiles(TileSet);

impl Tiles {
    pub(super) fn of(chart: &Chart) -> Self {
        let is_on_board = |&tile: &Tile| chart.terrain(tile) != Terrain::OffBoard;
        Self(Tile::all().filter(is_on_board).collect())
    }
}

impl Places for Tiles {
    fn spot_at(&self, point: Pos2) -> Option<Spot> {
        let middle = i64::from(Tile::CENTRE.row());
        let index = |offset: f32| u16::try_from(offset.round() as i64 + middle).ok();
        let spot = Spot(index(point.y)?, index(point.x)?);
        self.0.contains(tile_at(spot)?).then_some(spot)
    }

    fn centre(&self, spot: Spot) -> Pos2 {
        tile_at(spot).map_or(Pos2::ZERO, place)
    }

    fn neighbour(&self, from: Spot, direction: Vec2) -> Spot {
        self.spot_at(self.centre(from) + direction).unwrap_or(from)
    }
}

#[cfg(test)]
mod tests {
    use grab_play::games::archipelago::rules::Scenario;

    use super::*;

    fn tiles() -> Tiles {
        Tiles::of(Scenario::new().build().unwrap().chart())
    }

    #[test]
    fn each_tile_is_found_where_it_is_drawn() {
        let tiles = tiles();
        for tile in tiles.0.iter() {
            let near_corner = place(tile) + Vec2::new(0.45, -0.45);
            assert_eq!(tiles.spot_at(near_corner), Some(tile.into()));
        }
        assert_eq!(tiles.spot_at(place(Tile::new(0, 0))), None);
        assert_eq!(tiles.spot_at(pos2(-16.0, 0.0)), None);
    }

    #[test]
    fn the_cursor_stops_at_the_edge_of_the_chart() {
        let tiles = tiles();
        assert_eq!(tiles.neighbour(Spot(0, 14), Vec2::UP), Spot(0, 14));
        assert_eq!(tiles.neighbour(Spot(0, 14), Vec2::DOWN), Spot(1, 14));
        assert_eq!(tiles.neighbour(Spot(0, 14), Vec2::RIGHT), Spot(0, 15));
    }
}
