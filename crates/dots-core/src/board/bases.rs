//! The bases and their outlines, for drawing.

use std::collections::BTreeSet;

use super::region::{Cell, Region};
use super::{Board, Row, chain};
use crate::{Point, Rules, Side};

/// A captured area.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Base {
    /// Who holds it.
    pub owner: Side,
    /// Its dead points, row by row.
    pub points: Vec<Point>,
    /// The lines drawn round it, each between two of its owner's live dots. In Classic they are its chain, in order.
    pub outline: Vec<[Point; 2]>,
}

impl Board {
    /// Every base. One that was taken over is part of the base that took it.
    pub fn bases(&self) -> Vec<Base> {
        let describe =
            |owner, region: &Region| Base { owner, points: region.points().collect(), outline: self.outline(region) };
        let of =
            |owner: Side| self.parts(move |row| row.base[owner.index()]).map(move |region| describe(owner, &region));
        Side::BOTH.into_iter().flat_map(of).collect()
    }

    /// Splits some points into the sets that orthogonal steps join.
    pub(super) fn parts(&self, mask: impl Fn(&Row) -> u64) -> impl Iterator<Item = Region> {
        let (mut seen, mut row) = (Region::new(), 0);
        std::iter::from_fn(move || {
            let seed = (row..self.rows.len()).find_map(|y| Cell::first_in(y, mask(&self.rows[y]) & !seen.mask(y)))?;
            row = seed.row;
            let mut part = Region::of(seed);
            part.flood(|y| mask(&self.rows[y]));
            part.rows().for_each(|(y, cells)| seen.add(y, cells));
            Some(part)
        })
    }

    fn outline(&self, base: &Region) -> Vec<[Point; 2]> {
        match self.shape.rules {
            Rules::Classic => {
                let (chain, _) = chain::trace(base);
                let next = chain.iter().cycle().skip(1);
                chain.iter().zip(next).map(|(from, to)| [from.point(), to.point()]).collect()
            }
            Rules::Mania => {
                let beside = base.points().flat_map(|point| self.beside(point));
                let wall: BTreeSet<Point> = beside.filter(|&point| !base.contains(Cell::at(point))).collect();
                let pairs = wall.iter().flat_map(|&from| self.around(from).map(move |to| [from, to]));
                pairs.filter(|[from, to]| from < to && wall.contains(to)).collect()
            }
        }
    }
}
