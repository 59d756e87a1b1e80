//! Finding the pockets that one dot closes.

use super::Board;
use super::region::{Cell, Region};
use super::steps::BESIDE;
use crate::Side;

/// The gaps between the pieces of wall round a dot, each of which may lead into a pocket.
pub(super) struct Gaps {
    dot: Cell,
    steps: &'static [(i8, i8)],
    /// A bit for each step that is still to be tried.
    untried: u8,
    /// The step to try next.
    next: usize,
    /// The most pockets that are still to be found.
    most: u32,
}

impl Gaps {
    /// Prepares to look for up to `most` pockets, one of `steps` away from a dot that need not be on the board yet.
    #[inline]
    pub(super) fn new(
        board: &Board,
        side: Side,
        dot: Cell,
        steps: &'static [(i8, i8)],
        most: u32,
    ) -> Self {
        // Flooding the outside is slow, and needless once the pockets are found. So the tightest gap goes first.
        // This is hot, so it finds the last of the tightest without a branch: a rank has the walls above the index.
        let mut top_rank = 0;
        for (index, &step) in steps.iter().enumerate() {
            let walls = board.walls_beside(side, dot.step(step));
            top_rank = top_rank.max(walls * BESIDE.len() + index);
        }
        let next = top_rank % BESIDE.len();
        Self {
            dot,
            steps,
            untried: (1 << steps.len()) - 1,
            next,
            most,
        }
    }

    /// Puts the next pocket in `pocket`, if there is one. The board may have captured those before it.
    #[inline]
    pub(super) fn next_pocket(&mut self, board: &Board, side: Side, pocket: &mut Region) -> bool {
        while self.most > 0 && self.untried != 0 {
            let seed = self.dot.step(self.steps[self.next]);
            self.untried &= !(1 << self.next);
            let row = &board.rows[seed.row];
            let is_open = (row.free | row.live[side.opponent().index()]) & seed.bit() != 0;
            pocket.clear();
            let found = is_open && board.is_pocket(side, seed, Some(self.dot), pocket);
            if found {
                self.most -= 1;
                if self.most > 0 {
                    self.skip_gaps_into(pocket);
                }
            }
            self.next = self.untried.trailing_zeros() as usize;
            if found {
                return true;
            }
        }
        false
    }

    /// Takes the steps that lead into a pocket just found off the list to try, so that it is not found again.
    #[inline]
    fn skip_gaps_into(&mut self, pocket: &Region) {
        for (index, &step) in self.steps.iter().enumerate() {
            if pocket.contains(self.dot.step(step)) {
                self.untried &= !(1 << index);
            }
        }
    }
}

impl Board {
    /// How many of a side's live dots are beside a cell; 0 for a cell of the blank border.
    #[inline]
    fn walls_beside(&self, side: Side, cell: Cell) -> usize {
        if !self.holds(cell) {
            return 0;
        }
        let live = |row: usize| self.rows[row].live[side.index()];
        let own = live(cell.row);
        let beside = [live(cell.row - 1), live(cell.row + 1), own << 1, own >> 1];
        beside
            .iter()
            .filter(|&&mask| mask & cell.bit() != 0)
            .count()
    }

    /// Whether a cell is a point of the board and not of its border.
    #[inline]
    fn holds(&self, cell: Cell) -> bool {
        (1..=self.shape.width.into()).contains(&cell.column)
            && (1..=self.shape.height.into()).contains(&cell.row)
    }
}
