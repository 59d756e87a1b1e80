//! What can go wrong with reading or writing a file.

use std::io;
use std::path::{Path, PathBuf};

use grab_game::Invalid;
use grab_play::games::UnknownGame;

use super::kind::FileKind;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FileError {
    #[error("cannot {verb} {path}: {cause}")]
    Io {
        verb: String,
        path: PathBuf,
        cause: IoCause,
    },
    #[error("cannot read {path}: it is over the limit of {} MiB for its kind", limit >> 20)]
    TooLarge { path: PathBuf, limit: u64 },
    #[error("cannot read {path}: {problem}")]
    NotText { path: PathBuf, problem: Invalid },
    #[error("cannot use {path}: {problem}")]
    BadContent { path: PathBuf, problem: Invalid },
    #[error("cannot open {path}: {problem}")]
    BadGame { path: PathBuf, problem: Invalid },
    #[error(
        "cannot open {0} as a game: it is a packed robot; name it after --robots, or `grab-cli install` it"
    )]
    PackedRobot(PathBuf),
    #[error(
        "cannot open {0} as a game: it is a robot's library, which would run with your rights; ask its author for the \
         .wasm file that `grab-cli pack` writes, or `grab-cli install` it if you trust it"
    )]
    RobotLibrary(PathBuf),
    #[error("cannot open {0} as a game: it is a backup; import it in the window, under Settings")]
    Backup(PathBuf),
    #[error(
        "cannot open {0} as a game: it is a tournament's log; `grab-cli report` reads it, and writes one of its games \
         with --replay N --save FILE"
    )]
    Log(PathBuf),
    #[error("cannot open {path}: {unknown}")]
    UnknownGame { path: PathBuf, unknown: UnknownGame },
    #[error("cannot write {path}: the record is over the limit of {} MiB; play fewer rounds", limit >> 20)]
    RecordTooLarge { path: PathBuf, limit: u64 },
    #[error("cannot write {path}: {problem}")]
    UnfitForSgf { path: PathBuf, problem: Invalid },
    #[error("cannot write {path}: {objection}")]
    Refused { path: PathBuf, objection: Objection },
    #[error("cannot write {path}: {objection}, or add --force to replace it")]
    NeedsForce { path: PathBuf, objection: Objection },
}

impl FileError {
    /// The system's error when Grab tried to do `verb` with `path`.
    pub(crate) fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::Io {
            verb: verb.to_owned(),
            path: path.to_owned(),
            cause: error.into(),
        }
    }
}

/// An error from the system. The usual ones are put in words that name the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum IoCause {
    #[error("there is no such file or folder; check the path")]
    NotFound,
    #[error("the disk is full; free some space")]
    DiskFull,
    #[error("the disk is read-only; choose another folder")]
    ReadOnlyDisk,
    #[error("permission is denied; change its permissions or choose another")]
    PermissionDenied,
    #[error("it is a folder; name a file")]
    IsFolder,
    /// The system's own words.
    #[error("{0}")]
    Other(String),
}

impl From<&io::Error> for IoCause {
    fn from(error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::NotFound,
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnlyDisk,
            io::ErrorKind::PermissionDenied => Self::PermissionDenied,
            io::ErrorKind::IsADirectory => Self::IsFolder,
            _ => Self::Other(error.to_string()),
        }
    }
}

/// Why a path that the user chose is not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Objection {
    #[error("this command reads that file; name another")]
    Input,
    #[error("this command is to write something else there too; name another file")]
    Taken,
    #[error("it is write-protected; name another file")]
    Protected,
    #[error("it is {found}, not {wanted}; name another file")]
    OtherKind { found: FileKind, wanted: FileKind },
    #[error("it exists and is not {wanted}; name another file")]
    UnknownKind { wanted: FileKind },
    #[error("SGF holds only games of Dots; end the name in .ron")]
    NotDots,
    #[error("{0} would be lost; name another file")]
    WouldLose(UnreadPart),
    #[error(transparent)]
    Io(IoCause),
}

impl From<io::Error> for Objection {
    fn from(error: io::Error) -> Self {
        Self::Io(IoCause::from(&error))
    }
}

impl Objection {
    pub(super) fn about(self, path: &Path) -> FileError {
        FileError::Refused {
            path: path.to_owned(),
            objection: self,
        }
    }

    /// As [`about`](Self::about), for a command that has `--force`.
    pub(super) fn about_command(self, path: &Path) -> FileError {
        match self {
            Self::Protected
            | Self::OtherKind { .. }
            | Self::UnknownKind { .. }
            | Self::WouldLose(_) => FileError::NeedsForce {
                path: path.to_owned(),
                objection: self,
            },
            _ => self.about(path),
        }
    }
}

/// What an SGF file holds that a game read from it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnreadPart {
    #[error("a game that Grab cannot open")]
    Everything,
    #[error("its later moves, which cannot be played,")]
    LaterMoves,
    #[error("its variations")]
    Variations,
    #[error("its further games")]
    FurtherGames,
    #[error("the letters in it that cannot be read")]
    Letters,
}
