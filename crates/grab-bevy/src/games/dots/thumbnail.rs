//! A small picture of a page: its bases and its dots.

use grab_game::Invalid;
use grab_match::Match;
use grab_play::games::dots::palette::{FADED, Page};
use grab_play::games::dots::rules::{Dots, Point, Side};
use grab_play::palette::{mix, readable_on};
use grab_play::players;
use grab_play::settings::Theme;

use crate::board::thumbnail::{Canvas, Thumbnail};

/// Bases and dots are stronger than on the page itself, or they would not show at this size.
const TINT: f32 = 0.4;
const DOT: f32 = 0.36;

impl Thumbnail for Dots {
    fn thumbnail(game: &Match<Self>, theme: Theme) -> Result<Canvas, Invalid> {
        let board = game.view().board();
        let paper = Page::of(theme).paper;
        let colours = players::colours::<Self>(game.seats());
        let ink = |side: Side| readable_on(paper, colours[side.index()]);
        let mut canvas = Canvas::new(
            f32::from(board.width()) + 1.0,
            f32::from(board.height()) + 1.0,
        );
        canvas.clear(paper);
        for base in board.bases() {
            let triangles = base.triangles();
            let area: Vec<_> = triangles.iter().map(|corners| corners.map(place)).collect();
            canvas.polygons(&area, mix(paper, ink(base.owner), TINT));
            let wall: Vec<_> = base.outline.iter().map(|ends| ends.map(place)).collect();
            canvas.lines(&wall, 0.25, ink(base.owner));
        }
        for point in board.points() {
            if let Some(side) = board.dot(point) {
                let is_dead = board.base_owner(point).is_some();
                let fading = if is_dead { FADED } else { 0.0 };
                canvas.disc(place(point), DOT, mix(ink(side), paper, fading));
            }
        }
        Ok(canvas)
    }
}

/// There is a square of margin all round.
fn place(point: Point) -> [f32; 2] {
    [f32::from(point.x) + 1.0, f32::from(point.y) + 1.0]
}
