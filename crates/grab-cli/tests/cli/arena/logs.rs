//! Nothing is lost: a log goes on from wherever it was cut off, and only with its own settings.

use std::process::Stdio;

use serde_json::json;

use super::{SMALL, result};
use crate::support::{WorkDir, assert_says, count_lines, library, wait_until};

#[test]
fn a_log_that_was_cut_anywhere_ends_as_an_unbroken_run_does() {
    let dir = WorkDir::new();
    let command = format!("{SMALL} --games 12 --out log.jsonl");
    let unbroken = result(&dir, &command);
    let whole = dir.read("log.jsonl");
    let settings = whole.find('\n').unwrap();
    for length in [
        0,
        5,
        settings - 1,
        settings,
        settings + 1,
        whole.len() / 2,
        whole.len() - 2,
        whole.len() - 1,
    ] {
        dir.write("log.jsonl", &whole[..length]);
        assert_eq!(result(&dir, &command), unbroken, "cut at {length}");
        let mended = dir.read("log.jsonl");
        assert!(
            mended.starts_with(&whole[..whole[..length].rfind('\n').unwrap_or(0)]),
            "cut at {length}"
        );
        assert_eq!(mended.lines().count(), 13, "cut at {length}");
        assert_eq!(
            result(&dir, "report log.jsonl --json"),
            unbroken,
            "cut at {length}"
        );
    }
}

#[test]
fn after_a_kill_the_same_command_goes_on_even_without_a_seed() {
    let dir = WorkDir::new();
    let command = "tournament --robots basic,simple --countries 20 --games 3000 --json";
    let mut run = dir.command(&format!("{command} --out log.jsonl"));
    let mut run = run
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = || count_lines(&dir.path("log.jsonl"));
    wait_until("some games are logged", || lines() > 3);
    run.kill().unwrap();
    run.wait().unwrap();
    let resumed = result(&dir, &format!("{command} --out log.jsonl"));
    assert_eq!(lines(), 3001);
    assert_eq!(
        result(
            &dir,
            &format!("{command} --seed {}", resumed["seed"].as_str().unwrap())
        ),
        resumed
    );
}

#[test]
fn a_finished_log_is_left_alone_and_can_be_made_longer() {
    let dir = WorkDir::new();
    dir.run(&format!("{SMALL} --games 7 --out log.jsonl"));
    let first = dir.read("log.jsonl");
    assert_says(
        &dir.run(&format!("{SMALL} --games 7 --out log.jsonl")).err,
        &["holds 7 of 7 games"],
    );
    assert_eq!(dir.read("log.jsonl"), first);
    let longer = result(&dir, &format!("{SMALL} --games 12 --out log.jsonl"));
    assert!(dir.read("log.jsonl").starts_with(&first));
    assert_eq!(longer, result(&dir, &format!("{SMALL} --games 12")));
    assert_eq!(longer, result(&dir, "report log.jsonl --json"));
}

#[test]
fn a_damaged_line_is_named_and_its_game_is_played_again() {
    let dir = WorkDir::new();
    let command = format!("{SMALL} --games 6 --jobs 1 --out log.jsonl");
    let unbroken = result(&dir, &command);
    dir.write(
        "log.jsonl",
        dir.read("log.jsonl")
            .replace(r#"{"number":2,"#, r#"{"number":2;"#),
    );
    let report = result(&dir, "report log.jsonl --json");
    assert_eq!(report["missing"]["ranges"], json!([[2, 2]]));
    assert_says(
        &report["notes"].to_string(),
        &["Line 4 of log.jsonl is damaged"],
    );
    assert_eq!(result(&dir, &command)["robots"], unbroken["robots"]);
}

#[test]
fn a_log_of_other_settings_is_refused_with_the_difference() {
    let dir = WorkDir::new();
    let command = format!("{SMALL} --games 6 --out log.jsonl");
    dir.run(&command);
    let before = dir.read("log.jsonl");
    for (from, to, difference) in [
        ("--seed 3", "--seed 4", "its seed is 3, not 4"),
        (
            "--countries 20",
            "--countries 30",
            "its --countries is 20, not 30",
        ),
        (
            "simple,basic",
            "basic,simple",
            "its list of robots is `Basic Robot,Simple Robot,Basic Robot`",
        ),
        ("--games 6", "--games 3", "its --games is 6, not 3"),
        ("--json", "--seats 2", "its number of seats is 3, not 2"),
        (
            "--json",
            "--gauntlet",
            "its format is all against all, not a gauntlet",
        ),
        (
            "--json",
            "--move-time 5000",
            "its --move-time is 1000, not 5000",
        ),
        (
            "--json",
            "--random-options",
            "its --random-options is false, not true",
        ),
        ("--json", "--shard 1/2", "its shard is 0/1, not 1/2"),
    ] {
        assert_says(
            &dir.error(&command.replace(from, to)),
            &[difference, "give --out another file"],
        );
    }
    assert_eq!(dir.read("log.jsonl"), before);
}

#[test]
fn a_log_of_another_build_of_a_robot_is_refused() {
    let dir = WorkDir::new();
    let command = "tournament --robots ./mine.so,simple --countries 20 --games 2 --out log.jsonl";
    let mut bytes = std::fs::read(library("basic_robot")).unwrap();
    dir.write("mine.so", &bytes);
    dir.run(command);
    bytes.push(0);
    dir.write("mine.so", &bytes);
    assert_says(&dir.error(command), &["its build of Basic Robot is "]);
}

#[test]
fn a_log_with_a_byte_order_mark_goes_on_only_if_it_is_utf8() {
    let dir = WorkDir::new();
    dir.run(&format!("{SMALL} --games 3 --out log.jsonl"));
    let marked = format!("\u{feff}{}", dir.read("log.jsonl"));
    let longer = format!("{SMALL} --games 6 --out log.jsonl");

    let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    let path = dir.write("log.jsonl", &utf16);
    assert_says(&dir.error(&longer), &["save it as UTF-8"]);
    assert_eq!(std::fs::read(path).unwrap(), utf16);

    dir.write("log.jsonl", &marked);
    assert_eq!(result(&dir, &longer)["games"], 6);
    assert!(dir.read("log.jsonl").starts_with(&marked));
}

#[test]
fn a_file_that_is_no_log_is_never_touched() {
    let dir = WorkDir::new();
    for text in ["my notes", "{\"a\": 1}\n", "{\"grab_log\":1,\"game\":\n"] {
        dir.write("notes.txt", text);
        assert_says(
            &dir.error(&format!("{SMALL} --games 3 --out notes.txt")),
            &["cannot use notes.txt"],
        );
        assert_eq!(dir.read("notes.txt"), text);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_run_and_says_how_to_go_on() {
    let error = WorkDir::new().error(&format!("{SMALL} --games 3 --out /dev/full"));
    assert_says(&error, &["the disk is full", "the same command goes on"]);
}
