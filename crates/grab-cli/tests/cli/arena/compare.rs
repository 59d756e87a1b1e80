//! The three verdicts, and their exit codes.

use serde_json::{Value, json};

use super::{column, without_times};
use crate::support::{WorkDir, assert_says};

#[track_caller]
fn compare(dir: &WorkDir, arguments: &str) -> (Option<i32>, Value) {
    let output = dir
        .command(&format!(
            "compare {arguments} --countries 30 --seed 1 --json"
        ))
        .output()
        .unwrap();
    let result = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    (output.status.code(), without_times(result))
}

#[test]
fn each_verdict_has_its_exit_code() {
    let dir = WorkDir::new();
    for (arguments, code, verdict) in [
        ("basic simple", 0, "better"),
        ("simple basic", 3, "not_better"),
        ("basic basic", 3, "not_better"),
        ("basic simple --games 4", 4, "undecided"),
    ] {
        let (found, result) = compare(&dir, arguments);
        assert_eq!(found, Some(code), "{arguments}");
        assert_eq!(result["verdict"], verdict, "{arguments}");
        assert!(
            result["games"].as_u64() < Some(500),
            "{arguments} took {} games",
            result["games"]
        );
    }
    assert_says(
        &dir.run("compare basic simple --countries 30").out,
        &["Better: Basic Robot is stronger than Simple"],
    );
    assert_says(
        &dir.error("compare basic simple --margin 0"),
        &["from 1 to 400"],
    );
}

#[test]
fn against_a_field_both_play_the_same_games() {
    let (code, result) = compare(&WorkDir::new(), "basic basic --field simple,basic");
    assert_eq!(
        column(&result, "name"),
        json!([
            "Basic Robot (new)",
            "Basic Robot (old)",
            "Simple Robot",
            "Basic Robot"
        ])
    );
    let new = &result["robots"][0];
    let old = &result["robots"][1];
    assert_eq!(code, Some(3));
    assert_eq!(new["wins"], old["wins"]);
    assert_eq!(new["mean_rank"], old["mean_rank"]);
    assert_eq!(
        new["against"][1],
        json!({"ahead": 0, "level": 0, "behind": 0})
    );
}

#[test]
fn the_answer_depends_neither_on_the_jobs_nor_on_a_break() {
    let dir = WorkDir::new();
    let unbroken = compare(&dir, "basic simple --field basic,simple --jobs 1");
    assert_eq!(unbroken.1["verdict"], "better");
    compare(
        &dir,
        "basic simple --field basic,simple --games 20 --out log.jsonl",
    );
    for _ in 0..2 {
        assert_eq!(
            compare(
                &dir,
                "basic simple --field basic,simple --jobs 4 --out log.jsonl"
            ),
            unbroken
        );
    }
}

#[test]
fn robots_without_chance_are_undecided_until_openings_vary_their_games() {
    let dir = WorkDir::with_misfits();
    let run = |flags: &str| {
        let command = format!("compare misfit misfit --game dots --width 7 --height 7 {flags}");
        let output = dir.command(&command).output().unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let (code, text) = run("--seed 1");
    assert_eq!(code, Some(4));
    assert_says(
        &text,
        &["22 games", "Undecided: the robots repeat", "--openings 4"],
    );
    let result: Value = run("--margin 400 --error-rate 0.25 --json")
        .1
        .parse()
        .unwrap();
    assert_eq!(result["reason"], "repeated_games");

    let (code, text) = run("--seed 1 --openings 4");
    assert_eq!(code, Some(3), "{text}");
    assert!(!text.contains("repeat"), "{text}");
}
