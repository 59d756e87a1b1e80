//! Text as people and their editors save it, and RON with errors that say what to mend.

mod any_case;
mod options;
mod tokens;

use grab_game::Invalid;
use grab_game::text::{plain, unknown};
use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::{Serialize, de::DeserializeOwned};

use self::any_case::AnyCase;
pub use self::options::read_options;
pub(crate) use self::options::with_standard_options;
pub use self::tokens::replace_tokens;
use self::tokens::{Token, tokens};

const UNCLOSED_COMMENT: &str = "this comment never ends; close it with `*/`";

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and makes every line end in `\n`.
///
/// # Errors
/// If the bytes are neither, naming the line.
pub fn decode(bytes: Vec<u8>) -> Result<String, Invalid> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    // Some Windows tools add a second mark, or end a file with Ctrl-Z.
    let mut text = text.trim_matches(['\u{feff}', '\u{1a}', '\0']).to_owned();
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if is_damaged || text.contains('\0') {
        let good = text.split(['\u{fffd}', '\0']).next().unwrap_or_default();
        let line = 1 + good.matches('\n').count();
        return Err(on_line(line, "this is not UTF-8 text; save it as UTF-8"));
    }
    Ok(text)
}

/// Writes RON that is laid out in lines down to `depth` brackets deep.
///
/// # Panics
/// If the value's own `Serialize` fails, which plain data never does.
pub fn write(value: &impl Serialize, depth: usize) -> String {
    let layout = ron::ser::PrettyConfig::new()
        .depth_limit(depth)
        .new_line("\n")
        .indentor("  ");
    let text = dialect().to_string_pretty(value, layout);
    text.expect("plain data can be written as RON") + "\n"
}

/// Reads RON. Names may be in any case, `Some(..)` may be left out, and `70%` is 0.7.
///
/// # Errors
/// With the line and the cause; for a misspelt name, the nearest right one.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    let text = if text.contains('%') {
        &replace_tokens(text, percentage_as_number)
    } else {
        text
    };
    let mut reader = ron::Deserializer::from_str_with_options(text, &dialect())
        .map_err(|error| explain(&error, text, text))?;
    T::deserialize(AnyCase(&mut reader, &[]))
        .and_then(|value| reader.end().map(|()| value))
        .map_err(|error| explain(&reader.span_error(error), text, reader.remainder()))
}

/// The first word or string of a field in the outermost brackets, found without reading the rest.
pub fn top_field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let value = after_field(text, name).find(|token| !matches!(token.text, "Some" | "("))?;
    Some(value.text.trim_matches('"'))
}

/// Checks a file's version, as [`top_field`] finds it. `name` is for the message, as in `record version`.
///
/// # Errors
/// If it is past `newest`. One that is missing or is no number is left for the file's reader to judge.
pub fn check_version(name: &str, found: Option<&str>, newest: u32) -> Result<(), Invalid> {
    match found.map(str::parse::<u64>) {
        Some(Ok(found)) if found > newest.into() => Err(Invalid::new(format!(
            "it is for a newer Grab ({name} {found}; this one reads up to {newest}); update Grab"
        ))),
        _ => Ok(()),
    }
}

/// The tokens that follow `name:` in the outermost brackets.
fn after_field<'a>(text: &'a str, name: &str) -> impl Iterator<Item = Token<'a>> {
    let mut rest = tokens(text).peekable();
    while let Some(token) = rest.next() {
        let is_name = token.depth == 1 && token.text.eq_ignore_ascii_case(name);
        if is_name && rest.next_if(|next| next.text == ":").is_some() {
            break;
        }
    }
    rest
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

fn percentage_as_number(word: &str) -> Option<String> {
    let digits = word.strip_suffix('%')?.trim_end();
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit());
    is_number.then(|| format!("{digits}e-2"))
}

fn on_line(line: usize, problem: impl std::fmt::Display) -> Invalid {
    Invalid::new(format!("line {line}: {problem}"))
}

/// Turns an error from the RON parser into a message for the file's author. `rest` is the text not yet parsed.
fn explain(error: &SpannedError, text: &str, rest: &str) -> Invalid {
    let read = &text.as_bytes()[..text.len() - rest.len()];
    let is_after_comma = matches!(read, [.., b'0'..=b'9', b',']);
    let cause = match &error.code {
        Error::UnclosedBlockComment if let Some(comment) = tokens(text).last() => {
            return on_line(comment.line, UNCLOSED_COMMENT);
        }
        _ if text.trim().is_empty() => return Invalid::new("it is empty"),
        Error::TrailingCharacters => "nothing may follow the closing bracket",
        _ if read.contains(&b'(') && !rest.contains(')') => {
            "the text ends too soon; it is cut short, or a closing bracket is missing"
        }
        _ if is_after_comma && rest.starts_with(char::is_numeric) => {
            "write a number with a decimal point, not a comma, and no thousands separator"
        }
        Error::NoSuchStructField {
            expected, found, ..
        } => &unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => &unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => &format!("the field `{field}` is missing"),
        Error::InvalidEscape(_) => "a backslash in a string must be doubled, or be a forward slash",
        other => &plain(&other.to_string().replacen("Expected", "expected", 1), 600),
    };
    on_line(error.span.end.line, cause)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Sample {
        player_name: Option<String>,
        volume: f64,
        mute: bool,
        moods: Vec<Mood>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum Mood {
        Calm,
    }

    fn problem(text: &str) -> String {
        read::<Sample>(text).unwrap_err().to_string()
    }

    #[test]
    fn names_are_read_in_any_case_but_strings_stay_as_they_are() {
        let sample =
            read(r#"(PlayerName: "CALM: MUTE", MUTE: True, /* on */ moods: [CALM, calm])"#);
        let player_name = Some("CALM: MUTE".to_owned());
        assert_eq!(
            sample,
            Ok(Sample {
                player_name,
                volume: 0.0,
                mute: true,
                moods: vec![Mood::Calm, Mood::Calm]
            })
        );
    }

    #[test]
    fn a_percentage_is_read_as_its_fraction() {
        for (text, volume) in [("70%", 0.7), ("150 %", 1.5), ("12.5%", 0.125)] {
            let sample: Sample =
                read(&format!(r#"(Volume: {text}, player_name: "100%")"#)).unwrap();
            assert_eq!(
                (sample.volume, sample.player_name.as_deref()),
                (volume, Some("100%"))
            );
        }
    }

    #[test]
    fn mistakes_get_their_line_and_their_cure() {
        assert_eq!(
            problem("(\n volum: 1)"),
            "line 2: there is no field `volum`; did you mean `volume`?"
        );
        assert!(
            problem("(\n\nvolume: 0,5, mute: true)")
                .starts_with("line 3: write a number with a decimal point")
        );
        assert!(problem("(moods: [Calm, Ca").contains("cut short"));
        assert!(problem(r#"(player_name: "C:\games")"#).contains("backslash"));
        assert!(problem(&"[".repeat(100_000)).starts_with("line 1: expected"));
        assert_eq!(
            problem("(mute: true, /* a /* b */\nvolume: 1)\n"),
            "line 1: this comment never ends; close it with `*/`"
        );
        assert!(problem("(mute: true,\nMUTE: false)").starts_with("line 2: "));
        assert_eq!(problem(" \n"), "it is empty");
        assert!(problem("(mute: ture)").contains("expected a boolean"));
    }

    #[test]
    fn a_name_is_matched_against_those_of_its_own_place() {
        #[derive(Debug, PartialEq, Deserialize)]
        enum Outer {
            Move(Inner),
            Pair(Mood, Option<Mood>),
        }
        #[derive(Debug, PartialEq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum Inner {
            Move { to_port: u8 },
        }
        assert_eq!(
            read("[move(Move(ToPort: 3)), PAIR(calm, Some(CALM))]"),
            Ok(vec![
                Outer::Move(Inner::Move { to_port: 3 }),
                Outer::Pair(Mood::Calm, Some(Mood::Calm))
            ])
        );
    }

    #[test]
    fn a_text_that_is_cut_anywhere_is_refused() {
        let text = "( /* /* ż */ */ player_name: r#\"ż\"%\"#, // b\n volume: 70\u{a0}%, moods: [calm], mute: True)";
        assert_eq!(read::<Sample>(text).unwrap().volume, 0.7);
        for (cut, _) in text.char_indices().skip(1) {
            let problem = problem(&text[..cut]);
            assert!(
                problem.contains("cut short") || problem.contains("never ends"),
                "{problem}"
            );
            assert_eq!(top_field(&text[..cut], "version"), None);
        }
    }

    #[test]
    fn only_the_outermost_version_counts() {
        let check = |text| check_version("version", top_field(text, "version"), 1);
        for text in [
            "(version: 1, notes: (version: 2))",
            "(notes: (version: 2), version: 1)",
            "(/* /* */ version: 2, */ name: r#\"\" version: 2\"#)",
        ] {
            assert_eq!(check(text), Ok(()), "{text}");
        }
        for text in ["(kind: version, VERSION: 2, new: <>)", "(version: Some(2))"] {
            assert_eq!(
                check(text).unwrap_err().to_string(),
                "it is for a newer Grab (version 2; this one reads up to 1); update Grab"
            );
        }
    }

    #[test]
    fn every_encoding_that_windows_saves_is_decoded() {
        let text = "(name: \"Żółć\")\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = |mark: &[u8], rest: &[u8]| [mark, rest].concat();
        let utf8 = marked(b"\xef\xbb\xbf", text.as_bytes());
        for bytes in [
            utf8,
            marked(b"\xff\xfe", &little),
            marked(b"\xfe\xff", &big),
        ] {
            assert_eq!(decode(bytes).as_deref(), Ok("(name: \"Żółć\")\n"));
        }
        for (bytes, line) in [(&b"ab\rcd\xff"[..], 2), (b"(\0)\0", 1)] {
            assert_eq!(
                decode(bytes.to_vec()),
                Err(on_line(line, "this is not UTF-8 text; save it as UTF-8"))
            );
        }
    }
}
