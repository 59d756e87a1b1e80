//! The small RON file that lists a robot in another language, or a library's robot under another name.

use std::path::{Path, PathBuf};

use grab_game::text::{fold, plain};
use grab_match::{Parameter, notation};
use serde::{Deserialize, Serialize};

use crate::process::JSON_PROTOCOL;
use crate::{Error, GameKind, Result};

const NAME_LENGTH: usize = 40;

/// A robot's manifest. `docs/robot-protocol.md` describes its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(skip_serializing_if = "Option::is_none")]
    protocol: Option<u32>,
    pub(super) name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) description: String,
    #[serde(serialize_with = "game_as_text", deserialize_with = "game_as_typed")]
    pub(super) game: GameKind,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) default: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) command: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) parameters: Vec<Parameter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) library: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) robot: Option<String>,
}

impl Manifest {
    /// The manifest's name in a robot's own folder.
    pub const FILE: &'static str = "robot.ron";

    /// A manifest that lists one robot of a library.
    pub fn for_library(game: GameKind, library: &str, robot: &str) -> Self {
        let name = robot.to_owned();
        Self {
            game,
            library: Some(library.to_owned()),
            robot: Some(name.clone()),
            name,
            ..Self::default()
        }
    }

    /// The same robot under another name, which does not take over default seats.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self {
            default: self.default && name == self.name,
            name: name.to_owned(),
            ..self
        }
    }

    /// The manifest as RON.
    pub fn to_ron(&self) -> String {
        // A manifest has no short escapes: see `with_literal_backslashes`.
        let spelt_out = |part: &str| {
            part.replace(r"\n", r"\u{a}")
                .replace(r"\r", r"\u{d}")
                .replace(r"\t", r"\u{9}")
                .replace(r"\0", r"\u{0}")
        };
        Vec::from_iter(notation::write(self, 1).split(r"\\").map(spelt_out)).join(r"\\")
    }

    /// Checks that a robot can be called this on a command line.
    ///
    /// # Errors
    /// With the rule for names.
    pub fn check_name(name: &str) -> Result<()> {
        if fold(name).is_empty()
            || name != plain(name, NAME_LENGTH)
            || name.contains([',', ':', '=', '#', '/', '\\'])
        {
            return Err(Error::new(format!(
                "a robot needs a name with a letter or digit, at most {NAME_LENGTH} characters and none of , : = # / \\"
            )));
        }
        Ok(())
    }

    /// Reads and checks a manifest.
    ///
    /// # Errors
    /// Naming the mistake.
    pub fn from_ron(text: &str) -> Result<Self> {
        let version =
            notation::top_field(text, "protocol").and_then(|version| version.parse::<u32>().ok());
        if let Some(newer) = version.filter(|&version| version > JSON_PROTOCOL) {
            return Err(Error::new(format!(
                "it needs protocol {newer} and this Grab has {JSON_PROTOCOL}; update Grab"
            )));
        }
        let mut manifest: Self = notation::read(&with_literal_backslashes(text))?;
        Self::check_name(&manifest.name)?;
        if manifest.command.is_empty() == manifest.library.is_none() {
            return Err(Error::new(
                "it needs either a `command`, as in `[\"python3\", \"robot.py\"]`, or a `library`",
            ));
        }
        manifest.description = plain(&manifest.description, 400);
        for parameter in &mut manifest.parameters {
            let Parameter {
                name,
                help,
                kind,
                default,
                min,
                max,
                ..
            } = &*parameter;
            *parameter = Parameter::new(name, help, *kind, default).within(*min, *max);
            let default = parameter.read(&parameter.default);
            parameter.default =
                default.map_err(|problem| Error::new(format!("the default of {problem}")))?;
        }
        Ok(manifest)
    }
}

/// Windows paths are typed with single backslashes, as in `"bin\new.exe"`, so in a manifest a backslash escapes only
/// another backslash, a quote or `u{..}`.
fn with_literal_backslashes(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut letters = text.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        escaped.push(letter);
        if letter == '\\' && !text[at..].starts_with(r"\u{") {
            let quoted = letters.next_if(|(_, next)| matches!(next, '\\' | '"' | '\''));
            escaped.push(quoted.map_or('\\', |(_, next)| next));
        }
    }
    escaped
}

fn game_as_text<S: serde::Serializer>(
    game: &GameKind,
    output: S,
) -> std::result::Result<S::Ok, S::Error> {
    output.serialize_str(game.name())
}

fn game_as_typed<'de, D: serde::Deserializer<'de>>(
    input: D,
) -> std::result::Result<GameKind, D::Error> {
    String::deserialize(input)?
        .parse()
        .map_err(serde::de::Error::custom)
}

/// The file in `folder` that a word of a manifest names, with either kind of slash.
pub(super) fn local_file(folder: &Path, word: &str) -> Option<PathBuf> {
    [word.to_owned(), word.replace('\\', "/")]
        .into_iter()
        .map(|word| folder.join(word))
        .find(|path| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_accents_and_line_breaks_survive_being_written() {
        let text = "(name: \"Zoe\u{308}\", command: [\"C:\\new\\users\\t.exe\", \"a\n\tb\", \"\\\\n\\\"\"])";
        let manifest = Manifest::from_ron(text).unwrap();
        assert_eq!(manifest.command, [r"C:\new\users\t.exe", "a\n\tb", "\\n\""]);
        assert_eq!(Manifest::from_ron(&manifest.to_ron()), Ok(manifest));
    }
}
