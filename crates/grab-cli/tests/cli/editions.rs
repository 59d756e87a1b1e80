//! Presets, Archipelago's further rules, and robots that were made before those.

use serde_json::json;

use crate::json_robots::install;
use crate::old_robots::frozen_library;
use crate::support::{WorkDir, assert_says, count_lines, library, library_name};

const CAPTAINS: &str = "--game archipelago --robots captain,captain,captain,captain --seed 3";

#[test]
fn a_preset_sets_the_options_and_flags_win_over_it() {
    let dir = WorkDir::new();
    let result = dir
        .run(&format!(
            "play {CAPTAINS} --preset merchants --moons 4 --save g.ron --json"
        ))
        .json();
    assert_eq!(result["rounds"], 32);
    assert_eq!(result["faults"], json!([0, 0, 0, 0]));
    assert_says(
        &dir.read("g.ron"),
        &["version: 2", "market: true", "chart: random", "moons: 4"],
    );
    assert_eq!(
        dir.run("show g.ron --json").json()["winner"],
        result["winner"]
    );

    dir.run(&format!(
        "play {CAPTAINS} --preset Short_Voyage --save g.ron"
    ));
    assert_says(&dir.read("g.ron"), &["market: false", "elimination: false"]);
    assert_says(
        &dir.error(&format!("play {CAPTAINS} --preset merchant")),
        &["there is no preset `merchant`; did you mean `Merchants`?"],
    );
}

#[test]
fn a_game_by_the_original_rules_is_a_record_of_version_1_without_the_further_options() {
    let dir = WorkDir::new();
    dir.run(&format!("play {CAPTAINS} --preset original --save g.ron"));
    let record = dir.read("g.ron");
    assert!(record.contains("version: 1") && !record.contains("market"));
}

#[test]
fn a_library_from_before_the_further_rules_is_refused_before_a_game_with_them() {
    let dir = WorkDir::new();
    let copy = dir.copy(frozen_library(), &library_name("old"));
    let name = copy.file_name().unwrap().to_str().unwrap();
    let robots = format!("--game archipelago --robots captain,./{name},captain,captain");
    for command in [
        "play --chart random",
        "tournament --games 4 --preset short-voyage",
    ] {
        assert_says(
            &dir.error(&format!("{command} {robots}")),
            &[
                "does not know edition 2 of Archipelago's rules",
                "build it again",
            ],
        );
    }
}

#[test]
fn a_program_plays_by_the_further_rules_once_its_manifest_says_that_it_knows_them() {
    let dir = WorkDir::new();
    let on_turn = "assert 'tax_ship' in message['frame']; say(type='move', move='end_turn')";
    install(&dir, "archipelago", on_turn);
    let game = "play --game archipelago --preset merchants --robots snake,deckhand,deckhand,deckhand --json";
    assert_says(
        &dir.error(game),
        &["Snake does not know", "put `edition: 2` in its manifest"],
    );
    assert_says(
        &dir.run("check snake").out,
        &["Faults:       none", "Not tried:    the newer rules"],
    );

    let manifest = "home/robots/snake/robot.ron";
    dir.write(
        manifest,
        dir.read(manifest).replacen('(', "(edition: 2, ", 1),
    );
    assert_eq!(dir.run(game).json()["faults"], json!([0, 0, 0, 0]));
}

#[test]
fn a_log_that_names_only_the_original_options_goes_on() {
    let dir = WorkDir::new();
    let command = format!("tournament {CAPTAINS} --games 4 --out t.jsonl --json");
    dir.run(&command);
    let log = dir.read("t.jsonl");
    let mut lines = log.lines();
    let mut settings: serde_json::Value = lines.next().unwrap().parse().unwrap();
    assert_eq!(settings["options"]["moons"], "8");
    settings["options"] = json!({"pirates": "4", "whirlpools": "true"});
    dir.write(
        "t.jsonl",
        format!("{settings}\n{}\n", lines.next().unwrap()),
    );
    assert_eq!(dir.run(&command).json()["robots"][0]["games"], 4);
    assert_eq!(count_lines(&dir.path("t.jsonl")), log.lines().count());
}

#[test]
fn captains_strategy_is_one_of_four_whether_it_is_built_in_or_a_library() {
    let dir = WorkDir::new();
    let copy = dir.copy(&library("captain"), &library_name("mine"));
    let by_path = format!("./{}", copy.file_name().unwrap().to_str().unwrap());
    for captain in ["captain", &by_path] {
        let game = |strategy| {
            format!(
                "play --game archipelago --robots {captain}:strategy={strategy},captain,captain,captain --json"
            )
        };
        assert_eq!(
            dir.run(&game("Trader")).json()["faults"],
            json!([0, 0, 0, 0])
        );
        assert_says(
            &dir.error(&game("pirate")),
            &["strategy must be one of standard, explorer, trader, builder, not `pirate`"],
        );
    }
}

#[test]
fn a_picture_shows_the_market_and_the_tax_ship_only_where_there_are_any() {
    let dir = WorkDir::new();
    for (preset, has_them) in [("merchants", true), ("original", false)] {
        dir.run(&format!("play {CAPTAINS} --preset {preset} --save g.ron"));
        dir.run("show g.ron --svg g.svg");
        let svg = dir.read("g.svg");
        assert_eq!(
            [">Market<", ">Tax<"].map(|label| svg.contains(label)),
            [has_them; 2]
        );
    }
}
