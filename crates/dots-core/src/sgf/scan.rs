//! A first pass that finds the game in a file and bounds it.
//!
//! The parser builds a tree with a level for each move, which would overflow the stack if it were deep enough. It also
//! gives no line numbers, and reads stray text as part of a property's name.

use grab_game::Invalid;
use grab_game::text::plain;

use super::MAX_DEPTH;

/// Where the first game starts. Mail headers and the like may come before it.
pub(super) fn start(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|at| text[at + 1..].trim_start().starts_with(';'))
}

/// The first game of a file, if it is well formed and within the limits, without the white space between its parts.
pub(super) fn first_game(text: &str) -> Result<String, Invalid> {
    let start = start(text)
        .ok_or_else(|| Invalid::new("this is not an SGF file: no game starts with `(;`"))?;
    let mut scan = Scan::default();
    for (at, letter) in text[start..].char_indices() {
        if let Err(problem) = scan.take(letter) {
            return Err(Invalid::new(format!(
                "line {}: {problem}",
                line_of(text, start + at)
            )));
        }
        if scan.branches.is_empty() {
            return Ok(scan.game);
        }
    }
    let missing = if scan.in_value { ']' } else { ')' };
    Err(Invalid::new(format!(
        "the file ends before a closing `{missing}`; it may have been cut short"
    )))
}

fn line_of(text: &str, at: usize) -> usize {
    let before = &text[..at];
    1 + before
        .matches('\n')
        .count()
        .max(before.matches('\r').count())
}

#[derive(Default)]
struct Scan {
    game: String,
    /// For each open bracket, the number of nodes that lead to it.
    branches: Vec<usize>,
    depth: usize,
    in_value: bool,
    escaped: bool,
}

impl Scan {
    fn take(&mut self, letter: char) -> Result<(), String> {
        if self.in_value {
            self.in_value = self.escaped || letter != ']';
            self.escaped = !self.escaped && letter == '\\';
        } else if letter.is_whitespace() {
            return Ok(());
        } else {
            self.take_markup(letter)?;
        }
        self.game.push(letter);
        Ok(())
    }

    fn take_markup(&mut self, letter: char) -> Result<(), String> {
        let previous = self.game.chars().next_back().unwrap_or(')');
        let (in_name, in_node) = (
            previous.is_ascii_alphanumeric(),
            matches!(previous, ';' | ']'),
        );
        match letter {
            '[' if in_name || previous == ']' => self.in_value = true,
            _ if letter.is_ascii_alphanumeric() && (in_name || in_node) => {}
            '(' | ')' | ';' if in_name => {
                return Err(format!("a property has no `[value]` before `{letter}`"));
            }
            '(' => self.branches.push(self.depth),
            ')' => self.depth = self.branches.pop().unwrap_or(0),
            ';' => self.depth += 1,
            _ => {
                return Err(format!(
                    "`{}` is out of place; a `]` in a text must be written `\\]`",
                    plain(&letter.to_string(), 1)
                ));
            }
        }
        if self.depth.max(self.branches.len()) > MAX_DEPTH {
            return Err(format!(
                "the game is more than {MAX_DEPTH} nodes or variations deep, which is the limit"
            ));
        }
        Ok(())
    }
}
