//! Measures the figures of `docs/performance.md`: `grab-bench GRAB_CLI [PART..]`.
//!
//! `cargo xtask bench` builds both programs optimised, and puts the robots' libraries beside `grab-cli`.

mod linked;
mod parts;
mod tournament;

use std::process::ExitCode;

use crate::parts::PARTS;
use crate::tournament::Cli;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The seed of every tournament here.
const SEED: u64 = 1;
/// Four seats in every game, so four games on every map.
const SEATS: usize = 4;

/// Some work and what it cost.
#[derive(Clone, Copy)]
struct Cost {
    moves: u64,
    cpu_seconds: f64,
}

impl Cost {
    fn moves_per_second(self) -> f64 {
        self.moves as f64 / self.cpu_seconds
    }
}

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result {
    let mut arguments = std::env::args_os().skip(1);
    let cli = Cli::new(
        arguments
            .next()
            .ok_or("run this with `cargo xtask bench`")?
            .into(),
    )?;
    let wanted = Vec::from_iter(arguments.map(|part| part.to_string_lossy().into_owned()));
    let names = PARTS.map(|(name, _)| name);
    if let Some(stranger) = wanted.iter().find(|part| !names.contains(&part.as_str())) {
        return Err(grab_game::text::unknown("part", stranger, &names).into());
    }
    println!("| Work | Measured |\n|---|---|");
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|part| part == name);
    PARTS
        .into_iter()
        .filter(|(name, _)| is_wanted(name))
        .try_for_each(|(_, part)| part(&cli))
}
