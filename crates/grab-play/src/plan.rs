//! All that decides a game before its first move.

use grab_game::{Game, Invalid, Seed};
use grab_match::{Match, Record, Seat};

/// A game that has not been set up yet.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan<G: Game> {
    /// The options.
    pub options: G::Options,
    /// Who sits where.
    pub seats: Vec<Seat>,
    /// The seed.
    pub seed: Seed,
}

impl<G: Game> Plan<G> {
    /// The plan that a recorded game began with.
    pub fn of(record: &Record<G>) -> Self {
        Self {
            options: record.options.clone(),
            seats: record.seats.clone(),
            seed: record.seed,
        }
    }

    /// Sets the game up.
    ///
    /// # Errors
    /// If the options do not suit the seats.
    pub fn set_up(self) -> Result<Match<G>, Invalid> {
        Match::new(self.options, self.seats, self.seed)
    }
}
