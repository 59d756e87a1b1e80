//! What a manifest asks for its process, and what the `end` message tells.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::python::{DOTS, PLAIN, Script};
use crate::support::{WorkDir, assert_says};

/// Adds a line with the process's id to `starts` at each start.
const COUNT_STARTS: &str = "print(os.getpid(), file=open('../starts', 'a'), flush=True)";

fn write_robot(script: Script<'_>, fields: &str) -> WorkDir {
    let dir = WorkDir::new();
    dir.write("bot/main.py", script.text());
    dir.write(
        "bot/robot.ron",
        format!(r#"(name: "Mine", game: "dots", command: ["python3", "main.py"], {fields})"#),
    );
    dir
}

fn tournament(dir: &WorkDir, robots: &str) -> Value {
    let arguments = format!("tournament {DOTS} --robots {robots} --games 4 --jobs 1 --json");
    dir.run(&arguments).json()
}

fn faults(report: &Value) -> u64 {
    let robots = report["robots"].as_array().unwrap();
    robots.iter().map(|it| it["faults"].as_u64().unwrap()).sum()
}

/// How many processes played games. The first start only finds out whether the robot starts at all.
fn processes(dir: &WorkDir) -> usize {
    BTreeSet::from_iter(dir.read("starts").lines().skip(1)).len()
}

#[test]
fn a_process_is_kept_from_game_to_game_only_if_its_manifest_asks() {
    let script = Script {
        on_start: COUNT_STARTS,
        ..PLAIN
    };
    for (fields, robots, expected) in [
        ("", "./bot,pupil", 4),
        ("keep_process: true", "./bot,pupil", 1),
        ("keep_process: true", "./bot,./bot", 2),
    ] {
        let dir = write_robot(script, fields);
        assert_eq!(faults(&tournament(&dir, robots)), 0);
        assert_eq!(processes(&dir), expected, "{fields} {robots}");
        #[cfg(target_os = "linux")]
        assert!(!dir.read("starts").lines().any(crate::support::is_alive));
    }
}

#[test]
fn a_kept_process_that_leaves_between_games_is_replaced_without_a_fault() {
    let script = Script {
        on_start: COUNT_STARTS,
        on_end: "say({'type': 'done'}); sys.exit()",
        ..PLAIN
    };
    let dir = write_robot(script, "keep_process: true");
    assert_eq!(faults(&tournament(&dir, "./bot,pupil")), 0);
    assert_eq!(processes(&dir), 4);
}

#[test]
fn a_kept_process_does_not_outlive_a_fault() {
    let script = Script {
        on_load: "games = 0",
        on_start: &format!("games += 1; {COUNT_STARTS}"),
        on_turn: "if games == 3: answer = {'type': 'ready'}",
        ..PLAIN
    };
    let dir = write_robot(script, "keep_process: true");
    assert_eq!(faults(&tournament(&dir, "./bot,pupil")), 1);
    assert_eq!(processes(&dir), 2);
}

#[test]
fn a_robot_has_the_memory_that_it_states_within_the_users_limit() {
    let script = Script {
        on_load: "hoard = b'x' * (150 << 20)",
        ..PLAIN
    };
    let play = |fields, flags| {
        let arguments = format!("play {DOTS} --robots ./bot,pupil --move-time 0 --json {flags}");
        write_robot(script, fields).run(&arguments)
    };
    assert_says(&play("memory_mib: 100", "").err, &["more than 100 MiB"]);
    assert_says(&play("", "--max-memory 90").err, &["more than 90 MiB"]);
    let allowed = play("memory_mib: 9000", "--max-memory 9000");
    assert_eq!(allowed.json()["faults"], json!([0, 0]));

    let dir = write_robot(PLAIN, "memory_mib: 9000");
    let cure =
        "needs 9000 MiB of memory, and the limit is 4096 MiB; allow it with `--max-memory 9000`";
    let tournament = format!("tournament {DOTS} --robots ./bot,pupil --games 1");
    assert_says(&dir.error(&tournament), &[cure]);
    assert_says(&dir.error("install ./bot"), &[cure]);
    dir.run("install ./bot --max-memory 9000");
}

#[test]
fn stated_memory_may_be_more_than_the_usual() {
    let script = Script {
        on_load: "hoard = b'x' * (1100 << 20)",
        ..PLAIN
    };
    let dir = write_robot(script, "memory_mib: 1500");
    let printed = dir.run(&format!(
        "play {DOTS} --robots ./bot,pupil --move-time 0 --json"
    ));
    assert_eq!(printed.json()["faults"], json!([0, 0]));
}

#[test]
fn the_end_message_has_the_ranks_in_every_game() {
    for (game, flags, chosen) in [
        ("grab", "--countries 12 --robots ./bot,basic", "'pass'"),
        ("dots", "--rules classic --robots ./bot,pupil", "'ground'"),
        (
            "archipelago",
            "--robots ./bot,deckhand,deckhand,deckhand",
            "'end_turn'",
        ),
    ] {
        let dir = WorkDir::new();
        let answers = format!(
            "{{'start': {{'type': 'ready'}}, 'turn': {{'type': 'move', 'move': {chosen}}}, 'end': {{'type': 'done'}}}}"
        );
        let script = format!(
            "import json, sys
for line in sys.stdin:
    open('../last', 'w').write(line)
    print(json.dumps({answers}[json.loads(line)['type']]), flush=True)
"
        );
        dir.write("bot/main.py", script);
        dir.write(
            "bot/robot.ron",
            format!(r#"(name: "Mine", game: "{game}", command: ["python3", "main.py"])"#),
        );
        let summary = dir.run(&format!("play --game {game} {flags} --seed 1 --json"));
        let end: Value = serde_json::from_str(&dir.read("last")).unwrap();
        assert_eq!(end["type"], "end");
        assert_eq!(end["ranks"], summary.json()["ranks"]);
    }
}
