//! The file of what robots showed while they thought. It lies beside a game's record, and has a JSON line for each move.

use std::path::{Path, PathBuf};

use grab_game::PlayerId;
use grab_match::{Fault, Thoughts};
use serde_json::json;

/// Where the notes of a record go.
pub fn beside(record: &Path) -> PathBuf {
    record.with_extension("notes.jsonl")
}

/// The line for the move with this number, counted from 1.
pub fn line(
    number: usize,
    round: u32,
    seat: PlayerId,
    thoughts: &Thoughts,
    fault: Option<&Fault>,
) -> String {
    let line = json!({
        "move": number,
        "round": round,
        "seat": seat,
        "microseconds": thoughts.time.as_micros() as u64,
        "notes": thoughts.notes,
        "marks": thoughts.marks,
        "printed": thoughts.printed,
        "fault": fault.map(Fault::to_string),
    });
    format!("{line}\n")
}
