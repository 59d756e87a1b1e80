//! Splits RON into words, strings and punctuation, leaving out comments. It never fails and never recurses.

/// A word or number, a quoted string, or one other character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Its byte offset.
    pub(super) at: usize,
    /// How many brackets are open around it. A bracket is outside itself.
    pub(super) depth: usize,
}

impl Token<'_> {
    pub(super) fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub(super) fn is_name(&self) -> bool {
        self.text
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let (mut at, mut open) = (0, 0usize);
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start();
            let start = text.len() - rest.len();
            let first = rest.chars().next()?;
            if let Some(length) = comment_length(rest) {
                at = start + length;
                continue;
            }
            let in_word = |c: char| c.is_alphanumeric() || c == '_';
            at = start
                + match first {
                    '"' => string_length(rest),
                    _ if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
                    _ => first.len_utf8(),
                };
            open = open.saturating_sub(usize::from(matches!(first, ')' | ']' | '}')));
            let token = Token {
                text: &text[start..at],
                at: start,
                depth: open,
            };
            open += usize::from(matches!(first, '(' | '[' | '{'));
            return Some(token);
        }
    })
}

/// The line, from 1, that a byte offset is on.
pub(super) fn line_of(text: &str, at: usize) -> usize {
    1 + text[..at].matches('\n').count()
}

fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    text.strip_prefix("/*")
        .map(|inside| inside.find("*/").map_or(text.len(), |end| end + 4))
}

fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (index, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !escaped {
            return index + 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}
