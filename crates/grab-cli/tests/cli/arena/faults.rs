//! A tournament runs on whatever a robot does, and blames the right one.

use serde_json::json;

use super::{column, result};
use crate::support::{Desk, assert_says, finish, library_name};

const PAIR: &str = "tournament --countries 20 --seed 2 --jobs 1 --json --out log.jsonl";

/// Plays a few games in which the robot misbehaves once in each, and checks one by playing it again.
#[track_caller]
fn is_counted(deed: &str, flags: &str, games: u64, kind: &str) {
    let desk = Desk::with_misfits();
    let report = result(
        &desk,
        &format!("{PAIR} --robots basic,misfit:{deed} --games {games} {flags}"),
    );
    assert_eq!(
        (&report["games"], column(&report, "faults")),
        (&json!(games), json!([0, games]))
    );
    assert_eq!(report["robots"][1]["fault_kinds"][0]["kind"], kind);
    if kind != "Memory" && kind != "Timeout" {
        desk.run("report log.jsonl --replay 0");
    }
}

#[test]
fn panics_and_illegal_moves() {
    is_counted("does=panic:round=2", "", 4, "Panic");
    is_counted("does=illegal:round=2", "", 4, "Illegal");
}

#[test]
fn crashes_of_every_kind() {
    for deed in ["abort", "segfault", "overflow", "exit"] {
        is_counted(&format!("does={deed}:round=2"), "--move-time 0", 3, "Crash");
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
    let desk = Desk::with_misfits();
    let games = |deed: &str| {
        let robots = format!("--robots basic,misfit:does={deed}:round=150");
        let report = result(
            &desk,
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
    let desk = Desk::with_misfits();
    let command = "tournament --robots basic,misfit --countries 20 --games 3 --seed 2 --json";
    let report = finish(
        desk.command(command)
            .env("MISFIT_ON_WORKER_LOAD", "segfault"),
        true,
    )
    .json();
    assert_eq!(super::without_times(report), result(&desk, command));
}

#[test]
fn a_robot_that_cannot_start_stops_the_run_and_is_never_rated() {
    let desk = Desk::with_misfits();
    for (deed, cause) in [("panic", "panicked at"), ("segfault", "segmentation fault")] {
        let error = desk.error(&format!(
            "{PAIR} --robots basic,misfit:does={deed}:at=start"
        ));
        assert_says(
            &error,
            &["Misfit", "could not start", cause, "No game was played"],
        );
    }
    let mut command = desk.command(&format!(
        "{PAIR} --robots basic,./home/robots/{}#misfit",
        library_name("misfits")
    ));
    assert_says(
        &finish(command.env("MISFIT_ON_LOAD", "abort"), false).err,
        &["failed while loading", "aborted"],
    );
    assert!(!desk.path("log.jsonl").exists());
}

#[test]
fn what_robots_print_reaches_neither_the_result_nor_the_terminal() {
    let printed = Desk::with_misfits().run(&format!("{PAIR} --robots diarist,basic --games 4"));
    assert_eq!(
        (column(&printed.json(), "faults"), printed.err.as_str()),
        (json!([4, 0]), "")
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_worker_or_scratch_folder_outlives_a_killed_tournament() {
    use crate::support::eventually;

    let desk = Desk::with_misfits();
    std::fs::create_dir(desk.path("tmp")).unwrap();
    let mut command = desk.command(&format!(
        "{PAIR} --robots misfit:does=spawn,basic --move-time 0"
    ));
    let mut parent = command.env("TMPDIR", desk.path("tmp")).spawn().unwrap();
    let read_ids = || {
        std::fs::read_to_string(desk.path("misfit.pids"))
            .ok()
            .filter(|ids| ids.ends_with('\n'))
    };
    let ids = eventually("the robot has a child", read_ids);
    assert_says(
        &desk.error(&format!("{PAIR} --robots basic,simple")),
        &["another tournament is writing it"],
    );
    parent.kill().unwrap();
    parent.wait().unwrap();
    let is_gone = |id: &str| {
        !std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z"))
    };
    eventually("the worker and its child are gone", || {
        ids.split_whitespace().all(is_gone).then_some(())
    });
    eventually("the folders are gone", || {
        desk.path("tmp")
            .read_dir()
            .unwrap()
            .next()
            .is_none()
            .then_some(())
    });
}
