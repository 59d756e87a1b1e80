//! Each seat's latest move and what came of it.

use grab_game::{MAX_PLAYERS, PlayerId};
use serde::{Deserialize, Serialize};

use crate::{CountryId, Move, Sources};

/// What came of a move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveResult {
    /// It was a pass.
    Passed,
    /// Armies moved to the target.
    Gathered {
        /// How many.
        armies: f64,
    },
    /// The attack took the target.
    Conquered {
        /// Who lost it.
        defender: PlayerId,
        /// The armies that the defender lost with it.
        losses: f64,
    },
    /// The attack failed.
    Repelled {
        /// Who still owns the target.
        defender: PlayerId,
        /// The armies that the defender lost.
        losses: f64,
    },
}

impl MoveResult {
    /// The player who was attacked, if it was an attack.
    #[inline]
    pub fn defender(&self) -> Option<PlayerId> {
        match *self {
            MoveResult::Conquered { defender, .. } | MoveResult::Repelled { defender, .. } => {
                Some(defender)
            }
            MoveResult::Passed | MoveResult::Gathered { .. } => None,
        }
    }
}

/// A move that has been played.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedMove {
    /// Who played it.
    pub player: PlayerId,
    /// The move.
    pub chosen: Move,
    /// What came of it.
    pub result: MoveResult,
}

/// The words before an entry's sources: its code, target, defender and number of sources.
const HEAD: usize = 4;
/// The words in an entry.
const ENTRY: usize = HEAD + Sources::ROOM;
const NO_MOVE: u16 = 0;
const PASSED: u16 = 1;
const GATHERED: u16 = 2;
const CONQUERED: u16 = 3;
const REPELLED: u16 = 4;

/// An entry for each seat, kept as plain numbers so that [`Flat`](crate::Flat) can lend it as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct History {
    pub(crate) entries: [[u16; ENTRY]; MAX_PLAYERS],
    pub(crate) amounts: [f64; MAX_PLAYERS],
}

impl History {
    #[inline]
    pub(crate) fn record(&mut self, player: PlayerId, chosen: &Move, result: MoveResult) {
        let (code, defender, amount) = match result {
            MoveResult::Passed => (PASSED, 0, 0.0),
            MoveResult::Gathered { armies } => (GATHERED, 0, armies),
            MoveResult::Conquered { defender, losses } => (CONQUERED, defender.0, losses),
            MoveResult::Repelled { defender, losses } => (REPELLED, defender.0, losses),
        };
        let (target, sources) = match chosen {
            Move::Pass => (0, &Sources::default()),
            Move::Gather { target, sources } | Move::Attack { target, sources } => {
                (target.0, sources)
            }
        };
        let (head, tail) = self.entries[player.index()].split_at_mut(HEAD);
        head.copy_from_slice(&[code, target, defender.into(), sources.len() as u16]);
        tail.copy_from_slice(&sources.slots().map(|source| source.0));
        self.amounts[player.index()] = amount;
    }

    pub(crate) fn latest(&self, player: PlayerId) -> Option<PlayedMove> {
        let [code, target, defender, count, ref sources @ ..] =
            *self.entries.get(player.index())?;
        let target = CountryId(target);
        let defender = PlayerId(defender as u8);
        let amount = self.amounts[player.index()];
        let sources = sources
            .iter()
            .take(count.into())
            .map(|&source| CountryId(source));
        let (chosen, result) = match code {
            PASSED => (Move::Pass, MoveResult::Passed),
            GATHERED => (
                Move::gather(target, sources),
                MoveResult::Gathered { armies: amount },
            ),
            CONQUERED => (
                Move::attack(target, sources),
                MoveResult::Conquered {
                    defender,
                    losses: amount,
                },
            ),
            REPELLED => (
                Move::attack(target, sources),
                MoveResult::Repelled {
                    defender,
                    losses: amount,
                },
            ),
            NO_MOVE | 5.. => return None,
        };
        Some(PlayedMove {
            player,
            chosen,
            result,
        })
    }
}
