//! What the test modules share.

use grab_core::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) const ROBOTS: [Control; 4] = [Control::Robot; 4];

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..Config::default()
    }
}

/// The default options, but for some typed values.
pub(crate) fn options(typed: &[(&str, &str)]) -> GrabOptions {
    let mut options = GrabOptions::default();
    options.apply(typed).unwrap();
    options
}

/// Valid options and seats from the whole of every range, their ends included, but for the number of countries.
pub(crate) fn any_game(
    countries: impl Strategy<Value = u32>,
) -> impl Strategy<Value = (GrabOptions, Vec<Control>)> {
    let part = prop_oneof![1 => Just(0.0), 1 => Just(1.0), 6 => 0.0..1.0];
    let parts = prop::collection::vec(part, GrabOptions::FIELDS.len());
    let seats = prop::collection::vec(
        prop_oneof![4 => Just(Control::Robot), 1 => Just(Control::Human)],
        Grab::SEATS,
    );
    let games = (countries, parts, seats).prop_map(|(countries, parts, seats)| {
        let mut options = GrabOptions::default();
        for (field, part) in GrabOptions::FIELDS.iter().zip(parts) {
            let (low, high) = field.kind.bounds();
            field.set(&mut options, low + part * (high - low));
        }
        options.countries = countries;
        (options, seats)
    });
    games.prop_filter("the options must suit the seats", |(options, seats)| {
        options.validate(seats.len()).is_ok()
    })
}

pub(crate) fn attack(target: u16, sources: &[u16]) -> Move {
    Move::attack(CountryId(target), sources.iter().copied().map(CountryId))
}

pub(crate) fn gather(target: u16, sources: &[u16]) -> Move {
    Move::gather(CountryId(target), sources.iter().copied().map(CountryId))
}

pub(crate) fn armies(view: &GameView) -> Vec<f64> {
    view.map()
        .countries()
        .map(|country| view.armies(country))
        .collect()
}

/// Lets Basic Robot play every seat until the game is over or has had this many more moves.
pub(crate) fn play_basic(game: &mut Grab, moves: usize) {
    let mut policies = [BasicPolicy::default(); MAX_PLAYERS];
    for _ in 0..moves {
        let Some(seat) = game.view().turn() else {
            return;
        };
        game.play(&policies[seat.index()].plan(game.view()))
            .unwrap();
    }
}

/// FNV-1a, which unlike the standard hasher will never change.
pub(crate) fn golden_hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
