//! A robot author's path: `new`, `install`, `check`, all outside the workspace.

use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::json;

use crate::support::{Desk, assert_says, checkout, finish, library, library_name, outside_target};

/// Each new crate builds its copy of the SDK into the same files, so only one test at a time may use them.
pub(crate) fn take_turn() -> MutexGuard<'static, ()> {
    static BUILDING: Mutex<()> = Mutex::new(());
    BUILDING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[test]
fn a_new_robot_builds_is_dropped_in_plays_and_can_be_kept_under_another_name() {
    let (_turn, desk) = (take_turn(), Desk::new());
    desk.run("new ink-blot");
    assert_says(&desk.error("new ink-blot"), &["there already"]);
    assert!(
        !desk
            .read("ink-blot/Cargo.toml")
            .contains(env!("CARGO_MANIFEST_DIR"))
    );
    let tested = finish(
        desk.program("cargo")
            .args(["test", "--release"])
            .current_dir(desk.path("ink-blot")),
        true,
    );
    assert!(
        !tested.err.contains("warning") && !tested.err.contains("Compiling bevy"),
        "{}",
        tested.err
    );
    assert_says(&tested.out, &["2 passed"]);

    desk.run("install ink-blot --as old");
    let file = library_name("ink_blot");
    desk.copy(
        &outside_target().join("release").join(&file),
        &format!("dropped/{file}"),
    );
    let listing = desk.run("robots --json --robots-dir dropped").json();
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
    let source = desk.read("ink-blot/src/lib.rs");
    desk.write(
        "ink-blot/src/lib.rs",
        source.replace("(enemy, [country])", "(enemy, view.my_neighbours(enemy))"),
    );
    assert_says(&desk.run("install ink-blot").out, &["Installed Ink Blot"]);
    let record = |robots: &str| {
        let result = desk
            .run(&format!(
                "play --robots {robots} --seed 1 --countries 30 --save g.ron --json"
            ))
            .json();
        assert_eq!(result["faults"], json!([0, 0]));
        desk.read("g.ron")
            .split_once("events:")
            .unwrap()
            .1
            .to_owned()
    };
    assert_eq!(record("old,basic"), record("simple,basic"));
    assert_ne!(record("ink-blot,basic"), record("old,basic"));
}

#[test]
fn the_other_games_templates_build_and_play() {
    let (_turn, desk) = (take_turn(), Desk::new());
    for (game, rest) in [
        ("dots", "pupil --width 10 --height 10"),
        ("archipelago", "deckhand,deckhand,deckhand"),
    ] {
        desk.run(&format!("new my-{game} --game {game}"));
        desk.run(&format!("install my-{game}"));
        let printed = desk.run(&format!(
            "play --game {game} --seed 1 --json --robots my-{game},{rest}"
        ));
        assert_eq!(
            (&printed.json()["finished"], printed.err.as_str()),
            (&json!(true), "")
        );
    }
}

#[test]
fn check_passes_a_sound_library() {
    let printed = finish(
        Desk::new().command("check").arg(library("simple_robot")),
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
    let desk = Desk::with_misfits();
    for (deed, parts) in [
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
        let printed = finish(desk.command("check misfit").env("MISFIT_DOES", deed), false);
        assert_says(&printed.out, parts);
    }
    assert_eq!(
        desk.run("show home/checks/misfit.ron --json").json()["faults"][0],
        1
    );
}

#[test]
fn install_refuses_what_is_no_robot() {
    let desk = Desk::new();
    desk.write("junk.so", "junk");
    desk.write("empty/notes.txt", "");
    assert_says(&desk.error("install junk.so"), &["is no library"]);
    assert_says(&desk.error("install empty"), &["grab-cli new"]);
    assert_says(
        &desk.error("install junk.so --as ../up"),
        &["a robot needs a name"],
    );
    assert!(!desk.path("home/robots").exists());
}

#[test]
fn the_guides_robot_passes_the_guides_tests_and_beats_simple_robot() {
    let guide = std::fs::read_to_string(checkout("docs/writing-a-robot.md")).unwrap();
    let code: Vec<_> = guide
        .split("```rust")
        .skip(1)
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    let (_turn, desk) = (take_turn(), Desk::new());
    desk.run("new wolf");
    desk.write("wolf/src/lib.rs", code.concat());
    desk.run("install wolf");
    desk.run("play --robots wolf,basic --seed 1 --save wolf/game.ron");
    let tested = finish(
        desk.program("cargo")
            .args(["test", "--release"])
            .current_dir(desk.path("wolf")),
        true,
    );
    assert!(!tested.err.contains("warning"), "{}", tested.err);
    assert_says(&tested.out, &["4 passed"]);
    let standings = desk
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
