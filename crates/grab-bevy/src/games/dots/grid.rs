//! Where the points are. A board's unit is one square, and the top left point is its origin.

use bevy::prelude::{Added, Component, Query};
use bevy_egui::egui::{Pos2, Rect, Vec2, pos2};
use grab_game::Spot;
use grab_play::games::dots::rules::{Board, Point};

use crate::board::{BoardCamera, Edges, Mode, Places};

/// The room round the paper for the numbers of the rows and columns, in screen points.
pub(super) const ROOM_FOR_NUMBERS: f32 = 26.0;
/// The room round it in a picture, which has no numbers.
const ROOM_IN_A_PICTURE: f32 = 6.0;
/// The paper beyond the outermost points, in squares.
const MARGIN: f32 = 0.8;
/// The largest square, in screen points.
const LARGEST_SQUARE: f32 = 72.0;

/// The size of a page.
#[derive(Component, Clone, Copy, Debug)]
pub(super) struct Grid {
    /// From the first point to the last.
    points: Rect,
}

impl Grid {
    pub(super) fn of(board: &Board) -> Self {
        let last = Point::new(board.width() - 1, board.height() - 1);
        Self {
            points: Rect::from_min_max(Pos2::ZERO, place_of(last)),
        }
    }

    /// The paper, in squares.
    pub(super) fn paper(&self) -> Rect {
        self.points.expand(MARGIN)
    }

    /// A camera that shows the whole page with its numbers.
    pub(super) fn camera(&self) -> BoardCamera {
        self.camera_with_room(ROOM_FOR_NUMBERS)
    }

    fn camera_with_room(&self, margin: f32) -> BoardCamera {
        BoardCamera::new(self.paper(), Edges::Clamped { margin }, LARGEST_SQUARE)
    }
}

impl Places for Grid {
    fn spot_at(&self, place: Pos2) -> Option<Spot> {
        let nearest = place.round();
        self.points
            .contains(nearest)
            .then_some(Spot(nearest.x as u16, nearest.y as u16))
    }

    fn centre(&self, spot: Spot) -> Pos2 {
        pos2(spot.0.into(), spot.1.into())
    }

    fn neighbour(&self, from: Spot, direction: Vec2) -> Spot {
        self.spot_at(self.centre(from) + direction).unwrap_or(from)
    }
}

/// A point's place, in squares.
pub(super) fn place_of(point: Point) -> Pos2 {
    pos2(point.x.into(), point.y.into())
}

/// The point that a spot names, if it is on the page. A robot's mark may be anywhere.
pub(super) fn point_at(board: &Board, spot: Spot) -> Option<Point> {
    let point = Point::new(spot.0.try_into().ok()?, spot.1.try_into().ok()?);
    board.contains(point).then_some(point)
}

/// Gives a picture's page the room that its numbers would have had.
pub(super) fn enlarge_pictures(boards: Query<(&Mode, &Grid, &mut BoardCamera), Added<Grid>>) {
    for (mode, grid, mut camera) in boards {
        if *mode == Mode::Picture {
            *camera = grid.camera_with_room(ROOM_IN_A_PICTURE);
        }
    }
}

#[cfg(test)]
mod tests {
    use grab_game::Game;
    use grab_play::games::dots::rules::{Dots, DotsOptions};

    use super::*;

    #[test]
    fn every_point_is_found_near_where_it_is_drawn() {
        let game = Dots::new(&DotsOptions::default()).unwrap();
        let board = game.view().board();
        let grid = Grid::of(board);
        assert_eq!(grid.spot_at(grid.paper().min), None);
        assert_eq!(grid.spot_at(grid.paper().max), None);
        for point in board.points() {
            for miss in [-0.4, 0.4] {
                let spot = grid.spot_at(place_of(point) + Vec2::splat(miss));
                assert_eq!(point_at(board, spot.unwrap()), Some(point));
            }
        }
        assert_eq!(point_at(board, Spot(256, 0)), None);
    }

    #[test]
    fn the_arrow_keys_stop_at_the_edge() {
        let game = Dots::new(&DotsOptions::default()).unwrap();
        let grid = Grid::of(game.view().board());
        assert_eq!(grid.neighbour(Spot(0, 3), Vec2::LEFT), Spot(0, 3));
        assert_eq!(grid.neighbour(Spot(0, 3), Vec2::UP), Spot(0, 2));
    }
}
