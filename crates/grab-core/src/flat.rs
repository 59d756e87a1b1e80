//! A running game as borrowed plain numbers: what crosses into a robot's library on each move.

use grab_game::Invalid;

use crate::position::{Position, Progress};
use crate::{CountryId, GameView, Move, Sources};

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
    /// How many neighbours with another owner each country has.
    pub enemy_counts: &'a [u8],
    /// The countries that have such neighbours. Country `n` is bit `n % 64` of number `n / 64`.
    pub border: &'a [u64],
    /// Each seat's countries, as one such set after the other.
    pub held: &'a [u64],
    /// Each seat's total size.
    pub sizes: &'a [u64],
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
        let Position {
            board,
            progress,
            history,
            seats,
            ..
        } = &*self.0;
        let Progress {
            round,
            turn,
            humans,
            resigned,
            last_lively_round,
            last_human_round,
            ref out_at,
        } = *progress;
        Flat {
            owners: &board.owners,
            armies: &board.armies,
            enemy_counts: &board.enemy_counts,
            border: &board.border,
            held: &board.held,
            sizes: &board.sizes[..*seats],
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

    /// Becomes the position that another view of the same game has lent. Its numbers are taken on trust.
    ///
    /// # Errors
    /// If its lists have other lengths than this game's. The view may then be partly refreshed.
    #[doc(hidden)]
    #[inline]
    pub fn refresh(&mut self, flat: Flat<'_>) -> Result<(), Invalid> {
        let Position {
            board,
            progress,
            history,
            seats,
            outcome,
            ..
        } = self.edit();
        let Flat {
            round,
            turn,
            humans,
            resigned,
            last_lively_round,
            last_human_round,
            ..
        } = flat;
        board.growing.forget();
        let fits = usize::from(turn) < *seats
            && round >= last_lively_round.max(last_human_round).max(1)
            && copy(&mut board.owners, flat.owners)
            && copy(&mut board.armies, flat.armies)
            && copy(&mut board.enemy_counts, flat.enemy_counts)
            && copy(&mut board.border, flat.border)
            && copy(&mut board.held, flat.held)
            && copy(&mut board.sizes[..*seats], flat.sizes)
            && copy(
                history.entries[..*seats].as_flattened_mut(),
                flat.last_moves,
            )
            && copy(&mut history.amounts[..*seats], flat.last_amounts)
            && copy(&mut progress.out_at[..*seats], flat.out_at);
        if !fits {
            return Err(wrong_game());
        }
        *progress = Progress {
            round,
            turn,
            humans,
            resigned,
            last_lively_round,
            last_human_round,
            ..*progress
        };
        *outcome = None;
        Ok(())
    }
}

/// Copies a slice if the lengths agree, and says whether they did.
#[inline]
fn copy<T: Copy>(to: &mut [T], from: &[T]) -> bool {
    if to.len() != from.len() {
        return false;
    }
    to.copy_from_slice(from);
    true
}

#[cold]
fn wrong_game() -> Invalid {
    Invalid::new("the position does not belong to the game that this robot was started for")
}

impl Move {
    /// The move as its kind (0 pass, 1 gather, 2 attack), its target (0 for a pass), its number of sources and their
    /// slots. Slots of a fixed number are copied without a branch.
    #[doc(hidden)]
    #[inline]
    pub fn to_parts(&self) -> (u8, u16, u8, [u16; Sources::ROOM]) {
        let parts = |kind, target: &CountryId, sources: &Sources| {
            (
                kind,
                target.0,
                sources.len() as u8,
                sources.slots().map(|source| source.0),
            )
        };
        match self {
            Move::Pass => Default::default(),
            Move::Gather { target, sources } => parts(1, target, sources),
            Move::Attack { target, sources } => parts(2, target, sources),
        }
    }

    /// The reverse of [`to_parts`](Move::to_parts); `None` for an unknown kind.
    #[doc(hidden)]
    #[inline]
    pub fn from_parts(
        kind: u8,
        target: u16,
        count: u8,
        slots: &[u16; Sources::ROOM],
    ) -> Option<Move> {
        let target = CountryId(target);
        let sources = Sources::first_of(slots, count);
        match kind {
            0 => Some(Move::Pass),
            1 => Some(Move::Gather { target, sources }),
            2 => Some(Move::Attack { target, sources }),
            _ => None,
        }
    }
}
