//! Where the grid lies on the screen.

use bevy_egui::egui::{Pos2, Rect, Vec2, vec2};
use dots_core::{Board, Point};

/// The paper beyond the outermost points, in squares.
const MARGIN: f32 = 0.8;
/// The room round the paper, in screen points: for the numbers of the rows and columns, and in a small picture.
const ROOM_FOR_NUMBERS: f32 = 26.0;
const ROOM_IN_A_PICTURE: f32 = 6.0;
/// The largest square, in screen points.
const LARGEST_SQUARE: f32 = 72.0;

/// The page, zoomed and panned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    /// The last column and row.
    last: Vec2,
    screen: Rect,
    room: f32,
    /// 1 when the whole page is shown.
    zoom: f32,
    /// The place on the grid that is in the middle of the screen.
    middle: Vec2,
}

impl Page {
    pub(super) fn new(board: &Board) -> Self {
        let last = vec2(
            f32::from(board.width()) - 1.0,
            f32::from(board.height()) - 1.0,
        );
        Self {
            last,
            screen: Rect::ZERO,
            room: 0.0,
            zoom: 1.0,
            middle: last / 2.0,
        }
    }

    /// Gives the page its part of the window, with or without room for numbers.
    pub(super) fn show_in(&mut self, screen: Rect, numbered: bool) {
        (self.screen, self.room) = (
            screen,
            if numbered {
                ROOM_FOR_NUMBERS
            } else {
                ROOM_IN_A_PICTURE
            },
        );
        self.keep_in_view();
    }

    /// The side of a square, in screen points.
    pub(super) fn square(&self) -> f32 {
        self.fitting_square() * self.zoom
    }

    /// The paper's place on the screen.
    pub(super) fn paper(&self) -> Rect {
        Rect::from_min_max(self.place(Vec2::ZERO), self.place(self.last))
            .expand(MARGIN * self.square())
    }

    /// A point's place on the screen.
    pub(super) fn at(&self, point: Point) -> Pos2 {
        self.place(vec2(point.x.into(), point.y.into()))
    }

    /// The point nearest to a place on the screen, unless that is off the grid.
    pub(super) fn point_at(&self, place: Pos2) -> Option<Point> {
        let on_grid = (self.middle + (place - self.screen.center()) / self.square()).round();
        (on_grid.clamp(Vec2::ZERO, self.last) == on_grid)
            .then(|| Point::new(on_grid.x as u8, on_grid.y as u8))
    }

    /// Zooms by a factor, keeping still what is at `anchor`, or else in the middle.
    pub(super) fn zoom_by(&mut self, factor: f32, anchor: Option<Pos2>) {
        let offset = anchor.map_or(Vec2::ZERO, |anchor| anchor - self.screen.center());
        let before = self.square();
        self.zoom *= factor;
        self.limit_zoom();
        self.middle += offset / before - offset / self.square();
        self.keep_in_view();
    }

    /// Moves the page by some screen points.
    pub(super) fn pan(&mut self, by: Vec2) {
        self.middle -= by / self.square();
        self.keep_in_view();
    }

    /// Pans no more than it takes to show a point.
    pub(super) fn reveal(&mut self, point: Point) {
        let inner = self.screen.shrink(self.square() + self.room);
        if inner.is_positive() {
            self.pan(inner.clamp(self.at(point)) - self.at(point));
        }
    }

    fn place(&self, on_grid: Vec2) -> Pos2 {
        self.screen.center() + (on_grid - self.middle) * self.square()
    }

    fn usable(&self) -> Vec2 {
        self.screen.size() - Vec2::splat(2.0 * self.room)
    }

    fn fitting_square(&self) -> f32 {
        (self.usable() / (self.last + Vec2::splat(2.0 * MARGIN)))
            .min_elem()
            .clamp(1.0, LARGEST_SQUARE)
    }

    fn limit_zoom(&mut self) {
        self.zoom = self.zoom.clamp(1.0, LARGEST_SQUARE / self.fitting_square());
    }

    fn keep_in_view(&mut self) {
        self.limit_zoom();
        let hidden =
            (self.last + Vec2::splat(2.0 * MARGIN) - self.usable() / self.square()).max(Vec2::ZERO);
        self.middle = self
            .middle
            .clamp((self.last - hidden) / 2.0, (self.last + hidden) / 2.0);
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::pos2;
    use dots_core::{Dots, DotsOptions};
    use grab_game::Game;

    use super::*;

    #[test]
    fn every_point_is_found_where_it_is_drawn_at_any_zoom() {
        let game = Dots::new(&DotsOptions::default()).unwrap();
        let (board, screen) = (
            game.view().board(),
            Rect::from_min_max(pos2(10.0, 40.0), pos2(560.0, 520.0)),
        );
        let mut page = Page::new(board);
        page.show_in(screen, true);
        assert!(screen.contains_rect(page.paper()));
        assert_eq!(page.point_at(page.paper().min), None);
        for factor in [1.0, 3.0, 100.0, 0.001] {
            page.zoom_by(factor, Some(pos2(100.0, 100.0)));
            for point in board.points() {
                page.reveal(point);
                assert!(screen.contains(page.at(point)));
                assert_eq!(
                    page.point_at(page.at(point) + Vec2::splat(0.4 * page.square())),
                    Some(point)
                );
            }
        }
    }
}
