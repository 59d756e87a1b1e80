//! A build is all of a robot's files, and a run plays only the builds that it began with.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{column, result};
use crate::python::{DOTS, PLAIN, Script, write_manifest};
use crate::support::{WorkDir, assert_says, count_lines, library, library_name, wait_until};

const IMPORTS: Script<'static> = Script {
    on_load: "from brain import pick",
    ..PLAIN
};
const READS: Script<'static> = Script {
    on_load: "pick = int(open('pick.txt').read())",
    ..PLAIN
};

fn tournament(games: u32) -> String {
    format!(
        "tournament {DOTS} --robots ./bot,pupil --games {games} --jobs 2 --json --out bot/run.jsonl"
    )
}

#[test]
fn robots_that_differ_only_in_a_module_each_have_a_row_and_play() {
    let dir = WorkDir::new();
    for (folder, pick) in [("v1", 0), ("v2", -1)] {
        IMPORTS.write(&dir, folder);
        dir.write(
            &format!("{folder}/brain.py"),
            format!("pick = {pick}\nopen('../{folder}.starts', 'a').write('x')"),
        );
    }
    let report = result(
        &dir,
        &format!("tournament {DOTS} --robots ./v1,./v2,pupil --games 6 --json"),
    );
    assert_eq!(column(&report, "games"), json!([4, 4, 4]));
    assert!(dir.read("v2.starts").len() > 4);
}

#[test]
fn a_log_goes_on_only_while_code_and_data_are_the_same() {
    for (script, file, first, second) in [
        (IMPORTS, "brain.py", "pick = 0", "pick = -1"),
        (READS, "pick.txt", "0", "1"),
        (PLAIN, "prompt.md", "Be bold.", "Be calm."),
    ] {
        let dir = WorkDir::new();
        script.write(&dir, "bot");
        dir.write(&format!("bot/{file}"), first);
        dir.run(&tournament(2));
        // None of these is the robot's input.
        dir.run("report bot/run.jsonl --html bot/run.html");
        dir.run(&format!(
            "play {DOTS} --robots ./bot,pupil --save bot/game.ron --notes"
        ));
        dir.write(
            "bot/result.json",
            dir.run("report bot/run.jsonl --json").out,
        );
        dir.write("bot/README.md", "notes");
        dir.write("bot/.main.py.swp", "an editor's");
        dir.write("bot/.git/index", "git's");
        assert_eq!(result(&dir, &tournament(4))["games"], 4);

        dir.write(&format!("bot/{file}"), second);
        assert_says(&dir.error(&tournament(6)), &["build of Mine", file]);
    }
}

#[test]
fn a_script_outside_the_manifests_folder_counts_with_its_modules() {
    let dir = WorkDir::new();
    dir.write("code/main.py", IMPORTS.text());
    dir.write("code/brain.py", "pick = 0");
    write_manifest(&dir, "bot", "Mine", r#""python3", "..\code\main.py""#);
    dir.run(&tournament(2));
    dir.write("code/brain.py", "pick = -1");
    assert_says(&dir.error(&tournament(4)), &["build of Mine"]);
}

#[test]
fn an_environment_counts_by_its_packages_and_is_not_read() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "bot");
    dir.write("bot/.venv/pyvenv.cfg", "home = /usr/bin");
    let packages = "bot/.venv/lib/python3.11/site-packages";
    dir.write(&format!("{packages}/big-1.0.dist-info/METADATA"), "big");
    // To read this would take minutes, and it is over the limit for a build.
    let huge =
        std::fs::File::create(dir.write(&format!("{packages}/big/weights.bin"), "")).unwrap();
    if cfg!(unix) {
        huge.set_len(200 << 30).unwrap();
    }
    dir.run(&tournament(2));
    dir.run(&tournament(4));
    dir.write(&format!("{packages}/big-2.0.dist-info/METADATA"), "big");
    assert_says(&dir.error(&tournament(6)), &["build of Mine"]);
}

#[test]
fn saving_code_or_data_during_a_run_stops_it_and_no_mixed_game_is_logged() {
    // The new build would show in the log, since all its moves are illegal.
    let turn = "answer['move']['place'][0] += 99 * pick";
    let shares = Script {
        on_load: "sys.path.insert(0, '../common'); from shared import pick",
        ..PLAIN
    };
    let finds = Script {
        on_load: "if os.path.exists('tweak.py'): from tweak import pick",
        ..PLAIN
    };
    let finds_data = Script {
        on_load: "if os.path.exists('pick.txt'): pick = int(open('pick.txt').read() or 0)",
        ..PLAIN
    };
    let mut cases = vec![
        (IMPORTS, "brain.py", Some("pick = 0"), "pick = -1"),
        (READS, "pick.txt", Some("0"), "-1"),
        (shares, "../common/shared.py", Some("pick = 0"), "pick = -1"),
        (finds, "tweak.py", None, "pick = -1"),
    ];
    if cfg!(target_os = "linux") {
        cases.push((finds_data, "pick.txt", None, "-1"));
    }
    for (script, file, first, second) in cases {
        let dir = WorkDir::new();
        Script {
            on_turn: turn,
            ..script
        }
        .write(&dir, "bot");
        if let Some(first) = first {
            dir.write(&format!("bot/{file}"), first);
        }
        let run = dir
            .command(&tournament(1_000_000))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let logged = || count_lines(&dir.path("bot/run.jsonl"));
        wait_until("some games are logged", || logged() > 3);
        dir.write(&format!("bot/{file}"), second);

        let ended = run.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&ended.stderr),
            &[file.trim_start_matches("../common/"), "has changed"],
        );
        assert_eq!(
            column(&dir.run("report bot/run.jsonl --json").json(), "faults"),
            json!([0, 0])
        );
    }
}

#[test]
fn files_that_a_robot_writes_in_its_own_folder_stop_no_run() {
    let append = "with open('memory.txt', 'a') as file: file.write('x')";
    let rarely = "if open('../ends', 'a+').write('x') and os.path.getsize('../ends') == 5: open('memory.txt', 'w').write('best')";
    let on_some_turn = if cfg!(target_os = "linux") {
        "if message['frame']['round'] == 3 and not os.path.exists('../once'): os.mkdir('../once'); open('memory.txt', 'a').write('x')"
    } else {
        "pass"
    };
    let scripts = [
        // Only Linux tells exactly how much a process has written.
        Script {
            on_turn: on_some_turn,
            ..PLAIN
        },
        Script {
            on_turn: "with open('new.txt', 'a') as file: file.write('x')",
            ..PLAIN
        },
        Script {
            on_start: append,
            ..PLAIN
        },
        Script {
            on_turn: append,
            ..PLAIN
        },
        Script {
            on_end: append,
            ..PLAIN
        },
        Script {
            on_end: rarely,
            ..PLAIN
        },
        Script {
            on_end: "open(f'game-{os.getpid()}.txt', 'w').write('new')",
            ..PLAIN
        },
    ];
    for script in scripts {
        let dir = WorkDir::new();
        script.write(&dir, "bot");
        dir.write("bot/memory.txt", "from an earlier run");
        let report = result(&dir, &tournament(8));
        assert_eq!(report["games"], 8);
        assert_eq!(column(&report, "faults"), json!([0, 0]));
    }
}

#[test]
fn what_a_program_writes_to_its_state_folder_is_no_part_of_its_build() {
    let dir = WorkDir::new();
    let script = Script {
        on_load: "pick = int(open(os.environ['GRAB_ROBOT_DATA'] + '/pick.txt').read())",
        on_end: "with open(os.environ['GRAB_ROBOT_STATE'] + '/games', 'a') as file: file.write('x')",
        ..PLAIN
    };
    script.write(&dir, "bot");
    dir.write("bot/pick.txt", "0");
    dir.run(&tournament(2));
    dir.run(&tournament(6));
    assert_eq!(state_files(&dir, "games"), ["xxxxxx"]);
}

#[test]
fn a_librarys_data_is_part_of_its_build_and_its_state_is_not() {
    let dir = WorkDir::new();
    let file = library_name("misfits");
    let weights = std::path::Path::new(&file)
        .with_extension("data")
        .join("weights.txt");
    let weights = weights.to_str().unwrap();
    dir.copy(&library("misfits"), &file);
    dir.write(weights, "first");
    let command = format!(
        "tournament --robots {file}#misfit:does=learn,basic --countries 10 --json --out run.jsonl"
    );
    dir.run(&format!("{command} --games 2"));
    dir.run(&format!("{command} --games 4"));
    assert_eq!(state_files(&dir, "learnt"), ["first".repeat(4)]);
    dir.write(weights, "second");
    assert_says(
        &dir.error(&format!("{command} --games 6")),
        &["build of Misfit"],
    );
}

#[test]
fn a_game_is_replayed_by_the_programs_copy_that_was_kept_under_another_name() {
    let dir = WorkDir::new();
    IMPORTS.write(&dir, "bot");
    dir.write("bot/brain.py", "pick = 0");
    dir.run(&tournament(2));
    dir.run("install bot --as first");
    dir.write("bot/brain.py", "pick = -1");
    dir.run("install bot");
    let replayed: Value = dir.run("report bot/run.jsonl --replay 0 --json").json();
    assert_eq!(replayed["finished"], true);
}

/// What each robot has in a file of its state folder.
fn state_files(dir: &WorkDir, name: &str) -> Vec<String> {
    let folders = dir.path("home/robot-state").read_dir().unwrap();
    folders
        .filter_map(|folder| std::fs::read_to_string(folder.unwrap().path().join(name)).ok())
        .collect()
}

#[test]
fn programs_in_two_folders_have_two_rows_even_with_one_hash() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "a");
    PLAIN.write(&dir, "b");
    let report = result(
        &dir,
        &format!("tournament {DOTS} --robots ./a,./b,./a/robot.ron --games 2 --json"),
    );
    assert_eq!(report["robots"].as_array().unwrap().len(), 2);
}

#[test]
fn not_even_force_replaces_a_file_of_a_robot_that_plays() {
    let dir = WorkDir::new();
    PLAIN.write(&dir, "bot");
    let error = dir.error(&format!(
        "play {DOTS} --robots ./bot,pupil --save bot/main.py --force"
    ));
    assert_says(&error, &["reads that file"]);
}
