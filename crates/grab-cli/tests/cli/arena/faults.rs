//! A tournament runs on whatever a robot does, and blames the right one.

use serde_json::json;

use super::{column, result};
use crate::support::{WorkDir, assert_says, finish, library_name};

const PAIR: &str = "tournament --countries 20 --seed 2 --jobs 1 --json --out log.jsonl";

/// Plays a few games in which the robot misbehaves once in each, and checks one by playing it again.
#[track_caller]
fn is_counted(mischief: &str, flags: &str, games: u64, kind: &str) {
    let dir = WorkDir::with_misfits();
    let report = result(
        &dir,
        &format!("{PAIR} --robots basic,misfit:{mischief} --games {games} {flags}"),
    );
    assert_eq!(report["games"], games);
    assert_eq!(column(&report, "faults"), json!([0, games]));
    assert_eq!(report["robots"][1]["fault_kinds"][0]["kind"], kind);
    if kind != "Memory" && kind != "Timeout" {
        dir.run("report log.jsonl --replay 0");
    }
}

#[test]
fn panics_and_illegal_moves() {
    is_counted("does=panic:round=2", "", 4, "Panic");
    is_counted("does=illegal:round=2", "", 4, "Illegal");
}

#[test]
fn crashes_of_every_kind() {
    for mischief in ["abort", "segfault", "overflow", "exit"] {
        is_counted(
            &format!("does={mischief}:round=2"),
            "--move-time 0",
            3,
            "Crash",
        );
    }
    is_counted("does=abort:at=end", "", 2, "Crash");
}

#[test]
fn an_endless_loop() {
    is_counted("does=loop:round=2", "--move-time 100", 2, "Timeout");
}

#[test]
fn an_endless_sleep() {
    is_counted("does=sleep:round=2", "--move-time 50", 1, "Timeout");
}

#[test]
fn a_flood_of_output() {
    is_counted("does=flood:round=2", "--move-time 0", 2, "Flood");
}

#[test]
fn eating_memory() {
    is_counted("does=eat:round=2", "--move-time 0", 1, "Memory");
}

/// Only the longer games reach the fatal round, so workers die in the middle of batches.
#[test]
fn a_crash_now_and_then_gives_the_games_that_a_caught_panic_does() {
    let dir = WorkDir::with_misfits();
    let games = |mischief: &str| {
        let robots = format!("--robots basic,misfit:does={mischief}:round=150");
        let report = result(
            &dir,
            &format!("tournament {robots} --countries 20 --games 120 --seed 2 --json"),
        );
        (
            report["moves"].clone(),
            column(&report, "wins"),
            column(&report, "faults"),
        )
    };
    let crashed = games("abort");
    assert!(
        (1..60).contains(&crashed.2[1].as_u64().unwrap()),
        "{crashed:?}"
    );
    assert_eq!(crashed, games("panic"));
}

#[test]
fn a_library_that_fails_only_when_a_worker_loads_it_changes_no_result() {
    let dir = WorkDir::with_misfits();
    let command = "tournament --robots basic,misfit --countries 20 --games 3 --seed 2 --json";
    let report = finish(
        dir.command(command)
            .env("MISFIT_ON_WORKER_LOAD", "segfault"),
        true,
    )
    .json();
    assert_eq!(super::without_times(report), result(&dir, command));
}

#[test]
fn a_robot_that_cannot_start_stops_the_run_and_is_never_rated() {
    let dir = WorkDir::with_misfits();
    for (mischief, cause) in [("panic", "panicked at"), ("segfault", "segmentation fault")] {
        let error = dir.error(&format!(
            "{PAIR} --robots basic,misfit:does={mischief}:at=start"
        ));
        assert_says(
            &error,
            &["Misfit", "could not start", cause, "No game was played"],
        );
    }
    let mut command = dir.command(&format!(
        "{PAIR} --robots basic,./home/robots/{}#misfit",
        library_name("misfits")
    ));
    assert_says(
        &finish(command.env("MISFIT_ON_LOAD", "abort"), false).err,
        &["failed while loading", "aborted"],
    );
    assert!(!dir.path("log.jsonl").exists());
}

#[test]
fn what_robots_print_reaches_neither_the_result_nor_the_terminal() {
    let printed = WorkDir::with_misfits().run(&format!("{PAIR} --robots diarist,basic --games 4"));
    assert_eq!(column(&printed.json(), "faults"), json!([4, 0]));
    assert_eq!(printed.err.as_str(), "");
}

#[cfg(target_os = "linux")]
#[test]
fn no_worker_or_scratch_folder_outlives_a_killed_tournament() {
    use crate::support::{eventually, is_alive, wait_until};

    let dir = WorkDir::with_misfits();
    std::fs::create_dir(dir.path("tmp")).unwrap();
    let mut command = dir.command(&format!(
        "{PAIR} --robots misfit:does=spawn,basic --move-time 0"
    ));
    let mut parent = command.env("TMPDIR", dir.path("tmp")).spawn().unwrap();
    let read_ids = || {
        std::fs::read_to_string(dir.path("misfit.pids"))
            .ok()
            .filter(|ids| ids.ends_with('\n'))
    };
    let ids = eventually("the robot has a child", read_ids);
    assert_says(
        &dir.error(&format!("{PAIR} --robots basic,simple")),
        &["another tournament is writing it"],
    );
    parent.kill().unwrap();
    parent.wait().unwrap();
    let is_gone = |id: &str| !is_alive(id);
    wait_until("the worker and its child are gone", || {
        ids.split_whitespace().all(is_gone)
    });
    wait_until("the folders are gone", || {
        dir.path("tmp").read_dir().unwrap().next().is_none()
    });
}
