//! Merging shards, the page, and turning a line of a log back into a game.

use serde_json::json;

use super::{SMALL, result};
use crate::support::{Desk, assert_says, checkout};

#[test]
fn shards_merge_to_the_whole_and_gaps_and_doubles_are_named() {
    let desk = Desk::new();
    (0..3).for_each(|shard| {
        drop(desk.run(&format!(
            "{SMALL} --games 18 --shard {shard}/3 --out {shard}.jsonl"
        )))
    });
    let whole = result(&desk, &format!("{SMALL} --games 18"));
    assert_eq!(
        result(&desk, "report 2.jsonl 0.jsonl 1.jsonl --json"),
        whole
    );
    desk.write(
        "joined.jsonl",
        ["1", "2", "0"]
            .map(|shard| desk.read(&format!("{shard}.jsonl")))
            .concat(),
    );
    assert_eq!(result(&desk, "report joined.jsonl --json"), whole);

    let text = desk.run("report 0.jsonl 2.jsonl 2.jsonl").out;
    assert_says(
        &text,
        &[
            "12 games of 3 seats",
            "6 games are missing: 3-5, 12-14",
            "6 games are doubled: 6-8, 15-17",
        ],
    );
    assert_says(&text, &["There is no log of shard 1/3."]);
    desk.run(&format!(
        "{} --games 3 --out other.jsonl",
        SMALL.replace("seed 3", "seed 9")
    ));
    assert_says(
        &desk.error("report 0.jsonl other.jsonl"),
        &["cannot merge other.jsonl", "its seed is 9, not 3"],
    );
}

#[cfg(unix)]
#[test]
fn the_command_on_the_page_gives_the_record_of_that_loss() {
    let desk = Desk::new();
    desk.copy(&crate::support::library("misfits"), "it's.so");
    let robots = "--robots simple,./it's.so#misfit:round=3";
    let report = result(
        &desk,
        &format!("tournament {robots} --random-options --games 6 --seed 1 --out a&b --json"),
    );
    desk.run("report a&b --html page.html");
    let page = desk
        .read("page.html")
        .replace("&#39;", "'")
        .replace("&#38;", "&");
    let command = page
        .split_once("<code>grab-cli ")
        .unwrap()
        .1
        .split_once(" && grab ")
        .unwrap();
    let record = command.1.split_once('<').unwrap().0;
    let mut shell = desk.program("sh");
    crate::support::finish(
        shell.args(["-c", &format!("\"$0\" {}", command.0), crate::support::CLI]),
        true,
    );

    let number: u64 = record
        .trim_matches(|letter: char| !letter.is_ascii_digit())
        .parse()
        .unwrap();
    let lines = desk.read("a&b");
    let line = lines
        .lines()
        .map(|line| line.parse::<serde_json::Value>().unwrap())
        .find(|line| line["number"] == number)
        .unwrap();
    let shown = desk.run(&format!("show {record} --json")).json();
    assert_eq!(
        (&shown["moves"], &shown["ranks"]),
        (&line["moves"], &line["ranks"])
    );
    assert_eq!(report["missing"]["count"], 0);
    assert_says(
        &desk.error("report a&b --replay 0"),
        &["Misfit:round=3 is not installed", "it's.so"],
    );
    assert_says(
        &desk.error("report a&b --replay 6"),
        &["game 6 is not in the log"],
    );
}

#[test]
fn a_game_from_a_log_of_version_1_is_played_again_move_for_move() {
    let desk = Desk::new();
    desk.copy(
        &checkout("crates/grab-arena/tests/fixtures/log-v1.jsonl"),
        "old.jsonl",
    );
    assert_eq!(
        desk.run("report old.jsonl --replay 0 --json").json()["moves"],
        102
    );
}

#[test]
fn a_replay_finds_the_logged_build_under_any_name() {
    let desk = Desk::new();
    let mut bytes = std::fs::read(crate::support::library("tactician")).unwrap();
    bytes.push(0);
    desk.write("mine.so", bytes);
    desk.run("install mine.so --as kept");
    desk.run("tournament --robots ./mine.so,basic --countries 20 --games 1 --out file.jsonl");
    desk.run("tournament --robots kept,basic --countries 20 --games 1 --out kept.jsonl");
    let has_seat = |command: &str, name: &str| {
        let seats = desk.run(command).json()["seats"].take();
        seats.as_array().unwrap().contains(&json!(name))
    };
    // The built-in Tactician has the logged name, but is another build.
    assert!(has_seat("report file.jsonl --replay 0 --json", "kept"));

    std::fs::remove_dir_all(desk.path("home/robots")).unwrap();
    assert!(has_seat(
        "report kept.jsonl --replay 0 --robot mine.so --json",
        "Tactician"
    ));
    assert_says(
        &desk.error("report kept.jsonl --replay 0"),
        &["kept is not installed"],
    );
}

#[test]
fn a_rerun_that_differs_says_so_and_is_still_saved() {
    let desk = Desk::with_misfits();
    desk.run("tournament --robots misfit:does=dice,basic --countries 30 --games 1 --out log.jsonl");
    let error = desk.error("report log.jsonl --replay 0 --save game.ron");
    assert_says(
        &error,
        &["this rerun differs from game 0", "not from its seed"],
    );
    assert_eq!(
        desk.run("show game.ron --json").json()["finished"],
        json!(true)
    );
}

#[test]
fn a_log_is_never_overwritten_by_a_page_or_a_record() {
    let desk = Desk::new();
    desk.run(&format!("{SMALL} --games 3 --out a.jsonl"));
    let log = desk.read("a.jsonl");
    desk.write("b.jsonl", &log);
    for (flags, cause) in [
        ("--html a.jsonl b.jsonl", "it is a tournament's log"),
        ("a.jsonl --html ./a.jsonl", "reads that file"),
        ("a.jsonl --replay 0 --save a.jsonl", "reads that file"),
    ] {
        assert_says(&desk.error(&format!("report {flags}")), &[cause]);
    }
    assert_eq!(desk.read("a.jsonl"), log);
}

#[test]
fn a_page_or_a_replay_destroys_no_other_file() {
    let desk = Desk::new();
    desk.run("tournament --robots basic,simple --countries 10 --games 2 --out run.jsonl");
    desk.run("report run.jsonl --replay 0 --save game.ron");
    let record = desk.read("game.ron");
    assert_says(
        &desk.error("report run.jsonl --html game.ron"),
        &["a game's record", "--force"],
    );
    assert_says(
        &desk.error("report run.jsonl --replay 0 --save run.jsonl --force"),
        &["reads that file"],
    );
    assert_says(
        &desk.error("report run.jsonl --replay 0 --save game.sgf"),
        &["only games of Dots"],
    );
    assert_eq!(desk.read("game.ron"), record);
    desk.run("report run.jsonl --html game.ron --force");
    assert_says(&desk.read("game.ron"), &["<html"]);
}
