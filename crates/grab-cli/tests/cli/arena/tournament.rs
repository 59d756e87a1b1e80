//! Who plays what, and that nothing but the seed decides it.

use grab_match::Record;
use grab_play::{GameKind, with_game};
use serde_json::json;

use super::{SMALL, column, result};
use crate::games;
use crate::support::{WorkDir, assert_says, checkout};

#[test]
fn results_depend_on_the_seed_and_never_on_the_jobs() {
    let dir = WorkDir::new();
    let one = result(&dir, &format!("{SMALL} --games 200 --jobs 1"));
    assert_eq!(result(&dir, &format!("{SMALL} --games 200 --jobs 5")), one);
    assert_ne!(
        result(
            &dir,
            &format!("{} --games 200", SMALL.replace("seed 3", "seed 4"))
        )["moves"],
        one["moves"]
    );
}

#[test]
fn a_robot_named_twice_has_two_seats_and_one_row() {
    let report = result(&WorkDir::new(), &format!("{SMALL} --games 30"));
    assert_eq!(
        column(&report, "name"),
        json!(["Basic Robot", "Simple Robot"])
    );
    assert_eq!(column(&report, "games"), json!([30, 30]));
    assert_eq!(column(&report, "par"), json!([2.0 / 3.0, 1.0 / 3.0]));
    let sum = |field| {
        column(&report, field)
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_u64().unwrap())
            .sum::<u64>()
    };
    assert_eq!(sum("wins") + report["draws"].as_u64().unwrap(), 30);
    assert_eq!(
        sum("conquests") + report["adjudicated"].as_u64().unwrap(),
        30
    );
    for seat in report["breakdowns"][0]["groups"].as_array().unwrap() {
        assert_eq!(seat["games"], json!([20, 10]));
    }
}

#[test]
fn with_more_robots_than_seats_all_meet_equally_and_a_gauntlet_always_has_the_first() {
    let dir = WorkDir::with_misfits();
    let all = "tournament --robots simple,basic,misfit,misfit:round=1 --seats 2 --games 24 --countries 20 --json";
    assert_eq!(column(&result(&dir, all), "games"), json!([12, 12, 12, 12]));
    assert_eq!(
        column(&result(&dir, &format!("{all} --gauntlet")), "games"),
        json!([24, 8, 8, 8])
    );
}

#[test]
fn random_options_are_drawn_for_each_map_and_flags_win() {
    let dir = WorkDir::new();
    let command = "tournament --robots basic,simple --random-options --round-limit 50 --games 40 --seed 1 --json";
    let report = result(&dir, command);
    assert_eq!(report["options"], json!({"round_limit": "50"}));
    assert!(
        report["lengths"]
            .as_array()
            .unwrap()
            .iter()
            .all(|bin| bin["rounds"][0].as_u64() <= Some(50))
    );
    for (breakdown, by) in
        report["breakdowns"]
            .as_array()
            .unwrap()
            .iter()
            .zip(["seat", "map size", "distribution"])
    {
        assert_eq!(breakdown["by"], by);
        assert!(
            breakdown["groups"].as_array().unwrap().len() > 1,
            "{breakdown}"
        );
    }
}

#[test]
fn every_game_is_played_and_replayed() {
    for game in GameKind::ALL {
        let dir = WorkDir::new();
        let flags = games::flags(game);
        let robot = games::robot(game, 0);
        let play = format!("tournament {flags} --robots {robot} --games 4 --out log.jsonl --json");
        let report = result(&dir, &play);
        assert_eq!(report["games"], 4);
        assert_eq!(report["seats"], games::seats(game));
        let replayed = dir.run("report log.jsonl --replay 3 --json").json();
        assert_eq!(replayed["finished"], true);
    }
}

#[test]
fn a_robot_in_another_language_takes_part() {
    let dir = WorkDir::new();
    let mut command = dir
        .command("tournament --seats 2 --games 2 --countries 10 --round-limit 20 --json --robots");
    command
        .arg(checkout("examples/python-robot"))
        .args(["--robots", "basic"]);
    let report = crate::support::finish(&mut command, true).json();
    assert_eq!(column(&report, "games"), json!([2, 2]));
    assert_eq!(column(&report, "faults"), json!([0, 0]));
    assert!(report["robots"][0]["seconds_per_move"].as_f64() > Some(0.0));
}

#[test]
fn a_plan_that_cannot_be_played_is_refused_with_the_cure() {
    let dir = WorkDir::new();
    for (flags, cure) in [
        ("--robots basic,simple --games 0", "1 to 100000000 games"),
        ("--robots basic,simple --seats 17", "2 to 16 players"),
        ("--robots basic,simple --seats 0", "2 to 16 players"),
        ("--robots basic --gauntlet", "name another"),
        ("--robots basic,simple --shard 0/2", "the same --seed"),
        (
            "--robots basic,simple --random-options --countries 10 --seats 16",
            "countries",
        ),
        ("--robots basic,simple --openings 1001", "at most 1000"),
        (
            "--robots pupil --game dots --width 5 --height 5 --openings 25",
            "leaves nothing to play",
        ),
        ("--robots basic,simpel", "did you mean `Simple Robot`"),
    ] {
        assert_says(
            &dir.error(&format!("tournament {flags} --out log.jsonl")),
            &[cure],
        );
    }
    assert!(!dir.path("log.jsonl").exists());
}

#[test]
fn a_robot_that_only_survives_is_first_by_rank_alone() {
    let dir = WorkDir::with_misfits();
    // The misfit loses every move, so it never attacks, and often outlasts a robot that does.
    let robots = "--robots misfit:does=illegal,simple,basic,basic";
    let play = format!("tournament {robots} --countries 20 --games 400 --seed 1 --out log.jsonl");
    let order = |command: &str| {
        let text = dir.run(command).out;
        assert_says(&text, &["Wins and ranks disagree"]);
        text.find("Misfit").cmp(&text.find("Simple"))
    };
    assert!(order(&play).is_gt());
    assert!(order("report log.jsonl").is_gt());
    assert!(order(&format!("{play} --by rank")).is_lt());
    assert!(order("report log.jsonl --by rank").is_lt());
    let report = result(&dir, "report log.jsonl --json");
    assert_eq!(report["by"], "wins");
    assert_eq!(report["robots"][0]["name"], "Misfit:does=illegal");
}

#[test]
fn openings_are_shared_by_a_maps_games_and_replayed_in_every_game() {
    for game in GameKind::ALL {
        let dir = WorkDir::new();
        let flags = games::flags(game);
        let robots = format!("{},{}", games::robot(game, 0), games::robot(game, 1));
        let play =
            format!("tournament {flags} --robots {robots} --games 8 --seed 1 --out log.jsonl");
        assert_eq!(
            result(&dir, &format!("{play} --openings 6 --json"))["openings"],
            6
        );
        let opening = |number: usize| {
            // This fails unless the game is the logged one.
            dir.run(&format!(
                "report log.jsonl --replay {number} --save {number}.ron"
            ));

            let text = dir.read(&format!("{number}.ron"));
            with_game!(game, G => format!("{:?}", &Record::<G>::from_ron(&text).unwrap().events[..6]))
        };
        let first = opening(0);
        assert_eq!(first, opening(1), "{game}");
        assert_ne!(first, opening(games::seats(game)), "{game}");
        assert_says(&dir.error(&play), &["its --openings is 6, not 0"]);
    }
}

#[test]
fn par_leaves_out_the_drawn_games() {
    let command = "tournament --game dots --width 7 --height 7 --robots pupil,scholar --openings 2 --seed 1 --games 40";
    let report = WorkDir::new().run(&format!("{command} --json")).json();
    let draws = report["draws"].as_f64().unwrap();
    assert!((1.0..40.0).contains(&draws), "{report}");
    let par = (1.0 - draws / 40.0) / 2.0;
    assert_eq!(column(&report, "par"), json!([par, par]));
}
