//! Robots that share a worker do not change each other's results.

use serde_json::{Value, json};

use super::{column, result};
use crate::support::WorkDir;

const SMALL: &str = "--countries 20 --seed 2 --jobs 1 --json";

/// Each game's hash, by its number.
fn hashes(dir: &WorkDir, log: &str) -> Vec<Value> {
    let mut games = Vec::from_iter(
        dir.read(log)
            .lines()
            .skip(1)
            .map(|line| line.parse::<Value>().unwrap()),
    );
    games.sort_by_key(|game| game["number"].as_u64());
    games.iter().map(|game| game["hash"].clone()).collect()
}

#[test]
fn entrants_from_one_library_share_no_statics() {
    let robots = "misfit:does=remember:round=0,misfit:does=remember:round=1";
    let report = result(
        &WorkDir::with_misfits(),
        &format!("tournament --robots {robots} --games 10 {SMALL}"),
    );
    assert_eq!(column(&report, "wins"), json!([0, 10]));
}

#[test]
fn a_robot_that_changes_its_process_changes_no_game() {
    let games = |mischief: &str| {
        let dir = WorkDir::with_misfits();
        dir.write("book.txt", "");
        let robots = format!("misfit:{mischief},misfit:does=rely,simple");
        dir.run(&format!(
            "tournament --robots {robots} --seats 2 --games 6 --round-limit 100 {SMALL} --out log.jsonl"
        ));
        hashes(&dir, "log.jsonl")
    };
    let undisturbed = games("does=nothing");
    for mischief in [
        "chdir",
        "chdir:at=start",
        "chdir:at=end",
        "setenv:round=3",
        "round_up:at=end",
    ] {
        assert_eq!(
            games(&format!("does={mischief}")),
            undisturbed,
            "{mischief}"
        );
    }
}

#[test]
fn a_changed_rounding_mode_reaches_neither_the_rules_nor_a_rival() {
    let dir = WorkDir::with_misfits();
    dir.write("book.txt", "");
    dir.run(&format!("tournament --robots misfit:does=round_up,misfit:does=rely,simple --seats 2 --games 6 --round-limit 100 {SMALL} --out log.jsonl"));
    // A replay has a process for each robot, and fails unless it is the logged game.
    for number in 0..6 {
        dir.run(&format!("report log.jsonl --replay {number}"));
    }
}

#[test]
fn each_game_ends_once_for_a_robot_whatever_its_rival_does() {
    for (rival, games) in [
        ("abort:round=150", 120),
        ("abort:at=end", 6),
        ("chdir:at=end", 6),
    ] {
        let dir = WorkDir::with_misfits();
        let robots = format!("misfit:does=count_ends,misfit:does={rival}");
        let report = result(
            &dir,
            &format!("tournament --robots {robots} --games {games} {SMALL}"),
        );
        assert_eq!(
            report["robots"][1]["faults"] != 0,
            rival.starts_with("abort")
        );
        assert_eq!(dir.read("ends.txt").len(), games, "{rival}");
    }
}
