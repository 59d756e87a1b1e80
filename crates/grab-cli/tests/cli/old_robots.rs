//! A library built from frozen copies of the first release's types must keep working.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use grab_game::{PlayerId, Rng, View};
use grab_host::{Catalog, Entrant, ProcessRobot, Staged};
use grab_match::{Brain, Match, Seat};
use grab_play::Playable;
use serde_json::{Value, json};

use crate::support::{
    WorkDir, assert_says, checkout, finish, library_name, outside_target, runner,
};

/// The sound library and one whose types have drifted.
fn libraries() -> &'static [PathBuf; 2] {
    static BUILT: OnceLock<[PathBuf; 2]> = OnceLock::new();
    BUILT.get_or_init(|| {
        ["", "drifted"].map(|feature| {
            let dir = WorkDir::new();
            let mut build = dir.program("cargo");
            build.args(["build", "--release", "--locked", "--features", feature]);
            finish(
                build.current_dir(checkout("crates/grab-cli/tests/frozen-v1")),
                true,
            );
            let kept = outside_target().join(library_name(&format!("kept_{feature}")));
            std::fs::copy(
                outside_target()
                    .join("release")
                    .join(library_name("frozen_v1")),
                &kept,
            )
            .unwrap();
            kept
        })
    })
}

/// The sound library.
pub(crate) fn frozen_library() -> &'static Path {
    &libraries()[0]
}

/// Today's data may have more fields than the old robot knows, and nothing else may differ.
#[track_caller]
fn assert_covers(today: &Value, seen: &Value) {
    match (today, seen) {
        (Value::Object(today), Value::Object(seen)) => {
            for (key, seen) in seen {
                assert_covers(&today[key], seen);
            }
        }
        (Value::Array(today), Value::Array(seen)) if today.len() == seen.len() => {
            for (today, seen) in today.iter().zip(seen) {
                assert_covers(today, seen);
            }
        }
        _ => assert_eq!(today, seen),
    }
}

/// Has the old robot repeat seat 1's moves of a random game, in its own process and in this one.
fn repeats_moves<G: Playable>(options: G::Options, seats: usize) {
    let seat = PlayerId(1);
    let start = Match::<G>::new(options, vec![Seat::robot("Random"); seats], 4.into()).unwrap();
    let mut game = start.clone();
    let mut rng = Rng::new(4);
    let mut turns = Vec::new();
    while let Some(turn) = game.view().turn() {
        let chosen = G::random_move(game.view(), &mut rng);
        if turn == seat && G::forced_move(game.view()).is_none() {
            turns.push((game.view().clone(), chosen.clone()));
        }
        game.play(turn, chosen).unwrap();
    }
    assert!(turns.len() > 10);
    let dir = WorkDir::new();
    dir.write(
        "script.json",
        json!(Vec::from_iter(turns.iter().map(|(_, chosen)| chosen))).to_string(),
    );
    let mut shown = vec![json!({"seat": seat, "fixed": game.view().fixed()})];
    shown.extend(
        turns
            .iter()
            .map(|(view, _)| view)
            .chain([game.view()])
            .map(|view| json!(view.frame())),
    );

    let robots = Catalog::robots_at(frozen_library(), &runner()).unwrap();
    let parrot = robots
        .into_iter()
        .find(|robot| robot.game == G::KIND)
        .unwrap();
    let parrot = Entrant::new(parrot, [("folder", dir.path("").to_str().unwrap())]).unwrap();
    let loaded = Staged::new(&parrot, 0, &dir.path(""), &runner())
        .unwrap()
        .unwrap()
        .load()
        .unwrap();
    let brains: [Box<dyn Brain<G>>; 2] = [
        Box::new(ProcessRobot::new(parrot, &runner())),
        Box::new(loaded),
    ];
    for mut brain in brains {
        brain
            .start(
                &grab_match::Start::new(seat, start.robot_seed(seat), None),
                start.view(),
            )
            .unwrap();
        for (view, chosen) in &turns {
            assert_eq!(&brain.plan(view).unwrap(), chosen);
        }
        brain.end(game.view()).unwrap();
        let seen = dir.read("seen.jsonl");
        assert_covers(
            &json!(shown),
            &seen
                .lines()
                .map(|line| line.parse::<Value>().unwrap())
                .collect(),
        );
    }
}

#[test]
fn an_old_robot_plays_grab() {
    let mut options = grab_core::GrabOptions::default();
    options.countries = 30;
    options.round_limit = 100;
    repeats_moves::<grab_core::Grab>(options, 3);
}

#[test]
fn an_old_robot_plays_dots() {
    for rules in [dots_core::Rules::Mania, dots_core::Rules::Classic] {
        repeats_moves::<dots_core::Dots>(dots_core::DotsOptions::new(rules).with_size(12, 10), 2);
    }
}

#[test]
fn an_old_robot_plays_archipelago() {
    repeats_moves::<archipelago_core::Archipelago>(
        archipelago_core::ArchipelagoOptions::default(),
        4,
    );
}

#[test]
fn a_library_with_other_wire_types_is_refused_in_one_sentence() {
    let refusal = Catalog::robots_at(&libraries()[1], &runner())
        .unwrap_err()
        .to_string();
    assert_says(
        &refusal,
        &["wire types that differ", "in `turn`", "build it again"],
    );
}
