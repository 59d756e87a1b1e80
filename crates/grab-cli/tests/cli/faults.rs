//! Each way in which a real library can misbehave, and the game reaching its end all the same.

use std::time::Duration;

use grab_core::{Grab, GrabOptions};
use grab_host::{Catalog, Entrant, Folders, Runner};
use grab_match::{FaultKind, Match};
use grab_play::{GameKind, Table};
use serde_json::json;

use crate::support::{WorkDir, assert_says, eventually, finish, library, runner};

const GAME: &str = "play --countries 40 --seed 2 --json --save g.ron";

/// Plays a game in which the robot misbehaves at every chance.
#[track_caller]
fn is_benched(robot: &str, flags: &str, cause: &str) {
    let dir = WorkDir::with_misfits();
    let printed = dir.run(&format!("{GAME} --robots misfit:{robot},basic {flags}"));
    assert_eq!(printed.json()["finished"], true);
    assert_eq!(printed.json()["faults"], json!([3, 0]));
    let reports: Vec<_> = printed.err.lines().collect();
    assert_eq!(reports.len(), 3, "{}", printed.err);
    assert_says(
        reports[0],
        &["Round 1: Misfit (seat 0) ", cause, "It loses that move"],
    );
    assert_says(
        reports[2],
        &["Round 3", cause, "passes for the rest of the game"],
    );
    assert!(!printed.err.contains('\u{1b}'));
    assert_eq!(dir.run("show g.ron --json").json(), printed.json());
}

#[test]
fn a_panic_is_reported_with_its_place() {
    is_benched("does=panic", "", "lib.rs:");
}

#[test]
fn an_abort() {
    is_benched("does=abort", "", "aborted");
}

#[test]
fn a_segfault_is_noticed_even_with_no_time_limit() {
    is_benched("does=segfault", "--move-time 0", "segmentation fault");
}

#[test]
fn a_stack_overflow() {
    is_benched("does=overflow", "", "overflowed its stack");
}

#[test]
fn an_exit() {
    is_benched("does=exit", "", "exited with code 7");
}

#[test]
fn an_endless_loop() {
    is_benched(
        "does=loop",
        "--move-time 200",
        "more than 200ms of processor time",
    );
}

#[test]
fn an_endless_sleep() {
    is_benched("does=sleep", "--move-time 100", "asleep or blocked");
}

#[test]
fn a_flood_of_output() {
    is_benched("does=flood", "--move-time 0", "printed more than 4 MiB");
}

#[test]
fn eating_memory() {
    let printed = WorkDir::with_misfits().run(&format!(
        "{GAME} --robots misfit:does=eat:round=2,basic --move-time 0"
    ));
    assert_says(
        &printed.err,
        &["Round 2: Misfit", "more than 1024 MiB of memory"],
    );
    assert_eq!(printed.json()["finished"], true);
    assert_eq!(printed.json()["faults"], json!([1, 0]));
}

#[test]
fn a_fault_while_starting() {
    is_benched("does=panic:at=start", "", "could not start: it panicked");
    is_benched("does=segfault:at=start", "", "could not start: it crashed");
}

#[test]
fn a_fault_in_the_end_hook_costs_nothing() {
    let printed =
        WorkDir::with_misfits().run(&format!("{GAME} --robots misfit:does=abort:at=end,basic"));
    assert_says(&printed.err, &["Misfit (seat 0) aborted", "cost no move"]);
    assert_eq!(printed.json()["faults"], json!([0, 0]));
}

#[test]
fn after_one_fault_the_robot_plays_on() {
    let dir = WorkDir::with_misfits();
    let result = dir
        .run(&format!("{GAME} --robots misfit:does=abort:round=2,simple"))
        .json();
    assert_eq!(result["winner"], 0);
    assert_eq!(result["faults"], json!([1, 0]));
}

#[test]
fn illegal_moves_name_the_rule_and_never_bench_the_robot() {
    let printed =
        WorkDir::with_misfits().run(&format!("{GAME} --robots misfit:does=illegal,basic"));
    assert_says(
        &printed.err,
        &["Round 9: Misfit (seat 0) made an illegal move: there is no country 9999"],
    );
    assert_eq!(printed.json()["winner"], 1);
}

#[test]
fn the_other_games_handle_faults_alike() {
    let dir = WorkDir::with_misfits();
    let dots = dir
        .run("play --game dots --width 8 --height 8 --robots misfit:does=abort,pupil --json")
        .json();
    assert_eq!(dots["finished"], true);
    assert_eq!(dots["faults"], json!([3, 0]));
    let sea = dir
        .run("play --game archipelago --robots deckhand,misfit:does=panic,deckhand,deckhand --json")
        .json();
    assert_eq!(sea["finished"], true);
    assert_eq!(sea["faults"], json!([0, 3, 0, 0]));
}

#[test]
fn a_library_that_fails_while_loading_is_refused_and_the_others_play() {
    let dir = WorkDir::with_misfits();
    for (mischief, cause) in [
        ("panic", "aborted"),
        ("abort", "aborted"),
        ("segfault", "segmentation fault"),
        ("overflow", "overflowed its stack"),
        ("exit", "exited with code 7"),
        ("flood", "printed more than"),
        ("eat", "of memory"),
        ("sleep", "gave no answer in 10s"),
    ] {
        let listing = finish(
            dir.command("robots --json").env("MISFIT_ON_LOAD", mischief),
            true,
        )
        .json();
        assert_says(
            listing["refused"][0]["reason"].as_str().unwrap(),
            &["failed while loading", cause],
        );
    }
    let game = finish(
        dir.command(&format!("{GAME} --robots basic,simple"))
            .env("MISFIT_ON_LOAD", "abort"),
        true,
    );
    assert_eq!(game.json()["finished"], true);
}

fn table(robot: &str, runner: &Runner) -> Table<Grab> {
    let catalog = Catalog::scan(&Folders::default(), &crate::support::runner());
    let misfit = format!("{}#misfit:{robot}", library("misfits").display());
    let robots = catalog
        .entrants(GameKind::Grab, &[&misfit, "basic"])
        .unwrap();
    let game = Match::new(
        GrabOptions::default(),
        robots.iter().map(Entrant::seat).collect(),
        1.into(),
    )
    .unwrap();
    grab_host::set_table(game, robots.into_iter().map(Some).collect(), runner, || {})
}

#[test]
fn starting_has_a_time_limit_of_its_own() {
    let mut runner = runner();
    runner.limits.start_time = Duration::from_millis(300);
    let mut table = table("does=loop:at=start", &runner);
    let fault = eventually("the start is cut off", || {
        table.step(Duration::ZERO).unwrap()
    })
    .incident
    .unwrap()
    .fault;
    assert_eq!(fault.kind(), FaultKind::Timeout);
    assert_says(&fault.to_string(), &["could not start", "300ms"]);
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_grandchild_or_scratch_folder_outlives_a_killed_parent() {
    use crate::support::{is_alive, wait_until};

    let dir = WorkDir::with_misfits();
    std::fs::create_dir(dir.path("tmp")).unwrap();
    let mut command = dir.command(&format!(
        "{GAME} --robots misfit:does=spawn,basic --move-time 0"
    ));
    let mut parent = command.env("TMPDIR", dir.path("tmp")).spawn().unwrap();
    let read_ids = || {
        std::fs::read_to_string(dir.path("misfit.pids"))
            .ok()
            .filter(|ids| ids.ends_with('\n'))
    };
    let ids = eventually("the robot has a child", read_ids);
    assert!(ids.split_whitespace().all(is_alive));
    parent.kill().unwrap();
    parent.wait().unwrap();
    wait_until("both are gone", || !ids.split_whitespace().any(is_alive));
    wait_until("the folders are gone", || {
        dir.path("tmp").read_dir().unwrap().next().is_none()
    });
}
