//! A robot author's path: `new`, `install`, `check`, all outside the workspace.

use grab_play::GameKind;
use serde_json::json;

use crate::crates::cargo;
use crate::games;
use crate::support::{WorkDir, assert_says, checkout, finish, library, library_name};

#[test]
fn a_new_robot_builds_is_dropped_in_plays_and_can_be_kept_under_another_name() {
    let dir = WorkDir::new();
    dir.run("new ink-blot");
    assert_says(&dir.error("new ink-blot"), &["there already"]);
    assert!(
        !dir.read("ink-blot/Cargo.toml")
            .contains(env!("CARGO_MANIFEST_DIR"))
    );
    dir.run("install ink-blot --as old");
    let tested = cargo(&dir, "ink-blot", "test --release --locked");
    assert!(
        !tested.err.contains("warning") && !tested.err.contains("Compiling grab"),
        "{}",
        tested.err
    );
    assert_says(&tested.out, &["2 passed"]);

    let file = library_name("ink_blot");
    dir.copy(
        &dir.path("ink-blot/target/release").join(&file),
        &format!("dropped/{file}"),
    );
    let listing = dir.run("robots --json --robots-dir dropped").json();
    let robots = listing["robots"].as_array().unwrap();
    assert_says(
        robots
            .iter()
            .find(|robot| robot["name"] == "Ink Blot")
            .unwrap()["path"]
            .as_str()
            .unwrap(),
        &[&file],
    );

    // The template's own hint makes it much stronger than its old build.
    let source = dir.read("ink-blot/src/lib.rs");
    dir.write(
        "ink-blot/src/lib.rs",
        source.replace("(enemy, [country])", "(enemy, view.my_neighbours(enemy))"),
    );
    assert_says(&dir.run("install ink-blot").out, &["Installed Ink Blot"]);
    let record = |robots: &str| {
        let result = dir
            .run(&format!(
                "play --robots {robots} --seed 1 --countries 30 --save g.ron --json"
            ))
            .json();
        assert_eq!(result["faults"], json!([0, 0]));
        dir.read("g.ron")
            .split_once("events:")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(record("old,basic"), record("simple,basic"));
    assert_ne!(record("ink-blot,basic"), record("old,basic"));
}

#[test]
fn every_games_template_builds_and_plays() {
    let dir = WorkDir::new();
    for game in GameKind::ALL {
        dir.run(&format!("new my-{game} --game {game}"));
        dir.run(&format!("install my-{game}"));
        let mut robots = games::easy_robots(game);
        robots[0] = format!("my-{game}");
        let robots = robots.join(",");
        let flags = games::flags(game);
        let printed = dir.run(&format!("play {flags} --seed 1 --json --robots {robots}"));
        assert_eq!(printed.json()["finished"], true);
        assert_eq!(printed.err, "");
    }
}

#[test]
fn check_passes_a_sound_library() {
    let printed = finish(
        WorkDir::new().command("check").arg(library("simple_robot")),
        true,
    );
    assert_says(
        &printed.out,
        &[
            "Simple Robot",
            "Slowest move:",
            "Repeatable:   yes",
            "Faults:       none",
        ],
    );
}

#[test]
fn check_names_the_place_of_a_panic_the_rule_of_an_illegal_move_and_chance_that_does_not_repeat() {
    let dir = WorkDir::with_misfits();
    for (mischief, parts) in [
        (
            "panic",
            &[
                "With the preset Default",
                "panicked at",
                "lib.rs:",
                "misfit.ron",
            ][..],
        ),
        (
            "illegal",
            &["made an illegal move: there is no country 9999"],
        ),
        ("dice", &["Repeatable:   no", "Start::seed"]),
    ] {
        let printed = finish(
            dir.command("check misfit").env("MISFIT_DOES", mischief),
            false,
        );
        assert_says(&printed.out, parts);
    }
    assert_eq!(
        dir.run("show home/checks/misfit.ron --json").json()["faults"][0],
        1
    );
}

#[test]
fn install_refuses_what_is_no_robot() {
    let dir = WorkDir::new();
    dir.write("junk.so", "junk");
    dir.write("empty/notes.txt", "");
    assert_says(&dir.error("install junk.so"), &["is no library"]);
    assert_says(&dir.error("install empty"), &["grab-cli new"]);
    assert_says(
        &dir.error("install junk.so --as ../up"),
        &["a robot needs a name"],
    );
    assert!(!dir.path("home/robots").exists());
}

/// All the Rust in a page of the manual.
fn code_in(page: &str) -> String {
    let text = std::fs::read_to_string(checkout(page)).unwrap();
    let blocks = text.split("```rust").skip(1);
    blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect()
}

#[test]
fn the_other_games_lessons_pass_their_tests_and_the_check() {
    let dir = WorkDir::new();
    for (name, game) in [("fox", "dots"), ("otter", "archipelago")] {
        dir.run(&format!("new {name} --game {game}"));
        let code = code_in(&format!("docs/a-robot-for-{game}.md"));
        dir.write(&format!("{name}/src/lib.rs"), code);
        dir.run(&format!("check ./{name}"));
        let tested = cargo(&dir, name, "test --release --locked");
        assert!(!tested.err.contains("warning"), "{}", tested.err);
        assert_says(&tested.out, &["2 passed"]);
    }
}

/// The tests of a crate that meets installed robots.
const MEETINGS: &str = r#"
use grab_robot_api::prelude::*;
use grab_robot_api::testing::{Contender, Record, play};

fn against(name: &str) -> Record<Grab> {
    let mut options = GrabOptions::default();
    options.countries = 20;
    let robots = [Contender::basic(), Contender::installed(name)];
    play(&options, &robots, 1).record().clone()
}

#[test]
fn plays_as_on_the_command_line() {
    let played = Record::<Grab>::from_ron(include_str!("../game.ron")).unwrap();
    assert_eq!(against("champion:budget=20").events, played.events);
}

#[test]
fn is_told_of_the_end() {
    against("misfit:does=count_ends");
    assert_eq!(std::fs::read_to_string("ends.txt").unwrap().trim(), "x");
}

#[test]
#[should_panic = "did you mean"]
fn is_misspelt() {
    against("tacticain");
}

#[test]
#[should_panic = "misfit's own"]
fn panics() {
    against("misfit:does=panic:round=3");
}
"#;

#[test]
fn a_crates_own_tests_meet_any_installed_robot() {
    let dir = WorkDir::with_misfits();
    dir.run("new wolf");
    dir.run("install wolf");
    dir.run("play --robots basic,champion:budget=20 --countries 20 --seed 1 --save wolf/game.ron");
    dir.write("wolf/tests/meetings.rs", MEETINGS);
    let tested = cargo(&dir, "wolf", "test --release --test meetings");
    assert_says(&tested.out, &["4 passed"]);
    assert_says(
        &dir.error("seat --sdk 0.9.0 --game grab basic"),
        &["grab-cli upgrade"],
    );
}

#[test]
fn the_guides_robot_passes_the_guides_tests_and_beats_simple_robot() {
    let dir = WorkDir::new();
    dir.run("new wolf");
    dir.write("wolf/src/lib.rs", code_in("docs/writing-a-robot.md"));
    dir.run("install wolf");
    dir.run("play --robots wolf,basic --seed 1 --save wolf/game.ron");
    let tested = cargo(&dir, "wolf", "test --release --locked");
    assert!(!tested.err.contains("warning"), "{}", tested.err);
    assert_says(&tested.out, &["4 passed"]);
    let standings = dir
        .run("tournament --robots wolf,simple --games 40 --seed 1 --json")
        .json();
    let wolf = standings["robots"]
        .as_array()
        .unwrap()
        .iter()
        .find(|robot| robot["name"] == "Wolf")
        .unwrap();
    assert!(wolf["wins"].as_u64().unwrap() >= 32, "{standings}");
}
