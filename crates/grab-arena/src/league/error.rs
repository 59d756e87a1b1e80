//! What can go wrong with a league.

use std::path::PathBuf;

use grab_game::Invalid;
use grab_game::text::unknown;

use crate::text::line;
use crate::{LogError, ReplayError, RunError, SettingsError, TournamentError};

/// The most versions of all entries together. Rating them takes time in proportion to the cube of their number.
pub(super) const MAX_VERSIONS: usize = 2000;

/// Why a league cannot be made, changed, played or shown.
#[derive(Debug, thiserror::Error)]
pub enum LeagueError {
    /// The folder holds no league.
    #[error("there is no league in {}; make one with `grab-cli league new`", line(.0.display()))]
    NoLeague(PathBuf),
    /// The folder holds one already.
    #[error("there is a league in {} already; add to it, or name another folder", line(.0.display()))]
    Exists(PathBuf),
    /// A new league would take these files for its own.
    #[error("cannot make a league beside {}, since it needs that name; name another folder", line(.0.display()))]
    InTheWay(PathBuf),
    /// The league's file cannot be understood.
    #[error("cannot use {}: {cause}", line(.path.display()))]
    Roster {
        /// The file.
        path: PathBuf,
        /// What is wrong in it.
        cause: RosterError,
    },
    /// The league is full.
    #[error("a league holds at most {MAX_VERSIONS} versions of entries; start a new one")]
    Full,
    /// A name was given for several robots.
    #[error("--as names one entry, so add one robot at a time")]
    AliasForSeveral,
    /// A folder of packed robots also has this file, which belongs to the folder of one robot.
    #[error(
        "{} makes its folder one robot, but there are packed robots in it too; remove that file to add all of them, \
         or name the one robot's own file",
        line(.0.display())
    )]
    AmbiguousFolder(PathBuf),
    /// Two robots of one command would be one entry.
    #[error(
        "{} and {} are both called {}, so one would replace the other; add one of them with --as NAME",
        line(.first), line(.second), line(.name)
    )]
    Namesakes {
        /// Their name.
        name: String,
        /// The first, as typed.
        first: String,
        /// The second, as typed.
        second: String,
    },
    /// No entry has this name.
    #[error("{}", line(unknown("entry", .typed, &Vec::from_iter(.known.iter().map(String::as_str)))))]
    NoSuchEntry {
        /// The name, as typed.
        typed: String,
        /// The entries' names.
        known: Vec<String>,
    },
    /// Nobody has an opponent.
    #[error(
        "a league needs two entries that can play, and this one has {0}; add robots with `grab-cli league add`"
    )]
    TooFewEntries(usize),
    /// Another limit was asked for than the league's.
    #[error("this league's --move-time is {0}, for all its games; leave the flag out")]
    OtherMoveTime(u32),
    /// Two runs would keep replacing each other's version of a built-in robot.
    #[error(
        "another release of Grab is running this league too, with its own {}; let one of them finish first",
        line(.0)
    )]
    TwoReleases(String),
    /// The game that was asked for is in none of the logs.
    #[error("the league has no game {0}; game 34 of logs/000012.jsonl is its game 120034")]
    NoSuchGame(u64),
    /// The league's settings do not suit its game.
    #[error(transparent)]
    Tournament(#[from] TournamentError),
    /// Playing has failed.
    #[error(transparent)]
    Run(#[from] RunError),
    /// A log cannot be written.
    #[error(transparent)]
    Log(#[from] LogError),
    /// A game cannot be played again.
    #[error(transparent)]
    Replay(#[from] ReplayError),
    /// A file cannot be read or written, or a robot was mistyped.
    #[error(transparent)]
    File(#[from] grab_host::Error),
}

/// What is wrong in a league's file.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    /// It is not the RON of a league, or is from a newer Grab.
    #[error("{}", line(.0))]
    Malformed(Invalid),
    /// Its settings break a limit.
    #[error(transparent)]
    Settings(#[from] SettingsError),
    /// It lists too many.
    #[error("it lists more than {MAX_VERSIONS} versions of entries")]
    TooManyEntries,
    /// Two entries would share a folder and their games.
    #[error("two of its entries have the number {0}; remove one")]
    SameNumber(u32),
}
