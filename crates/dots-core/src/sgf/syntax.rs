//! From a file's bytes to the nodes of its first game's first branch.
//!
//! The nodes are read in one pass and no tree is built, so no file is too deep. Values stay as they were written, so
//! that they can be written again.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use grab_game::Invalid;
use grab_game::text::plain;

use super::Omission;
use crate::Property;

/// The first branch of the first game.
#[derive(Default)]
pub(super) struct MainLine {
    /// Each node's properties, the root's first.
    pub(super) nodes: Vec<Vec<Property>>,
    pub(super) omissions: Vec<Omission>,
}

#[derive(Debug, thiserror::Error)]
enum SyntaxError {
    #[error("the file ends before a closing `{0}`; it may have been cut short")]
    CutShort(char),
    #[error("`{0}` is out of place; a `]` in a text must be written `\\]`")]
    Stray(String),
    #[error("`{0}` has no `[value]`")]
    NoValue(String),
    #[error("`{0}` is no property's name; write it in capitals, as in `B[cd]`")]
    NoCapitals(String),
    #[error("the game goes on after a closing `)`; remove that, or put the rest in brackets")]
    AfterBranch,
}

/// Reads a file in the encoding that its `CA` names, or else in the likeliest. A byte-order mark outranks both.
pub(super) fn main_line(bytes: &[u8]) -> Result<MainLine, Invalid> {
    let encoding = declared_encoding(bytes).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");

    let mut parser = Parser::new(&text)
        .ok_or_else(|| Invalid::new("this is not an SGF file: no game starts with `(;`"))?;
    if let Err(error) = parser.read_game() {
        let read = &text[..text.len() - parser.rest.len()];
        let line = 1 + read.matches('\n').count();
        return Err(Invalid::new(format!("line {line}: {error}")));
    }
    if is_malformed {
        parser
            .found
            .omissions
            .push(Omission::Letters(encoding.name()));
    }
    Ok(parser.found)
}

/// The text before its encoding is known. Only its ASCII is sure to be right, which is enough for SGF's own syntax.
pub(super) fn rough_text(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let text = rough_text(bytes);
    let mut parser = Parser::new(&text)?;
    // A letter in another encoding may look like a syntax error. The root node has usually been read by then.
    let _ = parser.read_game();
    let label = Property::find(parser.found.nodes.first()?, "CA")?;
    // A file whose label could be read as ASCII is not in UTF-16, whatever the label says.
    Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
}

/// Where the first game starts. Mail headers and the like may come before it.
pub(super) fn start(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|at| text[at + 1..].trim_start().starts_with(';'))
}

struct Parser<'a> {
    rest: &'a str,
    found: MainLine,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Option<Self> {
        Some(Self {
            rest: &text[start(text)?..],
            found: MainLine::default(),
        })
    }

    fn read_game(&mut self) -> Result<(), SyntaxError> {
        let mut depth = 0;
        // The first branch is all that comes before the first `)`.
        let mut in_main_line = true;
        let mut has_variations = false;
        loop {
            if self.take('(') {
                depth += 1;
                if !in_main_line {
                    has_variations = true;
                }
            } else if self.take(';') {
                self.read_node(in_main_line)?;
            } else if self.take(')') {
                depth -= 1;
                in_main_line = false;
                if self.take(';') {
                    return Err(SyntaxError::AfterBranch);
                }
                if depth == 0 {
                    break;
                }
            } else {
                let letter = self.rest.chars().next().ok_or(SyntaxError::CutShort(')'))?;
                return Err(SyntaxError::Stray(plain(&letter.to_string(), 1)));
            }
        }
        if has_variations {
            self.found.omissions.push(Omission::Variations);
        }
        if start(self.rest).is_some() {
            self.found.omissions.push(Omission::FurtherGames);
        }
        Ok(())
    }

    fn read_node(&mut self, in_main_line: bool) -> Result<(), SyntaxError> {
        if in_main_line {
            self.found.nodes.push(Vec::new());
        }
        while let Some(property) = self.read_property()? {
            if in_main_line && let Some(node) = self.found.nodes.last_mut() {
                node.push(property);
            }
        }
        Ok(())
    }

    fn read_property(&mut self) -> Result<Option<Property>, SyntaxError> {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
        let written = &text[..text.len() - self.rest.len()];
        if written.is_empty() {
            return Ok(None);
        }
        let mut values = Vec::new();
        while self.take('[') {
            values.push(self.read_value()?);
        }
        if values.is_empty() && !self.rest.is_empty() {
            return Err(SyntaxError::NoValue(plain(written, 20)));
        }
        let name = name_of(written).ok_or_else(|| SyntaxError::NoCapitals(plain(written, 20)))?;
        Ok(Some(Property { name, values }))
    }

    fn read_value(&mut self) -> Result<String, SyntaxError> {
        let mut value = String::new();
        let mut letters = self.rest.chars();
        loop {
            match letters.next().ok_or(SyntaxError::CutShort(']'))? {
                ']' => break,
                // A line end after a backslash only wraps the file's line.
                '\\' => match letters.next() {
                    Some('\n') | None => {}
                    Some(escaped) => value.push(escaped),
                },
                letter => value.push(letter),
            }
        }
        self.rest = letters.as_str();
        Ok(value)
    }

    /// Skips white space, and then this sign if it comes next.
    fn take(&mut self, sign: char) -> bool {
        self.rest = self.rest.trim_start();
        let Some(after) = self.rest.strip_prefix(sign) else {
            return false;
        };
        self.rest = after;
        true
    }
}

/// A name as FF[4] has it. FF[3] lets small letters spell it out, as in `AddBlack`, and people type `w` for `W`.
fn name_of(written: &str) -> Option<String> {
    if written.len() <= 2 {
        return Some(written.to_ascii_uppercase());
    }
    let name = written.replace(|letter: char| letter.is_ascii_lowercase(), "");
    (!name.is_empty()).then_some(name)
}
