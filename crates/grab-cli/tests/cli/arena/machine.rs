//! The machine's troubles are no robot's faults.

#![cfg(unix)]

use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use super::column;
use crate::python::{DOTS, PLAIN, Script};
use crate::support::{CLI, WorkDir, assert_says, count_lines, finish, wait_until};

/// `grab-cli`, run by a shell after some lines of its own.
fn after_shell_lines(dir: &WorkDir, lines: &str, arguments: &str) -> Command {
    let mut command = dir.program("sh");
    command
        .args(["-c", &format!("{lines}; exec \"$0\" \"$@\""), CLI])
        .args(arguments.split(' '));
    command
}

#[test]
fn too_few_open_files_slow_a_run_and_blame_nobody() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "bot");
    let arguments = format!("tournament {DOTS} --robots ./bot,pupil --games 28 --jobs 14 --json");
    let report = finish(
        &mut after_shell_lines(&dir, "ulimit -n 100", &arguments),
        true,
    )
    .json();
    assert_eq!(report["games"], 28);
    assert_eq!(column(&report, "faults"), json!([0, 0]));
}

#[test]
fn the_soft_limit_of_open_files_is_raised() {
    let dir = WorkDir::new();
    let on_start = "import resource; open('../limit', 'w').write(str(resource.getrlimit(resource.RLIMIT_NOFILE)[0]))";
    Script { on_start, ..PLAIN }.write(&dir, "bot");
    finish(
        &mut after_shell_lines(
            &dir,
            "ulimit -S -n 256",
            &format!("play {DOTS} --robots ./bot,pupil"),
        ),
        true,
    );
    assert!(dir.read("limit").parse::<u64>().unwrap() > 256);
}

#[test]
fn a_temporary_folder_that_fails_for_a_while_costs_no_robot_a_game() {
    let dir = WorkDir::new();
    Script {
        on_turn: "print('thinking', file=sys.stderr)",
        ..PLAIN
    }
    .write(&dir, "bot");
    fs::create_dir(dir.path("tmp")).unwrap();
    let mut command = dir.command(&format!(
        "tournament {DOTS} --robots ./bot,pupil --games 40 --json --out log.jsonl"
    ));
    let run = command
        .env("TMPDIR", dir.path("tmp"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let logged = || count_lines(&dir.path("log.jsonl"));
    wait_until("a game is logged", || logged() > 1);
    fs::rename(dir.path("tmp"), dir.path("away")).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    fs::rename(dir.path("away"), dir.path("tmp")).unwrap();

    let report = serde_json::from_slice(&run.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(column(&report, "games"), json!([40, 40]));
    assert_eq!(column(&report, "faults"), json!([0, 0]));
}

#[test]
fn a_temporary_folder_that_stays_unusable_is_an_error_and_no_result() {
    let dir = WorkDir::new();
    for arguments in [
        "play --robots basic,simple",
        "tournament --robots basic,simple",
        "check basic",
        "robots",
    ] {
        let printed = finish(
            dir.command(arguments).env("TMPDIR", dir.path("missing")),
            false,
        );
        assert_says(&printed.err, &["temporary folder", "set TMPDIR"]);
        assert_eq!(printed.out, "");
    }
}

#[test]
fn a_robot_that_is_killed_from_outside_once_has_no_fault() {
    let dir = WorkDir::new();
    let once =
        "if not os.path.exists('../killed'): open('../killed', 'w'); os.kill(os.getpid(), 9)";
    let faults = |on_turn: &str| {
        Script { on_turn, ..PLAIN }.write(&dir, "bot");
        column(
            &dir.run(&format!(
                "tournament {DOTS} --robots ./bot,pupil --games 2 --jobs 1 --json"
            ))
            .json(),
            "faults",
        )
    };
    assert_eq!(faults(once), json!([0, 0]));
    assert_eq!(faults("os.kill(os.getpid(), 9)"), json!([6, 0]));
}

/// Mounting needs a namespace, which not every machine grants.
#[cfg(target_os = "linux")]
#[test]
fn libraries_play_where_the_temporary_folder_is_noexec() {
    let dir = WorkDir::with_misfits();
    fs::create_dir(dir.path("tmp")).unwrap();
    let in_namespace = |lines: &str| {
        let mut command = dir.program("unshare");
        let lines = format!("mount -t tmpfs -o noexec none tmp && {lines}");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", &lines, CLI])
            .env("TMPDIR", dir.path("tmp"));
        command
    };
    if !in_namespace("true")
        .output()
        .is_ok_and(|tried| tried.status.success())
    {
        eprintln!("skipped: this machine grants no mount namespace");
        return;
    }
    let run = "exec \"$0\" tournament --robots misfit,simple --countries 10 --games 4 --json";
    assert_eq!(
        column(&finish(&mut in_namespace(run), true).json(), "faults"),
        json!([0, 0])
    );
}
