//! Why a robot is not found, and why a file gives none.

use std::env::consts::{ARCH, DLL_EXTENSION, OS};
use std::fmt;
use std::path::PathBuf;

use grab_game::text::plain;
use grab_game::{Invalid, typed};
use grab_match::Fault;
use grab_play::GameKind;
use grab_protocol::packed::LabelError;
use grab_sandbox::BadPackage;

use super::edition::OldEdition;
use super::names::NAME_LENGTH;
use crate::files::FileError;
use crate::process::Trouble;

const MANIFEST_EXAMPLE: &str =
    r#"(name: "Snake", game: "dots", command: ["python3", "bin/snake.py"])"#;

/// Why what a user typed gives no robot.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CatalogError {
    #[error("there is no {} robot `{}`; {hint}", game.title(), plain(name, 60))]
    NoSuchRobot {
        game: GameKind,
        name: String,
        hint: Hint,
    },
    #[error(
        "cannot use {path}: it holds {}; choose with `--game`, or as `{typed}#NAME`",
        list_robots(robots)
    )]
    NoSingleRobot {
        path: PathBuf,
        typed: String,
        robots: Vec<(String, GameKind)>,
    },
    #[error(
        "two robots are called {name}, in {} and in {}; name the one that you mean by its path",
        places[0],
        places[1]
    )]
    Contested { name: String, places: [String; 2] },
    #[error(
        "cannot use {0}: it is a crate; `grab-cli install` it and use its name, or name the library that it builds"
    )]
    IsCrate(PathBuf),
    #[error("cannot use {path}: {reason}")]
    Refused {
        path: PathBuf,
        reason: RefusalReason,
    },
    #[error("for {robot}, {problem}")]
    BadParameter { robot: String, problem: Invalid },
    #[error("{robot} {problem}")]
    OldEdition { robot: String, problem: OldEdition },
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Machine(#[from] Trouble),
}

fn list_robots(robots: &[(String, GameKind)]) -> String {
    let robots = robots.iter().map(|(name, game)| format!("{name} ({game})"));
    Vec::from_iter(robots).join(", ")
}

/// What a user may have meant by a name that no robot of the game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Hint {
    #[error("{robot} plays {}, and needs `--game {game}`", game.title())]
    OtherGame { robot: String, game: GameKind },
    #[error("{path} was refused, since {reason}")]
    RefusedFile { path: PathBuf, reason: String },
    #[error("write a parameter as `robot:name=value`")]
    Parameter,
    #[error("for the folder of that name, write `./{0}`, or install it first")]
    Folder(String),
    #[error("did you mean `{0}`?")]
    SimilarName(String),
    #[error("choose from {}", .0.join(", "))]
    AllNames(Vec<String>),
}

/// Why a file gave no robot.
#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum ProbeError {
    #[error(transparent)]
    Refused(#[from] RefusalReason),
    /// The file may well be sound.
    #[error(transparent)]
    Machine(Trouble),
}

impl From<FileError> for ProbeError {
    fn from(error: FileError) -> Self {
        Self::Refused(RefusalReason::Unreadable(error))
    }
}

/// What is wrong with a file that was meant to hold robots.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RefusalReason {
    #[error(transparent)]
    Unreadable(FileError),
    #[error(
        "it is no library; a robot is the .{DLL_EXTENSION} file that cargo builds from a crate with \
         `crate-type = [\"cdylib\"]`, or the .wasm file that `grab-cli pack` writes"
    )]
    NoLibrary,
    #[error(
        "it is a native library, which would run with your rights, but its name does not end in .{DLL_EXTENSION}; \
         rename it only if you trust it"
    )]
    DisguisedLibrary,
    #[error(
        "it is not a packed robot, so it would run with your rights, which --sandboxed-only forbids; ask its author \
         for the .wasm file that `grab-cli pack` writes"
    )]
    NotSandboxed,
    #[error(transparent)]
    BadPackage(#[from] BadPackage),
    #[error(transparent)]
    BadLabel(#[from] LabelError),
    #[error("it was built for another platform ({0}); build it again for {OS} on {ARCH}")]
    OtherPlatform(Platform),
    #[error("it {0}")]
    FailedToLoad(Fault),
    #[error(
        "it has no #[robot] in it that this Grab knows; write that above the robot's struct and build it again, or \
         update Grab if it was built for a newer Grab"
    )]
    NoRobots,
    #[error("it is no robot manifest: {0}")]
    BadManifest(ManifestError),
    #[error("its library `{0}` is missing")]
    LibraryMissing(String),
    #[error("its library is refused: {0}")]
    LibraryRefused(Box<RefusalReason>),
    #[error("its library has no such robot for its game")]
    NotInLibrary,
    #[error("no such robot for its game is built into this Grab")]
    NotBuiltIn,
    #[error("it has no robot that plays {}", .0.title())]
    OtherGame(GameKind),
    #[error("in its `values`, {0}")]
    BadValue(Invalid),
    #[error(
        "its robot `{name}` has the same name as the one in {other_place}; remove one of the files, or move it out and `grab-cli install` it with --as"
    )]
    NameTaken { name: String, other_place: String },
}

/// What a library was built for, in the words of [`std::env::consts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Platform {
    pub(super) system: &'static str,
    /// `None` if it is not a known one, or the library is for several.
    pub(super) processor: Option<&'static str>,
}

impl fmt::Display for Platform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.processor {
            Some(processor) => write!(f, "{} on {processor}", self.system),
            None => f.write_str(self.system),
        }
    }
}

/// A mistake in a manifest.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ManifestError {
    #[error(transparent)]
    Protocol(Invalid),
    #[error("{0} (a manifest looks like {MANIFEST_EXAMPLE})")]
    Malformed(Invalid),
    #[error(
        "a robot needs a name with a letter or digit, at most {NAME_LENGTH} characters and none of , : = # / \\"
    )]
    BadName,
    #[error("it needs either a `command`, as in `[\"python3\", \"robot.py\"]`, or a `library`")]
    NeedsCommandOrLibrary,
    #[error("`keep_process` and `memory_mib` are for a `command`; remove them beside a `library`")]
    ProcessOfLibrary,
    #[error("the default of {0}")]
    BadDefault(Invalid),
    #[error("line {line}: {}", typed::refusal("a bound", "a whole number", bound))]
    UnclearBound { line: usize, bound: String },
}
