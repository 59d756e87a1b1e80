//! The small RON file that lists a robot in another language, or a library's robot under another name.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use grab_game::text::plain;
use grab_match::{Parameter, ParameterKind, notation};
use grab_play::GameKind;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::error::ManifestError;
use super::kinds::MANIFEST_FILE;
use super::names;
use crate::process::ProcessNeeds;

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
    /// The edition of its game's rules that a program knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) edition: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) default: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) command: Vec<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    keep_process: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    memory_mib: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) parameters: Vec<Parameter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) library: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) robot: Option<String>,
    /// Other defaults for the robot's parameters.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) values: BTreeMap<String, String>,
}

impl Manifest {
    /// The manifest's name in a robot's own folder.
    pub const FILE: &'static str = MANIFEST_FILE;

    /// A manifest that lists one robot of a library.
    pub(crate) fn for_library(game: GameKind, library: &str, robot: &str) -> Self {
        Self {
            library: Some(library.to_owned()),
            ..Self::for_built_in(game, robot)
        }
    }

    /// A manifest that lists one of the robots that are linked into Grab.
    pub(crate) fn for_built_in(game: GameKind, robot: &str) -> Self {
        let name = robot.to_owned();
        Self {
            game,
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

    pub(super) fn needs(&self) -> ProcessNeeds {
        ProcessNeeds {
            is_kept: self.keep_process,
            memory_mib: self.memory_mib,
        }
    }

    /// The same robot with these defaults for its parameters.
    #[must_use]
    pub(crate) fn with_values(self, values: BTreeMap<String, String>) -> Self {
        Self { values, ..self }
    }

    /// Whether it gives any parameter another default.
    pub(crate) fn has_values(&self) -> bool {
        !self.values.is_empty()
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
        let text = notation::write(self, 1);
        let parts = text.split(r"\\").map(spelt_out);
        Vec::from_iter(parts).join(r"\\")
    }

    /// Checks that a robot can be called this on a command line.
    ///
    /// # Errors
    /// With the rule for names.
    pub fn check_name(name: &str) -> crate::Result<()> {
        if !names::is_valid(name) {
            return Err(ManifestError::BadName.into());
        }
        Ok(())
    }

    /// A name that a robot can have and that is close to this text, if there is one.
    pub fn name_like(text: &str) -> Option<String> {
        names::nearest_valid(text)
    }

    /// Reads and checks a manifest.
    ///
    /// # Errors
    /// Naming the mistake.
    pub fn from_ron(text: &str) -> crate::Result<Self> {
        Ok(Self::parse(text)?)
    }

    /// [`from_ron`](Self::from_ron) with this module's own error.
    pub(super) fn parse(text: &str) -> Result<Self, ManifestError> {
        let protocol = notation::top_field(text, "protocol");
        notation::check_version("protocol", protocol, grab_protocol::json::VERSION)
            .map_err(ManifestError::Protocol)?;
        let text = notation::replace_tokens(text, with_literal_backslashes);
        let mut manifest: Self = notation::read(&text).map_err(ManifestError::Malformed)?;
        manifest.check_bounds(&text)?;
        if !names::is_valid(&manifest.name) {
            return Err(ManifestError::BadName);
        }
        let has_command = !manifest.command.is_empty();
        let is_built_in = !has_command && manifest.library.is_none() && manifest.robot.is_some();
        if has_command == manifest.library.is_some() && !is_built_in {
            return Err(ManifestError::NeedsCommandOrLibrary);
        }
        if !has_command && manifest.needs() != ProcessNeeds::default() {
            return Err(ManifestError::ProcessOfLibrary);
        }
        manifest.description = plain(&manifest.description, 400);
        for typed in &mut manifest.parameters {
            // The constructor makes its texts plain.
            let mut parameter =
                Parameter::new(&typed.name, &typed.help, typed.kind, &typed.default)
                    .within(typed.min, typed.max)
                    .among(&typed.choices);
            parameter.default = parameter
                .read(&parameter.default)
                .map_err(ManifestError::BadDefault)?;
            *typed = parameter;
        }
        Ok(manifest)
    }

    /// Refuses `max: 10.000` for a whole number, which is ten thousand to some people.
    fn check_bounds(&self, text: &str) -> Result<(), ManifestError> {
        let whole = self
            .parameters
            .iter()
            .filter(|parameter| parameter.kind == ParameterKind::Whole);
        for bound in whole
            .flat_map(|parameter| [parameter.min, parameter.max])
            .flatten()
        {
            let unclear = format!("{bound}.000");
            let is_in = |line: &str| {
                line.split([' ', ':', ',', '(', ')'])
                    .any(|word| word == unclear)
            };
            if bound != 0.0
                && let Some(index) = text.lines().position(is_in)
            {
                return Err(ManifestError::UnclearBound {
                    line: index + 1,
                    bound: unclear,
                });
            }
        }
        Ok(())
    }
}

/// A manifest's string as standard RON. Windows paths are typed with single backslashes, as in `"bin\new.exe"`, so a
/// backslash escapes only another backslash, a quote or `u{..}`. The two that begin `\\server\share` are both meant.
fn with_literal_backslashes(token: &str) -> Option<String> {
    let is_escape = |after: &str| after.starts_with(['\\', '"', '\'']) || after.starts_with("u{");
    let mut rest = token.strip_prefix('"')?;
    let mut standard = String::from('"');
    while let Some((before, after)) = rest.split_once('\\') {
        standard += before;
        rest = after.strip_prefix('\\').unwrap_or(after);
        let begins_path = standard.ends_with(['"', '=', ' ', ';']);
        let names_share = rest.split_once('\\').is_some_and(|(server, share)| {
            !server.is_empty() && !server.contains(' ') && !is_escape(share)
        });
        standard += match after.chars().next() {
            Some('\\') if begins_path && names_share => r"\\\\",
            Some('\\') => r"\\",
            _ if is_escape(after) => r"\",
            _ => r"\\",
        };
    }
    Some(standard + rest)
}

fn game_as_text<S: Serializer>(game: &GameKind, output: S) -> Result<S::Ok, S::Error> {
    output.serialize_str(game.name())
}

fn game_as_typed<'de, D: Deserializer<'de>>(input: D) -> Result<GameKind, D::Error> {
    let name = String::deserialize(input)?;
    name.parse().map_err(de::Error::custom)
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

    #[test]
    fn a_string_keeps_the_backslashes_that_were_meant() {
        for (typed, meant) in [
            (r#""\\server\share\new.exe""#, r"\\server\share\new.exe"),
            (r#""\\?\C:\robots""#, r"\\?\C:\robots"),
            (r#""--book=\\server\share""#, r"--book=\\server\share"),
            (r#""\\\\server\\share""#, r"\\server\share"),
            (r#""\\\\server\share""#, r"\\server\share"),
            (r#""\\robots\\new.exe""#, r"\robots\new.exe"),
            (r#""C:\\robots\new.exe""#, r"C:\robots\new.exe"),
            (r#""\\d\u{a}\'\"""#, "\\d\n'\""),
            (r#"r"C:\new\""#, r"C:\new\"),
            (r###"r##"\\server\"#// 5%"##"###, r##"\\server\"#// 5%"##),
        ] {
            let text = format!(r#"(name: "A", /* " */ command: [{typed}, "bin\new"])"#);
            let manifest = Manifest::from_ron(&text).unwrap();
            assert_eq!(manifest.command, [meant, r"bin\new"]);
            assert_eq!(Manifest::from_ron(&manifest.to_ron()), Ok(manifest));
        }
    }

    #[test]
    fn what_a_process_needs_is_written_back_and_is_refused_for_a_library() {
        let text = r#"(name: "A", command: ["a"], keep_process: true, memory_mib: 3000)"#;
        let manifest = Manifest::from_ron(text).unwrap();
        let needs = ProcessNeeds {
            is_kept: true,
            memory_mib: NonZeroU32::new(3000),
        };
        assert_eq!(manifest.needs(), needs);
        assert_eq!(Manifest::from_ron(&manifest.to_ron()), Ok(manifest));
        assert_eq!(
            Manifest::parse(r#"(name: "A", library: "a.so", memory_mib: 3000)"#),
            Err(ManifestError::ProcessOfLibrary)
        );
    }

    #[test]
    fn a_newer_protocol_is_refused_before_its_fields() {
        for text in ["(protocol: 2, novelty: 1)", "(protocol: Some(2))"] {
            let problem = Manifest::from_ron(text).unwrap_err().to_string();
            assert!(problem.contains("newer Grab (protocol 2"), "{problem}");
        }
    }
}
