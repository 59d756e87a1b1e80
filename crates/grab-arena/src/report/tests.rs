use grab_game::Rng;
use grab_play::GameKind;

use super::{Report, Tally};
use crate::Measure;
use crate::result::GameResult;
use crate::settings::Settings;

fn report_of(settings: &Settings, games: &[GameResult]) -> Report {
    report_by(Measure::Wins, settings, games)
}

fn order(report: &Report) -> Vec<usize> {
    report.ranking().iter().map(|&(index, _)| index).collect()
}

fn report_by(measure: Measure, settings: &Settings, games: &[GameResult]) -> Report {
    let mut tally = Tally::new(settings);
    for game in games {
        tally.add(game, 0);
    }
    tally.report(settings, measure, &["log.jsonl".into()])
}

fn played(settings: &Settings, mut merit: impl FnMut(u8) -> f64) -> Vec<GameResult> {
    settings
        .numbers()
        .map(|number| GameResult::example(settings, number, &mut merit))
        .collect()
}

fn duel(games: u64, merit: impl FnMut(u8) -> f64) -> Report {
    let settings = Settings::example(2, 2, games);
    report_of(&settings, &played(&settings, merit))
}

#[test]
fn all_wins_and_all_losses_are_finite_and_still_in_doubt() {
    let report = duel(2000, |robot| f64::from(1 - robot));
    let [winner, loser] = &report.robots[..] else {
        panic!("two robots played")
    };
    assert_eq!(winner.win_rate, Some(1.0));
    assert_eq!(winner.mean_rank, Some(1.0));
    assert_eq!(loser.win_rate, Some(0.0));
    assert!(
        (0.99..0.999).contains(&winner.win_rate_interval[0]) && winner.win_rate_interval[1] == 1.0
    );
    assert!(
        (0.001..0.01).contains(&loser.win_rate_interval[1]) && loser.win_rate_interval[0] == 0.0
    );
    assert!(
        (500.0..1000.0).contains(&winner.rating.unwrap()) && winner.rating_margin > Some(200.0)
    );
    assert_eq!(winner.rating, loser.rating.map(|rating| -rating));
    assert_eq!(winner.worst_losses.len(), 0);
    assert_eq!(loser.worst_losses.len(), 3);
}

#[test]
fn all_draws_are_level() {
    let report = duel(100, |_| 1.0);
    assert_eq!(report.draws, 100);
    for robot in &report.robots {
        assert_eq!(robot.wins, 0);
        assert_eq!(robot.draws, 100);
        assert_eq!(robot.rating, Some(0.0));
        assert_eq!(robot.mean_rank, Some(1.0));
    }
    assert_eq!(report.robots[0].against[1].share(), Some(0.5));
}

#[test]
fn a_single_game_proves_nothing() {
    let winner = &duel(1, f64::from).robots[1];
    assert!(
        winner.win_rate_interval[0] < 0.25 && winner.rating_margin > winner.rating,
        "{winner:?}"
    );
}

#[test]
fn robots_without_a_game_have_no_figures_and_nothing_is_nan() {
    let settings = Settings::example(5, 2, 1);
    for games in [&[][..], &played(&settings, f64::from)] {
        let report = report_of(&settings, games);
        let idle = Vec::from_iter(report.robots.iter().filter(|robot| robot.games == 0));
        assert_eq!(idle.len(), 5 - 2 * games.len());
        for robot in idle {
            assert_eq!(robot.rating, None);
            assert_eq!(robot.win_rate, None);
            assert_eq!(robot.win_rate_interval, [0.0, 1.0]);
        }
        assert!(!format!("{report:?} {report} {}", report.to_html()).contains("NaN"));
    }
}

#[test]
fn a_long_ladder_of_certain_wins_is_rated_in_order() {
    let settings = Settings::example(16, 16, 160);
    let games = played(&settings, f64::from);
    let by_rank = report_by(Measure::Rank, &settings, &games);
    let ratings = Vec::from_iter(by_rank.robots.iter().map(|it| it.rating));
    assert!(
        ratings.is_sorted_by(|lower, higher| lower < higher),
        "{ratings:?}"
    );
    // Only the first ever wins, so by wins the others are level, and are listed by their ranks.
    let by_wins = report_of(&settings, &games);
    assert_eq!(by_wins.robots[0].rating, by_wins.robots[14].rating);
    assert!(order(&by_wins).into_iter().eq((0..16).rev()));
}

#[test]
fn the_order_of_the_games_does_not_matter() {
    let settings = Settings::example(5, 3, 1000);
    let mut rng = Rng::new(1);
    let mut games = played(&settings, |robot| {
        f64::from(robot + rng.between(0, 6) as u8)
    });
    let in_order = report_of(&settings, &games);
    rng.shuffle(&mut games);
    assert_eq!(report_of(&settings, &games), in_order);
    assert_eq!(
        in_order.lengths.iter().map(|bin| bin.games).sum::<u64>(),
        1000
    );
}

#[test]
fn the_worst_loss_has_the_lowest_place_then_the_widest_gap_then_the_earliest_end() {
    let settings = Settings::example(3, 3, 12);
    let game = |number, merits: [f64; 3], rounds| GameResult {
        rounds,
        ..GameResult::example(&settings, number, |robot| merits[usize::from(robot)])
    };
    let games = [
        game(0, [1., 9., 0.], 5),
        game(3, [7., 8., 9.], 5),
        game(6, [0., 8., 9.], 90),
        game(9, [0., 8., 9.], 40),
        game(10, [0., 8., 9.], 41),
    ];
    let losses = &report_of(&settings, &games).robots[0].worst_losses;
    assert_eq!(
        Vec::from_iter(losses.iter().map(|loss| loss.game)),
        [9, 6, 3]
    );
}

#[test]
fn the_order_goes_by_wins_and_a_note_says_if_ranks_disagree() {
    let settings = Settings::example(3, 3, 300);
    // Robot 0 is always second. Robot 1 wins 40 % of the games and robot 2 the rest.
    let games: Vec<_> = (0..300)
        .map(|number| {
            let merits = if number % 5 < 2 {
                [1.0, 2.0, 0.0]
            } else {
                [1.0, 0.0, 2.0]
            };
            GameResult::example(&settings, number, |robot| merits[usize::from(robot)])
        })
        .collect();
    let by_wins = report_of(&settings, &games);
    assert_eq!(order(&by_wins), [2, 1, 0]);
    assert_eq!(
        by_wins.notes,
        ["Wins and ranks disagree: 1 is rated above 0 by wins, but below it with --by rank."]
    );
    let by_rank = report_by(Measure::Rank, &settings, &games);
    assert_eq!(order(&by_rank), [2, 0, 1]);
    assert!(by_rank.notes[0].ends_with("--by wins."));
}

fn dots(robots: u8, games: u64) -> Settings {
    Settings {
        game: GameKind::Dots,
        ..Settings::example(robots, 2, games)
    }
}

#[test]
fn repeated_games_do_not_narrow_an_interval() {
    let settings = dots(2, 100);
    let mut games = played(&settings, f64::from);
    assert_eq!(report_of(&settings, &games).notes, [""; 0]);
    for game in &mut games {
        game.hash = "the same".into();
    }
    let once = report_of(&settings, &games[..2]);
    let often = report_of(&settings, &games);
    assert_eq!(often.maps, 50);
    assert_eq!(often.repeated_maps, 49);
    assert_eq!(often.robots[1].wins, 100);
    for (once, often) in once.robots.iter().zip(&often.robots) {
        assert_eq!(once.win_rate_interval, often.win_rate_interval);
        assert_eq!(once.rating, often.rating);
        assert_eq!(once.rating_margin, often.rating_margin);
    }
}

#[test]
fn only_the_pair_that_repeats_itself_is_in_doubt_whatever_the_order_of_the_games() {
    let settings = dots(3, 1200);
    let mut rng = Rng::new(1);
    let mut games = played(&settings, |_| rng.unit());
    for game in games.iter_mut().filter(|game| !game.robots.contains(&2)) {
        *game = GameResult::example(&settings, game.number, f64::from);
        game.hash = "the same".into();
    }
    let report = report_of(&settings, &games);
    let width = |robot: usize| {
        let [low, high] = report.robots[robot].win_rate_interval;
        high - low
    };
    assert!(
        width(0) > 0.5 && width(1) > 0.5 && width(2) < 0.1,
        "{report}"
    );
    rng.shuffle(&mut games);
    assert_eq!(report_of(&settings, &games), report);
}

#[test]
fn the_same_moves_on_another_map_are_no_repeat() {
    let settings = Settings::example(2, 2, 100);
    let mut games = played(&settings, f64::from);
    for game in &mut games {
        game.hash = "both pass".into();
    }
    assert_eq!(report_of(&settings, &games).repeated_maps, 0);
}
