//! Boards as text.

use std::fmt;

use grab_game::Invalid;

use super::region::{Region, bits};
use super::{Board, Row, Shape};
use crate::{DotsOptions, Rules, Scoring, Side};

const FREE: u8 = b'.';
const DEAD: u8 = b',';
const LIVE_DOT: [u8; 2] = *b"XO";
const DEAD_DOT: [u8; 2] = *b"xo";

impl Board {
    /// Reads a board drawn in text, as [`Display`](fmt::Display) draws it. It may be as small as a test needs.
    ///
    /// Any white space separates the rows. `.` is a free point, `X` and `O` are live dots of the first and second side,
    /// `x` and `o` dead ones, and `,` is a dead point without a dot. A base belongs to the side whose dots wall it in.
    /// The scoring is the rule set's usual one.
    ///
    /// # Errors
    /// If the rows differ in length or hold another letter, or dead points are not walled in by one side.
    pub fn from_picture(rules: Rules, picture: &str) -> Result<Self, Invalid> {
        Self::from_rows(
            rules,
            DotsOptions::new(rules).scoring,
            &Vec::from_iter(picture.split_whitespace()),
        )
    }

    pub(crate) fn from_rows(
        rules: Rules,
        scoring: Scoring,
        rows: &[impl AsRef<str>],
    ) -> Result<Self, Invalid> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let height = rows.len();
        let sides = 1..=usize::from(Self::MAX_SIDE);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Invalid::new(format!(
                "a board has 1 to {} points a side, not {width}x{height}",
                sides.end()
            )));
        }
        let mut board = Self::blank(Shape {
            rules,
            scoring,
            width: width as u8,
            height: height as u8,
        });
        for (y, text) in rows.iter().enumerate() {
            let row = Row::read(text.as_ref(), width);
            board.rows[y + 1] = row.ok_or_else(|| {
                Invalid::new(format!("row {y} must be {width} of .XOxo and comma"))
            })?;
        }
        board.tally.free = board.rows.iter().map(|row| row.free.count_ones()).sum();

        let all = ((1 << width) - 1) << 1;
        // In this copy the mask `free` holds the dead points, so that `parts` can split them into bases.
        let mut dead = board.clone();
        for row in &mut dead.rows[1..=height] {
            row.free = all & !(row.free | row.live[0] | row.live[1]);
        }
        for base in dead.parts(|row| row.free) {
            board.make_base(board.walled_in_by(&base)?, &base);
        }
        board.find_walls_and_houses();
        Ok(board)
    }

    fn walled_in_by(&self, base: &Region) -> Result<Side, Invalid> {
        let walls_in = |side: &Side| {
            let tight = |row: usize, cells: u64| {
                cells & !base.mask(row) & !self.rows[row].live[side.index()] == 0
            };
            base.rows().all(|(row, mask)| {
                tight(row, mask << 1 | mask >> 1) && tight(row - 1, mask) && tight(row + 1, mask)
            })
        };
        Side::BOTH.into_iter().find(walls_in).ok_or_else(|| {
            let point = base.points().next().unwrap_or_default();
            Invalid::new(format!(
                "the dead point {point} is not walled in by the live dots of one side"
            ))
        })
    }

    pub(crate) fn picture_rows(&self) -> impl Iterator<Item = String> {
        self.rows[1..=self.shape.height.into()]
            .iter()
            .map(|row| row.draw(self.shape.width))
    }
}

impl Row {
    /// Reads a row, all but its bases.
    fn read(text: &str, width: usize) -> Option<Row> {
        if text.len() != width {
            return None;
        }
        let mask_of = |wanted: u8| {
            text.bytes()
                .rev()
                .fold(0, |mask, letter| mask << 1 | u64::from(letter == wanted))
                << 1
        };
        let free = mask_of(FREE);
        let live = LIVE_DOT.map(mask_of);
        let dead = DEAD_DOT.map(mask_of);
        let dots = [live[0] | dead[0], live[1] | dead[1]];
        let known = free | dots[0] | dots[1] | mask_of(DEAD);
        (known.count_ones() as usize == width).then_some(Row {
            free,
            live,
            dots,
            ..Row::default()
        })
    }

    fn draw(&self, width: u8) -> String {
        let mut letters = vec![FREE; width.into()];
        let mut paint = |mask: u64, letter: u8| {
            for column in bits(mask) {
                letters[column - 1] = letter;
            }
        };
        paint(self.base[0] | self.base[1], DEAD);
        for side in Side::BOTH.map(Side::index) {
            paint(self.live[side], LIVE_DOT[side]);
            paint(self.dots[side] & !self.live[side], DEAD_DOT[side]);
        }
        String::from_utf8_lossy(&letters).into_owned()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.picture_rows()).join("\n"))
    }
}
