//! Results go to standard output and progress to standard error. Neither panics when its reader has gone.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal as _, Write as _};
use std::path::{Path, PathBuf};

use anyhow::Result;
use grab_host::files::{FileKind, Output, Outputs, notes};
use grab_match::Summary;
use grab_play::GameKind;
use grab_play::words::counted;
use serde::Serialize;

use crate::error::CliError;

/// More incidents than this are counted in the result and not printed.
pub(crate) const INCIDENTS_SHOWN: usize = 20;
/// The most characters of a path that are printed.
pub(crate) const PATH_LENGTH: usize = 400;

/// Prints a result. A reader that has stopped reading, as `head` does, is no error.
pub(crate) fn line(text: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(CliError::Print(error).into())
        }
        _ => Ok(()),
    }
}

/// Prints a result as one line of JSON.
pub(crate) fn json(value: &impl Serialize) -> Result<()> {
    line(serde_json::to_string(value)?)
}

/// Prints a result as JSON or as text.
pub(crate) fn report(report: &(impl Serialize + Display), as_json: bool) -> Result<()> {
    if as_json { json(report) } else { line(report) }
}

/// Tells the user something that is no part of the result.
pub(crate) fn progress(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// As [`progress`], while a terminal's last line may hold a progress bar. The bar is drawn again below.
pub(crate) fn progress_over_bar(text: impl Display) {
    if io::stderr().is_terminal() {
        progress("");
    }
    progress(text);
}

/// Prints how a game ended or stands.
pub(crate) fn summary(summary: &Summary, as_json: bool) -> Result<()> {
    summary_with(summary, &[], as_json)
}

/// Prints a [`summary`] with what the file of an imported game says about it, such as its date.
pub(crate) fn summary_with(
    summary: &Summary,
    details: &[(&str, String)],
    as_json: bool,
) -> Result<()> {
    #[derive(Serialize)]
    struct Detailed<'a> {
        #[serde(flatten)]
        summary: &'a Summary,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        details: BTreeMap<&'a str, String>,
    }

    if as_json {
        let details = details.iter().cloned().collect();
        return json(&Detailed { summary, details });
    }
    let mut text = standings(summary);
    if !details.is_empty() {
        text.push_str("\n\nIts file says:");
    }
    for (name, value) in details {
        text += &format!("\n  {:11}  {value}", name.replace('_', " "));
    }
    line(text)
}

fn standings(summary: &Summary) -> String {
    let seats = &summary.seats;
    let verdict = match summary.winner {
        _ if !summary.finished => "The game is unfinished".to_owned(),
        Some(seat) => format!("{} (seat {seat}) wins", seats[seat.index()]),
        None => "The game is drawn".to_owned(),
    };
    let manner = if summary.adjudicated {
        " by adjudication"
    } else {
        ""
    };
    let width = seats
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0)
        .max("Player".len());
    let when = if summary.finished {
        format!("after {}", counted(summary.rounds, "round", "rounds"))
    } else {
        format!("in round {}", summary.rounds)
    };
    let moves = counted(summary.moves, "move", "moves");
    let mut text = format!("{verdict}{manner} {when} ({moves}).\n\n");
    text += &format!("Rank  Seat  {:width$}  {:>9}  Faults", "Player", "Score");
    let mut order = Vec::from_iter(0..seats.len());
    order.sort_by_key(|&seat| (summary.ranks.get(seat), -summary.score[seat]));
    for seat in order {
        let rank = summary
            .ranks
            .get(seat)
            .map_or_else(|| "-".to_owned(), u8::to_string);
        let name = &seats[seat];
        let score = summary.score[seat];
        let faults = summary.faults[seat];
        text += &format!("\n{rank:>4}  {seat:>4}  {name:width$}  {score:>9}  {faults:>6}");
    }
    text
}

/// Checks the path of a game's notes, which go beside its record.
pub(crate) fn add_notes(outputs: &mut Outputs, record: &Path) -> Result<Output> {
    if record.exists() && !record.is_file() {
        return Err(CliError::NotesBesideDevice(record.to_owned()).into());
    }
    Ok(outputs.add(&notes::beside(record), FileKind::Notes)?)
}

/// The notes of the record that is at this path now, if it has any. They would pass for those of its successor.
pub(crate) fn notes_of(record: &Path) -> Option<PathBuf> {
    let holds = |file: &Path, kind| {
        file.is_file() && FileKind::of_file(file).is_ok_and(|it| it == Some(kind))
    };
    let notes = notes::beside(record);
    (holds(record, FileKind::Record) && holds(&notes, FileKind::Notes)).then_some(notes)
}

/// Removes the notes of a record that has been replaced.
pub(crate) fn remove_notes(notes: &Path) -> Result<()> {
    std::fs::remove_file(notes).map_err(|error| grab_host::Error::io("remove", notes, &error))?;
    progress(format_args!(
        "Removed {}, the notes of the record that was replaced",
        path(notes)
    ));
    Ok(())
}

/// A path as plain text.
pub(crate) fn path(path: &Path) -> String {
    grab_game::text::plain(&path.to_string_lossy(), PATH_LENGTH)
}

/// Every game in a phrase, such as "grab, dots or archipelago".
pub(crate) fn all_games(name: fn(GameKind) -> &'static str, conjunction: &str) -> String {
    let [others @ .., last] = GameKind::ALL.map(name);
    format!("{} {conjunction} {last}", others.join(", "))
}
