//! The rules of Archipelago, a module for each part of the rule book.

mod board;
mod calendar;
mod cargo;
mod charts;
mod contracts;
mod games;
mod islands;
mod market;
mod movement;
mod pirates;
mod scoring;
mod ships;
mod tax;
mod turns;
mod whirlpools;
mod wire;

use archipelago_core::ShipKind::Catamaran;
use archipelago_core::Team::North;
use archipelago_core::*;
use grab_game::{Game, Rng, View};

const fn at(row: u8, col: u8) -> Tile {
    Tile::new(row, col)
}

/// Sees that a drawn island keeps its distance from every fort.
#[track_caller]
fn assert_clear_of_forts(island: Tile) {
    for team in Team::ALL {
        assert!(team.fort().distance(island) > 2, "{island}");
    }
    for fort in Port::ALL.map(Port::fort).into_iter().chain([Tile::CENTRE]) {
        assert!(fort.distance(island) > 3, "{island}");
    }
}

/// An island in the north-west with sea on all four sides, and the sea south of it.
const ISLAND: Tile = at(2, 10);
const LANDING: Tile = at(3, 10);

fn catamaran_at(tile: Tile) -> Scenario {
    Scenario::new().ship(North, Catamaran, tile)
}

fn calm() -> ArchipelagoOptions {
    let mut options = ArchipelagoOptions::default();
    options.whirlpools = false;
    options
}

/// The position after an action, with the dice of a seed.
fn after_with(view: &ArchipelagoView, action: Action, seed: u64) -> ArchipelagoView {
    let mut next = view.clone();
    next.play(&action, &mut Rng::new(seed))
        .unwrap_or_else(|refusal| panic!("cannot {action}: {refusal}"));
    next
}

fn after(view: &ArchipelagoView, action: Action) -> ArchipelagoView {
    after_with(view, action, 0)
}

/// Why an action is refused, having seen that it changes neither the position nor the dice.
fn refusal(view: &ArchipelagoView, action: Action) -> IllegalAction {
    let mut copy = view.clone();
    let mut rng = Rng::new(0);
    let refusal = copy
        .play(&action, &mut rng)
        .expect_err("the action should be refused");
    assert_eq!((&copy, rng), (view, Rng::new(0)));
    refusal
}

/// The position when the same team is next on turn, or the game is over.
fn next_round(view: &ArchipelagoView) -> ArchipelagoView {
    let mut next = view.clone();
    let mut rng = Rng::new(u64::from(view.round()));
    while next.outcome().is_none() && (next.round() == view.round() || next.me() < view.me()) {
        next.play(&Action::EndTurn, &mut rng).unwrap();
    }
    next
}

fn rounds_later(view: &ArchipelagoView, rounds: u32) -> ArchipelagoView {
    (0..rounds).fold(view.clone(), |view, _| next_round(&view))
}

fn new_game(seed: u64) -> Archipelago {
    Archipelago::new(&ArchipelagoOptions::default(), seed).unwrap()
}

/// Plays a random game, showing `watch` each action with the position after it.
fn random_game(seed: u64, watch: impl FnMut(Action, &Archipelago)) -> Archipelago {
    random_game_with(&ArchipelagoOptions::default(), seed, watch)
}

fn random_game_with(
    options: &ArchipelagoOptions,
    seed: u64,
    mut watch: impl FnMut(Action, &Archipelago),
) -> Archipelago {
    let mut game = Archipelago::new(options, seed).unwrap();
    let mut rng = Rng::new(seed);
    while game.view().outcome().is_none() {
        let action = Archipelago::random_move(game.view(), &mut rng);
        game.play(&action).unwrap();
        watch(action, &game);
    }
    game
}

/// Asserts that about that share of the seeds `0..tries` pass a test: within four standard deviations.
#[track_caller]
fn assert_odds(expected: f64, tries: u64, test: impl Fn(u64) -> bool) {
    let share = (0..tries).filter(|&seed| test(seed)).count() as f64 / tries as f64;
    let margin = 4.0 * (expected * (1.0 - expected) / tries as f64).sqrt();
    assert!(
        (share - expected).abs() <= margin,
        "expected a share of {expected}, found {share}"
    );
}
