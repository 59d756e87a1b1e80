//! The causes of failure that `grab-cli` finds itself. The other crates have error types of their own.

use std::io;
use std::path::{Path, PathBuf};

use grab_game::PlayerId;
use grab_host::Manifest;
use grab_play::games::dots::sgf::Refused;

/// Why a command failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CliError {
    #[error("cannot print the result: {0}")]
    Print(io::Error),

    #[error(
        "cannot use {0}: it holds neither a Cargo.toml nor a {manifest}; make a robot with `grab-cli new`",
        manifest = Manifest::FILE
    )]
    NoRobotInFolder(PathBuf),

    #[error("cannot run cargo ({0}); install Rust from https://rustup.rs")]
    NoCargo(io::Error),

    #[error("cannot build {0}: cargo failed; see its messages above")]
    BuildFailed(PathBuf),

    #[error(
        "cannot use {0}: it builds no library to load; add `crate-type = [\"cdylib\"]` under `[lib]`"
    )]
    NoLibrary(PathBuf),

    #[error("cannot use {0}: there is no Cargo.toml; name the folder of a robot's crate")]
    NoCrate(PathBuf),

    #[error(
        "cannot upgrade {0}: it has no copy of the SDK; to give it one, put \
         `grab-robot-api = {{ path = \"sdk/grab-robot-api\" }}` under `[dependencies]` and run this again"
    )]
    NoSdkCopy(PathBuf),

    #[error(
        "cannot upgrade {path}: its SDK is from the later Grab {version}; use that release's grab-cli"
    )]
    LaterSdk {
        path: PathBuf,
        version: semver::Version,
    },

    #[error(
        "cannot upgrade {0}: cargo cannot resolve its dependencies, so nothing was changed; see its messages above"
    )]
    LockFailed(PathBuf),

    #[error(
        "cannot use {0}: building a crate runs its code with your rights, which --sandboxed-only forbids; ask its \
         author for the .wasm file that `grab-cli pack` writes"
    )]
    CrateNotSandboxed(PathBuf),

    #[error("cannot pack {0}: it has no Cargo.toml; name the folder of a robot's crate")]
    NotACrateToPack(PathBuf),

    #[error(
        "cannot pack {0}: its copy of the SDK is too old for that; first run `grab-cli upgrade {0}`"
    )]
    SdkTooOldToPack(PathBuf),

    #[error("cannot write {0}: the name of a packed robot must end in .wasm")]
    NotAPackedName(PathBuf),

    #[error(
        "packing needs Rust's {0} target; add it with `rustup target add {0}`, or with the package manager that installed Rust"
    )]
    NoTarget(&'static str),

    #[error("{} failed the check", robots.join(", "))]
    CheckFailed { robots: Vec<String> },

    #[error("cannot make {0}: it is there already; choose another name")]
    FolderExists(PathBuf),

    #[error("cannot write notes beside {0}: it is a device or a pipe; give --save a file's name")]
    NotesBesideDevice(PathBuf),

    #[error("cannot save {path}: {refused}; the copy would lack the rest, so mend that move first")]
    PartialCopy { path: PathBuf, refused: Refused },

    #[error("cannot finish replaying {path}: {refusal}")]
    PartialReplay { path: PathBuf, refusal: String },

    #[error("{path} has no round {round}; give --round a number from 0, the start, to {last}")]
    NoSuchRound {
        path: PathBuf,
        round: usize,
        last: usize,
    },

    #[error("stopped at a fault in game {game}: {robot} {}; {}", cause.trim_end_matches('.'), where_kept(record.as_deref()))]
    StoppedAtFault {
        game: u64,
        robot: String,
        cause: String,
        record: Option<PathBuf>,
    },

    #[error(
        "cannot follow a test that is built with the SDK of Grab {0}; run `grab-cli upgrade` on its crate"
    )]
    OtherSdk(String),

    #[error("{name} {fault}")]
    RobotFault {
        name: String,
        fault: grab_match::Fault,
    },

    #[error("no seat is left for a guest; add one, as in `--robots basic,remote`")]
    NoGuestSeat,

    #[error("seat {seat} has gone to {player}")]
    SeatTaken { seat: PlayerId, player: String },

    #[error("cannot resume the unfinished game (--new starts another): {0}")]
    Resume(anyhow::Error),

    #[error("the host's code is needed; give it with --code or in GRAB_CODE")]
    NoCode,

    #[error(
        "the game has begun and has no seat for this robot; to get a seat back, join with the same robot and \
         the same GRAB_HOME as before, or else use --watch"
    )]
    NoSeat,
}

fn where_kept(record: Option<&Path>) -> String {
    match record {
        Some(path) => format!(
            "the game is in {}, with its notes beside it",
            path.display()
        ),
        None => "add `--keep lost DIR` to get the game and the robot's output".to_owned(),
    }
}
