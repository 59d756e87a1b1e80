//! Sets of points, and flooding them a row at a time.
//!
//! Every capture is found here, so the loops are hot: they set bits from conditions instead of branching.

use crate::Point;
use crate::point::MAX_SIDE;

/// The rows of the largest board with its blank border.
const ROWS: usize = MAX_SIDE as usize + 2;

/// A point, in the coordinates of the grid with its blank border.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Cell {
    #[inline]
    pub(super) fn at(point: Point) -> Self {
        Self {
            row: usize::from(point.y) + 1,
            column: usize::from(point.x) + 1,
        }
    }

    /// The leftmost cell of a row's mask, if it has any.
    #[inline]
    pub(super) fn first_in(row: usize, mask: u64) -> Option<Self> {
        if mask == 0 {
            return None;
        }
        Some(Self {
            row,
            column: mask.trailing_zeros() as usize,
        })
    }

    pub(super) fn point(self) -> Point {
        Point::new(self.column as u8 - 1, self.row as u8 - 1)
    }

    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << self.column
    }

    #[inline]
    pub(super) fn step(self, (right, down): (i8, i8)) -> Self {
        Self {
            row: self.row.wrapping_add_signed(down.into()),
            column: self.column.wrapping_add_signed(right.into()),
        }
    }
}

/// The positions of a mask's set bits, the lowest first.
#[inline]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// The points in a row's mask.
#[inline]
pub(super) fn points_in(row: usize, mask: u64) -> impl Iterator<Item = Point> {
    bits(mask).map(move |column| Cell { row, column }.point())
}

/// A set of cells.
pub(super) struct Region {
    masks: [u64; ROWS],
    /// A bit for each row that may have cells.
    used: u64,
}

impl Region {
    #[inline]
    pub(super) fn new() -> Self {
        Self {
            masks: [0; ROWS],
            used: 0,
        }
    }

    #[inline]
    pub(super) fn of(cell: Cell) -> Self {
        let mut region = Self::new();
        region.add(cell.row, cell.bit());
        region
    }

    #[inline]
    pub(super) fn add(&mut self, row: usize, mask: u64) {
        self.masks[row] |= mask;
        self.used |= u64::from(mask != 0) << row;
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        if self.used != 0 {
            *self = Self::new();
        }
    }

    /// Adds the cells of a row's mask that are missing, and removes those that are there.
    pub(super) fn flip(&mut self, row: usize, mask: u64) {
        self.masks[row] ^= mask;
        self.used |= 1 << row;
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.masks[cell.row] &= !cell.bit();
    }

    #[inline]
    pub(super) fn mask(&self, row: usize) -> u64 {
        self.masks[row]
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.masks[cell.row] & cell.bit() != 0
    }

    /// Each row that has cells, with its mask, from the top.
    #[inline]
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, u64)> {
        bits(self.used).map(|row| (row, self.masks[row]))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Point> {
        self.rows().flat_map(|(row, mask)| points_in(row, mask))
    }

    /// The number of cells.
    #[inline]
    pub(super) fn size(&self) -> u32 {
        self.rows().map(|(_, mask)| mask.count_ones()).sum()
    }

    /// Grows over the `open` cells of each row by orthogonal steps.
    pub(super) fn flood(&mut self, open: impl Fn(usize) -> u64) {
        self.flood_until(open, |_| 0, false);
    }

    /// Floods, but gives up on reaching a `stop` cell, and says whether it finished. The region's own cells must be
    /// open. It heads upwards first, or `downwards`.
    #[inline]
    pub(super) fn flood_until(
        &mut self,
        open: impl Fn(usize) -> u64,
        stop: impl Fn(usize) -> u64,
        downwards: bool,
    ) -> bool {
        let mut pending = self.used;
        while pending != 0 {
            let row = if downwards {
                pending.ilog2()
            } else {
                pending.trailing_zeros()
            } as usize;
            pending &= !(1 << row);
            let run = spread(self.masks[row], open(row));
            self.add(row, run);
            if run & stop(row) != 0 {
                return false;
            }
            for next in [row - 1, row + 1] {
                let fresh = run & open(next) & !self.masks[next];
                self.masks[next] |= fresh;
                pending |= u64::from(fresh != 0) << next;
            }
        }
        true
    }
}

/// The runs of `open` bits that hold a bit of `seeds`.
#[inline]
fn spread(seeds: u64, mut open: u64) -> u64 {
    // Adding the seeds to `open` makes a carry that fills each run towards its high end. The loop fills it towards
    // its low end, in steps that double in length.
    let mut filled = seeds | ((open.wrapping_add(seeds) ^ open) & open);
    for shift in [1, 2, 4, 8, 16, 32] {
        filled |= open & (filled >> shift);
        open &= open >> shift;
    }
    filled
}
