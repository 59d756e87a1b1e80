//! What robots showed while they thought: notes, marks, printed output and time.

use std::collections::BTreeMap;

use grab_game::PlayerId;
use grab_match::{Mark, Thoughts};

/// The most lines and marks that are kept. The oldest moves' go first.
const KEPT_ITEMS: usize = 500_000;

/// What a robot showed for one move.
#[derive(Clone)]
pub struct MoveThoughts {
    /// Whose move it was.
    pub seat: PlayerId,
    /// In which round.
    pub round: u32,
    /// The move in words.
    pub chosen: String,
    /// What the robot showed.
    pub thoughts: Thoughts,
}

impl MoveThoughts {
    fn items(&self) -> usize {
        1 + self.thoughts.notes.len() + self.thoughts.marks.len() + self.thoughts.printed.len()
    }
}

/// What robots showed, by the position that their move led to.
#[derive(Clone, Default)]
pub struct ThoughtLog {
    /// The seat that the player has chosen to look at.
    pub seat: Option<PlayerId>,
    moves: BTreeMap<usize, MoveThoughts>,
    items: usize,
}

impl ThoughtLog {
    /// Keeps what a robot showed for the move that led to `position`.
    pub fn keep(&mut self, position: usize, shown: MoveThoughts) {
        self.items += shown.items();
        if let Some(replaced) = self.moves.insert(position, shown) {
            self.items -= replaced.items();
        }
        while self.items > KEPT_ITEMS
            && let Some((_, oldest)) = self.moves.pop_first()
        {
            self.items -= oldest.items();
        }
    }

    /// Forgets the moves that led past `position`.
    pub(crate) fn forget_after(&mut self, position: usize) {
        for shown in self.moves.split_off(&(position + 1)).values() {
            self.items -= shown.items();
        }
    }

    /// Adds what `other` holds of moves that nothing is known of yet.
    pub fn merge(&mut self, other: ThoughtLog) {
        for (position, shown) in other.moves {
            if !self.moves.contains_key(&position) {
                self.keep(position, shown);
            }
        }
    }

    /// The chosen seat's moves up to `position`, the oldest first.
    pub fn up_to(&self, position: usize) -> impl DoubleEndedIterator<Item = &MoveThoughts> {
        self.moves
            .range(..=position)
            .map(|(_, shown)| shown)
            .filter(|shown| Some(shown.seat) == self.seat)
    }

    /// The marks of the chosen seat's latest move up to `position`.
    pub fn marks(&self, position: usize) -> &[Mark] {
        self.up_to(position)
            .next_back()
            .map_or(&[], |shown| &shown.thoughts.marks)
    }
}
