//! Merging shards, the page, and turning a line of a log back into a game.

use serde_json::json;

use super::{SMALL, result};
use crate::support::{WorkDir, assert_says, checkout};

#[test]
fn shards_merge_to_the_whole_and_gaps_and_doubles_are_named() {
    let dir = WorkDir::new();
    for shard in 0..3 {
        dir.run(&format!(
            "{SMALL} --games 18 --shard {shard}/3 --out {shard}.jsonl"
        ));
    }
    let whole = result(&dir, &format!("{SMALL} --games 18"));
    assert_eq!(result(&dir, "report 2.jsonl 0.jsonl 1.jsonl --json"), whole);
    dir.write(
        "joined.jsonl",
        ["1", "2", "0"]
            .map(|shard| dir.read(&format!("{shard}.jsonl")))
            .concat(),
    );
    assert_eq!(result(&dir, "report joined.jsonl --json"), whole);

    let text = dir.run("report 0.jsonl 2.jsonl 2.jsonl").out;
    assert_says(
        &text,
        &[
            "12 games of 3 seats",
            "6 games are missing: 3-5, 12-14",
            "6 games are doubled: 6-8, 15-17",
        ],
    );
    assert_says(&text, &["There is no log of shard 1/3."]);
    dir.run(&format!(
        "{} --games 3 --out other.jsonl",
        SMALL.replace("seed 3", "seed 9")
    ));
    assert_says(
        &dir.error("report 0.jsonl other.jsonl"),
        &["cannot merge other.jsonl", "its seed is 9, not 3"],
    );
}

#[cfg(unix)]
#[test]
fn the_command_on_the_page_gives_the_record_of_that_loss() {
    let dir = WorkDir::new();
    dir.copy(&crate::support::library("misfits"), "it's.so");
    let robots = "--robots simple,./it's.so#misfit:round=3";
    let report = result(
        &dir,
        &format!("tournament {robots} --random-options --games 6 --seed 1 --out a&b --json"),
    );
    dir.run("report a&b --html page.html");
    let page = dir
        .read("page.html")
        .replace("&#39;", "'")
        .replace("&#38;", "&");
    let (_, code) = page.split_once("<code>grab-cli ").unwrap();
    let (arguments, rest) = code.split_once(" && grab ").unwrap();
    let (record, _) = rest.split_once('<').unwrap();
    let mut shell = dir.program("sh");
    crate::support::finish(
        shell.args(["-c", &format!("\"$0\" {arguments}"), crate::support::CLI]),
        true,
    );

    let number: u64 = record
        .trim_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .unwrap();
    let lines = dir.read("a&b");
    let line = lines
        .lines()
        .map(|line| line.parse::<serde_json::Value>().unwrap())
        .find(|line| line["number"] == number)
        .unwrap();
    let shown = dir.run(&format!("show {record} --json")).json();
    assert_eq!(shown["moves"], line["moves"]);
    assert_eq!(shown["ranks"], line["ranks"]);
    assert_eq!(report["missing"]["count"], 0);
    assert_says(
        &dir.error("report a&b --replay 0"),
        &["Misfit:round=3 is not installed", "it's.so"],
    );
    assert_says(
        &dir.error("report a&b --replay 6"),
        &["game 6 is not in the log"],
    );
}

#[test]
fn a_game_from_a_log_of_version_1_is_played_again_move_for_move() {
    let dir = WorkDir::new();
    dir.copy(
        &checkout("crates/grab-arena/tests/fixtures/log-v1.jsonl"),
        "old.jsonl",
    );
    assert_eq!(
        dir.run("report old.jsonl --replay 0 --json").json()["moves"],
        102
    );
}

#[test]
fn a_replay_finds_the_logged_build_under_any_name() {
    let dir = WorkDir::new();
    let mut bytes = std::fs::read(crate::support::library("tactician")).unwrap();
    bytes.push(0);
    dir.write("mine.so", bytes);
    dir.run("install mine.so --as kept");
    dir.run("tournament --robots ./mine.so,basic --countries 20 --games 1 --out file.jsonl");
    dir.run("tournament --robots kept,basic --countries 20 --games 1 --out kept.jsonl");
    let has_seat = |command: &str, name: &str| {
        let seats = dir.run(command).json()["seats"].take();
        seats.as_array().unwrap().contains(&json!(name))
    };
    // The built-in Tactician has the logged name, but is another build.
    assert!(has_seat("report file.jsonl --replay 0 --json", "kept"));

    std::fs::remove_dir_all(dir.path("home/robots")).unwrap();
    assert!(has_seat(
        "report kept.jsonl --replay 0 --robot mine.so --json",
        "Tactician"
    ));
    assert_says(
        &dir.error("report kept.jsonl --replay 0"),
        &["kept is not installed"],
    );
}

#[test]
fn a_rerun_that_differs_says_so_and_is_still_saved() {
    let dir = WorkDir::with_misfits();
    dir.run("tournament --robots misfit:does=dice,basic --countries 30 --games 1 --out log.jsonl");
    let error = dir.error("report log.jsonl --replay 0 --save game.ron");
    assert_says(
        &error,
        &["this rerun differs from game 0", "not from its seed"],
    );
    assert_eq!(
        dir.run("show game.ron --json").json()["finished"],
        json!(true)
    );
}

#[test]
fn a_log_is_never_overwritten_by_a_page_or_a_record() {
    let dir = WorkDir::new();
    dir.run(&format!("{SMALL} --games 3 --out a.jsonl"));
    let log = dir.read("a.jsonl");
    dir.write("b.jsonl", &log);
    for (flags, cause) in [
        ("--html a.jsonl b.jsonl", "it is a tournament's log"),
        ("a.jsonl --html ./a.jsonl", "reads that file"),
        ("a.jsonl --replay 0 --save a.jsonl", "reads that file"),
    ] {
        assert_says(&dir.error(&format!("report {flags}")), &[cause]);
    }
    assert_eq!(dir.read("a.jsonl"), log);
}

#[test]
fn a_page_or_a_replay_destroys_no_other_file() {
    let dir = WorkDir::new();
    dir.run("tournament --robots basic,simple --countries 10 --games 2 --out run.jsonl");
    dir.run("report run.jsonl --replay 0 --save game.ron");
    let record = dir.read("game.ron");
    assert_says(
        &dir.error("report run.jsonl --html game.ron"),
        &["a game's record", "--force"],
    );
    assert_says(
        &dir.error("report run.jsonl --replay 0 --save run.jsonl --force"),
        &["reads that file"],
    );
    assert_says(
        &dir.error("report run.jsonl --replay 0 --save game.sgf"),
        &["only games of Dots"],
    );
    assert_eq!(dir.read("game.ron"), record);
    dir.run("report run.jsonl --html game.ron --force");
    assert_says(&dir.read("game.ron"), &["<html"]);
}
