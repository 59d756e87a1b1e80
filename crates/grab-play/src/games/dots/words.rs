//! Scores in words.

use dots_core::{DotsView, Scoring};

use crate::words::counted;

/// A score, or a part of one, with its unit.
pub fn amount(view: &DotsView, count: u32) -> String {
    match view.board().scoring() {
        Scoring::Area => format!("{} of area", counted(count, "point", "points")),
        _ => counted(count, "dot", "dots"),
    }
}
