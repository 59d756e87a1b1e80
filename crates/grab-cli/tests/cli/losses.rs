//! Finding out why a game was lost: `show --timeline` and `--round`, kept games, notes and the page's charts.

use std::collections::BTreeSet;

use grab_play::GameKind;
use serde_json::{Value, json};

use crate::games;
use crate::support::{WorkDir, assert_says, finish};

fn json_lines(dir: &WorkDir, file: &str) -> Vec<Value> {
    let text = dir.read(file);
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// The lines of a notes file, less the times, which differ from run to run.
fn notes(dir: &WorkDir, file: &str) -> Vec<Value> {
    let mut lines = json_lines(dir, file);
    for line in &mut lines {
        line["microseconds"] = Value::Null;
    }
    lines
}

fn files_in(dir: &WorkDir, folder: &str) -> BTreeSet<String> {
    let entries = std::fs::read_dir(dir.path(folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

/// The flags for a game in which the first robot is the weakest.
fn uneven(game: GameKind) -> String {
    let mut robots = vec![games::robot(game, 1); games::seats(game)];
    robots[0] = games::robot(game, 0);
    let flags = games::flags(game);
    format!("{flags} --seed 1 --robots {}", robots.join(","))
}

#[test]
fn the_timeline_and_each_rounds_position_agree_with_the_game() {
    for game in GameKind::ALL {
        let dir = WorkDir::new();
        let played = dir.run(&format!("play {} --save g.ron --json", uneven(game)));
        let played = played.json();
        let shown = dir.run("show g.ron --timeline --json").json();
        let last = played["rounds"].as_u64().unwrap() as usize;
        let timeline = shown["timeline"].as_array().unwrap();
        assert_eq!(timeline.len(), last + 1, "{game}");
        assert_eq!(shown["ranks"], played["ranks"]);

        let points = shown["turning_points"].as_array().unwrap();
        let lead = points.iter().find(|point| point["kind"] == "took_lead");
        let lead = lead.unwrap();
        assert_eq!(lead["seat"], played["winner"], "{game}");
        let text = dir.run("show g.ron --timeline").out;
        assert_says(&text, &[lead["text"].as_str().unwrap(), "wins"]);
        assert_eq!(
            text.lines().filter(|line| line.contains(" | ")).count(),
            last + 3
        );

        for round in [0, 5, last] {
            let command = format!("show g.ron --round {round} --save part.ron --json");
            let position = dir.run(&command).json();
            let mut figures = position["figures"].clone();
            figures["round"] = round.into();
            assert_eq!(figures, timeline[round], "{game}");
            assert_eq!(position["finished"], round == last);
            assert!(position["frame"].is_object());
            let part = dir.run("show part.ron --timeline --json").json();
            let rows = part["timeline"].as_array().unwrap();
            assert_eq!(rows[..], timeline[..=round]);
            assert_eq!(part["moves"], position["moves"]);
            assert_eq!(part["rounds"], last.min(round + 1));
        }
        assert_eq!(dir.read("part.ron"), dir.read("g.ron"));
        assert_says(
            &dir.error(&format!("show g.ron --round {}", last + 1)),
            &["has no round", &format!("to {last}")],
        );
    }
}

#[test]
fn a_rounds_position_has_the_ids_that_moves_use() {
    for (game, in_text, in_picture) in [
        (GameKind::Grab, "#29 ", ">#29<"),
        (GameKind::Dots, "  8  9\n 0  ", ">9<"),
        (GameKind::Archipelago, "atamaran at (", ">15,16<"),
    ] {
        let dir = WorkDir::new();
        dir.run(&format!("play {} --save g.ron", uneven(game)));
        let text = dir.run("show g.ron --round 2 --svg ids.svg").out;
        assert_says(&text, &["After round 2 of", in_text]);
        assert_says(&dir.read("ids.svg"), &[in_picture]);
        dir.run("show g.ron --svg end.svg");
        assert!(!dir.read("end.svg").contains(in_picture), "{game}");
    }
}

#[test]
fn kept_games_are_the_lost_ones_and_are_what_a_replay_gives() {
    for game in GameKind::ALL {
        let dir = WorkDir::new();
        let command = format!("tournament {} --games 2 --openings 2", uneven(game));
        dir.run(&format!("{command} --out plain.jsonl"));
        dir.run(&format!("{command} --out log.jsonl --keep all kept"));
        assert_eq!(files_in(&dir, "kept").len(), 4);
        // The hash in this log is of a game that a worker played.
        dir.run("report plain.jsonl --replay 1 --save again.ron --notes");
        assert_eq!(dir.read("again.ron"), dir.read("kept/game-1.ron"));
        let kept = notes(&dir, "kept/game-1.notes.jsonl");
        assert_eq!(notes(&dir, "again.notes.jsonl"), kept);
        assert_eq!(kept[0]["move"], 3);
    }

    let dir = WorkDir::new();
    let command = "tournament --robots tactician,basic,basic --countries 20 --seed 1 --games 12";
    let printed = dir.run(&format!("{command} --out log.jsonl --keep lost lost"));
    assert_says(&printed.err, &["The kept games are in lost"]);
    assert_says(&dir.error("show log.jsonl"), &["grab-cli report"]);
    let mut expected = BTreeSet::new();
    for game in &json_lines(&dir, "log.jsonl")[1..] {
        let robots = game["robots"].as_array().unwrap();
        let seat = robots.iter().position(|robot| robot == 0).unwrap();
        if game["ranks"][seat] != 1 {
            expected.insert(format!("game-{}.ron", game["number"]));
            expected.insert(format!("game-{}.notes.jsonl", game["number"]));
        }
    }
    assert!((2..24).contains(&expected.len()));
    assert_eq!(files_in(&dir, "lost"), expected);
    let written = notes(&dir, &format!("lost/{}", expected.first().unwrap()));
    assert!(written.iter().any(|line| line["notes"] != json!([])));
}

#[test]
fn an_earlier_runs_games_are_replaced_only_by_force_or_by_the_same_run() {
    let dir = WorkDir::new();
    let command = "tournament --robots basic,simple --countries 10 --seed 1";
    let logged = format!("{command} --keep all kept --out log.jsonl");
    dir.run(&format!("{logged} --games 2"));
    dir.run(&format!("{logged} --games 4"));
    dir.write("kept/game-1.txt", "mine");
    assert_eq!(files_in(&dir, "kept").len(), 9);

    let again =
        "tournament --robots tactician,simple --countries 30 --seed 1 --games 4 --keep lost kept";
    assert_says(&dir.error(again), &["earlier run", "--force"]);
    assert_eq!(files_in(&dir, "kept").len(), 9);
    dir.run(&format!("{again} --force"));
    assert_eq!(files_in(&dir, "kept"), ["game-1.txt".to_owned()].into());

    for shard in ["0/2", "1/2"] {
        dir.run(&format!(
            "{command} --games 4 --shard {shard} --keep all parts"
        ));
    }
    assert_eq!(files_in(&dir, "parts").len(), 8);
    assert_says(
        &dir.error(&format!("{command} --keep lots kept")),
        &["lost DIR"],
    );
    assert_says(
        &dir.error(&format!("{command} --keep all log.jsonl")),
        &["cannot use"],
    );
}

#[test]
fn a_tournament_stops_at_the_first_fault_and_keeps_that_game() {
    let dir = WorkDir::with_misfits();
    let command = "tournament --countries 20 --seed 1 --jobs 1 --stop-on-fault --json";
    dir.run(&format!("{command} --games 2 --robots basic,simple"));

    let command = format!("{command} --games 1000 --robots basic,misfit:does=panic:round=3");
    assert_says(&dir.error(&command), &["game 0", "panicked", "--keep"]);
    let stopped = finish(
        &mut dir.command(&format!("{command} --keep lost kept")),
        false,
    );
    assert_eq!(stopped.json()["games"], 1);
    assert_says(&stopped.err, &["Misfit", "game-0.ron"]);
    let lines = notes(&dir, "kept/game-0.notes.jsonl");
    let faulty = lines.iter().find(|line| !line["fault"].is_null()).unwrap();
    assert_eq!(faulty["round"], 3);
    let shown = dir.run("show kept/game-0.ron --timeline --json").json();
    let points = shown["turning_points"].as_array().unwrap();
    let fault = points
        .iter()
        .find(|point| point["kind"] == "fault")
        .unwrap();
    assert_eq!(fault["round"], 3);
    assert_eq!(fault["seat"], faulty["seat"]);
}

#[test]
fn the_page_charts_the_losses_that_it_can_play_again_and_says_why_not_the_others() {
    for game in GameKind::ALL {
        let dir = WorkDir::new();
        dir.run(&format!(
            "tournament {} --games 1 --out log.jsonl",
            uneven(game)
        ));
        dir.run("report log.jsonl --html page.html");
        assert_says(
            &dir.read("page.html"),
            &["<polyline", "takes the lead, and keeps it"],
        );
        dir.run("report log.jsonl --html page.html --no-charts");
        assert!(!dir.read("page.html").contains("<polyline"));
    }

    let dir = WorkDir::with_misfits();
    let command = "tournament --countries 20 --games 1 --seed 1";
    dir.run(&format!(
        "{command} --robots misfit:does=count_ends,basic --out ends.jsonl"
    ));
    dir.run("report ends.jsonl --html page.html");
    assert_says(&dir.read("page.html"), &["<polyline"]);
    assert_eq!(dir.read("ends.txt").trim(), "x");

    std::fs::rename(dir.path("home/robots"), dir.path("away")).unwrap();
    dir.run("report ends.jsonl --html page.html");
    assert_says(&dir.read("page.html"), &["No chart: ", "is not installed"]);
    let library = crate::support::library_name("misfits");
    dir.run(&format!(
        "report ends.jsonl --html page.html --robot away/{library}"
    ));
    assert_says(&dir.read("page.html"), &["<polyline"]);
}
