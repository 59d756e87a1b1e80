//! Tunings of real robots. `grab-arena` tests the search itself on made-up results.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{column, without_times};
use crate::support::{WorkDir, assert_says, checkout, count_lines, wait_until};

/// Sloth is Basic Robot, but passes the more often the further its dozen parameters are from their best values.
const SLOTH: &str = "tune sloth --field basic --countries 20 --seed 1";

/// The outcome of a tuning, less the times.
#[track_caller]
fn tune(dir: &WorkDir, command: &str) -> Value {
    let mut outcome = dir.run(&format!("{command} --json")).json();
    if outcome["comparison"].is_object() {
        outcome["comparison"] = without_times(outcome["comparison"].take());
    }
    outcome
}

#[test]
fn a_dozen_poor_values_become_a_gain_that_holds_on_fresh_maps() {
    let dir = WorkDir::with_misfits();
    let only = "a,b,c,d,e,f,g,h,count,depth,awake,mood";
    let outcome = tune(
        &dir,
        &format!("{SLOTH} --only {only} --games 2000 --as Brisk"),
    );
    assert_eq!(outcome["verdict"], "better", "{outcome}");
    assert_eq!(outcome["searched"].as_array().unwrap().len(), 12);
    assert_ne!(outcome["comparison"]["seed"], outcome["seed"]);

    let typed = outcome["robot"].as_str().unwrap();
    let wins = |robot: &str| {
        let command = format!(
            "tournament --robots {robot},basic --countries 20 --seed 99 --games 400 --json"
        );
        dir.run(&command).json()["robots"][0]["wins"]
            .as_u64()
            .unwrap()
    };
    let tuned = wins("brisk");
    let start = wins("sloth");
    assert!(tuned > start + 60, "{start} became {tuned}");
    assert_eq!(wins(typed), tuned);
    // The library's other robots are still there.
    dir.run("play --robots misfit,brisk:a=0.5 --countries 20");
}

#[test]
fn a_parameter_that_does_nothing_gives_no_gain() {
    let dir = WorkDir::with_misfits();
    let text = dir.run(&format!("{SLOTH} --only unused --games 200")).out;
    assert_says(&text, &["No gain:", "Result: Sloth\n"]);

    // This one changes the games, and not how well they are played.
    let awake = "tune sloth:awake=true:mood=keen --field basic --countries 20 --seed 1";
    let outcome = tune(
        &dir,
        &format!("{awake} --only salt --games 600 --margin 150"),
    );
    assert_eq!(outcome["verdict"], "not_better", "{outcome}");
    assert_ne!(outcome["searched"][0]["tuned"], "0");
    assert_eq!(outcome["robot"], "Sloth:awake=true:mood=keen");
    assert_eq!(outcome["parameters"]["salt"], "0");
}

#[test]
fn the_outcome_depends_neither_on_the_jobs_nor_on_a_kill() {
    let dir = WorkDir::with_misfits();
    let command = format!("{SLOTH} --only a,awake,mood --games 400");
    let unbroken = tune(&dir, &format!("{command} --jobs 1"));
    assert!(unbroken["comparison"].is_object());

    let logged = format!("{command} --out log.jsonl --jobs 3");
    let mut killed = dir.command(&logged).stdout(Stdio::null()).spawn().unwrap();
    wait_until("games are logged", || {
        count_lines(&dir.path("log.jsonl")) > 50
    });
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert_eq!(tune(&dir, &logged), unbroken);

    // This cuts a line in two, a few games into the check.
    let log = dir.read("log.jsonl");
    let kept = unbroken["games"].as_u64().unwrap() as usize + 5;
    let length: usize = log.split_inclusive('\n').take(kept).map(str::len).sum();
    dir.write("log.jsonl", &log[..length + 20]);
    assert_eq!(tune(&dir, &logged), unbroken);
    let finished = dir.read("log.jsonl");
    assert_eq!(tune(&dir, &logged.replace(" --seed 1", "")), unbroken);
    assert_eq!(dir.read("log.jsonl"), finished);
}

#[test]
fn a_log_of_version_3_gives_its_outcome_without_another_game() {
    let dir = WorkDir::with_misfits();
    let command = format!("{SLOTH} --only a,awake --games 24");
    tune(&dir, &format!("{command} --out new.jsonl"));
    // The libraries' hashes differ from build to build.
    let settings: Value = dir
        .read("new.jsonl")
        .lines()
        .next()
        .unwrap()
        .parse()
        .unwrap();
    let fixture = checkout("crates/grab-arena/tests/fixtures/log-v3.jsonl");
    let mut log = std::fs::read_to_string(fixture).unwrap();
    for (robot, placeholder) in [(0, "0000000000000000"), (2, "2222222222222222")] {
        log = log.replace(
            placeholder,
            settings["robots"][robot]["build"].as_str().unwrap(),
        );
    }
    dir.write("old.jsonl", &log);
    let outcome = tune(&dir, &format!("{command} --out old.jsonl"));
    assert_eq!(dir.read("old.jsonl"), log);
    assert_eq!(outcome["robot"], "Sloth:a=0.202:awake=true");
}

#[test]
fn shipped_robots_of_the_other_games_are_tuned_and_installed() {
    for (game, robot, field, parameter) in [
        (
            "--game dots --width 7 --height 7",
            "scholar",
            "pupil",
            "threats",
        ),
        (
            "--game archipelago --moons 4",
            "captain",
            "deckhand",
            "strategy",
        ),
    ] {
        let dir = WorkDir::new();
        let command = format!("tune {robot} --field {field} {game} --seed 1 --games 48 --as Mine");
        let outcome = tune(&dir, &command);
        let listing = dir.run("robots --json").json();
        let mut robots = listing["robots"].as_array().unwrap().iter();
        let installed = robots.find(|robot| robot["name"] == "Mine").unwrap();
        assert_eq!(
            installed["parameters"][0]["default"],
            outcome["parameters"][parameter]
        );

        // It can be tuned further under its own name.
        dir.run(&command.replace(robot, "mine").replace("48", "8"));
        let command = format!("tournament --robots mine,{field} {game} --games 2 --json");
        assert_eq!(column(&dir.run(&command).json(), "faults"), json!([0, 0]));
    }
}

#[test]
fn a_program_is_tuned_and_installed_with_its_values() {
    let dir = WorkDir::new();
    dir.copy(
        &checkout("examples/python-robot/robot.py"),
        "snake/robot.py",
    );
    let manifest = r#"(name: "Snake", command: ["python3", "robot.py"],
        parameters: [(name: "margin", kind: number, default: "1", min: 1, max: 9)])"#;
    dir.write("snake/robot.ron", manifest);
    let command =
        "tune ./snake:margin=2 --field basic --countries 10 --seed 1 --games 4 --as Viper";
    let outcome = tune(&dir, command);
    assert_eq!(outcome["searched"][0]["start"], "2");
    let values = format!(
        r#"values: {{"margin": {}}}"#,
        outcome["parameters"]["margin"]
    );
    assert_says(&dir.read("home/robots/viper/robot.ron"), &[&values]);

    // A later result takes its place, but the earlier values are not lost.
    tune(&dir, &command.replace("margin=2", "margin=8"));
    let earlier = dir.read("home/removed-robots/viper-1/viper/robot.ron");
    assert_says(&earlier, &[&values]);
}

#[test]
fn mistakes_are_refused_before_any_game() {
    let dir = WorkDir::with_misfits();
    dir.run(&format!("{SLOTH} --only a --games 8 --out log.jsonl"));
    let log = dir.read("log.jsonl");
    for (flags, expected) in [
        ("--games 3", "takes 4 to"),
        ("--games 8 --only mod", "did you mean `mood`"),
        ("--games 8 --as diarist --out other.jsonl", "add --force"),
        ("--games 8 --as basic --out other.jsonl", "add --force"),
        (
            "--games 80 --only a --out log.jsonl",
            "its --games is 8, not 80",
        ),
        (
            "--games 8 --only b --out log.jsonl",
            "list of searched parameters",
        ),
    ] {
        assert_says(&dir.error(&format!("{SLOTH} {flags}")), &[expected]);
    }
    for (command, expected) in [
        (
            "tune basic --field simple --games 8",
            "no parameter to search",
        ),
        (
            "tune misfit --field simple --games 8 --only does",
            "give it a range",
        ),
        ("report log.jsonl", "a tuning's log"),
        (
            "compare sloth sloth --field basic --out log.jsonl",
            "is a tuning",
        ),
    ] {
        assert_says(&dir.error(command), &[expected]);
    }
    assert_eq!(dir.read("log.jsonl"), log);
    assert!(!dir.path("other.jsonl").exists());
}
