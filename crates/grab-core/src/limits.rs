//! The bounds of a game.

use std::ops::RangeInclusive;

use grab_game::MAX_PLAYERS;

/// How many seats a game may have.
pub(crate) const SEATS: RangeInclusive<usize> = 2..=MAX_PLAYERS;
/// The most countries that a map has.
pub(crate) const MAX_COUNTRIES: usize = 10_000;
/// The most neighbours that a country has.
pub(crate) const MAX_NEIGHBOURS: usize = 15;
/// The most countries on a map that counts as small. That decides only how the engine saves work. Each id fits in a
/// byte, with one value to spare.
pub(crate) const SMALL_MAP: usize = 255;
