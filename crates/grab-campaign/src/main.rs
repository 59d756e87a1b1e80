//! Proves and measures Grab's campaign and the robots' surrender. See `docs/campaign.md`.

mod check;
mod coaching;
mod daily;
mod design;
mod error;
mod instinct;
mod line;
mod panel;
mod parallel;
mod proof;
mod sample;
mod stand_in;
mod surrender;
mod trial;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use grab_core::Grab;
use grab_play::GameDetails;
use grab_play::campaign::{self, LessonStep, Level};
use jiff::civil::Date;

use crate::error::{Error, Result};

/// Proves that each level can be won with three stars, and that the levels get harder.
#[derive(Parser)]
#[command(bin_name = "cargo xtask campaign")]
struct Arguments {
    /// Use the levels in this file instead of the campaign's
    #[arg(long, global = true, value_name = "FILE")]
    levels: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Compare seeds for a level
    Seeds {
        /// The level's id
        id: String,
        /// The first seed
        #[arg(long, default_value_t = 1)]
        from: u64,
        /// How many seeds
        #[arg(long, default_value_t = 20)]
        count: u64,
        /// The games that each stand-in plays on a seed
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
        /// Have Champions play by instinct alone, which is far quicker and makes a level look easier
        #[arg(long)]
        hurry: bool,
    },
    /// Find a winning line and a par for a level
    Line {
        /// The level's id
        id: String,
        /// The games that each stand-in plays
        #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
        games: u64,
    },
    /// Check that each day has a daily map
    Daily {
        /// The first day
        #[arg(long, default_value = "2027-01-01")]
        from: Date,
        /// How many days
        #[arg(long, default_value_t = 365, value_parser = clap::value_parser!(u16).range(1..))]
        days: u16,
    },
    /// Measure how often the leader wins after the robots have offered to give up
    Surrender {
        /// Only this line-up, this setting, or both, such as `hard daily`
        only: Vec<String>,
        /// Decides the games
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Play this percentage of the usual number of games
        #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..=100_000))]
        percent: u64,
    },
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result {
    let draft = arguments.levels.as_deref().map(read_levels).transpose()?;
    let levels = draft.as_deref().unwrap_or(Grab::campaign());
    match arguments.command {
        None => check::run(levels),
        Some(Command::Seeds {
            id,
            from,
            count,
            games,
            hurry,
        }) => design::compare_seeds(
            find(levels, &id)?,
            from..from.saturating_add(count),
            games,
            hurry,
        ),
        Some(Command::Line { id, games }) => {
            design::find_line(find(levels, &id)?, games).map_err(|error| error.in_level(&id))
        }
        Some(Command::Daily { from, days }) => daily::run(from, days.into()),
        Some(Command::Surrender {
            only,
            seed,
            percent,
        }) => surrender::run(seed, percent, &only),
    }
}

fn find<'a>(levels: &'a [Level<Grab>], id: &str) -> Result<&'a Level<Grab>> {
    let level = levels.iter().find(|level| level.id == id);
    level.ok_or_else(|| Error::UnknownLevel(id.to_owned()))
}

fn read_levels(path: &Path) -> Result<Vec<Level<Grab>>> {
    let text = std::fs::read_to_string(path).map_err(|cause| Error::Unreadable {
        path: path.to_owned(),
        cause,
    })?;
    campaign::read(&text, steps_in_campaign).map_err(|cause| Error::BadLevels {
        path: path.to_owned(),
        cause: Box::new(cause),
    })
}

/// A draft of one of the campaign's levels keeps its coach.
fn steps_in_campaign(id: &str) -> &'static [LessonStep<Grab>] {
    find(Grab::campaign(), id).map_or(&[], |level| level.steps)
}
