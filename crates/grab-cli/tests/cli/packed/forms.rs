//! Both forms of a robot play the same games.

use grab_game::Game;
use grab_play::{GameKind, with_game};
use serde_json::Value;

use super::support::{dir_with, listed, packed};
use crate::support::{WorkDir, checkout, library, library_name};

/// A small game for the robots of each game. Archipelago's has its newest rules.
fn set_up(game: &str) -> &'static str {
    match game {
        "grab" => "--countries 24",
        "dots" => "--game dots --width 9 --height 8",
        "archipelago" => {
            "--game archipelago --moons 4 --market true --tax-ship true --chart random"
        }
        _ => panic!("{game} needs a small game here"),
    }
}

#[test]
fn every_shipped_robot_gives_the_same_record_in_both_forms() {
    let shipped = WorkDir::new().run("robots --json").json();
    let shipped = shipped["robots"].as_array().unwrap();
    assert!(shipped.len() >= 11);
    for robot in shipped {
        let name = robot["name"].as_str().unwrap();
        let folder = name.to_lowercase().replace(' ', "-");
        let dir = WorkDir::new();
        let native = folder.replace('-', "_");
        dir.copy(
            &library(&native),
            &format!("native/{}", library_name(&native)),
        );
        dir.copy(&packed(&format!("robots/{folder}")), "packed/robot.wasm");

        let listing = dir.run("robots --json --robots-dir packed").json();
        let as_packed = listed(&listing, name).unwrap();
        assert_eq!(as_packed["sandboxed"], true);
        for field in ["game", "description", "default", "edition", "parameters"] {
            assert_eq!(as_packed[field], robot[field], "{name}");
        }

        let game = set_up(robot["game"].as_str().unwrap());
        let kind: GameKind = robot["game"].as_str().unwrap().parse().unwrap();
        let seats = with_game!(kind, G => *G::SEATS.start());
        let robots = vec![folder.as_str(); seats].join(",");
        for seed in 1..=2 {
            let record = |form: &str| {
                let printed = dir.run(&format!(
                    "play {game} --robots {robots} --robots-dir {form} --seed {seed} --move-time 0 --save g.ron"
                ));
                assert_eq!(printed.err, "", "{name}");
                dir.read("g.ron")
            };
            assert_eq!(record("native"), record("packed"), "{name}");
        }
    }
}

/// The hash of each game's record in a tournament's log.
fn hashes(dir: &WorkDir, arguments: &str) -> Vec<Value> {
    let _ = std::fs::remove_file(dir.path("log.jsonl"));
    let result = dir.run(&format!(
        "tournament {arguments} --games 6 --seed 4 --jobs 1 --out log.jsonl --json"
    ));
    assert_eq!(result.json()["robots"][0]["faults"], 0);
    let log = dir.read("log.jsonl");
    let games = log
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let hashes = Vec::from_iter(games.filter_map(|game| game.get("hash").cloned()));
    assert_eq!(hashes.len(), 6);
    hashes
}

#[test]
fn the_arena_plays_the_same_games_with_a_packed_robot() {
    for (folder, name, rival) in [
        ("robots/tactician", "tactician", "basic"),
        (
            "robots/scholar",
            "scholar",
            "pupil --game dots --width 9 --height 8",
        ),
    ] {
        let dir = dir_with(folder);
        assert_eq!(
            hashes(&dir, &format!("--robots robot.wasm,{rival}")),
            hashes(&dir, &format!("--robots {name},{rival}"))
        );
    }
}

/// Users keep packed files, so this one is never made again.
#[test]
fn a_file_of_format_1_still_plays() {
    let dir = WorkDir::new();
    let file = checkout("crates/grab-cli/tests/packed-1/simple-robot.wasm");
    dir.copy(&file, "old.wasm");
    let record = |robot: &str| {
        dir.run(&format!(
            "play --robots {robot},basic --seed 1 --countries 30 --save g.ron --notes"
        ));
        dir.read("g.ron")
    };
    assert_eq!(record("old.wasm"), record("simple"));
    assert_eq!(
        hashes(&dir, "--robots old.wasm,basic"),
        hashes(&dir, "--robots simple,basic")
    );
}
