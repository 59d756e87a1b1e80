//! Tournaments, tunings and leagues of robots, for any of the games: played on all cores, kept in logs, and reported
//! with honest statistics. `docs/arena.md` is the manual.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.
//!
//! Games are played in further copies of the calling executable, so `main` must begin as this one does.
//!
//! ```no_run
//! use grab_arena::{TournamentPlan, Tournament};
//! use grab_host::args::GameArgs;
//! use grab_host::{Catalog, Folders, Runner};
//! use grab_play::GameKind;
//!
//! grab_host::run_if_child();
//! grab_arena::run_if_worker();
//! let runner = Runner::new()?;
//! let robots = Catalog::scan(&Folders::standard(&[])?, &runner).entrants(GameKind::Grab, &["basic", "simple"])?;
//! let report = Tournament::new(&robots, &GameArgs::default(), TournamentPlan::new(1000), &runner)?.play(|_| {})?;
//! println!("{report}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compare;
mod difference;
mod game_set;
mod hash;
mod keep;
mod league;
mod log;
mod loss_charts;
mod measure;
mod opening;
mod page;
mod plan;
mod repeats;
mod replay;
mod report;
mod result;
mod run;
mod schedule;
mod settings;
mod shard;
mod stats;
mod text;
mod tournament;
mod tune;

pub use compare::{Comparison, Reason};
pub use difference::{Difference, Differences};
pub use keep::{Keep, KeepError, KeptGames};
pub use league::{
    Admission, EntryStanding, League, LeagueError, LeagueEvent, LeaguePlan, Outcome, RosterError,
    Standings, Status,
};
pub use log::{LineError, LogError, Logs, Unusable};
pub use measure::{Measure, UnknownMeasure};
pub use plan::{Format, TournamentPlan};
pub use replay::{LoggedGame, ReplayError, Rerun, RobotSources};
pub use report::{Bin, Breakdown, Duel, FaultCount, Group, Loss, Numbers, Report, Standing};
pub use result::ResultError;
pub use run::{RunError, run_if_worker};
pub use settings::{MAX_GAMES, SettingsError};
pub use shard::{BadShard, Shard};
pub use stats::{SequentialTest, TestError, Verdict};
pub use tournament::{Progress, Tournament, TournamentError};
pub use tune::{TunedParameter, Tuning, TuningError, TuningOutcome, TuningPlan};
