//! What can go wrong.

use std::io;
use std::path::PathBuf;

use grab_core::{IllegalMove, Invalid, Move};
use grab_match::{Incident, Refusal};
use grab_play::daily::DailyError;
use ron::error::SpannedError;

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Refused(#[from] Refusal<IllegalMove>),
    #[error(transparent)]
    Daily(#[from] DailyError),
    #[error("`{0}` is not one of the robots that come with Grab")]
    UnknownRobot(String),
    #[error("{0}")]
    RobotFault(Box<Incident<Move>>),
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}:{cause}", path.display())]
    BadLevels {
        path: PathBuf,
        cause: Box<SpannedError>,
    },
    #[error("no level has the id `{0}`")]
    UnknownLevel(String),
    #[error("level `{id}`: {cause}")]
    InLevel { id: String, cause: Box<Error> },
    #[error("lines.txt has no line for it; `cargo xtask campaign line` finds one")]
    NoLine,
    #[error("`{0}` in its line is neither a country's number nor `-`")]
    BadClick(String),
    #[error(
        "its line cannot be played in round {round}: {cause}; `cargo xtask campaign line` finds a new one"
    )]
    IllegalClick { round: u32, cause: IllegalMove },
    #[error("its line does not win; `cargo xtask campaign line` finds a new one")]
    LineDoesNotWin,
    #[error("it is won in round {rounds}, but its par is {par}")]
    OverPar { rounds: u32, par: u32 },
    #[error("no stand-in wins it; try more games or another seed")]
    NeverWon,
    #[error("following the coach does not win it")]
    CoachLoses,
    #[error("following the coach does not show the level's idea")]
    IdeaNotShown,
    #[error("a player who strays and then follows the coach does not win it")]
    Unforgiving,
    #[error("the chapter `{0}` is no harder than the one before it")]
    NotHarder(String),
    #[error("in the chapter `{0}`, too few of the stand-ins' wins reach par")]
    ParTooHard(String),
    #[error(
        "no row has these names; give a line-up such as `hard`, a setting such as `daily`, or one of each"
    )]
    NoRows,
    #[error("the leader won under 99 % of the surrendered games in {0} of the rows above")]
    UnsafeSurrender(usize),
}

impl Error {
    /// Names the level that this is about.
    pub(crate) fn in_level(self, id: &str) -> Self {
        Self::InLevel {
            id: id.to_owned(),
            cause: Box::new(self),
        }
    }
}
