//! Each thing that a packed robot must not do, and the game reaching its end all the same.

use std::net::TcpListener;
use std::time::Duration;

use grab_core::{Grab, GrabOptions};
use grab_game::{Game, PlayerId};
use grab_host::{Catalog, Entrant, ProcessRobot};
use grab_match::{FaultKind, Match, Seat, Seated};
use serde_json::{Value, json};

use super::support::{MISFITS, ROGUE, dir_with, hand_written, packed, with_label};
use crate::support::{WorkDir, assert_says, finish, runner};

const GAME: &str = "play --countries 12 --seed 2 --json --save g.ron --notes";

/// Plays `robot.wasm` with some parameters, and returns the notes of its first move with the count of its faults.
#[track_caller]
fn first_move(dir: &WorkDir, robot: &str, flags: &str) -> (Value, Value) {
    let mut command = dir.command(&format!("{GAME} {flags} --robots"));
    let printed = finish(command.arg(format!("robot.wasm{robot},basic")), true);
    assert_eq!(printed.json()["finished"], true);
    assert!(!printed.err.contains('\u{1b}'));
    let notes = dir.read("g.notes.jsonl");
    let first = serde_json::from_str(notes.lines().next().unwrap()).unwrap();
    (first, printed.json()["faults"][0].clone())
}

#[track_caller]
fn is_benched(dir: &WorkDir, robot: &str, flags: &str, cause: &[&str]) {
    let (first, faults) = first_move(dir, robot, flags);
    assert_says(first["fault"].as_str().unwrap_or_default(), cause);
    assert_eq!(faults, 3);
}

/// What the rogue got from an attempt that must work.
#[track_caller]
fn rogue_gets(does: &str) -> String {
    let (first, faults) = first_move(&dir_with(ROGUE), &format!(":does={does}"), "");
    assert_eq!(faults, 0, "{first}");
    first["notes"][1].as_str().unwrap().to_owned()
}

#[test]
fn it_reads_its_own_data() {
    assert_eq!(
        rogue_gets("data"),
        r#"[("books", true), ("word.txt", false)] seven time false"#
    );
}

#[test]
fn it_reads_no_other_file() {
    let dir = dir_with(ROGUE);
    let secret = dir.write("secret.txt", "password");
    dir.write("robot.data/secret.txt", "password");
    for path in [
        secret.to_str().unwrap(),
        "secret.txt",
        "/data/../secret.txt",
    ] {
        let cause = [
            "No such file",
            "a packed robot reads only its own data",
            "secret.txt",
        ];
        is_benched(&dir, &format!(":does=read:at={path}"), "", &cause);
    }
    is_benched(
        &dir,
        ":does=read:at=/data/secret.txt",
        "",
        &["No such file"],
    );
}

#[test]
fn it_writes_and_removes_no_file() {
    let dir = dir_with(ROGUE);
    let kept = dir.write("kept.txt", "mine");
    let refused = ["Read-only file system", "a packed robot writes no files"];
    for path in [kept.to_str().unwrap(), "new.txt", "/data/word.txt"] {
        is_benched(&dir, &format!(":does=write:at={path}"), "", &refused);
    }
    is_benched(&dir, ":does=remember", "", &refused);
    let remove = format!(":does=remove:at={}", kept.display());
    is_benched(&dir, &remove, "", &["a packed robot changes no files"]);
    assert_eq!(dir.read("kept.txt"), "mine");
    assert!(!dir.path("new.txt").exists() && !dir.path("home/robot-state").exists());
}

#[test]
fn it_opens_no_socket_and_starts_no_program() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let dir = dir_with(ROGUE);
    let connect = format!(":does=connect:at={}", listener.local_addr().unwrap());
    is_benched(&dir, &connect, "", &["not supported"]);
    assert!(listener.accept().is_err());
    is_benched(&dir, ":does=run:at=true", "", &["not supported"]);
}

#[test]
fn it_has_no_environment_real_clock_or_outside_chance() {
    assert_eq!(rogue_gets("environment"), "0 0");
    assert_eq!(rogue_gets("outside"), rogue_gets("outside"));
}

#[test]
fn thinking_by_the_clock_ends_and_repeats_and_sleep_takes_no_time() {
    let thought = rogue_gets("think");
    assert_says(&thought, &[" steps, 3600 s"]);
    assert_eq!(thought, rogue_gets("think"));
}

#[test]
fn a_panic_shows_its_place_and_keeps_the_notes_marks_and_prints_before_it() {
    let (first, _) = first_move(&dir_with(ROGUE), ":does=read:at=nothing", "");
    assert_says(
        first["fault"].as_str().unwrap(),
        &["panicked at", "lib.rs:", "the attempt works"],
    );
    assert_eq!(first["notes"], json!(["about to read"]));
    assert_eq!(first["marks"][0]["text"], "mine");
    assert_eq!(first["printed"], json!(["round 1"]));
}

#[test]
fn each_limit_and_each_crash_has_its_own_message() {
    let dir = dir_with(MISFITS);
    for (does, flags, cause) in [
        ("panic", "", "misfit's own"),
        ("abort", "", "aborted"),
        ("exit", "", "exited with code 7"),
        ("overflow", "", "overflowed its stack"),
        (
            "loop",
            "--move-time 200",
            "more than 200ms of processor time",
        ),
        ("flood", "--move-time 0", "printed more than 4 MiB"),
    ] {
        is_benched(&dir, &format!("#misfit:does={does}"), flags, &[cause]);
    }
    let (first, faults) = first_move(&dir, "#misfit:does=eat:round=1", "--move-time 0");
    assert_eq!(first["fault"], "used more than 1024 MiB of memory");
    assert_eq!(faults, 1);
}

#[test]
fn the_arena_counts_the_same_faults_as_for_a_library() {
    let dir = dir_with(MISFITS);
    for does in ["panic", "overflow", "flood", "loop"] {
        let result = dir.run(&format!(
            "tournament --robots robot.wasm#misfit:does={does}:round=2,basic --games 2 --countries 12 --seed 1 \
             --move-time 300 --json"
        ));
        let result = result.json();
        let robots = result["robots"].as_array().unwrap();
        let mut faults = Vec::from_iter(robots.iter().map(|robot| robot["faults"].as_u64()));
        faults.sort_unstable();
        assert_eq!(faults, [Some(0), Some(2)], "{does}");
    }
}

#[test]
fn each_seat_of_each_game_has_a_fresh_instance() {
    let robot = "robot.wasm:does=count";
    let arguments = format!(
        "tournament --robots {robot},{robot},basic --games 6 --countries 12 --jobs 1 --json"
    );
    let result = dir_with(ROGUE).run(&arguments).json();
    for robot in result["robots"].as_array().unwrap() {
        assert_eq!(robot["faults"], 0);
    }
}

#[test]
fn wild_pointers_and_junk_answers_are_faults() {
    let dir = WorkDir::new();
    let handle = |body: &str| format!(r#"(func (export "grab_handle") (param i32) {body})"#);
    let sdk = json!({"format": 1, "messages": "sdk", "robots": [{"name": "Wild", "game": "grab"}]});
    let junk = handle(
        "(i32.store (i32.const 0) (i32.const -1)) (call $answer (i32.const 0) (i32.const 4))",
    );
    for (module, cause) in [
        (
            hand_written(
                "Wild",
                &handle("(call $answer (i32.const -16) (i32.const 32))"),
            ),
            "handed over 32 bytes at address 4294967280, which are outside its memory",
        ),
        (
            hand_written("Wild", &handle("(drop (i32.load (i32.const -1)))")),
            "reached outside its memory",
        ),
        (
            hand_written("Wild", &handle("")),
            "returned without answering",
        ),
        (
            hand_written("Wild", &junk),
            "gave an answer that is not understood",
        ),
        (with_label(&sdk, &junk), "gave a garbled answer"),
        (
            hand_written("Wild", &handle("(i32.add)")),
            "is damaged and cannot be compiled",
        ),
    ] {
        dir.write("robot.wasm", module);
        is_benched(&dir, "", "", &[cause]);
    }
}

#[test]
fn compiling_has_a_time_limit_of_its_own() {
    let mut runner = runner();
    runner.compiled_folder = None;
    runner.limits.compile_time = Duration::from_millis(10);
    let robot = Catalog::robots_at(&packed(MISFITS), &runner)
        .unwrap()
        .remove(0);
    let game =
        Match::<Grab>::new(GrabOptions::default(), vec![Seat::robot("A"); 2], 1.into()).unwrap();
    let process = ProcessRobot::new(Entrant::new(robot, []).unwrap(), &runner);
    let mut seated = Seated::new(process, &game, PlayerId(0), None);
    let fault = seated.ready::<Grab>(game.game().view()).unwrap_err();
    assert_eq!(fault.kind(), FaultKind::Timeout);
    assert_says(&fault.to_string(), &["took more than 10ms to compile"]);
}
