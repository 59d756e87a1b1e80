//! Whole comparisons between simulated robots, whose true strengths are known.

use grab_game::{Ending, Outcome, Rng};
use grab_play::GameKind;

use super::*;
use crate::Measure;
use crate::settings::Settings;
use crate::stats::{POINTS, Stop};

fn settings(field: usize, seats: usize) -> Settings {
    Settings {
        sequential: true,
        challengers: if field > 0 { 2 } else { 0 },
        ..Settings::example(2 + field as u8, seats, 20_000)
    }
}

/// Judges the maps that `play` gives for their numbers.
fn compare(
    settings: &Settings,
    measure: Measure,
    margin: f64,
    mut play: impl FnMut(u64) -> Vec<GameResult>,
) -> Comparison {
    let test = SequentialTest::new(margin, 0.05).unwrap();
    let mut judge = Judge::new(settings, measure, &test);
    let mut tally = Tally::new(settings);
    while !judge.is_done() && judge.next_map() < settings.map_of(settings.games) {
        let games = play(judge.next_map());
        for game in &games {
            tally.add(game, 0);
        }
        judge.add_map(&games);
    }
    Comparison::new(&judge, tally.report(settings, measure, &[]))
}

fn map_of(settings: &Settings, map: u64, mut merit: impl FnMut(u8) -> f64) -> Vec<GameResult> {
    let first = map * settings.games_per_map();
    (first..first + settings.games_per_map())
        .map(|number| GameResult::example(settings, number, &mut merit))
        .collect()
}

/// With this noise added to their strengths, robots have the same ratings by wins and by rank.
fn gumbel(rng: &mut Rng) -> f64 {
    -(-rng.unit().ln()).ln()
}

#[test]
fn a_robot_that_survives_but_wins_less_is_not_better() {
    let settings = settings(2, 3);
    let verdict_by = |measure| {
        let mut rng = Rng::new(1);
        // The new robot is nearly always second. The old one is first in a third of its games, and else last.
        let mut merit = |robot| match robot {
            0 => 1.0 + 9.0 * f64::from(rng.chance(0.15)),
            1 => 10.0 * f64::from(rng.chance(0.33)),
            2 => 2.0,
            _ => 0.5,
        };
        compare(&settings, measure, 20.0, |map| {
            map_of(&settings, map, &mut merit)
        })
    };
    let by_wins = verdict_by(Measure::Wins);
    assert_eq!(by_wins.verdict, Verdict::NotBetter);
    assert!(by_wins.report.robots[NEW].rating < by_wins.report.robots[OLD].rating);
    assert!(by_wins.to_string().contains("--by rank"), "{by_wins}");
    let by_rank = verdict_by(Measure::Rank);
    assert_eq!(by_rank.verdict, Verdict::Better);
    assert!(by_rank.to_string().contains("--by wins"), "{by_rank}");
}

#[test]
fn a_game_that_comes_on_every_map_gives_no_verdict_even_if_the_other_varies() {
    let settings = Settings {
        game: GameKind::Dots,
        ..settings(0, 2)
    };
    for margin in [20.0, 400.0] {
        let comparison = compare(&settings, Measure::Wins, margin, |map| {
            let mut games = map_of(&settings, map, |robot| f64::from(1 - robot));
            let new_first = games.iter_mut().find(|game| game.robots[0] == 0);
            new_first.unwrap().hash = "the same".into();
            games
        });
        assert_eq!(comparison.verdict, Verdict::Undecided);
        assert_eq!(comparison.reason, Some(Reason::RepeatedGames));
        assert_eq!(comparison.report.games, 22);
    }
}

#[test]
fn a_field_that_both_always_beat_is_given_up() {
    let settings = settings(1, 2);
    let comparison = compare(&settings, Measure::Wins, 20.0, |map| {
        map_of(&settings, map, |robot| f64::from(robot < 2))
    });
    assert_eq!(comparison.reason, Some(Reason::OneSidedField));
    assert_eq!(comparison.report.maps, 200);
}

/// A kind of comparison.
#[derive(Debug)]
struct Scenario {
    /// The ratings of the field, where the old robot has 0.
    field: &'static [f64],
    seats: usize,
    measure: Measure,
    /// Whether a robot has the same luck in all games of a map, which is the widest spread that there can be.
    map_decides: bool,
}

const fn scenario(field: &'static [f64], seats: usize, by: Measure, map_decides: bool) -> Scenario {
    Scenario {
        field,
        seats,
        measure: by,
        map_decides,
    }
}

const SCENARIOS: [Scenario; 8] = [
    scenario(&[], 2, Measure::Wins, false),
    scenario(&[], 2, Measure::Wins, true),
    scenario(&[], 3, Measure::Wins, false),
    scenario(&[0.0], 2, Measure::Wins, true),
    scenario(&[-400.0, 0.0, 400.0], 2, Measure::Wins, false),
    scenario(&[-100.0, 0.0, 200.0], 4, Measure::Wins, false),
    scenario(&[0.0, 0.0, 0.0], 4, Measure::Wins, true),
    scenario(&[-400.0, 0.0, 400.0], 4, Measure::Rank, false),
];

/// What came of many comparisons, as shares of them.
#[derive(Debug, Default)]
struct Rates {
    wrong_verdicts: f64,
    undecided: f64,
    /// The new robot's true rating was outside its printed interval.
    missed_ratings: f64,
    /// It was outside the interval that a run of a planned length would have printed.
    missed_unless_widened: f64,
    games: f64,
}

impl Scenario {
    /// Gives new ranks to the games of one map.
    fn play(&self, games: &[GameResult], ratings: &[f64], rng: &mut Rng) -> Vec<GameResult> {
        let luck_on_map: Vec<f64> = ratings.iter().map(|_| gumbel(rng)).collect();
        let mut merit = |&robot: &u8| {
            let robot = usize::from(robot);
            let luck = if self.map_decides {
                luck_on_map[robot]
            } else {
                gumbel(rng)
            };
            ratings[robot] / POINTS + luck
        };
        let mut games = games.to_vec();
        for game in &mut games {
            let merits: Vec<f64> = game.robots.iter().map(&mut merit).collect();
            let outcome = Outcome::ranked(Ending::Played, &merits);
            game.ranks.copy_from_slice(outcome.ranks());
        }
        games
    }

    fn simulate(&self, margin: f64, gain: f64, runs: u32, rng: &mut Rng) -> Rates {
        let settings = settings(self.field.len(), self.seats);
        let ratings = [&[gain, 0.0], self.field].concat();
        let truth = gain - ratings.iter().sum::<f64>() / ratings.len() as f64;
        let mut rates = Rates::default();
        // Only the seats and the ranks matter here, and working out who sits where is slow.
        let seatings: Vec<_> = (0..settings.map_of(settings.games))
            .map(|map| map_of(&settings, map, f64::from))
            .collect();
        for _ in 0..runs {
            let comparison = compare(&settings, self.measure, margin, |map| {
                self.play(&seatings[map as usize], &ratings, rng)
            });
            let is_wrong = match comparison.verdict {
                Verdict::Better => gain <= 0.0,
                Verdict::NotBetter => gain >= margin,
                Verdict::Undecided => false,
            };
            let new = &comparison.report.robots[NEW];
            let error = (new.rating.unwrap() - truth).abs() / new.rating_margin.unwrap();
            let runs = f64::from(runs);
            rates.wrong_verdicts += f64::from(is_wrong) / runs;
            rates.undecided += f64::from(comparison.verdict == Verdict::Undecided) / runs;
            rates.missed_ratings += f64::from(error > 1.0) / runs;
            rates.missed_unless_widened +=
                f64::from(error * Stop::OnResults.widening() > 1.0) / runs;
            rates.games += comparison.report.games as f64 / runs;
        }
        rates
    }
}

/// Runs each scenario with true gains that are these multiples of the margin.
fn check_stated_rates(scenarios: &[Scenario], margin: f64, gains: &[f64], runs: u32) {
    let mut rng = Rng::new(5);
    // 5 %, and the simulation's own noise.
    let allowed = 0.05 + 2.5 * (0.05 * 0.95 / f64::from(runs)).sqrt();
    for scenario in scenarios {
        for gain in gains.iter().map(|gain| gain * margin) {
            let rates = scenario.simulate(margin, gain, runs, &mut rng);
            println!("{scenario:?}, margin {margin}, gain {gain}: {rates:.3?}");
            assert!(rates.wrong_verdicts <= allowed);
            assert!(rates.missed_ratings <= allowed);
            assert!(rates.undecided <= 0.25);
        }
    }
}

#[test]
fn verdicts_and_ratings_are_wrong_as_rarely_as_stated() {
    check_stated_rates(&SCENARIOS, 300.0, &[0.0, 1.0], 100);
}

#[test]
fn an_early_stop_needs_the_wider_interval() {
    let rates = SCENARIOS[0].simulate(50.0, 50.0, 600, &mut Rng::new(6));
    assert!(rates.missed_ratings < 0.05, "{rates:?}");
    assert!(rates.missed_unless_widened > 0.06, "{rates:?}");
}

#[test]
#[ignore = "it takes minutes; with --nocapture, it prints the figures in docs/arena.md"]
fn verdicts_and_ratings_are_wrong_as_rarely_as_stated_in_a_long_simulation() {
    check_stated_rates(&SCENARIOS[..1], 20.0, &[0.0, 0.5, 1.0, 2.0], 1000);
    for margin in [400.0, 200.0] {
        check_stated_rates(&SCENARIOS, margin, &[0.0, 1.0], 500);
    }
    check_stated_rates(&SCENARIOS[5..6], 20.0, &[0.0, 1.0], 300);
}
