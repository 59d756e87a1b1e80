//! The rounds in which things begin and end. A shorter game has them all sooner.

use std::ops::RangeInclusive;

use crate::options::MOST_MOONS;
use crate::{ArchipelagoOptions, Contract};

/// The rounds in a moon. Each is one of its phases.
pub const ROUNDS_PER_MOON: u32 = 8;
/// The last round of a game of full length. [`ArchipelagoOptions::last_round`] has that of any game.
pub const LAST_ROUND: u32 = MOST_MOONS as u32 * ROUNDS_PER_MOON;
/// The rounds after which the team with the lowest score is out, in a game of full length.
/// [`ArchipelagoOptions::elimination_rounds`] has those of any game.
pub const ELIMINATION_ROUNDS: [u32; 2] = [4 * ROUNDS_PER_MOON, 6 * ROUNDS_PER_MOON];

const WHIRLPOOL_ROUND: u32 = ROUNDS_PER_MOON + 1;
const TAX_ROUND: u32 = 2 * ROUNDS_PER_MOON + 1;
const MARKET_ROUND: u32 = 3 * ROUNDS_PER_MOON + 1;

/// When things happen in a game with these options.
impl ArchipelagoOptions {
    /// The round that stands for one of a game of full length.
    fn scaled(&self, round: u32) -> u32 {
        (round * u32::from(self.moons)).div_ceil(MOST_MOONS.into())
    }

    /// The round after which the game ends at the latest.
    #[inline]
    pub fn last_round(&self) -> u32 {
        u32::from(self.moons) * ROUNDS_PER_MOON
    }

    /// The rounds after which the team with the lowest score is out: two, or none.
    pub fn elimination_rounds(&self) -> impl Iterator<Item = u32> + Clone + use<> {
        let rounds = ELIMINATION_ROUNDS.map(|round| self.scaled(round));
        let count = if self.elimination { rounds.len() } else { 0 };
        rounds.into_iter().take(count)
    }

    /// The first round in which contracts are offered.
    pub fn contract_round(&self) -> u32 {
        self.scaled(Contract::FIRST_ROUND)
    }

    /// The amounts that a contract which opens in a round may have.
    pub fn contract_amounts(&self, round: u32) -> RangeInclusive<u8> {
        if round <= self.scaled(3 * ROUNDS_PER_MOON) {
            2..=5
        } else if round <= self.scaled(5 * ROUNDS_PER_MOON) {
            3..=10
        } else {
            5..=16
        }
    }

    /// The round at whose end the whirlpools appear, if there are any.
    pub fn whirlpool_round(&self) -> Option<u32> {
        self.whirlpools.then(|| self.scaled(WHIRLPOOL_ROUND))
    }

    /// The round in which the tax ship appears, if there is one.
    pub fn tax_round(&self) -> Option<u32> {
        self.tax_ship.then(|| self.scaled(TAX_ROUND))
    }

    /// The round in which the market opens, if there is one.
    pub fn market_round(&self) -> Option<u32> {
        self.market.then(|| self.scaled(MARKET_ROUND))
    }
}
