//! What a dot would capture, worked out without placing it.

use super::gaps::Gaps;
use super::links::Ring;
use super::region::{Cell, Region, points_in};
use super::{Board, chain};
use crate::{Point, Rules, Scoring, Side};

impl Board {
    /// How much a side's [`lead`](Self::lead) would grow through the pockets that its dot on this point would close.
    /// It is 0 if the point is not free.
    #[inline]
    pub fn gain(&self, side: Side, point: Point) -> u32 {
        if !self.is_free(point) {
            return 0;
        }
        let cell = Cell::at(point);
        let ring = Ring::of(self.pattern(side, cell));
        match self.links.loops(cell, ring) {
            0 => 0,
            loops => self.gain_in(side, Gaps::new(self, side, cell, ring.gaps(), loops)),
        }
    }

    /// Every point where a side's dot would capture, with its [`gain`](Self::gain), row by row.
    ///
    /// ```
    /// use dots_core::{Board, Point, Rules, Side};
    ///
    /// let board = Board::from_picture(Rules::Classic, ".XX. XOO. .XX.")?;
    /// assert_eq!(Vec::from_iter(board.threats(Side::First)), [(Point::new(3, 1), 2)]);
    /// # Ok::<(), grab_game::Invalid>(())
    /// ```
    pub fn threats(&self, side: Side) -> impl Iterator<Item = (Point, u32)> {
        self.junctions(side)
            .map(move |point| (point, self.gain(side, point)))
            .filter(|&(_, gain)| gain > 0)
    }

    /// The free points with two or more separate pieces of a side's wall next to them.
    pub(crate) fn junctions(&self, side: Side) -> impl Iterator<Item = Point> {
        self.rows
            .windows(3)
            .enumerate()
            .flat_map(move |(index, rows)| {
                let above = rows[0].live[side.index()];
                let own = rows[1].live[side.index()];
                let below = rows[2].live[side.index()];
                // As in `Ring`: going clockwise, a piece begins after each orthogonal neighbour that is not a dot.
                let north = !above & (above | own) >> 1;
                let east = !(own >> 1) & (below >> 1 | below);
                let south = !below & (below | own) << 1;
                let west = !(own << 1) & (above << 1 | above);
                let two_or_more = north & east | south & west | (north | east) & (south | west);
                points_in(index + 1, rows[1].free & two_or_more)
            })
    }

    /// Whether the point has two or more separate pieces of a side's wall next to it.
    pub(crate) fn is_junction(&self, side: Side, point: Point) -> bool {
        Ring::of(self.pattern(side, Cell::at(point))).gaps().len() > 1
    }

    /// Whether a side may have enemy dots in its houses, for its next dot to capture.
    pub(crate) fn has_intruders(&self, side: Side) -> bool {
        self.shape.rules == Rules::Mania && self.intruded[side.index()]
    }

    fn gain_in(&self, side: Side, mut gaps: Gaps) -> u32 {
        let mut pocket = Region::new();
        let mut taken = None;
        while gaps.next_pocket(self, side, &mut pocket) {
            if self.holds_enemy(side, &pocket) {
                if self.shape.rules == Rules::Classic {
                    chain::fill(&mut pocket);
                }
                let taken = taken.get_or_insert_with(Region::new);
                for (row, mask) in pocket.rows() {
                    taken.add(row, mask);
                }
            }
        }
        taken.as_ref().map_or(0, |taken| self.worth(side, taken))
    }

    fn worth(&self, side: Side, base: &Region) -> u32 {
        let own = side.index();
        let enemy = side.opponent().index();
        let in_row = |(index, mask): (usize, u64)| {
            let row = &self.rows[index];
            let counted = if self.shape.scoring == Scoring::Area {
                [!0; 2]
            } else {
                row.dots
            };
            (mask & !row.base[own] & counted[enemy]).count_ones()
                + (mask & row.base[enemy] & counted[own]).count_ones()
        };
        base.rows().map(in_row).sum()
    }
}
