//! The JSON lines that robots in any language speak. `docs/robot-protocol.md` specifies them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::sync::Weak;

use grab_game::text::plain;
use grab_game::{Game, PlayerId, Spot, View};
use grab_match::{Colour, Fault, FaultKind, Parameter, ParameterKind, Start, Thoughts};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the protocol.
pub(crate) const JSON_PROTOCOL: u32 = 1;

const LINE_LIMIT: u64 = 2 << 20;

/// What the host itself writes into a robot's output before each question. An answer that comes before it was given
/// before the question, and so is one too many.
pub(super) const MARKER: &[u8] = b"\0grab: next question\0\n";

/// The most characters of a line that a fault quotes.
const QUOTE_LENGTH: usize = 100;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case", bound = "")]
pub(super) enum Question<'a, V: View> {
    Start {
        protocol: u32,
        game: &'static str,
        seat: PlayerId,
        seed: String,
        move_time_ms: Option<u64>,
        parameters: BTreeMap<&'a str, Value>,
        fixed: V::Fixed,
    },
    Turn {
        watched: bool,
        frame: V::Frame,
    },
    Refused {
        reason: &'a str,
    },
    End {
        frame: V::Frame,
    },
}

impl<'a, V: View> Question<'a, V> {
    pub(super) fn start<G: Game<View = V>>(
        start: &Start,
        declared: &'a [Parameter],
        set: &BTreeMap<String, String>,
        view: &V,
    ) -> Self {
        let typed = |parameter: &'a Parameter| {
            let text = set.get(&parameter.name).unwrap_or(&parameter.default);
            let value = text
                .parse()
                .ok()
                .filter(|_| parameter.kind != ParameterKind::Text);
            (
                parameter.name.as_str(),
                value.unwrap_or_else(|| Value::from(text.as_str())),
            )
        };
        Question::Start {
            protocol: JSON_PROTOCOL,
            game: G::NAME,
            seat: start.seat,
            seed: start
                .seed
                .to_bytes()
                .iter()
                .rev()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
            move_time_ms: start.move_time.map(|limit| limit.as_millis() as u64),
            parameters: declared.iter().map(typed).collect(),
            fixed: view.fixed(),
        }
    }

    pub(super) fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("plain data can be written as JSON");
        line.push(b'\n');
        line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Kind {
    Ready,
    Move,
    Done,
}

#[derive(Deserialize)]
struct Envelope {
    r#type: Kind,
}

#[derive(Deserialize)]
struct Moved<M> {
    r#move: M,
    #[serde(default)]
    notes: Vec<String>,
    #[serde(default)]
    marks: Vec<Mark>,
}

#[derive(Deserialize)]
struct Mark {
    at: Place,
    #[serde(alias = "color")]
    colour: Colour,
    #[serde(default)]
    text: String,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a mark's `at` must be a country's id or a pair of numbers"
)]
enum Place {
    Id(u16),
    Pair(Spot),
}

/// Reads up to the next line that is meant as an answer, and counts the markers on the way. Any other line is the
/// robot's own printing.
pub(super) fn read_answer(
    input: &mut impl BufRead,
    printed: &Weak<File>,
    markers: &mut u64,
) -> io::Result<Vec<u8>> {
    loop {
        let mut line = Vec::new();
        if input.take(LINE_LIMIT).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if let Some(unfinished_line) = line.strip_suffix(MARKER) {
            *markers += 1;
            add_printed(printed, unfinished_line)?;
            continue;
        }
        let text = line
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(&line)
            .trim_ascii();
        if text.starts_with(b"{") {
            if line.len() as u64 == LINE_LIMIT {
                let cause = format!("wrote a line of more than {} MiB", LINE_LIMIT >> 20);
                return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
            }
            if is_answer(text) {
                return Ok(text.to_vec());
            }
        }
        add_printed(printed, &line)?;
    }
}

fn add_printed(printed: &Weak<File>, bytes: &[u8]) -> io::Result<()> {
    printed
        .upgrade()
        .map_or(Ok(()), |mut file| file.write_all(bytes))
}

/// Whether a line is an object with a `type`, or was meant to be one but is no JSON, as when it holds `NaN`.
fn is_answer(line: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Typed {
        #[serde(rename = "type")]
        _kind: IgnoredAny,
    }
    match serde_json::from_slice::<Typed>(line) {
        Ok(_) => true,
        Err(_) if serde_json::from_slice::<IgnoredAny>(line).is_ok() => false,
        Err(_) => {
            let bare = String::from_utf8_lossy(line).replace(char::is_whitespace, "");
            ["ready", "move", "done"]
                .iter()
                .any(|kind| bare.contains(&format!(r#""type":"{kind}""#)))
        }
    }
}

pub(super) fn expect(line: &[u8], wanted: Kind) -> Result<(), Fault> {
    match parse::<Envelope>(line)?.r#type {
        kind if kind == wanted => Ok(()),
        kind => {
            let cause = format!("answered `{kind:?}` where `{wanted:?}` was due").to_lowercase();
            Err(Fault::new(FaultKind::Protocol, cause))
        }
    }
}

pub(super) fn read_move<M: DeserializeOwned>(
    line: &[u8],
    thoughts: &mut Thoughts,
) -> Result<M, Fault> {
    expect(line, Kind::Move)?;
    let moved: Moved<M> = parse(line)?;
    for note in &moved.notes {
        thoughts.note(note);
    }
    for Mark { at, colour, text } in moved.marks {
        let spot = match at {
            Place::Id(id) => Spot(id, 0),
            Place::Pair(spot) => spot,
        };
        thoughts.mark(spot, colour, &text);
    }
    Ok(moved.r#move)
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Fault> {
    serde_json::from_slice(line).map_err(|error| {
        let text = String::from_utf8_lossy(line);
        let is_infinite = !error.is_data() && (text.contains("NaN") || text.contains("Infinity"));
        let cause = if is_infinite {
            "JSON has no NaN or Infinity".to_owned()
        } else {
            error.to_string()
        };
        let quote = plain(&text, QUOTE_LENGTH);
        Fault::new(
            FaultKind::Protocol,
            format!("gave an answer that is not understood: {cause}, in {quote}"),
        )
    })
}
