//! Seeds for new games.

use grab_game::{Game, Seed};

use crate::Result;
use crate::os::SystemError;

/// A seed from the operating system: short enough to type, or all 256 bits where a short one could be guessed.
///
/// # Errors
/// If the system has no randomness to give.
pub fn fresh_seed<G: Game>() -> Result<Seed> {
    let mut bytes = [0; 32];
    let length = if G::SECRET_SEED { bytes.len() } else { 4 };
    getrandom::fill(&mut bytes[..length]).map_err(SystemError::NoRandomness)?;
    Ok(Seed::from(bytes))
}
