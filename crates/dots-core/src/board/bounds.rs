//! The least and the most that a side can still score, however badly or well either side plays.
//!
//! Both follow from one fact. A pocket has no edge point, and only its owner's live dots wall it in. So it never holds
//! a point that the other side has tied to the edge, nor one next to such a point.

use super::Board;
use crate::{Scoring, Side};

impl Board {
    /// The part of a side's score that it can never lose: what its bases hold that are tied to the edge.
    pub fn safe_score(&self, side: Side) -> u32 {
        let grounded = self.grounded(side);
        let mut score = 0;
        for (y, row) in self.rows.iter().enumerate() {
            let counted = match self.shape.scoring {
                Scoring::Area => row.base[side.index()],
                Scoring::Captures => row.dots[side.opponent().index()],
            };
            score += (counted & grounded.mask(y)).count_ones();
        }
        score
    }

    /// A score that a side can never exceed: its safe score, and every point that could still come to count for it.
    pub fn highest_score(&self, side: Side) -> u32 {
        let own = self.grounded(side);
        let enemy = self.grounded(side.opponent());
        let mut score = 0;
        for y in 1..=usize::from(self.shape.height) {
            let row = &self.rows[y];
            let tied = enemy.mask(y);
            let beside_tied = tied << 1 | tied >> 1 | enemy.mask(y - 1) | enemy.mask(y + 1);
            let out_of_reach = self.edge(y) | tied | beside_tied;
            let counted = match self.shape.scoring {
                // A side's own dot joins its area only if it is captured first.
                Scoring::Area => row.all() & !(row.live[side.index()] & own.mask(y)),
                Scoring::Captures => row.free | row.dots[side.opponent().index()],
            };
            score += (counted & !out_of_reach).count_ones();
        }
        score
    }

    /// The side that wins whatever dots are placed from now on, if there is one: its safe score is more than the other
    /// side's highest.
    ///
    /// ```
    /// use dots_core::{Board, Rules, Side};
    ///
    /// let tied = Board::from_picture(Rules::Mania, "..X.. .XoX. XXXXX ..... .....")?;
    /// assert_eq!(tied.certain_winner(), Some(Side::First));
    ///
    /// // With one more row the second side has room to win three points.
    /// let roomier = Board::from_picture(Rules::Mania, "..X.. .XoX. XXXXX ..... ..... .....")?;
    /// assert_eq!(roomier.certain_winner(), None);
    /// # Ok::<(), grab_game::Invalid>(())
    /// ```
    pub fn certain_winner(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.safe_score(side) > self.highest_score(side.opponent()))
    }
}
