//! Leagues of real robots. `grab-arena` has simulated ones, whose true order is known.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use super::{column, result};
use crate::support::{
    WorkDir, assert_says, checkout, count_lines, library, library_name, wait_until,
};

/// A folder with a league of quick duels in `club`.
fn club(robots: &str) -> WorkDir {
    let dir = WorkDir::with_misfits();
    dir.run("league new club --seats 2 --countries 20 --seed 1");
    dir.run(&format!("league add club {robots}"));
    dir
}

fn show(dir: &WorkDir) -> Value {
    result(dir, "league show club --json")
}

#[test]
fn each_game_has_a_league_with_its_usual_seats_and_a_page_whose_games_open() {
    for (flags, robots, seats, openings) in [
        ("--countries 20", "basic simple", 4, 0),
        ("--game dots --width 7 --height 7", "scholar pupil", 2, 4),
        ("--game archipelago --moons 4", "captain deckhand", 4, 0),
    ] {
        let dir = WorkDir::new();
        dir.run(&format!("league new club --seed 1 {flags}"));
        dir.run(&format!("league add club {robots}"));
        dir.run("league run club --games 21");
        let table = result(
            &dir,
            "league show club --json --html site/club.html --replay 10003",
        );
        assert_eq!(table["games"], 21);
        assert_eq!(table["seats"], seats);
        assert_eq!(table["openings"], openings);
        assert!(table["robots"][0]["rating"].as_f64() > Some(0.0), "{table}");

        let page = dir.read("site/club.html");
        assert!(!page.contains("did not repeat"), "{page}");
        let links = page.split("<a href=\"").skip(1);
        let links = Vec::from_iter(links.map(|rest| rest.split('"').next().unwrap()));
        assert!(
            links.len() >= 2 && links[0].starts_with("games/10003-"),
            "{links:?}"
        );
        for link in links {
            assert_eq!(
                dir.run(&format!("show site/{link} --json")).json()["finished"],
                true
            );
        }
    }
}

#[test]
fn a_row_has_all_that_a_tournaments_row_has_and_the_same_figures() {
    let dir = club("basic simple");
    let league = result(&dir, "league run club --games 32 --json");
    let report = result(&dir, "report club/logs/000001.jsonl --json");
    // The log has the entries in the order in which they were first seated.
    let is_swapped = report["robots"][0]["name"] != "Basic Robot (v1)";
    let in_report = &report["robots"][usize::from(is_swapped)];
    for (field, value) in in_report.as_object().unwrap() {
        let in_league = league["robots"][0].get(field).expect(field);
        if !["name", "against", "worst_losses"].contains(&field.as_str()) {
            assert_eq!(in_league, value, "{field}");
        }
    }
}

#[test]
fn an_entry_stays_the_build_that_was_entered_until_a_new_version_replaces_it() {
    let dir = club("basic");
    let file = library_name("mine");
    let add = || dir.run(&format!("league add club ./{file} --as Mine")).out;
    dir.copy(&library("simple_robot"), &file);
    assert_says(&add(), &["Mine joins"]);
    assert_says(&add(), &["with this build already"]);
    dir.copy(&library("basic_robot"), &file);
    dir.run("league run club --games 100");
    assert_says(&add(), &["Version 2 of Mine replaces"]);
    fs::remove_file(dir.path(&file)).unwrap();
    fs::rename(dir.path("club"), dir.path("moved")).unwrap();

    let table = result(&dir, "league run moved --games 100 --json");
    assert_eq!(
        column(&table, "name"),
        json!(["Basic Robot", "Mine (v1)", "Mine"])
    );
    assert_eq!(
        column(&table, "status"),
        json!(["playing", "replaced", "playing"])
    );
    assert_eq!(column(&table, "games"), json!([200, 100, 100]));
    assert!(table["robots"][1]["wins"].as_u64() < Some(30), "{table}");
    assert_eq!(table["robots"][2]["wins"], 50);
}

#[test]
fn another_robot_of_the_same_library_is_a_new_version() {
    let dir = club("misfit --as Mine");
    let added = dir.run("league add club diarist --as mine");
    assert_says(&added.out, &["Version 2 of Mine replaces"]);
}

#[test]
fn a_program_is_kept_with_its_files_and_may_write_beside_them() {
    let dir = club("simple");
    for file in ["robot.ron", "robot.py"] {
        let example = checkout(&format!("examples/python-robot/{file}"));
        dir.copy(&example, &format!("snake/{file}"));
    }
    dir.run("league add club ./snake");
    fs::remove_dir_all(dir.path("snake")).unwrap();
    dir.write("club/entries/2/cache.txt", "what the robot has learnt");
    let table = result(&dir, "league run club --games 2 --json");
    assert_eq!(column(&table, "games"), json!([2, 2]));
    assert_eq!(column(&table, "faults"), json!([0, 0]));
}

#[test]
fn broken_entries_are_accepted_and_set_aside_while_the_rest_play_on() {
    let dir = club("basic simple misfit:does=abort:at=start misfit:does=panic misfit:does=illegal");
    dir.write(&library_name("junk"), "no library");
    dir.write("typo/robot.ron", "(name: Typo");
    dir.write(
        "lost/robot.ron",
        r#"(name: "Lost", command: ["no-such-program"])"#,
    );
    dir.write(
        "dotty/robot.ron",
        r#"(name: "D", game: "dots", command: ["x"])"#,
    );
    let junk = library_name("junk");
    let added = dir.run(&format!("league add club {junk} ./typo ./lost ./dotty"));
    assert_says(
        &added.out,
        &["Version 1 of junk is set aside", "Lost joins"],
    );

    let table = result(&dir, "league run club --games 200 --json");
    assert_eq!(table["games"], 200);
    let reasons = column(&table, "reason");
    let reasons = reasons.as_array().unwrap();
    assert_eq!(reasons[..2], [Value::Null, Value::Null]);
    let expected = [
        "could not start: it aborted",
        "own \u{fffd}[31mpanic",
        "games; in the last, it made an illegal move",
        "it is no library",
        "it is no robot manifest",
        "no-such-program",
        "no robot that plays Grab",
    ];
    assert_eq!(reasons.len(), 2 + expected.len());
    for (reason, expected) in reasons[2..].iter().zip(expected) {
        assert_says(reason.as_str().unwrap(), &[expected]);
    }
    assert_says(
        &dir.run("league show club").out,
        &["junk is set aside: it is no library"],
    );
}

#[test]
fn a_copy_that_was_edited_is_set_aside_and_a_built_in_robot_follows_its_release() {
    let dir = club("basic simple misfit");
    dir.write("own/robot.ron", r#"(name: "Own", robot: "Simple Robot")"#);
    dir.run("league add club ./own");
    let build = show(&dir)["robots"][3]["build"]
        .as_str()
        .unwrap()
        .to_owned();
    dir.write(
        "club/league.ron",
        dir.read("club/league.ron").replace(&build, "earlier"),
    );
    let manifest = "club/entries/3/robot.ron";
    let edited = dir
        .read(manifest)
        .replace("name:", r#"values: {"round": "3"}, name:"#);
    dir.write(manifest, edited);

    let table = result(&dir, "league run club --games 40 --json");
    assert_eq!(
        column(&table, "status"),
        json!(["playing", "playing", "set_aside", "replaced", "playing"])
    );
    assert_says(
        table["robots"][2]["reason"].as_str().unwrap(),
        &["no longer the build"],
    );
    assert_eq!(table["robots"][4]["build"], build.as_str());
}

#[test]
fn a_kill_loses_nothing_and_entries_come_and_go_during_a_run() {
    let dir = club("basic simple misfit");
    let mut command = dir.command("league run club --games 100000000 --jobs 1");
    let mut run = command.stdout(Stdio::null()).spawn().unwrap();
    let games_of = |row: usize| show(&dir)["robots"][row]["games"].as_u64().unwrap();
    wait_until("the league plays", || games_of(0) > 0);
    dir.run("league retire club simple");
    dir.run("league add club basic --as Late");
    wait_until("the late entry plays", || games_of(3) > 0);
    let before_kill = show(&dir);
    run.kill().unwrap();
    run.wait().unwrap();

    let after_kill = show(&dir)["games"].as_u64().unwrap();
    assert!(Some(after_kill) >= before_kill["games"].as_u64());
    let table = result(&dir, "league run club --games 10 --json");
    assert_eq!(table["games"], after_kill + 10);
    assert_eq!(
        table["robots"][1]["games"],
        before_kill["robots"][1]["games"]
    );
    assert_eq!(table["notes"], json!([]));
}

#[test]
fn runs_and_adds_at_once_all_count() {
    let dir = club("basic simple");
    let commands = [
        "league run club --games 300 --jobs 1",
        "league run club --games 200 --jobs 1",
        "league add club misfit:round=1",
        "league add club misfit:round=2",
    ];
    let start = |command| dir.command(command).stdout(Stdio::null()).spawn().unwrap();
    for mut running in commands.map(start) {
        assert!(running.wait().unwrap().success());
    }
    let table = show(&dir);
    assert_eq!(table["games"], 500);
    assert_eq!(table["robots"].as_array().unwrap().len(), 4);
    let logs = fs::read_dir(dir.path("club/logs")).unwrap();
    let logged: usize = logs.map(|log| count_lines(&log.unwrap().path()) - 1).sum();
    assert_eq!(logged, 500);
}

#[test]
fn a_seed_gives_the_same_table_with_any_number_of_jobs() {
    let table = |jobs: u32| {
        let dir = club("basic simple misfit:does=illegal:round=2");
        result(
            &dir,
            &format!("league run club --games 150 --json --jobs {jobs}"),
        )
    };
    assert_eq!(table(1), table(3));
}

#[test]
fn mistakes_name_their_cure_and_change_nothing() {
    let dir = club("basic");
    dir.copy(&library("simple_robot"), &library_name("a"));
    dir.copy(&library("simple_robot"), &library_name("b"));
    dir.write("robot.ron", r#"(name: "Around", command: ["x"])"#);
    let namesakes = format!("add club {} {}", library_name("a"), library_name("b"));
    let before = dir.read("club/league.ron");
    for (command, expected) in [
        ("new club", "already"),
        ("new other --game dots --seats 3", "takes 2 players"),
        ("show other", "`grab-cli league new`"),
        ("add club simple basik", "did you mean `Basic Robot`"),
        ("add club simple ./missing", "no such file"),
        ("add club simple misfit:depth=1", "no parameter `depth`"),
        ("add club simple .", "is inside it"),
        (&namesakes, "--as NAME"),
        ("retire club basik", "did you mean `Basic Robot`"),
        ("run club --games 10", "needs two entries"),
        ("run club --games 10 --move-time 5", "--move-time is 1000"),
        ("show club --html club/league.ron --force", "reads"),
        ("show club --html page.html --replay 7", "no game 7"),
    ] {
        assert_says(&dir.error(&format!("league {command}")), &[expected]);
    }
    assert_eq!(dir.read("club/league.ron"), before);
    assert!(!dir.path("club/entries/2").exists() && !dir.path("other").exists());
}
