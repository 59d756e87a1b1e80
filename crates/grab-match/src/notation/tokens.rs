//! Splits text into words, strings and signs, leaving out comments. It never fails and never recurses.

/// A word or number, a quoted string, a comment that is never closed, or one other character.
#[derive(Clone, Copy, Default)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// Its byte offset.
    pub(super) at: usize,
    /// Its line, from 1.
    pub(super) line: usize,
    /// How many brackets are open after it.
    pub(super) depth: isize,
}

pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut last = Token {
        line: 1,
        ..Token::default()
    };
    std::iter::from_fn(move || {
        let mut rest = text[last.at + last.text.len()..].trim_start();
        while let Some(length) = comment_length(rest) {
            rest = rest[length..].trim_start();
        }
        let at = text.len() - rest.len();
        last.text = &rest[..token_length(rest)?];
        last.line += text[last.at..at].bytes().filter(|&b| b == b'\n').count();
        last.at = at;
        match last.text {
            "(" | "[" | "{" => last.depth += 1,
            ")" | "]" | "}" => last.depth -= 1,
            _ => {}
        }
        Some(last)
    })
}

/// The text with each token that `replacement` has an answer for replaced.
pub fn replace_tokens(text: &str, replacement: fn(&str) -> Option<String>) -> String {
    let mut replaced = String::new();
    let mut copied = 0;
    for token in tokens(text) {
        if let Some(new) = replacement(token.text) {
            replaced.extend([&text[copied..token.at], &new]);
            copied = token.at + token.text.len();
        }
    }
    replaced + &text[copied..]
}

/// The length of the comment that the text starts with. Comments in `/* */` nest, as in RON.
fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") || (text.starts_with('#') && !text.starts_with("#![")) {
        return text.find('\n').or(Some(text.len()));
    }
    let mut rest = text.strip_prefix("/*")?.as_bytes();
    let mut open = 1;
    while open > 0 {
        if let Some(after) = rest.strip_prefix(b"/*") {
            open += 1;
            rest = after;
        } else if let Some(after) = rest.strip_prefix(b"*/") {
            open -= 1;
            rest = after;
        } else {
            rest = rest.get(1..)?;
        }
    }
    Some(text.len() - rest.len())
}

/// The length of the token that the text starts with, or `None` if the text is empty.
///
/// A string or comment that is never closed takes the rest of the text.
fn token_length(text: &str) -> Option<usize> {
    let mut later = text.char_indices().skip(1);
    let end = match text.chars().next()? {
        '/' if text.starts_with("/*") => None,
        'r' if text[1..].trim_start_matches('#').starts_with('"') => {
            let (opening, inside) = text.split_once('"')?;
            let closing = opening.replace('r', "\"");
            inside.find(&closing).map(|at| at + 2 * closing.len() + 1)
        }
        '"' => loop {
            match later.next() {
                Some((_, '\\')) => {
                    // Skip the escaped character.
                    later.next();
                }
                Some((at, '"')) => break Some(at + 1),
                Some(_) => {}
                None => break None,
            }
        },
        sign if !sign.is_alphanumeric() => Some(sign.len_utf8()),
        _ => later.map(|(at, _)| at).find(|&at| ends_word(&text[at..])),
    };
    end.or(Some(text.len()))
}

/// Whether a word ends before this text. `0,5` and `70 %` are one word each.
fn ends_word(rest: &str) -> bool {
    let mut letters = rest.chars();
    match (letters.next(), letters.next()) {
        (Some('_' | '%'), _) | (Some(','), Some('0'..='9')) => false,
        (Some(' ' | '\u{a0}' | '\u{202f}'), Some('%')) => false,
        (next, _) => !next.is_some_and(char::is_alphanumeric),
    }
}
