//! Small pieces of English.

/// `count` with its noun: "1 round", "2 rounds".
pub fn counted(count: impl TryInto<u64>, one: &str, many: &str) -> String {
    match count.try_into().unwrap_or_default() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}

/// A phrase, such as an error, as a sentence with a capital and a full stop.
pub fn sentence(phrase: impl ToString) -> String {
    let phrase = with_quotation_marks(&phrase.to_string());
    // A path at the start keeps its case.
    let first_word = phrase.split(' ').next().unwrap_or_default();
    let is_path = first_word.contains(['/', '\\', '.', '_']);
    let mut letters = phrase.chars();
    let mut text = match letters.next() {
        Some(first) if !is_path => first.to_uppercase().chain(letters).collect(),
        _ => phrase,
    };
    if !text.is_empty() && !text.ends_with(['.', '?', '!']) {
        text.push('.');
    }
    text
}

/// Messages quote with backticks, as terminals do, but the window's font draws those as accents on the next letter.
pub fn with_quotation_marks(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let replace = |letter| match letter {
        '`' => marks.next().unwrap_or(letter),
        _ => letter,
    };
    text.chars().map(replace).collect()
}

/// A name from a file, such as `double_cross`, as a label: "Double cross".
pub fn caption(name: &str) -> String {
    sentence(name.replace('_', " "))
        .trim_end_matches('.')
        .to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phrases_become_sentences_and_captions() {
        assert_eq!(sentence("the disk is full"), "The disk is full.");
        assert_eq!(sentence("game.ron is empty"), "game.ron is empty.");
        assert_eq!(sentence("did you mean `dots`?"), "Did you mean “dots”?");
        assert_eq!(caption("armies_in_biggest"), "Armies in biggest");
    }
}
