//! The JSON lines that robots in any language speak. `docs/robot-protocol.md` specifies them.

use std::collections::BTreeMap;

use grab_game::text::plain;
use grab_game::{Game, PlayerId, Spot, View};
use grab_match::{Colour, Fault, Parameter, ParameterKind, Start, Thoughts};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::ProtocolError;

/// The version of the protocol.
pub const VERSION: u32 = 1;

/// The most characters of a line that a fault quotes.
const QUOTE_LENGTH: usize = 100;

/// A message to a robot.
#[derive(Serialize)]
#[expect(missing_docs, reason = "the protocol's page describes them")]
#[serde(tag = "type", rename_all = "snake_case", bound = "")]
pub enum Request<'a, V: View> {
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
    /// The first message. `declared` are the robot's parameters, and `set` the values that were given to some.
    pub fn start<G: Game<View = V>>(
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
            protocol: VERSION,
            game: G::NAME,
            seat: start.seat,
            seed: seed_bytes.map(|byte| format!("{byte:02x}")).collect(),
            move_time_ms: start.move_time.map(|limit| limit.as_millis() as u64),
            parameters,
            fixed: view.fixed(),
        }
    }

    /// The message with its line end.
    pub fn line(&self) -> Vec<u8> {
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

/// The `type` of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[expect(missing_docs, reason = "the protocol's page describes them")]
#[serde(rename_all = "snake_case")]
pub enum AnswerKind {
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

/// Whether a line is an object with a `type`, or was meant to be one but is no JSON, as when it holds `NaN`.
pub fn is_answer(line: &[u8]) -> bool {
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

/// Checks that a line is an answer of this kind.
pub fn expect(line: &[u8], wanted: AnswerKind) -> Result<(), Fault> {
    let found = parse::<Envelope>(line)?.r#type;
    if found != wanted {
        return Err(ProtocolError::WrongAnswer {
            found: found.name(),
            wanted: wanted.name(),
        }
        .into());
    }
    Ok(())
}

/// Reads a move, and adds its notes and marks to `thoughts`.
pub fn read_move<M: DeserializeOwned>(line: &[u8], thoughts: &mut Thoughts) -> Result<M, Fault> {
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

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, ProtocolError> {
    serde_json::from_slice(line).map_err(|cause| {
        let text = String::from_utf8_lossy(line);
        let quote = plain(&text, QUOTE_LENGTH);
        if !cause.is_data() && (text.contains("NaN") || text.contains("Infinity")) {
            ProtocolError::NotFinite { quote }
        } else {
            ProtocolError::BadJson { cause, quote }
        }
    })
}
