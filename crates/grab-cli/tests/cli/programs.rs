//! Programs as robots: the processes that they start, and the mistakes that their authors make.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::python::write_manifest;
use crate::python::{DOTS, PLAIN, Script};
use crate::support::{Printed, WorkDir, assert_says};

fn play(dir: &WorkDir, flags: &str) -> Printed {
    dir.run(&format!("play {DOTS} --robots ./bot,pupil --json {flags}"))
}

fn play_script(script: Script<'_>, flags: &str) -> Printed {
    let dir = WorkDir::new();
    script.write(&dir, "bot");
    play(&dir, flags)
}

/// Writes a robot that a shell script starts.
#[cfg(unix)]
fn write_wrapped(dir: &WorkDir, script: Script<'_>) {
    script.write(dir, "bot");
    dir.write("bot/run.sh", "python3 main.py\nexit $?\n");
    write_manifest(dir, "bot", "Mine", r#""sh", "run.sh""#);
}

#[cfg(unix)]
#[test]
fn a_robot_behind_a_wrapper_is_timed_and_limited() {
    let dir = WorkDir::new();
    let on_turn = "until = time.process_time() + 0.03; [0 for _ in iter(lambda: time.process_time() < until, False)]";
    write_wrapped(&dir, Script { on_turn, ..PLAIN });
    assert_says(
        &play(&dir, "--move-time 10").err,
        &["more than 10ms of processor time", "rest of the game"],
    );
    let report = dir
        .run(&format!(
            "tournament {DOTS} --robots ./bot,pupil --games 1 --json"
        ))
        .json();
    assert!(
        report["robots"][0]["seconds_per_move"].as_f64().unwrap() >= 0.03,
        "{report}"
    );
}

#[cfg(unix)]
#[test]
fn the_time_of_children_that_have_ended_counts() {
    let child = "import time\\nwhile time.process_time() < 0.05: pass";
    let on_turn = format!("[subprocess.run([sys.executable, '-c', '{child}']) for _ in range(8)]");
    let printed = play_script(
        Script {
            on_turn: &on_turn,
            ..PLAIN
        },
        "--move-time 200",
    );
    assert_says(&printed.err, &["more than 200ms of processor time"]);
}

#[cfg(unix)]
#[test]
fn the_memory_of_a_robot_behind_a_wrapper_is_limited() {
    let dir = WorkDir::new();
    write_wrapped(
        &dir,
        Script {
            on_turn: "if frame['round'] == 2: hoard = b'x' * (1200 << 20)",
            ..PLAIN
        },
    );
    assert_says(
        &play(&dir, "--move-time 0").err,
        &["more than 1024 MiB of memory"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_forked_children_share_counts_once() {
    let on_load = "hoard = b'x' * (300 << 20); [os.fork() or time.sleep(600) for _ in range(4)]";
    assert_eq!(
        play_script(Script { on_load, ..PLAIN }, "--move-time 0").json()["faults"],
        json!([0, 0])
    );
}

#[cfg(target_os = "linux")]
#[test]
fn children_that_have_detached_themselves_end_with_the_robot() {
    let on_start =
        "subprocess.run('setsid sleep 600 >/dev/null 2>&1 & echo $! >> ../ids', shell=True)";
    for on_turn in ["pass", "os._exit(1)"] {
        let dir = WorkDir::new();
        Script {
            on_start,
            on_turn,
            ..PLAIN
        }
        .write(&dir, "bot");
        play(&dir, "");
        let ids = dir.read("ids");
        let alive = Vec::from_iter(
            ids.lines()
                .filter(|id| std::path::Path::new("/proc").join(id).exists()),
        );
        assert!(!ids.is_empty() && alive.is_empty(), "{alive:?} of {ids}");
    }
}

#[test]
fn every_seed_has_64_hex_digits() {
    let dir = WorkDir::new();
    Script {
        on_start: "assert len(bytes.fromhex(message['seed'])) == 32",
        ..PLAIN
    }
    .write(&dir, "bot");
    let report = dir
        .run(&format!(
            "tournament {DOTS} --robots ./bot,pupil --games 2 --json"
        ))
        .json();
    assert_eq!(report["robots"][0]["faults"], 0);

    let catalog =
        grab_host::Catalog::scan(&grab_host::Folders::default(), &crate::support::runner());
    let robot = catalog
        .entrant(grab_play::GameKind::Dots, dir.path("bot").to_str().unwrap())
        .unwrap();
    let seats = vec![robot.seat(); 2];
    let game =
        grab_match::Match::<dots_core::Dots>::new(Default::default(), seats, 1.into()).unwrap();
    let seat = grab_game::PlayerId(0);
    let mut robot =
        grab_host::launch::<dots_core::Dots>(robot, seat, 0.into(), &crate::support::runner());
    let answer = futures_lite::future::block_on(robot.answer(game.view(), false));
    answer.unwrap().choice.unwrap();
}

#[test]
fn an_answer_that_is_no_json_is_a_fault_at_once_and_is_quoted() {
    for (value, spelling) in [("nan", "NaN"), ("-inf", "-Infinity")] {
        let on_turn = format!("answer['score'] = float('{value}')");
        let printed = play_script(
            Script {
                on_turn: &on_turn,
                ..PLAIN
            },
            "--move-time 0",
        );
        assert_says(
            &printed.err,
            &["JSON has no NaN", &format!("\"score\": {spelling}")],
        );
        assert_eq!(printed.json()["faults"], json!([3, 0]));
    }
}

#[test]
fn a_doubled_answer_is_one_fault_that_names_it() {
    for extra in [
        "say(answer)",
        "say({'type': 'move', 'move': {'place': free[-1]}})",
    ] {
        let on_turn = format!("if frame['round'] == 2: {extra}");
        let printed = play_script(
            Script {
                on_turn: &on_turn,
                ..PLAIN
            },
            "",
        );
        assert_says(&printed.err, &["Round 3", "an extra answer", "\"place\""]);
        assert_eq!(printed.json()["faults"], json!([1, 0]));
    }
}

#[test]
fn a_robot_that_works_on_between_moves_has_no_fault() {
    let on_load = "import threading; threading.Thread(target=lambda: [0 for _ in iter(int, 1) if False], daemon=True).start()";
    assert_eq!(
        play_script(Script { on_load, ..PLAIN }, "").json()["faults"],
        json!([0, 0])
    );
}

#[test]
fn a_python_crash_names_its_file_and_line() {
    let dir = WorkDir::new();
    Script {
        on_turn: "import brain; brain.think()",
        ..PLAIN
    }
    .write(&dir, "bot");
    dir.write(
        "bot/brain.py",
        "import random\n\ndef think():\n    random.choice([])\n",
    );
    assert_says(&play(&dir, "").err, &["IndexError", "(at brain.py:4)"]);
}

#[cfg(unix)]
#[test]
fn a_script_with_windows_line_ends_plays_or_is_told_why_not() {
    use std::os::unix::fs::PermissionsExt;

    let dir = WorkDir::new();
    let write = |name: &str, text: &str| {
        let path = dir.write(&format!("bot/{name}"), text.replace('\n', "\r\n"));
        std::fs::set_permissions(path, std::fs::Permissions::from_mode(0o755)).unwrap();
        write_manifest(&dir, "bot", "Mine", &format!("\"./{name}\""));
    };
    write(
        "main.py",
        &format!("#!/usr/bin/env python3\n{}", PLAIN.text()),
    );
    assert_eq!(play(&dir, "").json()["faults"], json!([0, 0]));
    write("run.sh", "#!/bin/sh\npython3 main.py\n");
    assert_says(&play(&dir, "").err, &["Windows line ends in ./run.sh"]);
    write("odd.py", "#!/no/such/python\n");
    assert_says(
        &play(&dir, "").err,
        &["`/no/such/python`, which was not found"],
    );
}

#[test]
fn a_path_may_hold_commas() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "fast, then slow,1");
    for command in ["play", "tournament --games 2"] {
        let mut command = dir.command(&format!("{command} {DOTS} --json --robots"));
        let result: Value =
            crate::support::finish(command.arg("./fast, then slow,1,pupil"), true).json();
        assert_says(&result.to_string(), &["\"Mine\"", "\"Pupil\""]);
    }
}

/// After a fault the host tests the scratch folder. If it were gone, the machine would be blamed and not the robot.
#[test]
fn a_killed_robots_scratch_folder_stays_until_it_is_let_go() {
    let (mut group, _pipes) = grab_host::ProcessGroup::new(&crate::support::runner()).unwrap();
    group
        .start(std::process::Command::new("python3").args(["-c", "input()"]))
        .unwrap();
    group.kill();
    crate::support::eventually("it has ended", || group.status());
    std::thread::sleep(std::time::Duration::from_millis(200));
    let scratch = group.scratch().to_owned();
    grab_host::check_machine(&scratch).unwrap();
    drop(group);
    assert!(!scratch.exists());
}

/// A command that fails drops its table and exits at once.
#[cfg(target_os = "linux")]
#[test]
fn a_dropped_table_has_left_no_temporary_folder() {
    use grab_host::{Catalog, Entrant};

    use crate::support::{eventually, runner};

    let dir = WorkDir::new();
    let on_start = "os.symlink(os.readlink('/proc/self/fd/2'), '../printed'); time.sleep(600)";
    Script { on_start, ..PLAIN }.write(&dir, "bot");
    let robot = Catalog::robots_at(&dir.path("bot"), &runner())
        .unwrap()
        .remove(0);
    let robot = Entrant::new(robot, []).unwrap();
    let seats = vec![robot.seat(), grab_match::Seat::human("You")];
    let game =
        grab_match::Match::<dots_core::Dots>::new(Default::default(), seats, 1.into()).unwrap();
    let table = grab_host::set_table(game, vec![Some(robot), None], &runner(), || {});
    let printed = eventually("the robot runs", || dir.path("printed").canonicalize().ok());
    drop(table);
    assert!(!printed.parent().unwrap().exists());
}
