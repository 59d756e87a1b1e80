//! The search on made-up results. `grab-cli`'s tests tune real robots.

use std::collections::BTreeMap;

use grab_game::Rng;
use grab_match::{Parameter, ParameterKind};

use super::TuningError;
use super::fitness::fitness;
use super::search::{Budget, Search};
use super::space::Space;
use crate::Measure;
use crate::result::GameResult;
use crate::stats::{POINTS, logistic};

const SEATS: usize = 4;

fn ranged(name: &str, kind: ParameterKind, start: &str, min: f64, max: f64) -> Parameter {
    Parameter::new(name, "", kind, start).within(Some(min), Some(max))
}

fn space_of(declared: &[Parameter]) -> Space {
    Space::new(declared, &BTreeMap::new(), &[]).unwrap()
}

/// Searches with games that a candidate wins by its `rating` against three opponents at 0.
fn search(space: &Space, games: u64, seed: u64, rating: impl Fn(&[String]) -> f64) -> Vec<String> {
    let budget = Budget::new(games, SEATS);
    let mut search = Search::new(space.axes(), budget, seed.into());
    let mut rng = Rng::new(seed);
    for _ in 0..budget.generations {
        let mut wins = Vec::new();
        for candidate in search.candidates() {
            let chance = logistic(rating(&space.values(&candidate)) / POINTS - 3f64.ln());
            let games = 0..budget.maps * SEATS as u64;
            wins.push(games.filter(|_| rng.chance(chance)).count() as i64);
        }
        search.learn(&wins);
    }
    space.values(&search.answer())
}

#[test]
fn a_dozen_poor_values_regain_most_of_their_400_points_for_every_seed() {
    let number = |index| ranged(&format!("p{index}"), ParameterKind::Number, "0.1", 0.0, 1.0);
    let space = space_of(&Vec::from_iter((0..12).map(number)));
    let rating = |values: &[String]| {
        let misses = values.iter().map(|it| it.parse::<f64>().unwrap() - 0.5);
        200.0 - misses.map(|miss| miss * miss / 0.16).sum::<f64>() * 400.0 / 12.0
    };
    for seed in 0..20 {
        let reached = rating(&search(&space, 8000, seed, rating));
        assert!(reached > 150.0, "from -200 to {reached} for seed {seed}");
    }
}

#[test]
fn switches_choices_small_counts_and_wide_ranges_are_all_found() {
    let space = space_of(&[
        Parameter::new("bold", "", ParameterKind::Switch, "false"),
        Parameter::new("mood", "", ParameterKind::Text, "a").among(["a", "b", "c", "d"]),
        ranged("depth", ParameterKind::Whole, "1", 1.0, 4.0),
        ranged("budget", ParameterKind::Whole, "30000", 0.0, 1e6),
    ]);
    let rating = |values: &[String]| {
        let number = |index: usize| values[index].parse::<f64>().unwrap();
        let misses = [
            f64::from(values[0] != "true"),
            f64::from(values[1] != "c"),
            (number(2) - 3.0).abs(),
            ((number(3) + 1.0) / 100.0).log10().abs(),
        ];
        200.0 - 100.0 * misses.iter().sum::<f64>()
    };
    for seed in 0..10 {
        let found = search(&space, 8000, seed, rating);
        assert_eq!(found[..3], ["true", "c", "3"], "seed {seed}");
        assert!((30..300).contains(&found[3].parse().unwrap()), "{found:?}");
    }
}

#[test]
fn candidates_that_all_do_alike_leave_the_values_as_they_were_typed() {
    let space = space_of(&[ranged("x", ParameterKind::Number, "0.123456", 0.0, 1.0)]);
    let budget = Budget::new(1000, SEATS);
    let mut search = Search::new(space.axes(), budget, 1.into());
    for _ in 0..budget.generations {
        search.learn(&vec![7; budget.candidates()]);
    }
    assert_eq!(space.values(&search.answer()), ["0.123456"]);
}

#[test]
fn every_point_gives_values_that_the_parameters_take_and_reaches_both_ends() {
    let declared = [
        ranged("a", ParameterKind::Number, "0", -0.12345, 0.98765),
        ranged("b", ParameterKind::Number, "0.001", 1e-7, 1.0),
        ranged("c", ParameterKind::Number, "5", 0.0, 2e8),
        ranged("d", ParameterKind::Whole, "0", -2.5, 2.5),
        ranged("e", ParameterKind::Whole, "7", 0.0, 65535.0),
    ];
    let space = space_of(&declared);
    for step in -10..=1010 {
        let values = space.values(&[f64::from(step) / 1000.0; 5]);
        for (parameter, value) in declared.iter().zip(&values) {
            assert_eq!(parameter.read(value).as_ref(), Ok(value));
        }
    }
    assert_eq!(
        space.values(&[0.0; 5]),
        ["-0.123", "0.0000001", "0", "-2", "0"]
    );
    assert_eq!(
        space.values(&[1.0; 5]),
        ["0.98765", "1", "200000000", "2", "65535"]
    );
}

#[test]
fn the_limits_of_a_type_are_no_range() {
    let declared = [
        ranged("count", ParameterKind::Whole, "1", 0.0, u32::MAX.into()),
        Parameter::new("weight", "", ParameterKind::Number, "1"),
        ranged("good", ParameterKind::Number, "1", 0.0, 2.0),
    ];
    assert_eq!(space_of(&declared).without_range, ["count", "weight"]);
    let asked = Space::new(&declared, &BTreeMap::new(), &["Weight".into()]);
    assert!(matches!(asked, Err(TuningError::NoRange(name)) if name == "weight"));
}

#[test]
fn a_budget_spends_nearly_all_its_games_and_never_more() {
    for seats in [2, 4, 16] {
        for games in (2 * seats..3000).chain([20_000, 123_456, 50_000_000]) {
            let budget = Budget::new(games, seats as usize);
            let spent = budget.generations * budget.candidates() as u64 * budget.maps * seats;
            assert!(
                spent <= games && spent + 2 * seats > games * 9 / 10,
                "{games}: {budget:?}"
            );
        }
    }
}

/// A log of a tuning can be resumed only as long as this holds.
#[test]
fn the_search_never_changes() {
    let space = space_of(&[
        ranged("x", ParameterKind::Number, "0.2", 0.0, 1.0),
        ranged("n", ParameterKind::Whole, "20", 0.0, 1000.0),
    ]);
    let found = search(&space, 1000, 1, |values| {
        300.0 * values[0].parse::<f64>().unwrap()
    });
    assert_eq!(found, ["0.884", "64"]);
}

#[test]
fn hints_order_the_losses_and_never_outweigh_a_win() {
    let of = |ranks: [u8; 3], score: [i64; 3], rounds| {
        let game = GameResult {
            ranks: ranks.into(),
            score: score.into(),
            rounds,
            ..GameResult::default()
        };
        fitness(&game, 0, Measure::Wins)
    };
    let worst_to_best = [
        of([3, 1, 2], [0, 100, 0], 20),
        of([3, 1, 2], [0, 100, 0], 200),
        of([2, 1, 3], [0, 100, 0], 200),
        of([2, 1, 3], [49, 50, 1], 5000),
        of([1, 2, 3], [50, 49, 1], 5000),
        of([1, 2, 3], [100, 0, 0], 200),
        of([1, 2, 3], [100, 0, 0], 20),
    ];
    assert!(
        worst_to_best.is_sorted_by(|a, b| a < b),
        "{worst_to_best:?}"
    );
}
