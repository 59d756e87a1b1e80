//! Which dots are tied to the edge.

use super::Board;
use super::region::{Region, points_in};
use crate::{Point, Side};

impl Board {
    /// The live dots that a side would lose by grounding: those with no path to the edge by orthogonal steps over its
    /// live dots and its bases. The others can never be captured, in either rule set.
    pub fn loose_dots(&self, side: Side) -> impl Iterator<Item = Point> {
        let grounded = self.grounded(side);
        self.rows
            .iter()
            .enumerate()
            .flat_map(move |(y, row)| points_in(y, row.live[side.index()] & !grounded.mask(y)))
    }

    /// The dots that grounding would add to the other side's score: the loose ones, and those in the side's own bases
    /// that have no such path either.
    pub fn dots_lost_by_grounding(&self, side: Side) -> impl Iterator<Item = Point> {
        let own = side.index();
        let grounded = self.grounded(side);
        self.rows.iter().enumerate().flat_map(move |(y, row)| {
            let held = row.live[own] | row.base[own];
            points_in(y, row.dots[own] & held & !grounded.mask(y))
        })
    }

    /// The first side's captures and the second's if `side` grounded now.
    pub fn scores_if_grounded(&self, side: Side) -> [u32; 2] {
        let own = side.index();
        let enemy = side.opponent().index();
        let grounded = self.grounded(side);
        let mut scores = [0; 2];
        for (index, row) in self.rows.iter().enumerate() {
            scores[own] += (row.dots[enemy] & grounded.mask(index)).count_ones();
            scores[enemy] += (row.dots[own] & !grounded.mask(index)).count_ones();
        }
        scores
    }

    pub(super) fn grounded(&self, side: Side) -> Region {
        self.reach_from_edge(|row| row.live[side.index()] | row.base[side.index()])
    }
}
