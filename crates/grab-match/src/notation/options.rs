//! Options as people type them: `(Countries: 60, mountains: 5%, growth: 0,2)`.
//!
//! These values are not RON, so the text is cut into entries and the game's own fields read them.

use grab_game::text::{fold, plain};
use grab_game::{Invalid, Options};

use super::tokens::{Token, tokens};
use super::{UNCLOSED_COMMENT, after_field, on_line};

/// More words and signs than this cannot be a list of options.
const MAX_TOKENS: usize = 2000;

/// Reads an options file. Omitted options keep their defaults.
///
/// # Errors
/// With the line of each unknown name and bad value.
pub fn read_options<O: Options>(text: &str) -> Result<O, Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::new("it is empty; write `()` for the defaults"));
    }
    options_of(text, &Vec::from_iter(tokens(text).take(MAX_TOKENS)))
}

/// A record's text with its `options` written as standard RON, on as many lines as before.
pub(crate) fn with_standard_options<O: Options>(text: &str) -> Result<String, Invalid> {
    let list = Vec::from_iter(after_field(text, "options").take(MAX_TOKENS));
    let Some(end) = list.iter().position(|it| it.depth == 1 && it.text == ")") else {
        return Ok(text.to_owned());
    };
    let standard = super::write(&options_of::<O>(text, &list[..=end])?, 0);
    let lines = "\n".repeat(list[end].line - list[0].line);
    let before = &text[..list[0].at];
    let after = &text[list[end].at + 1..];
    Ok([before, standard.trim_end(), &lines, after].concat())
}

fn options_of<O: Options>(text: &str, all: &[Token]) -> Result<O, Invalid> {
    // An entry ends at a comma, after a semicolon, or with the line that its value is on.
    let goes_on = |a: &Token, b: &Token| a.text != ";" && (a.line == b.line || is_colon(a));
    let lines = without_brackets(all)?.chunk_by(goes_on);
    let entries = lines.flat_map(|line| line.split(|token| token.text == ","));
    let mut typed = Vec::new();
    let mut problems = Vec::new();
    for entry in entries {
        let Some(first) = entry.first() else {
            continue;
        };
        if let Err(problem) = add_entry::<O>(text, entry, &mut typed) {
            problems.push(on_line(first.line, problem).to_string());
        }
    }
    Invalid::unless_empty(problems)?;
    let mut options = O::default();
    options.apply(&typed)?;
    Ok(options)
}

/// Adds one `name: value` entry to those `typed` so far, and checks it.
fn add_entry<'a, O: Options>(
    text: &'a str,
    entry: &[Token],
    typed: &mut Vec<(&'static str, &'a str)>,
) -> Result<(), Invalid> {
    let Some(colon) = entry.iter().position(is_colon) else {
        let found = plain(as_typed(text, entry), 30);
        return Err(Invalid::new(format!("`{found}` is not `name: value`")));
    };
    let field = O::field(as_typed(text, &entry[..colon]))?;
    if typed.iter().any(|&(name, _)| name == field.name) {
        return Err(Invalid::new(format!("{} is given twice", field.name)));
    }
    let value = as_typed(text, &entry[colon + 1..]);
    if let [_value, name, second_colon, ..] = &entry[colon + 1..]
        && O::field(name.text).is_ok()
        && is_colon(second_colon)
    {
        let found = plain(as_typed(text, entry), 40);
        return Err(Invalid::new(format!(
            "`{found}` is more than one option; put a comma between them"
        )));
    }
    typed.push((field.name, value));
    field.parse(value)?;
    Ok(())
}

/// The list itself, without the brackets, the type's name or the `options:` that may stand round it.
fn without_brackets<'a>(all: &'a [Token<'a>]) -> Result<&'a [Token<'a>], Invalid> {
    const UNCLOSED: &str = "this bracket is not closed at the end; is the file cut short?";
    let opens = |token: &Token| matches!(token.text, "(" | "{");
    let closes = |token: &Token| matches!(token.text, ")" | "}");
    let is_title = |token: &Token| fold(token.text).ends_with("options");
    match all {
        _ if all.len() == MAX_TOKENS => Err(Invalid::new("it is too long for a list of options")),
        [.., last] if last.text.starts_with("/*") => Err(on_line(last.line, UNCLOSED_COMMENT)),
        [rest @ .., last] if last.text == "," => without_brackets(rest),
        [title, colon, rest @ ..] if is_title(title) && is_colon(colon) => without_brackets(rest),
        [title, rest @ ..] if is_title(title) => without_brackets(rest),
        [open, list @ .., close] if opens(open) && closes(close) => Ok(list),
        [open, ..] if opens(open) => match all.iter().skip_while(|token| !closes(token)).nth(1) {
            Some(after) => Err(on_line(
                after.line,
                "nothing may follow the closing bracket",
            )),
            None => Err(on_line(open.line, UNCLOSED)),
        },
        _ => Ok(all),
    }
}

fn is_colon(token: &Token) -> bool {
    matches!(token.text, ":" | "=")
}

/// The text from the first token to the last, less a semicolon at its end and quotes round it.
fn as_typed<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    const QUOTES: [char; 4] = ['"', '\'', '“', '”'];
    let typed = match tokens {
        [before @ .., last] if last.text == ";" && !before.is_empty() => as_typed(text, before),
        [first, ..] if let Some(last) = tokens.last() => &text[first.at..last.at + last.text.len()],
        _ => "",
    };
    let unquoted = || typed.strip_prefix(QUOTES)?.strip_suffix(QUOTES);
    unquoted().unwrap_or(typed)
}
