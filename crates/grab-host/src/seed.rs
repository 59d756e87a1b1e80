//! Seeds for new games.

use grab_game::{Game, Seed};

use crate::Result;
use crate::os::SystemError;

/// A seed from the operating system's randomness.
///
/// # Errors
/// If the system has no randomness to give.
pub fn fresh_seed<G: Game>() -> Result<Seed> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(SystemError::NoRandomness)?;
    Ok(grab_play::seeds::from_chance::<G>(bytes))
}
