//! Tests of the rules and of SGF, through the public interface.

mod differential;
mod ending;
mod examples;
mod game;
mod naive;
mod sgf;
mod tactics;

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    }
}
