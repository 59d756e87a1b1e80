//! Measures the figures of `docs/performance.md`: `grab-bench GRAB_CLI [PART..]`.
//!
//! `cargo xtask bench` builds both programs optimised, and puts the robots' libraries beside `grab-cli`.

mod error;
mod league;
mod linked;
mod packed;
mod parts;
mod tournament;
mod work;

use std::process::ExitCode;

use anyhow::Result;

use crate::error::BenchError;
use crate::parts::PARTS;
use crate::tournament::Cli;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let program = arguments.next().ok_or(BenchError::NoProgram)?;
    let cli = Cli::new(program.into())?;
    let wanted: Vec<String> = arguments
        .map(|part| part.to_string_lossy().into_owned())
        .collect();
    let known: Vec<&str> = PARTS.iter().map(|&(name, _)| name).collect();
    if let Some(name) = wanted.iter().find(|part| !known.contains(&part.as_str())) {
        let name = name.clone();
        return Err(BenchError::UnknownPart { name, known }.into());
    }
    println!("| Work | Measured |\n|---|---|");
    for (name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            measure(&cli)?;
        }
    }
    Ok(())
}
