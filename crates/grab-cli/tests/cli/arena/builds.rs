//! A build is all of a robot's files, and a run plays only the builds that it began with.

use std::process::Stdio;

use serde_json::{Value, json};

use super::{column, result};
use crate::python::{DOTS, PLAIN, Script, write_manifest};
use crate::support::{Desk, assert_says, eventually, library, library_name};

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
    let desk = Desk::new();
    for (folder, pick) in [("v1", 0), ("v2", -1)] {
        IMPORTS.write(&desk, folder);
        desk.write(
            &format!("{folder}/brain.py"),
            format!("pick = {pick}\nopen('../{folder}.starts', 'a').write('x')"),
        );
    }
    let report = result(
        &desk,
        &format!("tournament {DOTS} --robots ./v1,./v2,pupil --games 6 --json"),
    );
    assert_eq!(column(&report, "games"), json!([4, 4, 4]));
    assert!(desk.read("v2.starts").len() > 4);
}

#[test]
fn a_log_goes_on_only_while_code_and_data_are_the_same() {
    for (script, file, first, second) in [
        (IMPORTS, "brain.py", "pick = 0", "pick = -1"),
        (READS, "pick.txt", "0", "1"),
    ] {
        let desk = Desk::new();
        script.write(&desk, "bot");
        desk.write(&format!("bot/{file}"), first);
        desk.run(&tournament(2));
        // None of these is the robot's input.
        desk.run("report bot/run.jsonl --html bot/run.html");
        desk.run(&format!(
            "play {DOTS} --robots ./bot,pupil --save bot/game.ron --notes"
        ));
        desk.write(
            "bot/result.json",
            desk.run("report bot/run.jsonl --json").out,
        );
        desk.write("bot/README.md", "notes");
        desk.write("bot/.main.py.swp", "an editor's");
        desk.write("bot/.git/index", "git's");
        assert_eq!(result(&desk, &tournament(4))["games"], 4);

        desk.write(&format!("bot/{file}"), second);
        assert_says(&desk.error(&tournament(6)), &["build of Mine", file]);
    }
}

#[test]
fn a_script_outside_the_manifests_folder_counts_with_its_modules() {
    let desk = Desk::new();
    desk.write("code/main.py", IMPORTS.text());
    desk.write("code/brain.py", "pick = 0");
    write_manifest(&desk, "bot", "Mine", r#""python3", "..\code\main.py""#);
    desk.run(&tournament(2));
    desk.write("code/brain.py", "pick = -1");
    assert_says(&desk.error(&tournament(4)), &["build of Mine"]);
}

#[test]
fn an_environment_counts_by_its_packages_and_is_not_read() {
    let desk = Desk::new();
    PLAIN.write(&desk, "bot");
    desk.write("bot/.venv/pyvenv.cfg", "home = /usr/bin");
    let packages = "bot/.venv/lib/python3.11/site-packages";
    desk.write(&format!("{packages}/big-1.0.dist-info/METADATA"), "big");
    // To read this would take minutes, and it is over the limit for a build.
    let huge =
        std::fs::File::create(desk.write(&format!("{packages}/big/weights.bin"), "")).unwrap();
    if cfg!(unix) {
        huge.set_len(200 << 30).unwrap();
    }
    desk.run(&tournament(2));
    desk.run(&tournament(4));
    desk.write(&format!("{packages}/big-2.0.dist-info/METADATA"), "big");
    assert_says(&desk.error(&tournament(6)), &["build of Mine"]);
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
    let cases = [
        (IMPORTS, "brain.py", Some("pick = 0"), "pick = -1"),
        (READS, "pick.txt", Some("0"), "-1"),
        (shares, "../common/shared.py", Some("pick = 0"), "pick = -1"),
        (finds, "tweak.py", None, "pick = -1"),
    ];
    for (script, file, first, second) in cases {
        let desk = Desk::new();
        Script {
            on_turn: turn,
            ..script
        }
        .write(&desk, "bot");
        if let Some(first) = first {
            desk.write(&format!("bot/{file}"), first);
        }
        let run = desk
            .command(&tournament(1_000_000))
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let logged = || {
            std::fs::read_to_string(desk.path("bot/run.jsonl"))
                .unwrap_or_default()
                .lines()
                .count()
        };
        eventually("some games are logged", || (logged() > 3).then_some(()));
        desk.write(&format!("bot/{file}"), second);

        let ended = run.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert_says(
            &String::from_utf8_lossy(&ended.stderr),
            &[file.trim_start_matches("../common/"), "has changed"],
        );
        assert_eq!(
            column(&desk.run("report bot/run.jsonl --json").json(), "faults"),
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
        let desk = Desk::new();
        script.write(&desk, "bot");
        desk.write("bot/memory.txt", "from an earlier run");
        let report = result(&desk, &tournament(8));
        assert_eq!(report["games"], 8);
        assert_eq!(column(&report, "faults"), json!([0, 0]));
    }
}

#[test]
fn what_a_program_writes_to_its_state_folder_is_no_part_of_its_build() {
    let desk = Desk::new();
    let script = Script {
        on_load: "pick = int(open(os.environ['GRAB_ROBOT_DATA'] + '/pick.txt').read())",
        on_end: "with open(os.environ['GRAB_ROBOT_STATE'] + '/games', 'a') as file: file.write('x')",
        ..PLAIN
    };
    script.write(&desk, "bot");
    desk.write("bot/pick.txt", "0");
    desk.run(&tournament(2));
    desk.run(&tournament(6));
    assert_eq!(state_files(&desk, "games"), ["xxxxxx"]);
}

#[test]
fn a_librarys_data_is_part_of_its_build_and_its_state_is_not() {
    let desk = Desk::new();
    let file = library_name("misfits");
    let weights = std::path::Path::new(&file)
        .with_extension("data")
        .join("weights.txt");
    let weights = weights.to_str().unwrap();
    desk.copy(&library("misfits"), &file);
    desk.write(weights, "first");
    let command = format!(
        "tournament --robots {file}#misfit:does=learn,basic --countries 10 --json --out run.jsonl"
    );
    desk.run(&format!("{command} --games 2"));
    desk.run(&format!("{command} --games 4"));
    assert_eq!(state_files(&desk, "learnt"), ["first".repeat(4)]);
    desk.write(weights, "second");
    assert_says(
        &desk.error(&format!("{command} --games 6")),
        &["build of Misfit"],
    );
}

#[test]
fn a_game_is_replayed_by_the_programs_copy_that_was_kept_under_another_name() {
    let desk = Desk::new();
    IMPORTS.write(&desk, "bot");
    desk.write("bot/brain.py", "pick = 0");
    desk.run(&tournament(2));
    desk.run("install bot --as first");
    desk.write("bot/brain.py", "pick = -1");
    desk.run("install bot");
    let replayed: Value = desk.run("report bot/run.jsonl --replay 0 --json").json();
    assert_eq!(replayed["finished"], true);
}

/// What each robot has in a file of its state folder.
fn state_files(desk: &Desk, name: &str) -> Vec<String> {
    let folders = desk.path("home/robot-state").read_dir().unwrap();
    folders
        .filter_map(|folder| std::fs::read_to_string(folder.unwrap().path().join(name)).ok())
        .collect()
}

#[test]
fn programs_in_two_folders_have_two_rows_even_with_one_hash() {
    let desk = Desk::new();
    PLAIN.write(&desk, "a");
    PLAIN.write(&desk, "b");
    let report = result(
        &desk,
        &format!("tournament {DOTS} --robots ./a,./b,./a/robot.ron --games 2 --json"),
    );
    assert_eq!(report["robots"].as_array().unwrap().len(), 2);
}

#[test]
fn not_even_force_replaces_a_file_of_a_robot_that_plays() {
    let desk = Desk::new();
    PLAIN.write(&desk, "bot");
    let error = desk.error(&format!(
        "play {DOTS} --robots ./bot,pupil --save bot/main.py --force"
    ));
    assert_says(&error, &["reads that file"]);
}
