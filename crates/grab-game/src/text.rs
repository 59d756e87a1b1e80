//! Names as people type them, and text from strangers made safe to show.

/// A name reduced to its lower-case letters and digits, so that `Armies-in biggest` matches `armies_in_biggest`.
pub fn fold(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether `typed` is `name` but for case and what stands between its words. `!name` and `-- name` are not.
pub fn is_spelling_of(typed: &str, name: &str) -> bool {
    typed.len() < 100 && typed.starts_with(char::is_alphanumeric) && fold(typed) == fold(name)
}

/// The known name that `typed` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(&plain(typed, 64));
    let likeness = known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &fold(name)), name));
    likeness
        .filter(|&(score, _)| score > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A phrase that says `typed` is no known `what`, and offers the nearest name or else all of them.
///
/// ```
/// let message = grab_game::text::unknown("game", "dost", &["grab", "dots"]);
/// assert_eq!(message, "there is no game `dost`; did you mean `dots`?");
/// ```
pub fn unknown(what: &str, typed: &str, known: &[&str]) -> String {
    let advice = match nearest(typed, known.iter().copied()) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if known.is_empty() => ", nor any other".to_owned(),
        None => format!("; choose from {}", known.join(", ")),
    };
    format!("there is no {what} `{}`{advice}", plain(typed, 60))
}

/// One line of at most `limit` characters that cannot steer a terminal or reverse the text around it.
pub fn plain(text: &str, limit: usize) -> String {
    let harmless = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            '\u{fffd}'
        }
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    let mut line: String = text.chars().take(limit).map(harmless).collect();
    let is_cut = text.chars().nth(limit).is_some();
    if is_cut && !line.is_empty() {
        line.pop();
        line.push('…');
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_text_has_no_escapes_and_keeps_to_its_limit() {
        assert_eq!(
            plain("a\u{1b}[2Jb\nŻ\u{202e}", 20),
            "a\u{fffd}[2Jb Ż\u{fffd}"
        );
        assert_eq!(plain("abcdef", 4), "abc…");
        assert_eq!(plain("abcd", 4), "abcd");
    }

    #[test]
    fn a_far_name_gets_the_whole_list() {
        assert_eq!(
            unknown("game", "chess", &["grab", "dots"]),
            "there is no game `chess`; choose from grab, dots"
        );
    }
}
