//! A page of Dots.

use std::fmt::Write as _;

use dots_core::{Base, Dots, Point, Side};
use grab_host::Match;

/// For seats that have no colour of their own.
const INKS: [[u8; 3]; 2] = [[0x24, 0x56, 0xb8], [0xd2, 0x3c, 0x3c]];
const PAPER: &str = "#fffdf8";
const GRID: &str = "#bfd4e6";
/// The side of a square in pixels. Inside the picture it is 1.
const SQUARE: u32 = 28;

pub(super) fn draw(game: &Match<Dots>) -> String {
    let (view, board) = (game.view(), game.view().board());
    let ink = |side: Side| {
        let [red, green, blue] = game.seats()[side.index()].colour.unwrap_or(INKS[side.index()]);
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    // There is a square of margin all round.
    let (width, height) = (u32::from(board.width()) + 1, u32::from(board.height()) + 1);
    let columns = (0..board.width()).map(|x| format!("M{x} -1v{height}"));
    let grid: String = columns.chain((0..board.height()).map(|y| format!("M-1 {y}h{width}"))).collect();

    let mut shapes = String::from_iter(board.bases().iter().map(|it| base(it, &ink(it.owner))));
    for (point @ Point { x, y }, side) in board.points().filter_map(|point| Some((point, board.dot(point)?))) {
        let faded = if board.base_owner(point).is_some() { r#" opacity="0.45""# } else { "" };
        let _ = writeln!(shapes, r#"<circle cx="{x}" cy="{y}" r="0.27" fill="{}"{faded}/>"#, ink(side));
    }
    if let Some(last) = view.recent().last() {
        let (Point { x, y }, ink) = (last.point, ink(last.side));
        let _ =
            writeln!(shapes, r#"<circle cx="{x}" cy="{y}" r="0.44" fill="none" stroke="{ink}" stroke-width="0.06"/>"#);
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-1 -1 {width} {height}\" width=\"{}\" height=\"{}\">\n\
         <rect x=\"-1\" y=\"-1\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n\
         <path d=\"{grid}\" stroke=\"{GRID}\" stroke-width=\"0.04\"/>\n{shapes}</svg>\n",
        width * SQUARE,
        height * SQUARE
    )
}

fn base(base: &Base, ink: &str) -> String {
    let path = |points: &[Point]| {
        format!("M{}", Vec::from_iter(points.iter().map(|at| format!("{} {}", at.x, at.y))).join("L"))
    };
    let tint: String = base.triangles().iter().map(|corners| path(corners) + "Z").collect();
    let wall: String = base.outline.iter().map(|ends| path(ends)).collect();
    format!(
        "<path d=\"{tint}\" fill=\"{ink}\" opacity=\"0.2\"/>\n<path d=\"{wall}\" stroke=\"{ink}\" stroke-width=\"0.1\"/>\n"
    )
}
