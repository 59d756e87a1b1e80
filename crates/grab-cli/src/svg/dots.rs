//! A page of Dots. It uses no transparency and no default outline, on which converters disagree.

use std::fmt::Write as _;

use dots_core::{Dots, Point, Side};
use grab_match::Match;

/// For seats that have no colour of their own.
const INKS: [[u8; 3]; 2] = [[0x24, 0x56, 0xb8], [0xd2, 0x3c, 0x3c]];
const PAPER: [u8; 3] = [0xff, 0xfd, 0xf8];
const GRID: &str = "#bfd4e6";
/// The share of ink in a base's tint and in a dead dot.
const TINT: f32 = 0.2;
const FADED: f32 = 0.5;
/// The side of a square in pixels. Inside the picture it is 1.
const SQUARE: u32 = 28;

pub(super) fn draw(game: &Match<Dots>) -> String {
    let (view, board) = (game.view(), game.view().board());
    let ink = |side: Side, share| {
        on_paper(
            game.seats()[side.index()]
                .colour
                .unwrap_or(INKS[side.index()]),
            share,
        )
    };
    // There is a square of margin all round.
    let (width, height) = (u32::from(board.width()) + 1, u32::from(board.height()) + 1);
    let columns = (0..board.width()).map(|x| format!("M{x} -1v{height}"));
    let grid: String = columns
        .chain((0..board.height()).map(|y| format!("M-1 {y}h{width}")))
        .collect();

    let (mut tints, mut shapes) = (String::new(), String::new());
    for base in board.bases() {
        let area: String = base
            .triangles()
            .iter()
            .map(|corners| path(corners) + "Z")
            .collect();
        let wall: String = base.outline.iter().map(|ends| path(ends)).collect();
        let _ = writeln!(
            tints,
            r#"<path d="{area}" fill="{}"/>"#,
            ink(base.owner, TINT)
        );
        let _ = writeln!(
            shapes,
            r#"<path d="{wall}" stroke="{}" stroke-width="0.1"/>"#,
            ink(base.owner, 1.0)
        );
    }
    for (point @ Point { x, y }, side) in board
        .points()
        .filter_map(|point| Some((point, board.dot(point)?)))
    {
        let fill = ink(
            side,
            if board.base_owner(point).is_some() {
                FADED
            } else {
                1.0
            },
        );
        let _ = writeln!(
            shapes,
            r#"<circle cx="{x}" cy="{y}" r="0.27" fill="{fill}"/>"#
        );
    }
    if let Some(last) = view.recent().last() {
        let (Point { x, y }, ink) = (last.point, ink(last.side, 1.0));
        let _ = writeln!(
            shapes,
            r#"<circle cx="{x}" cy="{y}" r="0.44" fill="none" stroke="{ink}" stroke-width="0.06"/>"#
        );
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-1 -1 {width} {height}\" width=\"{}\" height=\"{}\">\n\
         <g stroke=\"none\" stroke-width=\"0\">\n\
         <rect x=\"-1\" y=\"-1\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{tints}\
         <path d=\"{grid}\" stroke=\"{GRID}\" stroke-width=\"0.04\"/>\n{shapes}</g>\n</svg>\n",
        width * SQUARE,
        height * SQUARE,
        on_paper(PAPER, 1.0)
    )
}

/// The colour of paper with a share of ink on it.
fn on_paper(ink: [u8; 3], share: f32) -> String {
    let [red, green, blue] =
        [0, 1, 2].map(|i| (f32::from(ink[i]) * share + f32::from(PAPER[i]) * (1.0 - share)) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn path(points: &[Point]) -> String {
    format!(
        "M{}",
        Vec::from_iter(points.iter().map(|at| format!("{} {}", at.x, at.y))).join("L")
    )
}
