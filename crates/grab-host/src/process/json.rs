//! The JSON lines that robots in any language speak. `docs/robot-protocol.md` specifies them.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::sync::Weak;

use grab_game::text::plain;
use grab_game::{Game, PlayerId, Spot, View};
use grab_match::{Colour, Fault, Parameter, ParameterKind, Start, Thoughts};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::{Failure, ProcessError};

/// The version of the protocol.
pub(crate) const JSON_PROTOCOL: u32 = 1;

const LINE_LIMIT: u64 = 2 << 20;

/// Before each request, this program writes a marker into the robot's own output pipe. An answer that is read before
/// the marker was written before the request, so the robot has answered the last request twice.
pub(super) const MARKER: &[u8] = b"\0grab: next question\0\n";

/// The most characters of a line that a fault quotes.
const QUOTE_LENGTH: usize = 100;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case", bound = "")]
pub(crate) enum Request<'a, V: View> {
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
        ranks: &'a [u8],
        frame: V::Frame,
    },
}

impl<'a, V: View> Request<'a, V> {
    pub(crate) fn start<G: Game<View = V>>(
        start: &Start,
        declared: &'a [Parameter],
        set: &BTreeMap<String, String>,
        view: &V,
    ) -> Self {
        let mut parameters = BTreeMap::new();
        for parameter in declared {
            let text = set.get(&parameter.name).unwrap_or(&parameter.default);
            parameters.insert(parameter.name.as_str(), json_value(parameter.kind, text));
        }
        let seed_bytes = start.seed.to_bytes().into_iter().rev();
        Request::Start {
            protocol: JSON_PROTOCOL,
            game: G::NAME,
            seat: start.seat,
            seed: seed_bytes.map(|byte| format!("{byte:02x}")).collect(),
            move_time_ms: start.move_time.map(|limit| limit.as_millis() as u64),
            parameters,
            fixed: view.fixed(),
        }
    }

    pub(crate) fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("plain data can be written as JSON");
        line.push(b'\n');
        line
    }
}

/// A parameter's value as a JSON number, boolean or string.
fn json_value(kind: ParameterKind, text: &str) -> Value {
    if kind != ParameterKind::Text
        && let Ok(value) = text.parse()
    {
        return value;
    }
    Value::from(text)
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AnswerKind {
    Ready,
    Move,
    Done,
}

impl AnswerKind {
    const ALL: [Self; 3] = [Self::Ready, Self::Move, Self::Done];

    /// Its `type` in JSON.
    fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Move => "move",
            Self::Done => "done",
        }
    }
}

#[derive(Deserialize)]
struct Envelope {
    r#type: AnswerKind,
}

#[derive(Deserialize)]
struct MoveAnswer<M> {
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

/// A line that is meant as an answer.
pub(super) struct AnswerLine {
    /// What it says, without the space round it.
    pub text: Vec<u8>,
    /// How many bytes the robot wrote for it.
    pub length: usize,
}

/// Reads up to the next line that is meant as an answer, and counts the markers on the way. Any other line is the
/// robot's own printing. Returns `None` at the end of the output.
pub(super) fn read_answer(
    input: &mut impl BufRead,
    printed: &Weak<File>,
    markers: &mut u64,
) -> Result<Option<AnswerLine>, Failure> {
    loop {
        let mut line = Vec::new();
        if input.take(LINE_LIMIT).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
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
                return Err(ProcessError::LineTooLong { limit: LINE_LIMIT }.into());
            }
            if is_answer(text) {
                return Ok(Some(AnswerLine {
                    text: text.to_vec(),
                    length: line.len(),
                }));
            }
        }
        add_printed(printed, &line)?;
    }
}

fn add_printed(printed: &Weak<File>, bytes: &[u8]) -> io::Result<()> {
    match printed.upgrade() {
        Some(mut file) => file.write_all(bytes),
        None => Ok(()),
    }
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
            AnswerKind::ALL
                .iter()
                .any(|kind| bare.contains(&format!(r#""type":"{}""#, kind.name())))
        }
    }
}

pub(crate) fn expect(line: &[u8], wanted: AnswerKind) -> Result<(), Fault> {
    let found = parse::<Envelope>(line)?.r#type;
    if found != wanted {
        return Err(ProcessError::WrongAnswer {
            found: found.name(),
            wanted: wanted.name(),
        }
        .into());
    }
    Ok(())
}

pub(crate) fn read_move<M: DeserializeOwned>(
    line: &[u8],
    thoughts: &mut Thoughts,
) -> Result<M, Fault> {
    expect(line, AnswerKind::Move)?;
    let answer: MoveAnswer<M> = parse(line)?;
    for note in &answer.notes {
        thoughts.note(note);
    }
    for Mark { at, colour, text } in answer.marks {
        let spot = match at {
            Place::Id(id) => Spot(id, 0),
            Place::Pair(spot) => spot,
        };
        thoughts.mark(spot, colour, &text);
    }
    Ok(answer.r#move)
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, ProcessError> {
    serde_json::from_slice(line).map_err(|cause| {
        let text = String::from_utf8_lossy(line);
        let quote = plain(&text, QUOTE_LENGTH);
        if !cause.is_data() && (text.contains("NaN") || text.contains("Infinity")) {
            ProcessError::NotFinite { quote }
        } else {
            ProcessError::BadJson { cause, quote }
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_counted_with_all_the_space_round_it() {
        let written = b"\xef\xbb\xbf {\"type\": \"ready\"}\r\n";
        let answer = read_answer(&mut &written[..], &Weak::new(), &mut 0)
            .ok()
            .flatten()
            .unwrap();
        assert_eq!(answer.text, br#"{"type": "ready"}"#);
        assert_eq!(answer.length, written.len());
    }
}
