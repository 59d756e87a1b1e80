//! `install` and `uninstall` lose nothing, and install nothing that cannot start.

use std::fs;

use serde_json::json;

use crate::python::{DOTS, PLAIN, Script, write_manifest};
use crate::support::{WorkDir, assert_says, finish, library, library_name};

/// The user's robots, as `name (game)`.
fn installed(dir: &WorkDir) -> Vec<String> {
    let listing = dir.run("robots --json").json();
    assert_eq!(listing["refused"], json!([]));
    let robots = listing["robots"].as_array().unwrap().iter();
    let is_own = |path: &str| std::path::Path::new(path).starts_with(dir.path("home"));
    let own = robots.filter(|robot| robot["path"].as_str().is_some_and(is_own));
    own.map(|robot| {
        format!(
            "{} ({})",
            robot["name"].as_str().unwrap(),
            robot["game"].as_str().unwrap()
        )
    })
    .collect()
}

/// The moves of a small game.
fn game(dir: &WorkDir, flags: &str) -> String {
    dir.run(&format!("play {flags} --save game.ron"));
    dir.read("game.ron")
        .split_once("events:")
        .unwrap()
        .1
        .to_owned()
}

fn copy_library(dir: &WorkDir, robot: &str, folder: &str) -> String {
    let name = format!("{folder}/{}", library_name("robot"));
    dir.copy(&library(robot), &name);
    name
}

#[test]
fn a_hand_kept_robot_in_a_folder_of_the_same_name_stays() {
    let dir = WorkDir::new();
    dir.write("home/robots/mine/main.py", "the only copy");
    write_manifest(
        &dir,
        "home/robots/mine",
        "Heirloom",
        r#""python3", "main.py""#,
    );
    PLAIN.write(&dir, "bot");
    dir.run("install bot");
    assert_eq!(installed(&dir), ["Heirloom (dots)", "Mine (dots)"]);
    assert_eq!(dir.read("home/robots/mine/main.py"), "the only copy");
}

#[test]
fn a_namesake_is_replaced_only_by_force_and_is_kept_even_then() {
    let dir = WorkDir::new();
    dir.write("home/robots/mine/main.py", "the only copy");
    write_manifest(&dir, "home/robots/mine", "Mine", r#""python3", "main.py""#);
    PLAIN.write(&dir, "bot");
    assert_says(
        &dir.error("install bot"),
        &["would replace Mine", "--as", "--force"],
    );
    assert_says(&dir.error("uninstall mine"), &["only copy", "--force"]);
    assert_eq!(dir.read("home/robots/mine/main.py"), "the only copy");

    assert_says(
        &dir.run("install bot --force").out,
        &["moved to", "removed-robots"],
    );
    assert_eq!(dir.read("home/robots/mine/main.py"), PLAIN.text());
    assert_eq!(
        dir.read("home/removed-robots/mine-1/mine/main.py"),
        "the only copy"
    );
}

#[test]
fn names_that_differ_by_a_dot_or_by_their_game_are_different_robots() {
    let dir = WorkDir::new();
    let simple = copy_library(&dir, "simple_robot", "a");
    let basic = copy_library(&dir, "basic_robot", "b");
    let pupil = copy_library(&dir, "pupil", "c");
    for (file, name) in [
        (&simple, "v1.1"),
        (&basic, "v11"),
        (&simple, "prev"),
        (&pupil, "prev"),
    ] {
        dir.run(&format!("install {file} --as {name}"));
    }
    assert_eq!(
        installed(&dir),
        ["prev (grab)", "v1.1 (grab)", "v11 (grab)", "prev (dots)"]
    );
    let against_basic = |robot: &str| {
        game(
            &dir,
            &format!("--robots {robot},basic --countries 20 --seed 1"),
        )
    };
    assert_eq!(against_basic("v1.1"), against_basic("simple"));
    assert_eq!(against_basic("v11"), against_basic("basic"));
    assert_says(
        &dir.error(&format!("install {simple} --as v-11")),
        &["would replace v11"],
    );

    assert_says(&dir.error("uninstall prev"), &["--game"]);
    dir.run("uninstall prev --game dots");
    assert_eq!(
        installed(&dir),
        ["prev (grab)", "v1.1 (grab)", "v11 (grab)"]
    );
}

#[test]
fn two_files_with_one_name_both_stay_and_a_shipped_robot_is_hidden_only_by_force() {
    let dir = WorkDir::new();
    let misfits = copy_library(&dir, "misfits", "a");
    let simple = copy_library(&dir, "simple_robot", "b");
    dir.run(&format!("install {misfits}"));
    assert_says(
        &dir.error(&format!("install {simple} --as champion")),
        &["would hide Champion", "--force"],
    );
    assert_says(
        &dir.run(&format!("install {simple} --force")).out,
        &["hides the Simple Robot"],
    );
    assert_says(&installed(&dir).join(", "), &["Diarist", "Simple Robot"]);

    assert_says(
        &dir.run("uninstall misfit").out,
        &["Uninstalled Diarist, Misfit"],
    );
    dir.run("uninstall simple");
    assert_eq!(installed(&dir), [""; 0]);
    assert!(!dir.path("home/removed-robots").exists());
    assert_says(&dir.error("uninstall simple"), &["comes with Grab"]);
    assert_says(
        &dir.error("uninstall misfit"),
        &["no robot `misfit` is installed"],
    );
}

#[test]
fn a_new_build_replaces_the_old_one_and_takes_over_what_that_has_learnt() {
    let dir = WorkDir::new();
    Script {
        on_end: "open('learnt.txt', 'w').write('much')",
        ..PLAIN
    }
    .write(&dir, "bot");
    dir.write("bot/dropped.py", "pass");
    dir.run("install bot");
    let old_game = game(&dir, &format!("{DOTS} --robots mine,pupil"));

    Script {
        on_load: "pick = -1",
        ..PLAIN
    }
    .write(&dir, "bot");
    fs::remove_file(dir.path("bot/dropped.py")).unwrap();
    assert_says(
        &dir.run("install ./bot/").out,
        &["replaces the earlier build"],
    );
    assert_ne!(game(&dir, &format!("{DOTS} --robots mine,pupil")), old_game);
    assert_eq!(dir.read("home/robots/mine/learnt.txt"), "much");
    assert!(!dir.path("home/robots/mine/dropped.py").exists());
    assert!(!dir.path("home/removed-robots").exists());

    dir.write("home/robots/mine/main.py", "edited in place");
    assert_says(&dir.run("uninstall mine").out, &["moved to"]);
    assert_eq!(
        dir.read("home/removed-robots/mine-1/mine/main.py"),
        "edited in place"
    );
    assert_eq!(
        dir.read("home/removed-robots/mine-1/mine/learnt.txt"),
        "much"
    );
}

#[test]
fn a_copy_that_cannot_start_is_not_installed_and_the_old_build_stays() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "bot");
    dir.run("install bot");
    dir.write("code/x.py", PLAIN.text());
    write_manifest(&dir, "bot", "Mine", r#""python3", "..\code\x.py""#);
    assert_says(
        &dir.error("install bot"),
        &["could not start", "x.py", "Nothing was changed"],
    );
    assert_eq!(
        dir.run(&format!("play {DOTS} --robots mine,pupil --json"))
            .json()["faults"],
        json!([0, 0])
    );
    let left = Vec::from_iter(
        dir.path("home/robots")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name()),
    );
    assert_eq!(left.len(), 2, "{left:?}");
}

#[test]
fn a_library_takes_its_data_folder_along_and_nothing_else() {
    let dir = WorkDir::new();
    let file = copy_library(&dir, "misfits", ".");
    let install = |mischief: &str, should_succeed| {
        finish(
            dir.command(&format!("install {file}"))
                .env("MISFIT_DOES", mischief),
            should_succeed,
        )
    };
    dir.write("book.txt", "beside the library");
    assert_says(
        &install("need_book", false).err,
        &["could not start", "book.txt", "data_dir()"],
    );
    assert_says(
        &install("learn", false).err,
        &["could not start", "weights.txt"],
    );

    let data = dir.path(&file).with_extension("data");
    fs::create_dir(&data).unwrap();
    fs::write(data.join("weights.txt"), "1").unwrap();
    install("learn", true);
    fs::remove_dir_all(data).unwrap();
    let played = dir
        .run("play --robots misfit:does=learn,basic --countries 10 --json")
        .json();
    assert_eq!(played["faults"], json!([0, 0]));
}

#[cfg(unix)]
#[test]
fn a_virtual_environment_is_installed_too() {
    let dir = WorkDir::new();
    Script {
        on_load: "from only_here import pick",
        ..PLAIN
    }
    .write(&dir, "bot");
    write_manifest(&dir, "bot", "Mine", r#"".venv/bin/python", "main.py""#);
    finish(
        dir.program("python3")
            .args(["-m", "venv", "--without-pip", "bot/.venv"]),
        true,
    );
    let version = dir
        .path("bot/.venv/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    fs::write(version.join("site-packages/only_here.py"), "pick = -1").unwrap();

    dir.run(&format!(
        "tournament {DOTS} --robots ./bot,pupil --games 2 --out run.jsonl"
    ));
    dir.run("install bot");
    fs::remove_dir_all(dir.path("bot")).unwrap();
    // The copy is the same build.
    let report = dir
        .run(&format!(
            "tournament {DOTS} --robots mine,pupil --games 4 --out run.jsonl --json"
        ))
        .json();
    assert_eq!(report["robots"][0]["faults"], 0);
    dir.run("uninstall mine");
    assert!(!dir.path("home/removed-robots").exists());
}

#[test]
fn a_bare_name_means_the_installed_robot_to_check_too() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "mine");
    dir.run("install mine");
    dir.write("mine/main.py", "raise SystemExit(3)");
    let printed = dir.run("check mine");
    assert_says(&printed.err, &["`./mine`"]);
    assert_says(
        &printed.out,
        &[
            "Faults:       none",
            "of them early, after 20 or 300 of its moves",
        ],
    );
    assert_says(
        &finish(&mut dir.command("check ./mine"), false).out,
        &["exited with code 3"],
    );
}
