//! Options as people type them: `(Countries: 60, mountains: 5%, growth: 0,2)`.
//!
//! These values are not RON, so the text is cut at each `name:` and the game's own fields read what lies between.

use grab_game::text::{fold, plain};
use grab_game::{Invalid, Options};

use super::tokens::{Token, line_of, tokens};

/// More words and signs than this cannot be a list of options.
const MAX_TOKENS: usize = 2000;

/// Reads an options file. Omitted options keep their defaults.
///
/// # Errors
/// With the line of each unknown name and bad value.
pub fn read_options<O: Options>(text: &str) -> Result<O, Invalid> {
    if text.trim().is_empty() {
        return Err(Invalid::new(
            "it is empty; write `()` to keep every default",
        ));
    }
    let mut all: Vec<_> = tokens(text).take(MAX_TOKENS + 1).collect();
    if all.len() > MAX_TOKENS {
        return Err(Invalid::new("it is far too long for a list of options"));
    }
    // Neither the brackets round the list nor a type's name before them is needed.
    if let Some(open) = all
        .iter()
        .take(2)
        .position(|token| matches!(token.text, "(" | "{"))
    {
        all.drain(..=open);
        if all.pop_if(|last| matches!(last.text, ")" | "}")).is_none() {
            return Err(Invalid::new(
                "the closing `)` is missing or is not the last thing; is the file cut short?",
            ));
        }
    }
    options_of(text, &all)
}

/// A record's text with its `options` rewritten as standard RON, on as many lines as before.
pub(crate) fn with_standard_options<O: Options>(text: &str) -> Result<String, Invalid> {
    let mut rest = tokens(text)
        .skip_while(|token| token.depth != 1 || fold(token.text) != "options")
        .skip(2);
    let Some(open) = rest.next().filter(|token| token.text == "(") else {
        return Ok(text.to_owned());
    };
    let mut inside = Vec::new();
    for token in rest.take(MAX_TOKENS) {
        if token.depth <= 1 {
            let standard = super::write(&options_of::<O>(text, &inside)?, 0);
            let lines = "\n".repeat(text[open.at..token.at].matches('\n').count());
            return Ok([
                &text[..open.at],
                standard.trim_end(),
                &lines,
                &text[token.end()..],
            ]
            .concat());
        }
        inside.push(token);
    }
    Ok(text.to_owned())
}

fn options_of<O: Options>(text: &str, all: &[Token<'_>]) -> Result<O, Invalid> {
    let is_colon = |index: usize| matches!(all[index].text, ":" | "=");
    let colons: Vec<usize> = (1..all.len())
        .filter(|&index| is_colon(index) && !is_colon(index - 1))
        .collect();
    let starts: Vec<usize> = colons
        .iter()
        .map(|&colon| name_start(text, all, colon))
        .collect();
    if let Some(stray) = all.first().filter(|_| starts.first() != Some(&0)) {
        let (line, found) = (line_of(text, stray.at), plain(stray.text, 30));
        return Err(Invalid::new(format!(
            "line {line}: expected `name: value`, as in `(width: 20)`, not `{found}`"
        )));
    }
    let (mut typed, mut problems) = (Vec::new(), Vec::new());
    for (index, (&start, &colon)) in starts.iter().zip(&colons).enumerate() {
        let end = starts
            .get(index + 1)
            .map_or(all.len(), |&next| next.max(colon + 1));
        let (name, value) = (joined(&all[start..colon]), joined(&all[colon + 1..end]));
        let checked = O::field(&name).and_then(|field| {
            match typed.iter().any(|(earlier, _)| *earlier == field.name) {
                true => Err(Invalid::new(format!(
                    "{} is given twice; keep one",
                    field.name
                ))),
                false => field.parse(&value).map(|_| field.name),
            }
        });
        match checked {
            Ok(name) => typed.push((name, value)),
            Err(problem) => {
                problems.push(format!("line {}: {problem}", line_of(text, all[start].at)))
            }
        }
    }
    Invalid::unless_empty(problems)?;
    let mut options = O::default();
    options.apply(&typed)?;
    Ok(options)
}

/// The first token of the name before a colon. It may be several words on one line, as in `armies-in biggest`.
fn name_start(text: &str, all: &[Token<'_>], colon: usize) -> usize {
    let continues = |index: usize| {
        let (before, token) = (all[index - 1], all[index]);
        let is_value = index >= 2 && matches!(all[index - 2].text, ":" | "=");
        (before.is_name() || before.text == "-")
            && !is_value
            && !text[before.end()..token.at].contains('\n')
    };
    (1..colon)
        .rev()
        .find(|&index| !continues(index))
        .unwrap_or(0)
}

/// The tokens as typed, less comments, quotes and the separator at the end.
fn joined(tokens: &[Token<'_>]) -> String {
    let mut text = String::new();
    for (index, token) in tokens.iter().enumerate() {
        if index > 0 && tokens[index - 1].end() < token.at {
            text.push(' ');
        }
        text.push_str(token.text);
    }
    text.trim_end_matches([',', ';', ' '])
        .trim_matches(['"', '\'', '“', '”'])
        .to_owned()
}
