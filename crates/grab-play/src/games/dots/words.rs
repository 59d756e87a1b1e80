//! Scores and places in words.

use dots_core::{DotsView, Point, Scoring};

use crate::words::counted;

/// A score, or a part of one, with its unit.
pub fn amount(view: &DotsView, count: u32) -> String {
    match view.board().scoring() {
        Scoring::Area => counted(count, "point", "points"),
        _ => counted(count, "dot", "dots"),
    }
}

/// Which ninth of the page a point lies in, such as "at the top left".
pub(super) fn region(view: &DotsView, point: Point) -> &'static str {
    const REGIONS: [[&str; 3]; 3] = [
        ["at the top left", "at the top", "at the top right"],
        ["on the left", "in the middle", "on the right"],
        ["at the bottom left", "at the bottom", "at the bottom right"],
    ];
    let third = |at: u8, all: u8| ((3 * usize::from(at) + 1) / usize::from(all)).min(2);
    let board = view.board();
    REGIONS[third(point.y, board.height())][third(point.x, board.width())]
}
