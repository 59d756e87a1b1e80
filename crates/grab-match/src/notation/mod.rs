//! Text as people and their editors save it, and RON with errors that say what to mend.

mod options;
mod tokens;

use grab_game::Invalid;
use grab_game::text::{fold, plain, unknown};
use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::options::read_options;
pub(crate) use self::options::with_standard_options;
use self::tokens::{line_of, tokens};

/// How deeply brackets may nest. Real files stay below 8.
pub const MAX_NESTING: usize = 24;

/// How many differently spelt names are corrected in one text. Each costs another reading.
const MAX_RESPELLINGS: usize = 48;

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, and makes every line end in `\n`.
///
/// # Errors
/// If the bytes are in neither, naming the line.
pub fn decode(bytes: Vec<u8>) -> Result<String, Invalid> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let text: Result<String, _> =
            char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect();
        text.ok()
            .filter(|_| odd.is_empty())
            .ok_or_else(|| Invalid::new("it is not text, or is damaged UTF-16"))
    };
    let mut text = match bytes[..] {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let good = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
            Invalid::new(format!(
                "line {line} is not UTF-8 text; save the file as UTF-8"
            ))
        })?,
    };
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    // Some Windows tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    })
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
    dialect()
        .to_string_pretty(value, layout)
        .expect("plain data can be written as RON")
        + "\n"
}

/// Reads RON. Names may be in any case, `Some(..)` may be left out, and `70%` is 0.7.
///
/// Give `T` and its parts `#[serde(deny_unknown_fields)]`, or a misspelt field is dropped in silence.
///
/// # Errors
/// With the line and the cause; for a misspelt name, the nearest right one.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Invalid> {
    if let Some(deep) = tokens(text).find(|token| token.depth > MAX_NESTING) {
        let line = line_of(text, deep.at);
        return Err(Invalid::new(format!(
            "line {line}: brackets nest more than {MAX_NESTING} deep"
        )));
    }
    let mut respelt = None;
    let mut corrections = 0;
    loop {
        let text = respelt.as_deref().unwrap_or(text);
        let error = match dialect().from_str(text) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        corrections += 1;
        match respell(text, &error.code)
            .or_else(|| without_percentages(text))
            .filter(|_| corrections <= MAX_RESPELLINGS)
        {
            Some(better) => respelt = Some(better),
            None => return Err(explain(text, &error)),
        }
    }
}

/// The first word or string of a field in the outermost brackets, found without reading the rest.
pub fn top_field<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let mut outer = tokens(text).filter(|token| token.depth == 1);
    outer.find(|token| token.text.eq_ignore_ascii_case(name))?;
    outer.next().filter(|colon| colon.text == ":")?;
    outer.next().map(|value| value.text.trim_matches('"'))
}

fn dialect() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The text with a name that differs only in case or underscores put right, wherever it has the same role.
fn respell(text: &str, error: &Error) -> Option<String> {
    let (expected, found, is_field) = match error {
        Error::NoSuchStructField {
            expected, found, ..
        } => (expected, found, true),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } => (expected, found, false),
        Error::ExpectedBoolean => {
            let is_switch = |word: &str| {
                word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
            };
            let odd = tokens(text)
                .find(|token| is_switch(token.text) && token.text != token.text.to_lowercase())?;
            return Some(
                [
                    &text[..odd.at],
                    &odd.text.to_lowercase(),
                    &text[odd.end()..],
                ]
                .concat(),
            );
        }
        _ => return None,
    };
    let right = expected.iter().find(|name| fold(name) == fold(found))?;
    let (mut better, mut copied) = (String::with_capacity(text.len()), 0);
    let mut all = tokens(text).peekable();
    while let Some(token) = all.next() {
        if token.text == found && all.peek().is_some_and(|next| next.text == ":") == is_field {
            better.extend([&text[copied..token.at], right]);
            copied = token.end();
        }
    }
    (copied > 0).then(|| better + &text[copied..])
}

/// The text with each `70%` as the number that it stands for, if it has any.
fn without_percentages(text: &str) -> Option<String> {
    let (mut better, mut copied) = (String::new(), 0);
    for sign in tokens(text).filter(|token| token.text == "%") {
        let before = text[copied..sign.at].trim_end_matches([' ', '\u{a0}']);
        if before.ends_with(|last: char| last.is_ascii_digit()) {
            better.extend([before, "e-2"]);
            copied = sign.end();
        }
    }
    (copied > 0).then(|| better + &text[copied..])
}

fn explain(text: &str, error: &SpannedError) -> Invalid {
    let place = error.span.end;
    let line = text
        .lines()
        .nth(place.line.saturating_sub(1))
        .unwrap_or_default();
    let near: Vec<char> = line
        .chars()
        .skip(place.col.saturating_sub(4))
        .take(6)
        .collect();
    let has_comma = near
        .windows(3)
        .any(|w| w[0].is_ascii_digit() && w[1] == ',' && w[2].is_ascii_digit());
    let is_cut_short = tokens(text)
        .last()
        .is_none_or(|last| last.depth > 0 || last.text == "(");
    let cause = match &error.code {
        Error::NoSuchStructField {
            expected, found, ..
        } if !is_cut_short => unknown("field", found, expected),
        Error::NoSuchEnumVariant {
            expected, found, ..
        } if !is_cut_short => unknown("choice", found, expected),
        Error::MissingStructField { field, .. } => format!("the field `{field}` is missing"),
        Error::InvalidEscape(_) => {
            "a backslash in a string must be doubled, or be a forward slash".to_owned()
        }
        Error::Message(message) => plain(message, 600),
        _ if is_cut_short && place.line >= text.trim_end().lines().count() => {
            "the text ends too soon; it is cut short, or a closing bracket is missing".to_owned()
        }
        _ if has_comma => {
            "write a number with a decimal point, not a comma, and no thousands separator"
                .to_owned()
        }
        other => {
            let cause = plain(&other.to_string(), 200);
            cause
                .chars()
                .take(1)
                .flat_map(char::to_lowercase)
                .chain(cause.chars().skip(1))
                .collect()
        }
    };
    Invalid::new(format!("line {}: {cause}", place.line))
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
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
        assert!(problem(&"[".repeat(100_000)).contains("nest more than"));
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
            little,
            big,
        ] {
            assert_eq!(decode(bytes).as_deref(), Ok("(name: \"Żółć\")\n"));
        }
        assert!(
            decode(b"ab\ncd\xff".to_vec())
                .unwrap_err()
                .to_string()
                .starts_with("line 2 is not UTF-8")
        );
    }
}
