//! Robots in other languages.

use serde_json::{Value, json};

use crate::support::{WorkDir, assert_says, checkout, finish};

/// Installs a Python robot that runs `on_turn` for each move, with `message` and `say` at hand.
pub(crate) fn install(dir: &WorkDir, game: &str, on_turn: &str) {
    let manifest =
        format!("(Name: \"Snake\", GAME: \"{game}\", command: [\"python3\", \"src\\new.py\"])");
    dir.write("home/robots/snake/robot.ron", manifest);
    let program = format!(
        "import json, sys
def say(**answer): print(json.dumps(answer), flush=True)
for line in sys.stdin:
    message = json.loads(line)
    if message['type'] == 'start': say(type='ready')
    elif message['type'] == 'end': say(type='done')
    elif message['type'] == 'turn': {on_turn}
"
    );
    dir.write("home/robots/snake/src/new.py", program);
}

#[test]
fn the_python_example_installs_is_listed_and_beats_simple_robot() {
    let dir = WorkDir::new();
    finish(
        dir.command("install")
            .arg(checkout("examples/python-robot")),
        true,
    );
    assert_says(
        &dir.run("robots").out,
        &["Python Robot", ":margin (a number from 1; default 1.1)"],
    );
    let game = "play --robots python:margin=1.2,simple --countries 40 --seed 1 --json --save g.ron --notes";
    let result = dir.run(game).json();
    assert_eq!(result["winner"], 0);
    assert_eq!(result["faults"], json!([0, 0]));
    assert_says(
        &dir.read("g.notes.jsonl"),
        &["countries can be taken", "\"text\":\"weak\""],
    );
}

#[test]
fn printing_on_standard_output_does_not_corrupt_the_protocol() {
    let dir = WorkDir::new();
    install(
        &dir,
        "Grab",
        "print('hello'); print({'type': 1}); say(type='move', move='pass')",
    );
    let result = dir
        .run("play --robots snake,basic --countries 10 --json --save g.ron --notes")
        .json();
    assert_eq!(result["faults"], json!([0, 0]));
    let first: Value =
        serde_json::from_str(dir.read("g.notes.jsonl").lines().next().unwrap()).unwrap();
    assert_eq!(first["printed"], json!(["hello", "{'type': 1}"]));
}

#[test]
fn the_other_games_speak_json_too() {
    let dir = WorkDir::new();
    let first_free =
        "[[row.find('.'), y] for y, row in enumerate(message['frame']['board']) if '.' in row][0]";
    install(
        &dir,
        "dots",
        &format!("say(type='move', move={{'place': {first_free}}})"),
    );
    let result = dir
        .run("play --game dots --width 6 --height 6 --robots snake,pupil --json")
        .json();
    assert_eq!(result["faults"], json!([0, 0]));
    install(&dir, "archipelago", "say(type='move', move='end_turn')");
    let result = dir
        .run("play --game archipelago --robots snake,deckhand,deckhand,deckhand --json")
        .json();
    assert_eq!(result["faults"], json!([0, 0, 0, 0]));
}

#[test]
fn their_faults_are_handled_like_any_others() {
    let dir = WorkDir::new();
    for (on_turn, cause) in [
        (
            "1 / 0",
            "exited with code 1 after printing: ZeroDivisionError",
        ),
        (
            "say(type='move', move='dance')",
            "not understood: unknown variant `dance`",
        ),
        ("say(type='ready')", "answered `ready` where `move` was due"),
        (
            "[0 for _ in iter(int, 1) if False]",
            "more than 300ms of processor time",
        ),
        (
            "[print('x' * 999) for _ in range(9999)]",
            "printed more than",
        ),
    ] {
        install(&dir, "grab", on_turn);
        let printed =
            dir.run("play --robots snake,basic --countries 40 --seed 2 --json --move-time 300");
        assert_says(&printed.err, &["Snake (seat 0)", cause]);
        assert_eq!(printed.json()["finished"], true);
        assert_eq!(printed.json()["faults"], json!([3, 0]));
    }
    dir.write(
        "home/robots/snake/robot.ron",
        "(name: \"Snake\", command: [\"no-such-program\"])",
    );
    assert_says(
        &dir.run("play --robots snake,basic --countries 10").err,
        &["`no-such-program`, which was not found"],
    );
}
