//! A page of Dots as SVG. It uses no transparency and no default outline, on which converters disagree.

use dots_core::{Board, Dots, Point, Side};
use grab_game::Invalid;
use grab_match::{Colour, Match};

use super::palette::{EDGE, FADED, GRID, TINT};
use crate::palette::{CARD, INK, PAPER, mix, readable_on};
use crate::svg::{Drawn, Ids, START, hex, seat_colour};

/// The side of a square in pixels. Inside the picture it is 1.
const SQUARE: u32 = 28;

impl Drawn for Dots {
    fn svg(game: &Match<Self>, ids: Ids) -> Result<String, Invalid> {
        let board = game.view().board();
        // There is a square of margin all round.
        let width = u32::from(board.width()) + 1;
        let height = u32::from(board.height()) + 1;
        let pixels_wide = width * SQUARE;
        let pixels_high = height * SQUARE;
        let paper = hex(CARD);
        let mut layers = [
            tints(game),
            grid(board, width, height),
            walls(game),
            dots(game),
            last_move(game),
        ]
        .concat();
        if ids == Ids::Shown {
            layers += &coordinates(board);
        }
        Ok(format!(
            "{START} viewBox='-1 -1 {width} {height}' \
             width='{pixels_wide}' height='{pixels_high}'>\n\
             <g stroke='none' stroke-width='0'>\n\
             <rect x='-1' y='-1' width='{width}' height='{height}' fill='{paper}'/>\n\
             {layers}</g>\n\
             </svg>\n"
        ))
    }
}

fn ink(game: &Match<Dots>, side: Side) -> Colour {
    readable_on(PAPER, seat_colour(game, side.into()))
}

fn tints(game: &Match<Dots>) -> String {
    let mut shapes = String::new();
    for base in game.view().board().bases() {
        let triangles = base.triangles();
        let area: String = triangles
            .iter()
            .map(|corners| path(corners) + "Z")
            .collect();
        let fill = hex(mix(CARD, ink(game, base.owner), TINT));
        shapes += &format!("<path d='{area}' fill='{fill}'/>\n");
    }
    shapes
}

/// The lines of the squares across a page of this size, and the board's edge.
fn grid(board: &Board, width: u32, height: u32) -> String {
    let columns = (0..board.width()).map(|x| format!("M{x} -1v{height}"));
    let rows = (0..board.height()).map(|y| format!("M-1 {y}h{width}"));
    let lines: String = columns.chain(rows).collect();
    let right = board.width() - 1;
    let bottom = board.height() - 1;
    format!(
        "<path d='{lines}' stroke='{}' stroke-width='0.04'/>\n\
         <path d='M0 0H{right}V{bottom}H0Z' fill='none' stroke='{}' stroke-width='0.04'/>\n",
        hex(GRID),
        hex(EDGE)
    )
}

/// Each x above the board, and each y to its left. They are drawn in pixels, since converters mangle tiny fonts.
fn coordinates(board: &Board) -> String {
    let square = SQUARE as i32;
    let beside = -square * 2 / 3;
    let mut texts = String::new();
    for x in 0..i32::from(board.width()) {
        texts += &format!("<text x='{}' y='{}'>{x}</text>\n", x * square, beside + 4);
    }
    for y in 0..i32::from(board.height()) {
        texts += &format!("<text x='{beside}' y='{}'>{y}</text>\n", y * square + 4);
    }
    format!(
        "<g transform='scale({})' font-family='sans-serif' font-size='12' text-anchor='middle' fill='{}'>\n{texts}</g>\n",
        1.0 / f64::from(SQUARE),
        hex(INK)
    )
}

fn walls(game: &Match<Dots>) -> String {
    let mut shapes = String::new();
    for base in game.view().board().bases() {
        let wall: String = base.outline.iter().map(|ends| path(ends)).collect();
        let stroke = hex(ink(game, base.owner));
        shapes += &format!("<path d='{wall}' stroke='{stroke}' stroke-width='0.1'/>\n");
    }
    shapes
}

fn dots(game: &Match<Dots>) -> String {
    let board = game.view().board();
    let mut shapes = String::new();
    for point in board.points() {
        let Some(side) = board.dot(point) else {
            continue;
        };
        let mut colour = ink(game, side);
        if board.base_owner(point).is_some() {
            colour = mix(colour, CARD, FADED);
        }
        let Point { x, y } = point;
        let fill = hex(colour);
        shapes += &format!("<circle cx='{x}' cy='{y}' r='0.27' fill='{fill}'/>\n");
    }
    shapes
}

/// A ring round the latest dot.
fn last_move(game: &Match<Dots>) -> String {
    let Some(last) = game.view().recent().last() else {
        return String::new();
    };
    let Point { x, y } = last.point;
    let stroke = hex(ink(game, last.side));
    format!(
        "<circle cx='{x}' cy='{y}' r='0.44' fill='none' stroke='{stroke}' stroke-width='0.06'/>\n"
    )
}

/// A line through some points, as the data of a path.
fn path(points: &[Point]) -> String {
    let places: Vec<String> = points
        .iter()
        .map(|at| format!("{} {}", at.x, at.y))
        .collect();
    format!("M{}", places.join("L"))
}
