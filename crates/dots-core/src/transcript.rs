//! What a game from another program has beyond its moves.

use serde::{Deserialize, Serialize};

use crate::{Move, Point, Side};

/// A game as another program recorded it: its captures, its result, and its words.
///
/// It governs a game for as long as that follows these moves. After any other move, or once someone takes over a
/// seat, the rules decide everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Transcript {
    /// Whether it was played under Polish rules: a dot captures nothing by itself, and only the chains make bases.
    pub polish: bool,
    /// The result after the last move, where the rules come to another or to none.
    pub verdict: Option<Verdict>,
    /// What it says of the whole game, such as the event, the date and the players' ranks.
    pub properties: Vec<Property>,
    /// Every move.
    pub moves: Vec<TranscribedMove>,
}

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// This side did.
    Won(Side),
    /// Neither side did.
    Drawn,
}

/// A move with what the other program noted about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TranscribedMove {
    /// The move.
    pub chosen: Move,
    /// Under Polish rules, the loops of dots along which a side captured with it. No loop repeats its first dot at
    /// its end.
    #[serde(default)]
    pub chains: Vec<Vec<Point>>,
    /// Comments, clocks and the like.
    #[serde(default)]
    pub properties: Vec<Property>,
}

/// A fact under the name that SGF gives it, such as `EV` for the event or `C` for a comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Property {
    /// Its name, in capitals.
    pub name: String,
    /// Its values, of which most properties have one. They are a stranger's text, as it came.
    pub values: Vec<String>,
}

impl Property {
    /// A property with one value.
    pub fn new(name: &str, value: impl Into<String>) -> Self {
        Self {
            name: name.to_owned(),
            values: vec![value.into()],
        }
    }

    /// The first value of the last property with this name.
    pub fn find<'a>(properties: &'a [Property], name: &str) -> Option<&'a str> {
        let property = properties.iter().rfind(|property| property.name == name)?;
        property.values.first().map(String::as_str)
    }
}

/// Stores a set-up's transcript in text formats only. Binary ones carry a set-up to network guests, who draw from
/// views and whose messages have no room for it.
pub(crate) mod text_only {
    use std::sync::Arc;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Transcript;

    pub(crate) fn serialize<S: Serializer>(
        transcript: &Option<Arc<Transcript>>,
        output: S,
    ) -> Result<S::Ok, S::Error> {
        if output.is_human_readable() {
            transcript.serialize(output)
        } else {
            output.serialize_unit()
        }
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        input: D,
    ) -> Result<Option<Arc<Transcript>>, D::Error> {
        if input.is_human_readable() {
            Option::deserialize(input)
        } else {
            Ok(None)
        }
    }
}
