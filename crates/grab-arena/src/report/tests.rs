use grab_game::Rng;

use super::*;
use crate::result::GameResult;
use crate::settings::Settings;

fn report_of(settings: &Settings, games: &[GameResult]) -> Report {
    let mut tally = Tally::new(settings);
    games.iter().for_each(|game| tally.add(game, 0));
    tally.report(settings, &["log.jsonl".into()])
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
    assert_eq!(
        (winner.win_rate, winner.mean_rank, loser.win_rate),
        (Some(1.0), Some(1.0), Some(0.0))
    );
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
    assert_eq!(
        (winner.worst_losses.len(), loser.worst_losses.len()),
        (0, 3)
    );
}

#[test]
fn all_draws_are_level() {
    let report = duel(100, |_| 1.0);
    assert_eq!(report.draws, 100);
    for robot in &report.robots {
        assert_eq!(
            (robot.wins, robot.draws, robot.rating, robot.mean_rank),
            (0, 100, Some(0.0), Some(1.0))
        );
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
        assert!(
            idle.iter().all(
                |it| (it.rating, it.win_rate, it.win_rate_interval) == (None, None, [0.0, 1.0])
            )
        );
        assert!(!format!("{report:?} {report} {}", report.to_html()).contains("NaN"));
    }
}

#[test]
fn a_long_ladder_of_certain_wins_is_rated_in_order() {
    let settings = Settings::example(16, 16, 160);
    let ratings = Vec::from_iter(
        report_of(&settings, &played(&settings, f64::from))
            .robots
            .iter()
            .map(|it| it.rating),
    );
    assert!(
        ratings.is_sorted_by(|lower, higher| lower < higher),
        "{ratings:?}"
    );
}

#[test]
fn the_order_of_the_games_does_not_matter() {
    let (settings, mut rng) = (Settings::example(5, 3, 1000), Rng::new(1));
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
fn robots_that_repeat_themselves_are_pointed_out() {
    let settings = Settings::example(2, 2, 100);
    let mut games = played(&settings, f64::from);
    assert_eq!(report_of(&settings, &games).notes, [""; 0]);
    games
        .iter_mut()
        .for_each(|game| game.hash = (game.number % 2).to_string());
    assert!(report_of(&settings, &games).notes[0].contains("no more than 2 different games"));
}
