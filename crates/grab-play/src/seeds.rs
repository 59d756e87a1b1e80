//! Seeds for new games.

use grab_game::{Game, Seed};

/// The bytes of a seed that is short enough to type.
const SHORT: usize = 4;

/// A seed from random bytes: short enough to type, or all 256 bits where a short one could be guessed.
pub fn from_chance<G: Game>(mut bytes: [u8; 32]) -> Seed {
    if !G::SECRET_SEED {
        bytes[SHORT..].fill(0);
    }
    Seed::from(bytes)
}
