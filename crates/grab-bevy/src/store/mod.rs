//! What the client keeps between starts, and what players pass to each other.

pub(crate) mod autosave;
pub(crate) mod history;
pub(crate) mod settings;
pub(crate) mod share;
pub(crate) mod writer;

use std::path::{Path, PathBuf};

use grab_game::{Game, Seed};
use grab_host::{Error, files};
use grab_match::{Record, Seat, notation};
use serde::de::DeserializeOwned;

/// All that decides a game before its first move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan<G: Game> {
    /// The options.
    pub options: G::Options,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// The seed.
    pub seed: Seed,
}

impl<G: Game> Plan<G> {
    /// The plan that a recorded game began with.
    pub(crate) fn of(record: &Record<G>) -> Self {
        Self {
            options: record.options.clone(),
            seats: record.seats.clone(),
            seed: record.seed,
        }
    }
}

/// Reads a small RON file whose `version` is at most `version`.
fn read_versioned<T: DeserializeOwned>(path: &Path, version: u32) -> grab_host::Result<T> {
    let text = files::read_text(path, files::SMALL_LIMIT)?;
    if text.trim().is_empty() {
        return Err(Error::new("it is empty"));
    }
    notation::check_version("version", notation::top_field(&text, "version"), version)?;
    Ok(notation::read(&text)?)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    files::write(path, bytes).map_err(|error| error.to_string())
}

/// Moves a file that cannot be used to a name that nothing has yet, and says so. `None` stands for the new name if the
/// file could not be moved, and must then not be written to.
fn set_aside(path: &Path, reason: impl std::fmt::Display) -> (Option<PathBuf>, String) {
    let mut names = (1..).map(|number| path.with_extension(format!("set-aside-{number}.ron")));
    let aside = names
        .find(|name| !name.exists())
        .expect("a folder does not hold every name");
    let (file, reason) = (path.display().to_string(), reason.to_string());
    let problem = if reason.contains(&file) {
        reason
    } else {
        format!("cannot use {file}: {reason}")
    };
    let problem = problem.trim_end_matches('.');
    match files::rename(path, &aside) {
        Ok(()) => (
            Some(aside.clone()),
            format!("{problem}. It has been kept as {}.", aside.display()),
        ),
        Err(error) => (
            None,
            format!("{problem}. It could not be moved ({error}), so it is left as it is."),
        ),
    }
}
