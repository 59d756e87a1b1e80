//! `play`, its options and its errors.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{WorkDir, assert_says, finish};

#[test]
fn a_seed_gives_the_same_bytes_and_show_gives_the_same_outcome() {
    let dir = WorkDir::new();
    let played = dir
        .run("play --robots basic,basic,simple --seed 7 --save g.ron --json")
        .json();
    dir.run("play --robots BASIC,Basic-Robot,simple --seed 7 --save again.ron");
    assert_eq!(dir.read("g.ron"), dir.read("again.ron"));
    assert_eq!(dir.run("show g.ron --json --svg g.svg").json(), played);
    assert_eq!(played["moves"], played["rounds"].as_u64().unwrap() * 3);
    assert_eq!(played["finished"], true);
    assert!(dir.read("g.svg").matches("<polygon").count() >= 140);
}

#[test]
fn one_round_and_one_move_are_singular() {
    let dir = WorkDir::new();
    dir.write("g.sgf", "(;GM[40]SZ[9]RE[B+R];B[cc])");
    assert_says(&dir.run("show g.sgf").out, &["after 1 round (1 move)."]);
    dir.write("g.sgf", "(;GM[40]SZ[9];B[cc])");
    assert_says(&dir.run("show g.sgf").out, &["unfinished in round 1"]);
}

#[test]
fn an_options_file_is_read_as_people_type_it_and_flags_win() {
    let dir = WorkDir::new();
    let typed = "\u{feff}// mine\r\n(\r\n  Countries: 30,\r\n\r\n  mountains: 10%, GROWTH: 0,2,\r\n  Distribution: Compact\r\n)";
    dir.write(
        "o.ron",
        typed
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    );
    dir.run("play --robots basic,basic --options o.ron --countries 12 --save g.ron");
    assert_says(
        &dir.read("g.ron"),
        &[
            "countries: 12,",
            "mountains: 10,",
            "growth: 0.2,",
            "distribution: compact,",
        ],
    );
}

#[test]
fn random_options_follow_the_seed() {
    let dir = WorkDir::new();
    let options = |seed: u32| {
        dir.run(&format!(
            "play --robots basic,basic --random-options --countries 10 --seed {seed} --save g.ron"
        ));
        dir.read("g.ron").split("seed:").next().unwrap().to_owned()
    };
    assert_eq!(options(1), options(1));
    assert_ne!(options(1), options(2));
}

#[test]
fn each_mistake_gets_one_sentence_with_the_cure() {
    let dir = WorkDir::with_misfits();
    dir.write("typo.ron", "(\n  contries: 60)");
    dir.write("twice.ron", "countries: 60\ncountries: 70");
    dir.write("empty.ron", "");
    dir.write("junk.so", "not a library");
    for (arguments, parts) in [
        (
            "--robots basic,simpel",
            &["no Grab robot `simpel`", "did you mean `Simple Robot`?"][..],
        ),
        ("--robots basic,pupil", &["Pupil plays Dots", "--game dots"]),
        ("--robots basic", &["takes 2 to 16 players, not 1"]),
        ("--robots basic,junk.so", &["junk.so", "is no library"]),
        ("--robots basic,missing.so", &["missing.so", "no such file"]),
        (
            "--robots basic,basic --countries 5 --attack 0",
            &["countries must be", "10 to 10000", "attack must be"],
        ),
        (
            "--robots basic,basic --width 20",
            &["--width is an option of Dots"],
        ),
        (
            "--robots basic,basic --options typo.ron",
            &["line 2", "did you mean `countries`?"],
        ),
        (
            "--robots basic,basic --options twice.ron",
            &["line 2", "given twice"],
        ),
        (
            "--robots basic,basic --options empty.ron",
            &["empty.ron", "it is empty"],
        ),
        (
            "--robots basic,basic --robots-dir nowhere",
            &["nowhere", "no such file or folder"],
        ),
        (
            "--robots basic,misfit:deth=3",
            &["no parameter `deth`", "does (text", "round (a whole number"],
        ),
        (
            "--robots basic,misfit:round=-1",
            &["round must be a whole number from 0 up to 1000"],
        ),
        ("--robots basic,simple:depth=3", &["it takes none"]),
    ] {
        assert_says(&dir.error(&format!("play {arguments}")), parts);
    }
}

#[test]
fn parameters_are_kept_in_the_record() {
    let dir = WorkDir::with_misfits();
    let result = dir
        .run("play --robots misfit:ROUND=05,basic --countries 10 --save g.ron --json")
        .json();
    assert_eq!(result["seats"][0], "Misfit:round=5");
    assert_says(&dir.read("g.ron"), &[r#"parameters: {"round": "5"}"#]);
}

#[test]
fn hooks_are_told_the_seat_the_limit_the_refusal_and_the_end() {
    let dir = WorkDir::with_misfits();
    let result = dir
        .run("play --robots basic,diarist --countries 30 --seed 3 --move-time 2500 --json")
        .json();
    let diary = dir.read("diary.txt");
    let ranks = format!("ranks [{}, {}]", result["ranks"][0], result["ranks"][1]);
    assert_says(
        &diary,
        &[
            "seat 1\n",
            "time Some(2.5s)",
            "refused: there is no country 9999",
            "notes made 0",
            &ranks,
        ],
    );
    assert!(
        !diary.contains("seed 3\n"),
        "a robot must not get the game's own seed"
    );
}

#[test]
fn notes_marks_and_prints_go_beside_the_record_and_change_nothing() {
    let dir = WorkDir::with_misfits();
    dir.run("play --robots diarist,basic --countries 30 --seed 3 --save quiet.ron");
    dir.run("play --robots diarist,basic --countries 30 --seed 3 --save g.ron --notes");
    assert_eq!(dir.read("g.ron"), dir.read("quiet.ron"));
    assert!(!dir.path("quiet.notes.jsonl").exists());
    let third: Value =
        serde_json::from_str(dir.read("g.notes.jsonl").lines().nth(2).unwrap()).unwrap();
    assert_eq!(third["notes"], json!(["note 2"]));
    assert_eq!(third["printed"], json!(["round 2", "no line end"]));
    assert_eq!(
        third["marks"],
        json!([{"at": [3, 0], "colour": [220, 50, 47], "text": "x"}])
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = WorkDir::new().command("completions bash");
    assert_eq!(
        finish(command.current_dir(".").stdout(Stdio::from(writer)), true).err,
        ""
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_record_whole() {
    let dir = WorkDir::new();
    dir.run("play --robots basic,basic --countries 10 --seed 1 --save g.ron");
    let good = dir.read("g.ron");
    // A limit on file size stands in for a full disk. Robots that are built in need no file.
    let alone = dir.path("grab-cli");
    if std::fs::hard_link(crate::support::CLI, &alone).is_err() {
        std::fs::copy(crate::support::CLI, &alone).unwrap();
    }
    let script = "trap '' XFSZ; ulimit -f 8; exec ./grab-cli play --robots basic,basic --seed 2 --save g.ron";
    assert_says(
        &finish(dir.program("sh").args(["-c", script]), false).err,
        &["cannot write g.ron"],
    );
    assert_eq!(dir.read("g.ron"), good);
    assert_says(
        &dir.error("play --robots basic,basic --countries 10 --save /dev/full"),
        &["the disk is full"],
    );
}
