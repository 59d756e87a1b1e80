//! What a robot's author sees.

use std::path::Path;

use crate::harness::{Client, Home, take_turn};
use crate::playing::wait_for_turn;

const MANIFEST: &str = r#"(
    protocol: 1, name: "Clumsy", game: "grab", command: ["python3", "robot.py"],
    parameters: [(name: "greeting", default: "hello")],
)"#;

/// Attacks a country from that country itself, which is never legal.
const ROBOT: &str = r#"
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        greeting = message["parameters"]["greeting"]
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "turn":
        marks = [{"at": 5, "colour": [0, 0, 255], "text": "here"}]
        move = {"attack": {"target": 3, "sources": [3]}}
        print("thinking")
        notes = [greeting + " from " + BUILD]
        print(json.dumps({"type": "move", "move": move, "notes": notes, "marks": marks}), flush=True)
"#;

fn install(home: &Home, build: &str) {
    let folder = home.path().join("robots/clumsy");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(
        folder.join("robot.py"),
        format!("BUILD = {build:?}\n{ROBOT}"),
    )
    .unwrap();
    std::fs::write(folder.join("robot.ron"), MANIFEST).unwrap();
}

fn watch_a_move(client: &mut Client) {
    client.key("t");
    client.key("space");
    client.wait_fact("events", 1);
    client.click("Next move");
    wait_for_turn(client, 2);
}

#[test]
fn a_robot_that_is_dropped_in_is_tuned_watched_and_reloaded_and_its_illegal_move_explained() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--continue"]);
    client.click("Options");
    client.click("Duel preset");
    install(&home, "the first build");
    client.click("Seat 2");
    client.click("Clumsy");
    client.click("Tune Seat 2");
    client.fill("greeting", "ahoy");
    client.key("Escape");
    client.click("Apply");
    client.wait_fact("countries", 33);

    watch_a_move(&mut client);
    client.wait_text("ahoy from the first build");
    client.wait_text("made an illegal move");
    client.screenshot("think");
    client.click("Dismiss");

    client.wait("the first toast to go", |screen| {
        screen.fact("toast").is_empty()
    });
    install(&home, "the second build");
    client.wait("the reload", |screen| {
        screen.fact("toast").contains("Clumsy")
    });
    client.click("Restart");
    client.wait_fact("events", 0);
    watch_a_move(&mut client);
    client.wait_text("ahoy from the second build");
}

/// Drops in a real library that the client has never seen: Simple Robot's, under another name of the same length.
fn drop_in_library(home: &Home, name: &str) {
    const OLD_NAME: &[u8] = b"Simple Robot";
    let built = Path::new(env!("CARGO_BIN_EXE_grab")).with_file_name("robots/libsimple_robot.so");
    let mut bytes = std::fs::read(built).expect("`cargo xtask test` builds the robots");
    for at in 0..bytes.len() {
        if bytes[at..].starts_with(OLD_NAME) {
            bytes[at..at + OLD_NAME.len()].copy_from_slice(name.as_bytes());
        }
    }
    grab_host::files::write(&home.path().join(format!("robots/{name}.so")), &bytes).unwrap();
}

#[test]
fn a_new_library_is_chosen_and_applied_and_then_another() {
    let _turn = take_turn();
    let home = Home::new();
    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    for (name, colour) in [("Nimble Robot", "Colour 5"), ("Humble Robot", "Colour 6")] {
        drop_in_library(&home, name);
        client.click("Options");
        client.tap("Seat 2");
        client.screenshot("robot-list");
        client.click(name);
        client.tap("Colour of Seat 2");
        client.screenshot("colour-picker");
        client.click(colour);
        client.click("Apply");
        client.wait("the game with the new robot", |screen| {
            screen.targets("Apply").is_empty() && screen.shows(name)
        });
        client.key("space");
        let played = client.wait_fact("events", 2);
        assert!(!played.shows("Dismiss"), "the robot had a fault");
    }
}

#[test]
fn a_packed_robot_is_opened_listed_as_sandboxed_and_played_and_replaces_no_namesake() {
    let _turn = take_turn();
    let home = Home::new();
    install(&home, "any build");
    let packed = include_bytes!("../../../grab-cli/tests/packed-1/simple-robot.wasm");
    std::fs::write(home.path().join("gift.wasm"), packed).unwrap();
    std::fs::write(home.path().join("cut.wasm"), &packed[..1000]).unwrap();
    let mut client = Client::start(&home, &["--countries", "30", "--robots", "basic"]);
    for (file, outcome) in [
        (
            "gift.wasm",
            "Simple Robot 2 is now among the robots of Grab",
        ),
        ("cut.wasm", "damaged or cut short"),
        (
            "gift.wasm",
            "Simple Robot 2 is now among the robots of Grab",
        ),
    ] {
        client.key("ctrl+o");
        client.click(&format!("🗋 {file}"));
        client.click("🗀  Open");
        client.wait_text(outcome);
        client.screenshot("robot-added");
        client.click("OK");
    }

    client.click("Options");
    client.click("Seat 2");
    let list = client.wait_text("Sandboxed");
    assert!(list.shows("With your rights") && !list.shows("Simple Robot 3"));
    client.screenshot("robot-rights");
    client.click("Simple Robot 2");
    client.click("Apply");
    client.wait("the game with the packed robot", |screen| {
        screen.targets("Apply").is_empty() && screen.shows("Simple Robot 2")
    });
    client.key("space");
    let played = client.wait_fact("events", 2);
    assert!(!played.shows("Dismiss"), "the robot had a fault");
}
