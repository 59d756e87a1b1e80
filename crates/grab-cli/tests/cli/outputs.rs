//! What `play` and `show` write: nothing is destroyed, and whatever is written opens.

use std::fs;

use crate::support::{WorkDir, assert_says, checkout, finish};

const PLAY: &str = "play --robots basic,simple --countries 10 --seed 1";
const PLAY_DOTS: &str = "play --game dots --width 6 --height 6 --robots pupil,pupil --seed 1";

/// Runs a command that must fail before its work and leave `file` as it is.
#[track_caller]
fn assert_spared(dir: &WorkDir, arguments: &str, file: &str, parts: &[&str]) {
    let before = fs::read(dir.path(file)).ok();
    let printed = finish(&mut dir.command(arguments), false);
    assert_says(&printed.err, parts);
    assert_eq!(printed.out, "", "{arguments}");
    assert_eq!(fs::read(dir.path(file)).ok(), before, "{arguments}");
}

#[test]
fn an_input_is_not_replaced_even_by_force_or_through_a_link() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save game.ron"));
    fs::hard_link(dir.path("game.ron"), dir.path("hard.ron")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("game.ron", dir.path("soft.ron")).unwrap();
    for name in [
        "game.ron",
        "./game.ron",
        "hard.ron",
        #[cfg(unix)]
        "soft.ron",
    ] {
        for flags in ["--svg", "--save", "--force --svg"] {
            let arguments = format!("show game.ron {flags} {name}");
            assert_spared(&dir, &arguments, name, &[name, "reads that file"]);
        }
    }
    dir.write("o.ron", "(mountains: 10)");
    let arguments = format!("{PLAY} --options o.ron --save o.ron --force");
    assert_spared(&dir, &arguments, "o.ron", &["reads that file"]);
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save game.ron"));
    dir.copy(&dir.path("game.ron"), "record.svg");
    let log = checkout("crates/grab-arena/tests/fixtures/log-v1.jsonl");
    dir.copy(&log, "run.jsonl");
    dir.copy(&log, "g.notes.jsonl");
    dir.write("o.ron", "(countries: 60)");
    dir.write("index.html", "<!doctype html>\n<html>My home page");
    dir.write("art.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>");
    dir.write("go.sgf", "(;GM[1]SZ[19];B[aa])");
    dir.copy(&log, "other.jsonl");
    for (arguments, file, found) in [
        (format!("{PLAY} --save run.jsonl"), "run.jsonl", "log"),
        (format!("{PLAY} --save o.ron"), "o.ron", "is not a game"),
        (
            format!("{PLAY_DOTS} --save go.sgf"),
            "go.sgf",
            "would be lost",
        ),
        (
            "show game.ron --svg art.svg".to_owned(),
            "art.svg",
            "that Grab drew",
        ),
        (
            "report other.jsonl --no-charts --html index.html".to_owned(),
            "index.html",
            "that Grab wrote",
        ),
        (
            format!("{PLAY} --save g.ron --notes"),
            "g.notes.jsonl",
            "log",
        ),
        (
            "show game.ron --svg record.svg".to_owned(),
            "record.svg",
            "is a game's record",
        ),
    ] {
        let before = dir.read(file);
        assert_spared(&dir, &arguments, file, &[file, found, "--force"]);
        dir.run(&format!("{arguments} --force"));
        assert_ne!(dir.read(file), before);
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let dir = WorkDir::new();
    let files = ["g.ron", "g.notes.jsonl", "g.svg", "g.sgf", "g.html"];
    for name in files {
        dir.write(name, "");
    }
    let written = [6, 7].map(|side| {
        let play = format!("play --game dots --width {side} --height 6 --robots pupil,pupil");
        dir.run(&format!("{play} --seed 1 --save g.ron --notes"));
        dir.run("show g.ron --svg g.svg --save g.sgf");
        let tournament = play.replacen("play", "tournament", 1);
        dir.run(&format!("{tournament} --games 2 --out {side}.jsonl"));
        dir.run(&format!("report {side}.jsonl --html g.html"));
        files.map(|name| dir.read(name))
    });
    for (first, second) in written[0].iter().zip(&written[1]) {
        assert!(!first.is_empty() && first != second);
    }
}

#[test]
fn the_notes_of_a_replaced_record_go_with_it() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save g.ron --notes"));
    dir.run(&format!("{PLAY_DOTS} --save g.sgf"));
    assert!(dir.path("g.notes.jsonl").exists());
    let printed = dir.run(&format!("{PLAY_DOTS} --save g.ron"));
    assert_says(&printed.err, &["Removed g.notes.jsonl"]);
    assert!(!dir.path("g.notes.jsonl").exists());
}

#[test]
fn a_write_protected_file_is_replaced_only_by_force() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save g.ron"));
    let mut permissions = fs::metadata(dir.path("g.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(dir.path("g.ron"), permissions).unwrap();
    let arguments = format!("{PLAY_DOTS} --save g.ron");
    assert_spared(&dir, &arguments, "g.ron", &["write-protected", "--force"]);
    dir.run(&format!("{arguments} --force"));
    assert_says(&dir.read("g.ron"), &["game: \"dots\""]);
}

#[test]
fn a_bad_path_is_found_before_the_work() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save folder/new/game.ron"));
    for (path, cause) in [
        ("folder", "it is a folder"),
        ("missing/", "it is a folder"),
        ("folder/new/game.ron/g.ron", "cannot write"),
        ("g.sgf", "only games of Dots"),
        #[cfg(target_os = "linux")]
        ("/proc/grab/g.ron", "cannot write"),
    ] {
        let arguments = format!("{PLAY} --force --save {path}");
        assert_spared(&dir, &arguments, path, &[path, cause]);
    }
    let twice = "show folder/new/game.ron --svg out --save ./out";
    assert_spared(&dir, twice, "out", &["something else there"]);
}

#[cfg(unix)]
#[test]
fn standard_output_can_be_the_file() {
    let dir = WorkDir::new();
    dir.run(&format!("{PLAY} --save g.ron"));
    let record = dir.read("g.ron");
    let to_stdout = format!("{PLAY} --save /dev/stdout");
    assert!(dir.run(&to_stdout).out.ends_with(&record));
    assert_says(&dir.run("show g.ron --svg /dev/stdout").out, &["<svg"]);
    assert_says(&dir.error(&format!("{to_stdout} --notes")), &["a pipe"]);
}

#[test]
fn a_name_that_ends_in_sgf_gets_sgf() {
    let dir = WorkDir::new();
    let played = dir.run(&format!("{PLAY_DOTS} --save g.SGF --json")).json();
    assert!(dir.read("g.SGF").starts_with("(;FF[4]GM[40]"));
    assert_eq!(dir.run("show g.SGF --json").json(), played);
}

#[test]
fn a_record_opens_though_its_name_ends_in_sgf() {
    let dir = WorkDir::new();
    let played = dir.run(&format!("{PLAY} --save g.ron --json")).json();
    dir.copy(&dir.path("g.ron"), "g.sgf");
    assert_eq!(dir.run("show g.sgf --json").json(), played);
}

#[test]
fn a_record_over_32_mib_opens_and_one_over_the_limit_is_refused_unread() {
    let dir = WorkDir::new();
    let played = dir.run(&format!("{PLAY} --save g.ron --json")).json();
    let comment = format!("// {}\n", "x".repeat(33 << 20));
    let path = dir.write("g.ron", dir.read("g.ron") + &comment);
    assert_eq!(dir.run("show g.ron --json").json(), played);

    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_len(grab_host::files::RECORD_LIMIT + 1).unwrap();
    assert_says(&dir.error("show g.ron"), &["over the limit of 2048 MiB"]);
}
