//! What `play` and `show` write: nothing is destroyed, and whatever is written opens.

use std::fs;

use crate::support::{Desk, assert_says, checkout, finish};

const PLAY: &str = "play --robots basic,simple --countries 10 --seed 1";
const PLAY_DOTS: &str = "play --game dots --width 6 --height 6 --robots pupil,pupil --seed 1";

/// Runs a command that must fail before its work and leave `file` as it is.
#[track_caller]
fn assert_spared(desk: &Desk, arguments: &str, file: &str, parts: &[&str]) {
    let before = fs::read(desk.path(file)).ok();
    let printed = finish(&mut desk.command(arguments), false);
    assert_says(&printed.err, parts);
    assert_eq!(printed.out, "", "{arguments}");
    assert_eq!(fs::read(desk.path(file)).ok(), before, "{arguments}");
}

#[test]
fn an_input_is_not_replaced_even_by_force_or_through_a_link() {
    let desk = Desk::new();
    desk.run(&format!("{PLAY} --save game.ron"));
    fs::hard_link(desk.path("game.ron"), desk.path("hard.ron")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("game.ron", desk.path("soft.ron")).unwrap();
    for name in [
        "game.ron",
        "./game.ron",
        "hard.ron",
        #[cfg(unix)]
        "soft.ron",
    ] {
        for flags in ["--svg", "--save", "--force --svg"] {
            let arguments = format!("show game.ron {flags} {name}");
            assert_spared(&desk, &arguments, name, &[name, "reads that file"]);
        }
    }
    desk.write("o.ron", "(mountains: 10)");
    let arguments = format!("{PLAY} --options o.ron --save o.ron --force");
    assert_spared(&desk, &arguments, "o.ron", &["reads that file"]);
}

#[test]
fn a_file_of_another_kind_is_replaced_only_by_force() {
    let desk = Desk::new();
    desk.run(&format!("{PLAY} --save game.ron"));
    desk.copy(&desk.path("game.ron"), "record.svg");
    let log = checkout("crates/grab-arena/tests/fixtures/log-v1.jsonl");
    desk.copy(&log, "run.jsonl");
    desk.copy(&log, "g.notes.jsonl");
    desk.write("o.ron", "(countries: 60)");
    for (arguments, file, found) in [
        (format!("{PLAY} --save run.jsonl"), "run.jsonl", "log"),
        (format!("{PLAY} --save o.ron"), "o.ron", "is not a game"),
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
        let before = desk.read(file);
        assert_spared(&desk, &arguments, file, &[file, found, "--force"]);
        desk.run(&format!("{arguments} --force"));
        assert_ne!(desk.read(file), before);
    }
}

#[test]
fn a_file_of_the_same_kind_or_an_empty_one_is_replaced() {
    let desk = Desk::new();
    let files = ["g.ron", "g.notes.jsonl", "g.svg", "g.sgf"];
    for name in files {
        desk.write(name, "");
    }
    let written = [6, 7].map(|side| {
        let play = format!("play --game dots --width {side} --height 6 --robots pupil,pupil");
        desk.run(&format!("{play} --seed 1 --save g.ron --notes"));
        desk.run("show g.ron --svg g.svg --save g.sgf");
        files.map(|name| desk.read(name))
    });
    for (first, second) in written[0].iter().zip(&written[1]) {
        assert!(!first.is_empty() && first != second);
    }
}

#[test]
fn a_write_protected_file_is_replaced_only_by_force() {
    let desk = Desk::new();
    desk.run(&format!("{PLAY} --save g.ron"));
    let mut permissions = fs::metadata(desk.path("g.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(desk.path("g.ron"), permissions).unwrap();
    let arguments = format!("{PLAY_DOTS} --save g.ron");
    assert_spared(&desk, &arguments, "g.ron", &["write-protected", "--force"]);
    desk.run(&format!("{arguments} --force"));
    assert_says(&desk.read("g.ron"), &["game: \"dots\""]);
}

#[test]
fn a_bad_path_is_found_before_the_work() {
    let desk = Desk::new();
    desk.run(&format!("{PLAY} --save folder/new/game.ron"));
    for (path, cause) in [
        ("folder", "it is a folder"),
        ("missing/", "it is a folder"),
        ("folder/new/game.ron/g.ron", "cannot write"),
        ("g.sgf", "only games of Dots"),
        #[cfg(target_os = "linux")]
        ("/proc/grab/g.ron", "cannot write"),
    ] {
        let arguments = format!("{PLAY} --force --save {path}");
        assert_spared(&desk, &arguments, path, &[path, cause]);
    }
    let twice = "show folder/new/game.ron --svg out --save ./out";
    assert_spared(&desk, twice, "out", &["something else there"]);
}

#[cfg(unix)]
#[test]
fn standard_output_can_be_the_file() {
    let desk = Desk::new();
    desk.run(&format!("{PLAY} --save g.ron"));
    let record = desk.read("g.ron");
    let to_stdout = format!("{PLAY} --save /dev/stdout");
    assert!(desk.run(&to_stdout).out.ends_with(&record));
    assert_says(&desk.run("show g.ron --svg /dev/stdout").out, &["<svg"]);
    assert_says(&desk.error(&format!("{to_stdout} --notes")), &["a pipe"]);
}

#[test]
fn a_name_that_ends_in_sgf_gets_sgf() {
    let desk = Desk::new();
    let played = desk.run(&format!("{PLAY_DOTS} --save g.SGF --json")).json();
    assert!(desk.read("g.SGF").starts_with("(;FF[4]GM[40]"));
    assert_eq!(desk.run("show g.SGF --json").json(), played);
}

#[test]
fn a_record_opens_though_its_name_ends_in_sgf() {
    let desk = Desk::new();
    let played = desk.run(&format!("{PLAY} --save g.ron --json")).json();
    desk.copy(&desk.path("g.ron"), "g.sgf");
    assert_eq!(desk.run("show g.sgf --json").json(), played);
}

#[test]
fn a_record_over_32_mib_opens_and_one_over_the_limit_is_refused_unread() {
    let desk = Desk::new();
    let played = desk.run(&format!("{PLAY} --save g.ron --json")).json();
    let comment = format!("// {}\n", "x".repeat(33 << 20));
    let path = desk.write("g.ron", desk.read("g.ron") + &comment);
    assert_eq!(desk.run("show g.ron --json").json(), played);

    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_len(grab_host::files::RECORD_LIMIT + 1).unwrap();
    assert_says(&desk.error("show g.ron"), &["over the limit of 2048 MiB"]);
}
