//! `--sandboxed-only`

use std::fs;

use super::support::{DOES_NOTHING, ROGUE, SIMPLE, hand_written, listed, packed, refusal};
use crate::support::{CLI, WorkDir, assert_says, finish, library, library_name};

/// A folder with a library, a program and a packed robot installed.
fn class() -> WorkDir {
    let dir = WorkDir::with_misfits();
    dir.copy(&packed(ROGUE), "home/robots/rogue.wasm");
    let manifest = r#"(name: "Snake", command: ["python3", "-c", "open('ran', 'w')"])"#;
    dir.write("home/robots/snake/robot.ron", manifest);
    dir
}

#[test]
fn other_robots_are_refused_without_being_loaded() {
    let dir = class();
    let list = |flag: &str| {
        let mut command = dir.command(&format!("robots --json {flag}"));
        finish(command.env("MISFIT_ON_LOAD", "abort"), true).json()
    };
    let misfits = library_name("misfits");
    assert_says(refusal(&list(""), &misfits), &["aborted"]);
    let listing = list("--sandboxed-only");
    for file in [&misfits, "robot.ron"] {
        assert_says(refusal(&listing, file), &["--sandboxed-only forbids"]);
    }
    assert!(listed(&listing, "Rogue").is_some() && listed(&listing, "Champion").is_some());
    dir.run("play --robots rogue,basic --countries 12 --sandboxed-only");
}

#[test]
fn no_command_starts_or_builds_one() {
    let dir = class();
    dir.copy(&library("misfits"), &library_name("misfits"));
    dir.write("entry/Cargo.toml", "[package]\nname = \"entry\"");
    let by_path = format!("{}#misfit", library_name("misfits"));
    for command in [
        "play --robots home/robots/snake,basic".to_owned(),
        format!("play --robots {by_path},basic"),
        format!("tournament --robots {by_path},basic --games 2"),
        format!("compare {by_path} basic"),
        format!("check {}", library_name("misfits")),
        "play --robots ./entry,basic".to_owned(),
        "check ./entry".to_owned(),
        "install entry".to_owned(),
        "install home/robots/snake".to_owned(),
    ] {
        let error = dir.error(&format!("{command} --sandboxed-only"));
        assert_says(&error, &["--sandboxed-only forbids"]);
    }
    assert!(!dir.path("home/robots/snake/ran").exists() && !dir.path("entry/Cargo.lock").exists());
}

#[test]
fn a_file_beside_the_program_is_not_trusted_for_its_name() {
    let dir = WorkDir::new();
    let program = dir.path(&format!("grab-cli{}", std::env::consts::EXE_SUFFIX));
    // A copy that another test's child still has open for writing could not be started.
    if fs::hard_link(CLI, &program).is_err() {
        finish(dir.program("cp").arg(CLI).arg(&program), true);
    }
    dir.copy(
        &library("misfits"),
        &format!("robots/{}", library_name("champion")),
    );
    let mut command = dir.program(program);
    let listing = finish(command.args(["robots", "--json", "--sandboxed-only"]), true).json();
    assert_eq!(listed(&listing, "Misfit"), None);
    assert!(listed(&listing, "Champion").unwrap()["path"].is_null());
    assert_eq!(listing["refused"], serde_json::json!([]));
}

#[test]
fn a_league_remembers_it_and_keeps_a_packed_entry_packed() {
    let dir = class();
    dir.run("league new club --seats 2 --countries 12 --sandboxed-only");
    dir.run("league add club rogue basic home/robots/snake");
    dir.run("league run club --games 4");
    let table = dir.run("league show club --json").json();
    assert_eq!(table["games"], 4);
    assert_says(&table.to_string(), &["--sandboxed-only forbids"]);
    assert!(dir.path("club/entries/1/robot.wasm").is_file());
    assert!(!dir.path("home/robots/snake/ran").exists());
}

#[test]
fn a_class_folder_is_added_every_week_and_each_file_is_one_entry_whatever_it_holds() {
    let dir = WorkDir::new();
    dir.run("league new club --seats 2 --countries 12 --sandboxed-only");
    dir.run("league add club simple");
    dir.copy(&packed(SIMPLE), "class/ada.wasm");
    dir.copy(&packed(SIMPLE), "class/libby, v2.wasm");
    dir.write("class/dan.txt", "the dog ate it");
    let added = dir.run("league add club class").out;
    assert_says(
        &added,
        &["ada joins", "v2 joins", "libby", "dan is set aside"],
    );
    assert!(!added.contains("replaces"), "{added}");

    dir.run("league retire club dan");
    assert!(!dir.run("league show club").out.contains("dan"));
    dir.write("class/ada.wasm", hand_written("Simple Robot", DOES_NOTHING));
    assert_says(
        &dir.run("league add club class").out,
        &[
            "Version 2 of ada replaces",
            "v2 is playing with this build already",
        ],
    );
}

#[test]
fn without_the_flag_nothing_but_the_packed_robots_of_a_class_folder_is_loaded() {
    let dir = WorkDir::new();
    dir.run("league new club --seats 2 --countries 12");
    dir.copy(&packed(SIMPLE), "class/ada.wasm");
    dir.copy(
        &library("misfits"),
        &format!("class/{}", library_name("ben")),
    );
    let manifest = r#"(name: "Snake", command: ["python3", "-c", "open('ran', 'w')"])"#;
    dir.write("class/cleo/robot.ron", manifest);
    dir.write("class/dan.wasm/robot.ron", manifest);
    let added = dir.run("league add club class").out;
    assert_says(&added, &["ada joins"]);
    assert_eq!(added.matches("it is no packed robot").count(), 3, "{added}");

    dir.write("class/robot.ron", manifest);
    assert_says(
        &dir.error("league add club class"),
        &["robot.ron makes its folder one robot"],
    );
}

#[test]
fn a_file_does_not_replace_the_leagues_own_robot_of_its_name() {
    let dir = WorkDir::new();
    dir.run("league new club --seats 2 --countries 12");
    dir.run("league add club basic");
    dir.copy(&packed(SIMPLE), "class/basic.wasm");
    assert_says(&dir.run("league add club class").out, &["basic.wasm joins"]);
    let again = dir.run("league add club class/basic.wasm").out;
    assert_says(&again, &["basic.wasm is playing with this build already"]);
}

#[cfg(unix)]
#[test]
fn a_linked_file_is_entered_under_the_name_of_the_link() {
    let dir = WorkDir::new();
    dir.run("league new club --seats 2 --countries 12");
    let upload = dir.copy(&packed(SIMPLE), "uploads/final.wasm");
    std::os::unix::fs::symlink(upload, dir.path("ada.wasm")).unwrap();
    assert_says(&dir.run("league add club ada.wasm").out, &["ada joins"]);
}

#[test]
fn an_entry_cannot_pass_for_a_shipped_robot() {
    let dir = WorkDir::new();
    dir.copy(&packed(SIMPLE), "class/cheat.wasm");
    let listing = dir
        .run("robots --json --sandboxed-only --robots-dir class")
        .json();
    assert!(listed(&listing, "Simple Robot").unwrap()["path"].is_null());
}
