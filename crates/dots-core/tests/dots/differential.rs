//! The engine against the naive rules, move by move.

use dots_core::{Board, Effect, Point, Rules, Side};
use grab_game::Rng;
use proptest::prelude::*;

use crate::naive::{Naive, at};

/// Every point once, with the side that takes it. Uniform play makes only small bases, so most of these orders first
/// draw nested rings, with spurs and islands scattered between them.
fn script(width: u8, height: u8, rng: &mut Rng) -> Vec<(Side, Point)> {
    let middle = Point::new(width / 2, height / 2);
    let diamonds = rng.chance(0.5);
    let noise = [0.02, 0.1, 0.25, 1.0][rng.below(4)];
    let rings: Vec<(Side, f64)> = (0..width + height)
        .map(|_| (Side::BOTH[rng.below(2)], rng.unit()))
        .collect();
    let mut dots = Vec::new();
    for point in (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y))) {
        let ring = if diamonds {
            point.x.abs_diff(middle.x) + point.y.abs_diff(middle.y)
        } else {
            point.distance(middle)
        };
        let (side, time) = if rng.chance(noise) {
            (Side::BOTH[rng.below(2)], rng.unit())
        } else {
            rings[usize::from(ring)]
        };
        dots.push((time + 0.2 * rng.unit(), side, point));
    }
    dots.sort_by(|a, b| a.0.total_cmp(&b.0));
    dots.into_iter()
        .map(|(_, side, point)| (side, point))
        .collect()
}

fn assert_same(board: &Board, naive: &Naive) {
    for point in board.points() {
        assert_eq!(
            board.base_owner(point),
            naive.bases.get(&at(point)).copied(),
            "{point} on {board:?}"
        );
        assert_eq!(
            board.dot(point),
            naive.dots.get(&at(point)).copied(),
            "{point} on {board:?}"
        );
    }
    assert_eq!(
        board.free_count(),
        board.points().filter(|&point| board.is_free(point)).count()
    );
    for side in Side::BOTH {
        assert_eq!(
            (board.captures(side), board.area(side)),
            (naive.captures(side), naive.area(side)),
            "{board:?}"
        );
    }
}

fn assert_same_houses_and_grounding(board: &Board, naive: &Naive) {
    for side in Side::BOTH {
        assert_eq!(
            board.scores_if_grounded(side),
            naive.scores_if_grounded(side),
            "{board:?}"
        );
        let pockets = naive.pockets(side);
        for point in board.free_points() {
            let expected = pockets.iter().any(|pocket| pocket.contains(&at(point)));
            assert_eq!(
                board.is_in_house(side, point),
                expected,
                "{point} on {board:?}"
            );
        }
    }
}

/// Plays a script on both. Its first `handicap` dots are set up, not played, and may leave dots in enemy houses.
fn compare(rules: Rules, width: u8, height: u8, handicap: usize, seed: u64) {
    let mut rng = Rng::new(seed);
    let script = script(width, height, &mut rng);
    let (setup, moves) = script.split_at(handicap.min(script.len()));
    let mut naive = Naive::new(rules, width, height);
    let mut rows = vec![vec!['.'; width.into()]; height.into()];
    for &(side, point) in setup {
        naive.dots.insert(at(point), side);
        rows[usize::from(point.y)][usize::from(point.x)] = ['X', 'O'][side.index()];
    }
    let picture = Vec::from_iter(rows.iter().map(String::from_iter)).join("\n");
    let mut board = Board::from_picture(rules, &picture).unwrap();
    for &(side, point) in moves {
        let lead = board.lead(side);
        let threats = Vec::from_iter(board.threats(side));
        let is_housed = |dot| board.is_in_house(side, dot);
        let only_closes_pockets = !board.live_dots(side.opponent()).any(is_housed);
        let Ok(effect) = board.place(side, point) else {
            assert!(
                naive.bases.contains_key(&at(point)),
                "{point} was refused on {board:?}"
            );
            continue;
        };
        assert_eq!(effect, naive.place(side, at(point)), "{point} on {board:?}");
        assert_same(&board, &naive);
        if only_closes_pockets && effect != Effect::Trapped && board.free_count() > 0 {
            let foreseen = threats
                .iter()
                .find(|threat| threat.0 == point)
                .map_or(0, |threat| threat.1);
            assert_eq!(
                board.lead(side) - lead,
                foreseen as i32,
                "the gain of {point} on {board:?}"
            );
        }
        if rng.chance(0.05) {
            assert_same_houses_and_grounding(&board, &naive);
            // Robots get a board that was rebuilt from its picture, and it must play on just the same.
            board = Board::from_picture(rules, &board.to_string()).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(250))]

    #[test]
    fn classic_matches_a_naive_flood_fill(width in 5..14u8, height in 5..14u8, seed: u64) {
        compare(Rules::Classic, width, height, 0, seed);
    }

    #[test]
    fn mania_matches_a_naive_flood_fill(width in 5..14u8, height in 5..14u8, seed: u64) {
        compare(Rules::Mania, width, height, 0, seed);
    }

    #[test]
    fn so_do_games_from_a_set_up_position(classic: bool, side in 5..11u8, handicap in 0..70usize, seed: u64) {
        compare(if classic { Rules::Classic } else { Rules::Mania }, side, side, handicap, seed);
    }
}

#[test]
fn so_do_the_longest_rows_and_columns() {
    for rules in [Rules::Classic, Rules::Mania] {
        compare(rules, Board::MAX_SIDE, 6, 0, 1);
        compare(rules, 6, Board::MAX_SIDE, 0, 2);
    }
}
