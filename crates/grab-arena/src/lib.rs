//! Tournaments between robots, for any of the games: played on all cores, kept in a log, and reported with honest
//! statistics. `docs/arena.md` is the manual.
//!
//! This crate serves `grab` and `grab-cli`, and may change in any release. Robots build on `grab-robot-api`.
//!
//! Games are played in further copies of the calling executable, so `main` must begin as this one does.
//!
//! ```no_run
//! use grab_arena::{Plan, Tournament};
//! use grab_host::args::GameArgs;
//! use grab_host::{Catalog, Folders, Runner};
//! use grab_play::GameKind;
//!
//! grab_host::run_if_child();
//! grab_arena::run_if_worker();
//! let runner = Runner::new()?;
//! let robots = Catalog::scan(&Folders::standard(&[])?, &runner).entrants(GameKind::Grab, &["basic", "simple"])?;
//! let report = Tournament::new(&robots, &GameArgs::default(), Plan::new(1000), &runner)?.play(|_| {})?;
//! println!("{report}");
//! # Ok::<(), grab_host::Error>(())
//! ```

mod compare;
mod game_set;
mod hash;
mod log;
mod measure;
mod opening;
mod repeats;
mod replay;
mod report;
mod result;
mod run;
mod schedule;
mod settings;
mod stats;
mod tournament;

pub use compare::{Comparison, Reason};
pub use log::{LOG_VERSION, Logs};
pub use measure::Measure;
pub use replay::{LoggedGame, Rerun};
pub use report::{Bin, Breakdown, Duel, FaultCount, Group, Loss, Numbers, Report, Standing};
pub use run::run_if_worker;
pub use schedule::Shard;
pub use stats::{SequentialTest, Verdict};
pub use tournament::{Format, Plan, Progress, Tournament};
