//! A running game as borrowed plain numbers: what crosses into a robot's library on each move.

use grab_game::Invalid;

use crate::board::NOBODY;
use crate::position::{Position, Progress};
use crate::{CountryId, GameView, Move};

/// All that moves change while a game runs. A set of seats has bit `n` for seat `n`.
///
/// The meaning of these fields is part of the plugin boundary and cannot change.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flat<'a> {
    /// Each country's owner; 255 for a mountain.
    pub owners: &'a [u8],
    /// Each country's armies.
    pub armies: &'a [f64],
    /// Twenty numbers for each seat's latest move: a code (0 none yet, 1 passed, 2 gathered, 3 conquered, 4 repelled),
    /// the target, the defender, the number of sources, and sixteen slots for the sources.
    pub last_moves: &'a [u16],
    /// For each seat's latest move, the armies gathered or the defender's losses.
    pub last_amounts: &'a [f64],
    /// For each seat, the number of the move, from 1, during which it left the game; 0 while it is in.
    pub out_at: &'a [u32],
    /// The round being played, from 1.
    pub round: u32,
    /// The last round in which a country changed owner or a human was playing; 0 if none.
    pub last_lively_round: u32,
    /// The last round in which a human was playing; 0 if none.
    pub last_human_round: u32,
    /// The set of seats that humans play.
    pub humans: u16,
    /// The set of seats that have resigned.
    pub resigned: u16,
    /// The seat on turn.
    pub turn: u8,
}

impl GameView {
    /// Lends the position of a running game.
    #[doc(hidden)]
    #[inline]
    pub fn flat(&self) -> Flat<'_> {
        let Position { board, progress, history, seats, .. } = &*self.0;
        let Progress { round, turn, humans, resigned, last_lively_round, last_human_round, ref out_at } = *progress;
        Flat {
            owners: &board.owners,
            armies: &board.armies,
            last_moves: history.entries[..*seats].as_flattened(),
            last_amounts: &history.amounts[..*seats],
            out_at: &out_at[..*seats],
            round,
            last_lively_round,
            last_human_round,
            humans,
            resigned,
            turn,
        }
    }

    /// Becomes the position that another view of the same game has lent. The armies and moves are taken on trust.
    ///
    /// # Errors
    /// If it is plainly not of this game. The view may then be partly refreshed.
    #[doc(hidden)]
    pub fn refresh(&mut self, flat: Flat<'_>) -> Result<(), Invalid> {
        let position = self.edit();
        let Position { board, progress, history, seats, outcome, .. } = position;
        let Flat { round, turn, humans, resigned, last_lively_round, last_human_round, .. } = flat;
        let fits = usize::from(turn) < *seats
            && round >= last_lively_round.max(last_human_round).max(1)
            && flat.owners.len() == board.owners.len()
            && copy(&mut board.armies, flat.armies)
            && copy(history.entries[..*seats].as_flattened_mut(), flat.last_moves)
            && copy(&mut history.amounts[..*seats], flat.last_amounts)
            && copy(&mut progress.out_at[..*seats], flat.out_at);
        if !fits {
            return Err(foreign());
        }
        *progress = Progress { round, turn, humans, resigned, last_lively_round, last_human_round, ..*progress };
        *outcome = None;
        position.adopt_owners(flat.owners)
    }
}

impl Position {
    /// Transfers the countries whose owners differ. Few do, so they are compared many at a time.
    #[inline]
    fn adopt_owners(&mut self, owners: &[u8]) -> Result<(), Invalid> {
        const STRIDE: usize = size_of::<u128>();
        let (chunks, rest) = owners.as_chunks::<STRIDE>();
        for (index, &chunk) in chunks.iter().enumerate() {
            let known = self.board.owners.as_chunks::<STRIDE>().0[index];
            let mut changed = u128::from_le_bytes(chunk) ^ u128::from_le_bytes(known);
            while changed != 0 {
                let byte = changed.trailing_zeros() as usize / 8;
                changed &= !(0xff << (8 * byte));
                self.adopt_owner(index * STRIDE + byte, chunk[byte])?;
            }
        }
        for (index, &owner) in (owners.len() - rest.len()..).zip(rest) {
            if owner != self.board.owners[index] {
                self.adopt_owner(index, owner)?;
            }
        }
        Ok(())
    }

    fn adopt_owner(&mut self, index: usize, owner: u8) -> Result<(), Invalid> {
        if usize::from(owner) >= self.seats || self.board.owners[index] == NOBODY {
            return Err(foreign());
        }
        self.board.transfer(&self.map, CountryId(index as u16), owner);
        Ok(())
    }
}

/// Copies a slice if the lengths agree, and says whether they did.
#[inline]
fn copy<T: Copy>(to: &mut [T], from: &[T]) -> bool {
    (to.len() == from.len()).then(|| to.copy_from_slice(from)).is_some()
}

#[cold]
fn foreign() -> Invalid {
    Invalid::new("the position does not belong to the game that this robot was started for")
}

impl Move {
    /// The move as its kind (0 pass, 1 gather, 2 attack), its target (0 for a pass) and at most 16 sources.
    #[doc(hidden)]
    #[inline]
    pub fn to_parts(&self) -> (u8, u16, &[CountryId]) {
        match self {
            Move::Pass => (0, 0, &[]),
            Move::Gather { target, sources } => (1, target.0, sources),
            Move::Attack { target, sources } => (2, target.0, sources),
        }
    }

    /// The reverse of [`to_parts`](Move::to_parts); `None` for an unknown kind.
    #[doc(hidden)]
    #[inline]
    pub fn from_parts(kind: u8, target: u16, sources: &[u16]) -> Option<Move> {
        let sources = sources.iter().map(|&source| CountryId(source));
        match kind {
            0 => Some(Move::Pass),
            1 => Some(Move::gather(CountryId(target), sources)),
            2 => Some(Move::attack(CountryId(target), sources)),
            _ => None,
        }
    }
}
