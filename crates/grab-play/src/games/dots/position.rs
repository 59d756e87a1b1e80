//! A position of Dots in figures and as text, for a robot's author.

use dots_core::{DotsView, Side};
use grab_game::PlayerId;

const LEGEND: &str =
    "X is seat 0 and O is seat 1; x, o and a comma are captured. Columns are x, and rows are y.";

pub(super) fn figures(view: &DotsView, seat: PlayerId) -> Vec<(&'static str, f64)> {
    let Ok(side) = Side::try_from(seat) else {
        return Vec::new();
    };
    let board = view.board();
    vec![
        ("captures", board.captures(side).into()),
        ("live_dots", board.live_dots(side).count() as f64),
    ]
}

/// The board, with the coordinates along its edges.
pub(super) fn describe(view: &DotsView) -> String {
    let board = view.board();
    let mut text = format!("{LEGEND}\n\n  ");
    for x in 0..board.width() {
        text += &format!("{x:>3}");
    }
    for (y, row) in board.to_string().split_whitespace().enumerate() {
        text += &format!("\n{y:>2}");
        for point in row.chars() {
            text += &format!("{point:>3}");
        }
    }
    text
}
