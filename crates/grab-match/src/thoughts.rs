//! What a robot shows of its thinking.

use std::time::Duration;

use grab_game::Spot;
use grab_game::text::plain;
use serde::{Deserialize, Serialize};

/// The colour of a mark: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Colour(pub u8, pub u8, pub u8);

#[expect(missing_docs, reason = "the names say it all")]
impl Colour {
    pub const RED: Colour = Colour(220, 50, 47);
    pub const ORANGE: Colour = Colour(240, 140, 20);
    pub const YELLOW: Colour = Colour(245, 210, 40);
    pub const GREEN: Colour = Colour(40, 160, 80);
    pub const BLUE: Colour = Colour(40, 110, 220);
    pub const PURPLE: Colour = Colour(140, 80, 200);
    pub const WHITE: Colour = Colour(255, 255, 255);
    pub const BLACK: Colour = Colour(0, 0, 0);
}

/// A coloured label that a robot put on the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where. The robot chose it, so it may be off the board.
    pub at: Spot,
    /// Its colour.
    pub colour: Colour,
    /// A few plain characters.
    pub text: String,
}

/// All that a robot showed while it chose one move. Every line is plain text, and the lists are bounded.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thoughts {
    /// Its notes, at most [`MAX_LINES`](Self::MAX_LINES).
    pub notes: Vec<String>,
    /// Its marks, at most [`MAX_MARKS`](Self::MAX_MARKS).
    pub marks: Vec<Mark>,
    /// The lines that it printed, at most [`MAX_LINES`](Self::MAX_LINES).
    pub printed: Vec<String>,
    /// The processor time that it took.
    pub time: Duration,
}

impl Thoughts {
    /// How many notes, and how many printed lines, are kept for a move.
    pub const MAX_LINES: usize = 500;
    /// How many marks are kept for a move.
    pub const MAX_MARKS: usize = 10_000;
    const LINE_LENGTH: usize = 300;
    const MARK_LENGTH: usize = 16;

    /// Adds a note, one entry for each of its lines.
    pub fn note(&mut self, text: &str) {
        Self::add_lines(&mut self.notes, text);
    }

    /// Adds printed output.
    pub fn print(&mut self, text: &str) {
        Self::add_lines(&mut self.printed, text);
    }

    /// Adds a mark.
    pub fn mark(&mut self, at: Spot, colour: Colour, text: &str) {
        if self.marks.len() < Self::MAX_MARKS {
            self.marks.push(Mark {
                at,
                colour,
                text: plain(text, Self::MARK_LENGTH),
            });
        }
    }

    fn add_lines(lines: &mut Vec<String>, text: &str) {
        let room = Self::MAX_LINES.saturating_sub(lines.len());
        lines.extend(
            text.lines()
                .take(room)
                .map(|line| plain(line, Self::LINE_LENGTH)),
        );
    }
}
