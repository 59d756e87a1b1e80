//! Leagues whose games are made up from known strengths. All else is real: the folder, the logs and the pairing.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use grab_game::Rng;
use grab_host::args::{GameArgs, RobotArgs};
use grab_play::GameKind;
use tempfile::TempDir;

use super::page::Page;
use super::pairing::Batch;
use super::{League, LeagueError, LeaguePlan, Outcome, RosterError, Standings, Status};
use crate::Measure;
use crate::result::GameResult;
use crate::stats::POINTS;

struct Simulation {
    league: League,
    /// The true rating of each build.
    truth: HashMap<String, f64>,
    rng: Rng,
    folder: TempDir,
}

impl Simulation {
    fn new(game: GameKind, seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let setup = GameArgs {
            game: Some(game),
            seed: Some(seed.into()),
            ..GameArgs::default()
        };
        let plan = LeaguePlan::default();
        let loading = RobotArgs::default();
        Self {
            league: League::create(folder.path(), &setup, plan, &loading).unwrap(),
            truth: HashMap::new(),
            rng: Rng::new(seed),
            folder,
        }
    }

    /// Enters the build that has this true rating.
    fn enter(&mut self, name: &str, rating: f64) -> Outcome {
        let build = format!("{name} at {rating}");
        self.truth.insert(build.clone(), rating);
        let listed = self.league.edit(|league| {
            let mut entry = league.next_entry(name, name);
            entry.build = Some(build);
            league.list(entry)
        });
        listed.unwrap().outcome
    }

    /// Plays as `league run` does, in a new process.
    fn run(&mut self, mut games: u64) {
        self.league = League::open(self.folder.path()).unwrap();
        let mut results = self.league.read_results(Measure::Wins, |_, _| {}).unwrap();
        while games > 0 {
            let batch = self.league.plan_batch(&results, games).unwrap();
            let number = self.play(&batch);
            results.add(self.league.read_log(number));
            games -= batch.games;
        }
    }

    fn play(&mut self, batch: &Batch) -> u32 {
        let (number, settings, mut log) = self.league.open_batch(batch, &[]).unwrap();
        let mut games = Vec::new();
        for game in settings.numbers() {
            // Gumbel noise makes the winner follow Luce's model.
            let merit = |robot: u8| {
                let rating = self.truth[&settings.robots[usize::from(robot)].build];
                rating / POINTS - (-self.rng.unit().ln()).ln()
            };
            let mut result = GameResult::example(&settings, game, merit);
            result.hash = format!("{:016x}", self.rng.bits());
            games.push(result);
        }
        log.append(&games).unwrap();
        number
    }

    fn standings(&mut self) -> Standings {
        self.league.standings(Measure::Wins).unwrap()
    }
}

fn order(standings: &Standings) -> Vec<&str> {
    let ranking = standings.ranking(true).into_iter();
    ranking.map(|(_, robot)| robot.entry.as_str()).collect()
}

fn games_of(standings: &Standings, name: &str) -> u64 {
    let mut robots = standings.robots.iter().map(|robot| &robot.standing);
    robots.find(|robot| robot.name == name).unwrap().games
}

/// Cuts a log off in the middle of a line, and returns how many games are whole.
fn tear(log: &Path) -> u64 {
    let text = fs::read_to_string(log).unwrap();
    let lines = Vec::from_iter(text.lines());
    let whole = lines.len() / 2;
    let torn = format!("{}\n{}", lines[..whole].join("\n"), &lines[whole][..30]);
    fs::write(log, torn).unwrap();
    whole as u64 - 1
}

#[test]
fn twenty_entries_with_late_ones_new_versions_and_a_kill_end_in_their_true_order() {
    for game in GameKind::ALL {
        let mut simulation = Simulation::new(game, 1);
        let name = |place: usize| format!("Entry {place}");
        let rating = |place: usize| -60.0 * place as f64;
        let late = [0, 7, 8, 13, 19];
        let renewed = [(2, rating(15)), (11, rating(1)), (16, rating(17))];
        for place in (0..20).filter(|place| !late.contains(place)) {
            let first = renewed.iter().find(|(renewed, _)| *renewed == place);
            simulation.enter(&name(place), first.map_or(rating(place), |it| it.1));
        }
        simulation.enter("Leaver", rating(5));
        simulation.run(4000);

        let killed = simulation.league.logs().unwrap().pop().unwrap().path;
        let planned = fs::read_to_string(&killed).unwrap().lines().count() as u64 - 1;
        let lost = planned - tear(&killed);
        // Another run was killed before it wrote anything.
        simulation.league.claim_batch().unwrap();
        for place in late {
            assert_eq!(
                simulation.enter(&name(place), rating(place)),
                Outcome::Joined
            );
        }
        simulation.run(4000);
        for (place, _) in renewed {
            let outcome = simulation.enter(&name(place), rating(place));
            assert_eq!(outcome, Outcome::Replaces(name(place)));
        }
        simulation.league.retire("leaver").unwrap();
        let before = simulation.standings();
        simulation.run(16_000);

        let standings = simulation.standings();
        assert_eq!(
            order(&standings),
            Vec::from_iter((0..20).map(name)),
            "{standings}"
        );
        assert_eq!(standings.games, 24_000 - lost);
        assert_eq!(standings.notes, [""; 0]);
        for gone in ["Leaver", "Entry 2 (v1)"] {
            assert_eq!(games_of(&standings, gone), games_of(&before, gone));
        }
        let average = (rating(0) + rating(19)) / 2.0;
        let misses = standings.robots.iter().filter(|robot| {
            let truth = simulation.truth[robot.build.as_ref().unwrap()] - average;
            (robot.standing.rating.unwrap() - truth).abs() > robot.standing.rating_margin.unwrap()
        });
        assert!(misses.count() <= 4, "{standings}");
    }
}

#[test]
fn a_newcomer_is_in_nearly_every_game_until_it_has_caught_up() {
    let mut simulation = Simulation::new(GameKind::Dots, 2);
    for place in 0..40 {
        simulation.enter(&format!("Entry {place}"), 30.0 * f64::from(place));
    }
    simulation.run(8000);
    simulation.enter("Newcomer", 900.0);
    simulation.run(200);
    let standings = simulation.standings();
    let newcomer = &standings.robots[40].standing;
    assert!(newcomer.games >= 190, "{standings}");
    let met = |rows: std::ops::Range<usize>| -> u64 {
        let duels = newcomer.against[rows].iter();
        duels.map(|duel| duel.ahead + duel.behind).sum()
    };
    assert!(met(25..35) > 3 * met(0..10), "{:?}", newcomer.against);
}

#[test]
fn chosen_games_tell_neighbours_apart_better_than_random_ones() {
    const ENTRIES: usize = 20;
    const GAP: f64 = 80.0;
    let squared_error = |seed: u64, is_chosen: bool| -> f64 {
        let mut simulation = Simulation::new(GameKind::Dots, seed);
        for place in 0..ENTRIES {
            simulation.enter(&format!("Entry {place}"), GAP * place as f64);
        }
        if is_chosen {
            simulation.run(2000);
        } else {
            let mut robots = Vec::from_iter(0..ENTRIES as u8);
            let mut lineups = Vec::new();
            for _ in 0..1000 {
                simulation.rng.shuffle(&mut robots);
                lineups.push(robots[..2].to_vec());
            }
            simulation.play(&Batch {
                rows: (0..ENTRIES).collect(),
                lineups,
                games: 2000,
            });
        }
        let standings = simulation.standings();
        let rating = |row: usize| standings.robots[row].standing.rating.unwrap();
        let errors = (1..ENTRIES).map(|row| rating(row) - rating(row - 1) - GAP);
        errors.map(|error| error * error).sum()
    };
    let total = |is_chosen| -> f64 { (0..10).map(|seed| squared_error(seed, is_chosen)).sum() };
    let ratio = total(true) / total(false);
    println!("the squared error is {ratio:.2} of that from random games");
    assert!(ratio < 0.8, "{ratio}");
}

#[test]
fn the_newest_version_that_is_not_broken_plays() {
    let mut simulation = Simulation::new(GameKind::Grab, 3);
    let statuses = |simulation: &Simulation| {
        let versions = simulation.league.roster.versions().into_iter();
        Vec::from_iter(versions.map(|it| format!("{} {}", it.label, it.status)))
    };
    assert_eq!(simulation.enter("Wolf", 1.0), Outcome::Joined);
    assert_eq!(simulation.enter("Wolf", 1.0), Outcome::Unchanged);
    simulation.enter("wolf robot", 2.0);
    assert_eq!(
        statuses(&simulation),
        ["Wolf (v1) replaced", "Wolf playing"]
    );

    simulation.league.set_aside(2, "it crashed".into()).unwrap();
    assert_eq!(
        statuses(&simulation),
        ["Wolf playing", "Wolf (v2) set aside"]
    );
    simulation.league.retire("WOLF").unwrap();
    assert_eq!(statuses(&simulation), ["Wolf retired", "Wolf (v2) retired"]);
    assert_eq!(simulation.enter("wolf robot", 2.0), Outcome::Returned);
    assert_eq!(
        statuses(&simulation),
        ["Wolf (v1) replaced", "Wolf playing"]
    );

    assert_eq!(simulation.enter("Wolf:depth=1", 1.0), Outcome::Joined);
    assert_eq!(simulation.enter("Wolf:depth=-1", 1.0), Outcome::Joined);
}

#[test]
fn damaged_doubled_and_foreign_logs_are_named_or_counted_once() {
    let mut simulation = Simulation::new(GameKind::Grab, 4);
    for name in ["A", "B", "C"] {
        simulation.enter(name, 0.0);
    }
    simulation.run(64);
    let league = simulation.league.clone();
    let text = fs::read_to_string(league.log_path(1)).unwrap();
    let last = text.lines().last().unwrap();
    fs::write(league.log_path(1), format!("{text}{last}\nnonsense\n")).unwrap();
    fs::write(league.log_path(2), &text).unwrap();
    fs::write(league.log_path(3), "my notes\n").unwrap();
    fs::write(league.logs_folder().join("000001 copy.jsonl"), &text).unwrap();

    let standings = simulation.standings();
    assert_eq!(standings.games, 64);
    let [damaged, foreign, other] = &standings.notes[..] else {
        panic!("{standings}");
    };
    assert!(damaged.starts_with("Line 67 of"), "{damaged}");
    assert!(foreign.contains("not this league's log"), "{foreign}");
    assert!(other.contains("it is not a log"), "{other}");
    simulation.run(8);
    assert_eq!(simulation.standings().games, 72);
}

#[test]
fn the_page_shows_names_as_text_and_a_line_for_each_version() {
    let mut simulation = Simulation::new(GameKind::Grab, 5);
    for name in ["<img src=x>", "B", "C"] {
        simulation.enter(name, 0.0);
    }
    simulation.run(200);
    simulation.enter("B", 300.0);
    simulation.run(200);
    let league = &mut simulation.league;
    let (standings, history) = league.standings_with_history(Measure::Wins).unwrap();
    let page = Page::new(league, &standings, &history, Vec::new()).to_string();
    assert!(!page.contains("<img"), "{page}");
    assert_eq!(page.matches("<polyline class=\"colour").count(), 4);
    assert_eq!(page.matches("<polyline class=\"colour0").count(), 2);
    assert_eq!(page.matches(" gone\"").count(), 1);
}

#[test]
fn a_league_of_version_1_opens() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/league-v1");
    let standings = League::open(&folder)
        .unwrap()
        .standings(Measure::Wins)
        .unwrap();
    let rows = standings.robots.iter();
    let rows =
        Vec::from_iter(rows.map(|it| (it.standing.name.as_str(), it.status, it.standing.games)));
    assert_eq!(
        rows,
        [
            ("Basic Robot", Status::Playing, 10),
            ("Simple Robot", Status::Retired, 4),
            ("junk", Status::SetAside, 0),
            ("Wolf (v1)", Status::Replaced, 6),
            ("Wolf", Status::Playing, 4)
        ]
    );
    assert_eq!(
        standings.robots[4].standing.rating.map(f64::round),
        Some(80.0)
    );
    assert_eq!(standings.notes, [""; 0]);
}

#[test]
fn a_newer_or_contradictory_file_is_refused() {
    let mut simulation = Simulation::new(GameKind::Grab, 6);
    simulation.enter("A", 0.0);
    simulation.enter("B", 0.0);
    let text = simulation.league.roster.to_ron();
    let refusal = |from: &str, to: &str| {
        fs::write(simulation.league.file(), text.replace(from, to)).unwrap();
        match League::open(simulation.folder.path()) {
            Err(LeagueError::Roster { cause, .. }) => cause,
            other => panic!("{other:?}"),
        }
    };
    let newer = refusal("grab_league: 1", "grab_league: 2, novelty: 1").to_string();
    assert!(newer.contains("newer Grab"), "{newer}");
    let doubled = refusal("number: 2", "number: 1");
    assert!(matches!(doubled, RosterError::SameNumber(1)));
    assert!(matches!(
        refusal("seats: 4", "seats: 0"),
        RosterError::Settings(_)
    ));
}
