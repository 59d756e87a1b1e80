//! The bases and their outlines, for drawing.

use std::collections::BTreeSet;

use super::region::{Cell, Region, points_in};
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

impl Base {
    /// Triangles that cover the base up to its wall without overlapping, for tinting it. All turn the same way.
    pub fn triangles(&self) -> Vec<[Point; 3]> {
        const CORNERS: [(i8, i8); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
        let touched = self
            .points
            .iter()
            .flat_map(|point| CORNERS.map(|(right, down)| point.offset(-right, -down)));
        let mut triangles = Vec::new();
        for square in BTreeSet::from_iter(touched) {
            let corner = |index: usize| square.offset(CORNERS[index % 4].0, CORNERS[index % 4].1);
            let is_dead = |point: Point| {
                self.points
                    .binary_search_by_key(&(point.y, point.x), |at| (at.y, at.x))
                    .is_ok()
            };
            // With one dead corner the wall cuts across the square.
            let halves = match *Vec::from_iter((0..4).filter(|&index| is_dead(corner(index)))) {
                [only] => vec![only],
                _ => vec![0, 2],
            };
            triangles.extend(
                halves
                    .into_iter()
                    .map(|index| [corner(index + 3), corner(index), corner(index + 1)]),
            );
        }
        triangles
    }
}

impl Board {
    /// Every base. One that was taken over is part of the base that took it.
    pub fn bases(&self) -> Vec<Base> {
        let describe = |owner, region: &Region| Base {
            owner,
            points: region.points().collect(),
            outline: self.outline(region),
        };
        let of = |owner: Side| {
            self.parts(move |row| row.base[owner.index()])
                .map(move |region| describe(owner, &region))
        };
        Side::BOTH.into_iter().flat_map(of).collect()
    }

    /// The points that have died or changed hands since an `earlier` position of the same game, row by row.
    pub fn captured_since(&self, earlier: &Board) -> impl Iterator<Item = Point> {
        let gained =
            |now: &Row, then: &Row| now.base[0] & !then.base[0] | now.base[1] & !then.base[1];
        self.rows
            .iter()
            .zip(&earlier.rows)
            .enumerate()
            .flat_map(move |(y, (now, then))| points_in(y, gained(now, then)))
    }

    /// Splits some points into the sets that orthogonal steps join.
    pub(super) fn parts(&self, mask: impl Fn(&Row) -> u64) -> impl Iterator<Item = Region> {
        let mut seen = Region::new();
        let mut row = 0;
        std::iter::from_fn(move || {
            let seed = (row..self.rows.len())
                .find_map(|y| Cell::first_in(y, mask(&self.rows[y]) & !seen.mask(y)))?;
            row = seed.row;
            let mut part = Region::of(seed);
            part.flood(|y| mask(&self.rows[y]));
            for (y, cells) in part.rows() {
                seen.add(y, cells);
            }
            Some(part)
        })
    }

    fn outline(&self, base: &Region) -> Vec<[Point; 2]> {
        match self.shape.rules {
            Rules::Classic => {
                let (chain, _) = chain::trace(base);
                let next = chain.iter().cycle().skip(1);
                chain
                    .iter()
                    .zip(next)
                    .map(|(from, to)| [from.point(), to.point()])
                    .collect()
            }
            Rules::Mania => {
                let beside = base.points().flat_map(|point| self.beside(point));
                let wall: BTreeSet<Point> = beside
                    .filter(|&point| !base.contains(Cell::at(point)))
                    .collect();
                let pairs = wall
                    .iter()
                    .flat_map(|&from| self.around(from).map(move |to| [from, to]));
                pairs
                    .filter(|[from, to]| from < to && wall.contains(to))
                    .collect()
            }
        }
    }
}
