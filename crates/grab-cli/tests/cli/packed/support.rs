//! The packed robots that the tests play.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use serde_json::Value;

use crate::support::{WorkDir, checkout, finish};

pub(crate) const ROGUE: &str = "crates/grab-cli/tests/rogue";
pub(crate) const MISFITS: &str = "crates/grab-cli/tests/misfits";
pub(crate) const SIMPLE: &str = "robots/simple-robot";
/// The body of a hand-written robot that never answers.
pub(super) const DOES_NOTHING: &str = r#"(func (export "grab_handle") (param i32))"#;

/// The packed file of a crate in the checkout. Each is made once in a run of the tests.
pub(crate) fn packed(folder: &str) -> PathBuf {
    static MADE: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let name = Path::new(folder).file_name().unwrap();
    let files = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packed");
    let file = files.join(name).with_extension("wasm");
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    if !made.contains(&file) {
        let dir = WorkDir::new();
        let mut pack = dir.command("pack --no-trial --out");
        finish(pack.arg(&file).arg(checkout(folder)), true);
        made.insert(file.clone());
    }
    file
}

/// A folder that holds a crate's packed file as `robot.wasm`.
pub(crate) fn dir_with(folder: &str) -> WorkDir {
    let dir = WorkDir::new();
    dir.copy(&packed(folder), "robot.wasm");
    dir
}

/// A robot of Grab in the text format, which speaks JSON. `items` must define `grab_handle`.
pub(crate) fn hand_written(name: &str, items: &str) -> Vec<u8> {
    let label = serde_json::json!({
        "format": 1,
        "messages": "json",
        "robots": [{"name": name, "game": "grab"}],
    });
    with_label(&label, items)
}

pub(crate) fn with_label(label: &Value, items: &str) -> Vec<u8> {
    let label = label.to_string();
    wat::parse_str(format!(
        r#"(module
            (import "grab" "answer" (func $answer (param i32 i32)))
            (memory (export "memory") 1)
            {items}
            (@custom "grab" {label:?}))"#
    ))
    .unwrap()
}

/// The robot with this name in a listing.
pub(crate) fn listed<'a>(listing: &'a Value, name: &str) -> Option<&'a Value> {
    let robots = listing["robots"].as_array().unwrap();
    robots.iter().find(|robot| robot["name"] == name)
}

/// Why the file with this name is refused in a listing.
#[track_caller]
pub(crate) fn refusal<'a>(listing: &'a Value, file: &str) -> &'a str {
    let refused = listing["refused"].as_array().unwrap();
    let is_meant = |entry: &&Value| Path::new(entry["path"].as_str().unwrap()).ends_with(file);
    let entry = refused.iter().find(is_meant);
    entry.unwrap_or_else(|| panic!("{file} is not in {refused:?}"))["reason"]
        .as_str()
        .unwrap()
}
