//! The JSON in a packed file that names its robots. `docs/sharing-robots.md` describes its fields.

use std::fmt;

use grab_game::text::plain;
use grab_match::{Parameter, Seat};
use grab_play::GameKind;
use serde::{Deserialize, Serialize};

use crate::description::Description;

/// The newest format that can be read.
const FORMAT: u32 = 1;
/// The most characters of an author, and of a version.
const AUTHOR_LENGTH: usize = 120;
const VERSION_LENGTH: usize = 40;

/// A mistake in a label.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum LabelError {
    #[error("it was packed for a newer Grab (format {0}); update Grab")]
    Newer(u32),
    #[error("its label cannot be read ({}); make it again with `grab-cli pack`", plain(.0, 200))]
    Malformed(String),
    #[error("its label names no robot for a game that this Grab has; update Grab")]
    NoRobots,
    #[error("its label has a robot without a name; give it one")]
    Nameless,
    #[error(
        "its label names several robots, but JSON messages cannot choose one; pack each by itself"
    )]
    SeveralWithJson,
}

/// Who made a packed robot, and which version it is, as the file itself claims. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credits {
    /// The author's name, as plain text.
    pub author: String,
    /// The version, as plain text.
    pub version: String,
}

impl fmt::Display for Credits {
    /// Such as "version 1.2 by Ada", or nothing if neither is known.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.version.as_str(), self.author.as_str()) {
            ("", "") => Ok(()),
            ("", author) => write!(f, "by {author}"),
            (version, "") => write!(f, "version {version}"),
            (version, author) => write!(f, "version {version} by {author}"),
        }
    }
}

/// Which messages a module speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Messages {
    /// Those of `grab_robot_api`.
    Sdk,
    /// Those of the robot protocol.
    Json,
}

/// A label that has been checked.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub(super) messages: Messages,
    /// Who made the file.
    pub credits: Credits,
    /// Its robots. There is at least one.
    pub robots: Vec<Description>,
}

#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredLabel {
    format: u32,
    messages: Messages,
    #[serde(flatten)]
    credits: Credits,
    robots: Vec<StoredRobot>,
}

#[derive(Serialize, Deserialize)]
struct StoredRobot {
    name: String,
    game: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    default: bool,
    edition: Option<u32>,
    #[serde(default)]
    parameters: Vec<Parameter>,
}

impl Label {
    /// The label of robots that were built on the SDK.
    pub fn for_sdk(credits: Credits, robots: Vec<Description>) -> Self {
        Self {
            messages: Messages::Sdk,
            credits,
            robots,
        }
    }

    /// Reads and checks a label.
    pub fn read(json: &[u8]) -> Result<Self, LabelError> {
        let malformed = |error: serde_json::Error| LabelError::Malformed(error.to_string());
        let Versioned { format } = serde_json::from_slice(json).map_err(malformed)?;
        if format > FORMAT {
            return Err(LabelError::Newer(format));
        }
        let stored: StoredLabel = serde_json::from_slice(json).map_err(malformed)?;
        if stored.messages == Messages::Json && stored.robots.len() > 1 {
            return Err(LabelError::SeveralWithJson);
        }
        let robots = Vec::from_iter(stored.robots.iter().filter_map(StoredRobot::describe));
        if robots.is_empty() {
            return Err(LabelError::NoRobots);
        }
        if robots.iter().any(|robot| robot.name.trim().is_empty()) {
            return Err(LabelError::Nameless);
        }
        Ok(Self {
            messages: stored.messages,
            credits: Credits {
                author: plain(&stored.credits.author, AUTHOR_LENGTH),
                version: plain(&stored.credits.version, VERSION_LENGTH),
            },
            robots,
        })
    }

    /// The label as a file holds it.
    pub fn to_json(&self) -> Vec<u8> {
        let robot = |robot: &Description| StoredRobot {
            name: robot.name.clone(),
            game: robot.game.name().to_owned(),
            description: robot.description.clone(),
            default: robot.is_default,
            edition: Some(robot.edition),
            parameters: robot.parameters.clone(),
        };
        let stored = StoredLabel {
            format: FORMAT,
            messages: self.messages,
            credits: self.credits.clone(),
            robots: self.robots.iter().map(robot).collect(),
        };
        serde_json::to_vec(&stored).expect("plain data can be written as JSON")
    }
}

impl StoredRobot {
    /// `None` for a game that came after this version.
    fn describe(&self) -> Option<Description> {
        let made_plain = |it: &Parameter| {
            Parameter::new(&it.name, &it.help, it.kind, &it.default)
                .within(it.min, it.max)
                .among(&it.choices)
        };
        Some(Description {
            game: self.game.parse::<GameKind>().ok()?,
            name: plain(&self.name, Seat::NAME_LENGTH),
            description: plain(&self.description, Description::LENGTH),
            is_default: self.default,
            parameters: self.parameters.iter().map(made_plain).collect(),
            edition: self.edition.unwrap_or(1),
        })
    }
}
