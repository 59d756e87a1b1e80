//! Packed files in folders and on command lines, sound or not.

use std::fs;

use serde_json::json;

use super::support::{
    DOES_NOTHING, MISFITS, ROGUE, SIMPLE, dir_with, hand_written, listed, packed, refusal,
    with_label,
};
use crate::support::{WorkDir, assert_says, checkout, library};

#[test]
fn a_listing_shows_rights_author_version_and_parameters() {
    let dir = WorkDir::with_misfits();
    dir.copy(&packed(ROGUE), "home/robots/ROGUE (1).WASM");
    let listing = dir.run("robots --json").json();
    let rogue = listed(&listing, "Rogue").unwrap();
    assert_eq!(rogue["sandboxed"], true);
    assert_eq!(rogue["author"], "The Grab authors");
    assert_eq!(rogue["version"], "2.5.0");
    assert_eq!(rogue["parameters"][0]["default"], "differ");
    assert_eq!(listed(&listing, "Misfit").unwrap()["sandboxed"], false);
    assert_says(
        &dir.run("robots").out,
        &[
            "Rogue, version 2.5.0 by The Grab authors",
            "[sandboxed]",
            "[has your rights]",
            "[part of Grab, has your rights]",
        ],
    );
}

#[test]
fn junk_cut_and_oversized_files_are_refused_with_the_cause() {
    let dir = WorkDir::new();
    let whole = fs::read(packed(SIMPLE)).unwrap();
    let label = |label| with_label(&label, DOES_NOTHING);
    let newer = label(json!({"format": 2, "all": "new"}));
    let chess =
        label(json!({"format": 1, "messages": "sdk", "robots": [{"name": "A", "game": "chess"}]}));
    let cases = [
        ("empty.wasm", Vec::new(), "no WebAssembly module"),
        (
            "page.wasm",
            b"<html>Not found</html>".to_vec(),
            "no WebAssembly module",
        ),
        (
            "cut.wasm",
            whole[..whole.len() / 2].to_vec(),
            "damaged or cut short",
        ),
        ("bare.wasm", b"\0asm\x01\0\0\0".to_vec(), "never packed"),
        ("newer.wasm", newer, "newer Grab (format 2)"),
        (
            "chess.wasm",
            chess,
            "no robot for a game that this Grab has",
        ),
        ("label.wasm", label(json!([1])), "its label cannot be read"),
        ("huge.wasm", whole.clone(), "64 MiB"),
        ("download.wasm.txt", whole, "or the .wasm file"),
    ];
    for (name, bytes, _) in &cases {
        dir.write(&format!("home/robots/{name}"), bytes);
    }
    let huge = fs::File::options()
        .write(true)
        .open(dir.path("home/robots/huge.wasm"));
    huge.unwrap().set_len((64 << 20) + 1).unwrap();
    let listing = dir.run("robots --json").json();
    for (name, _, cause) in cases {
        assert_says(refusal(&listing, name), &[cause]);
    }
    assert_says(
        &dir.error("play --robots home/robots/cut.wasm,basic"),
        &["cut.wasm", "get a new copy"],
    );
}

#[test]
fn a_library_is_never_loaded_under_the_name_of_a_packed_robot() {
    let dir = WorkDir::new();
    // The second has a Cyrillic letter.
    for name in ["friendly.wasm", "friendly.wаsm"] {
        dir.copy(&library("misfits"), &format!("home/robots/{name}"));
    }
    dir.write(
        "home/robots/named/robot.ron",
        r#"(name: "Named", library: "../friendly.wasm")"#,
    );
    let listing = dir.run("robots --json").json();
    assert_eq!(listed(&listing, "Misfit"), None);
    assert_says(
        refusal(&listing, "friendly.wasm"),
        &["no WebAssembly module"],
    );
    assert_says(
        refusal(&listing, "friendly.wаsm"),
        &["would run with your rights"],
    );
    assert_says(refusal(&listing, "robot.ron"), &["no WebAssembly module"]);
}

#[test]
fn a_label_s_texts_stay_text() {
    let dir = WorkDir::new();
    let text = "a\u{1b}[2J\nb";
    let parameter = json!({"name": text, "help": text, "default": text, "choices": [text]});
    let robot =
        json!({"name": text, "game": "grab", "description": text, "parameters": [parameter]});
    let label = json!({"format": 1, "messages": "json", "author": text, "version": text, "robots": [robot]});
    dir.write("home/robots/a.wasm", with_label(&label, DOES_NOTHING));
    let printed = dir.run("robots").out;
    assert_eq!(printed.matches("a\u{fffd}[2J b").count(), 8, "{printed}");
    assert!(!printed.contains('\u{1b}'));
}

#[test]
fn the_manual_s_robot_in_another_language_plays() {
    let manual = fs::read_to_string(checkout("docs/sharing-robots.md")).unwrap();
    let (_, example) = manual.split_once("```wat").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    let dir = WorkDir::new();
    dir.write("stone.wasm", wat::parse_str(example).unwrap());
    let result = dir.run("play --robots stone.wasm,basic --countries 12 --seed 1 --json");
    assert_eq!(result.json()["faults"], json!([0, 0]));
    assert_eq!(result.err, "");
    let result = dir.run("tournament --robots stone.wasm,basic --countries 12 --games 2 --json");
    assert_eq!(result.json()["robots"][1]["faults"], 0);
}

#[test]
fn a_packed_robot_is_checked_installed_renamed_and_uninstalled() {
    let dir = dir_with(SIMPLE);
    assert_says(&dir.run("check robot.wasm").out, &["Simple Robot"]);
    assert_says(
        &dir.error("install robot.wasm"),
        &["would hide Simple Robot"],
    );
    dir.run("install robot.wasm --as Twin");
    let listing = dir.run("robots --json --sandboxed-only").json();
    assert_eq!(listed(&listing, "Twin").unwrap()["sandboxed"], true);
    dir.run("uninstall twin");
    assert_eq!(listed(&dir.run("robots --json").json(), "Twin"), None);
}

#[test]
fn another_robot_under_the_same_file_name_replaces_nothing() {
    let dir = dir_with(ROGUE);
    dir.run("install robot.wasm");
    assert_says(
        &dir.run("install robot.wasm").out,
        &["replaces the earlier build"],
    );
    dir.copy(&packed(SIMPLE), "robot.wasm");
    dir.run("install robot.wasm --force");
    let listing = dir.run("robots --json").json();
    for name in ["Rogue", "Simple Robot"] {
        assert_eq!(listed(&listing, name).unwrap()["sandboxed"], true);
    }
}

#[test]
fn two_files_with_one_robot_name_are_named_by_path_and_told_apart_by_file() {
    let dir = WorkDir::new();
    dir.write("class/ada.wasm", hand_written("Wolf", DOES_NOTHING));
    dir.write("class/ada (copy).wasm", hand_written("Wolf", DOES_NOTHING));
    let by_name = "play --robots-dir class --robots wolf,basic --countries 12";
    dir.run(by_name);

    fs::remove_file(dir.path("class/ada (copy).wasm")).unwrap();
    let other = hand_written("Wolf", &format!("{DOES_NOTHING} (func)"));
    dir.write("class/ben.wasm", &other);
    assert_says(
        &dir.error(by_name),
        &["ada.wasm", "ben.wasm", "by its path"],
    );

    let play = |second: &str| {
        let command = format!("play --robots class/ada.wasm,{second} --countries 12");
        dir.run(&command).out
    };
    assert_says(&play("class/ben.wasm"), &["Wolf (ada)", "Wolf (ben)"]);
    dir.write("later/ada.wasm", &other);
    assert!(!play("later/ada.wasm").contains("Wolf (ada)"));
}

#[test]
fn two_copies_of_one_file_are_two_entries() {
    let dir = WorkDir::new();
    for file in ["ada.wasm", "ben.wasm"] {
        dir.copy(&packed(SIMPLE), file);
    }
    let command = "tournament --robots ada.wasm,ben.wasm --countries 12 --games 2 --json";
    let report = dir.run(command).json();
    assert_eq!(report["robots"][0]["name"], "Simple Robot (ada)");
    assert_eq!(report["robots"][1]["name"], "Simple Robot (ben)");
}

#[test]
fn one_robot_of_several_is_installed_by_its_name() {
    let dir = dir_with(MISFITS);
    assert_says(
        &dir.error("install robot.wasm#nobody"),
        &["`nobody`", "Sloth"],
    );
    dir.run("install robot.wasm#sloth");
    assert_says(
        &dir.run("install robot.wasm#sloth").out,
        &["replaces the earlier build"],
    );
    let listing = dir.run("robots --json").json();
    let robots = listing["robots"].as_array().unwrap().iter();
    assert_eq!(robots.filter(|robot| robot["sandboxed"] == true).count(), 1);
}

#[test]
fn a_library_is_not_taken_for_a_game() {
    let dir = WorkDir::new();
    dir.copy(&library("misfits"), "gift.so");
    assert_says(
        &dir.error("show gift.so"),
        &["a robot's library", "your rights"],
    );
}
