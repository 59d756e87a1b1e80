//! Which dots are joined into walls. A new dot can close a pocket only by touching one wall twice.

use super::region::Cell;
use super::steps::AROUND;

/// The separate pieces of wall among a point's eight neighbours. Its size is a power of two, for quick indexing.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Ring {
    pieces: u8,
    /// The step to one dot of each piece. Unused entries are (0, 0).
    dots: [(i8, i8); 4],
    /// The step into the gap before each piece.
    gaps: [(i8, i8); 4],
}

/// The number of different [`pattern`]s.
pub(super) const PATTERNS: usize = 1 << 9;

/// The 3x3 square round a cell, from the masks of the row above it, its own and the one below, three bits to a row.
#[inline]
pub(super) fn pattern(cell: Cell, masks: [u64; 3]) -> usize {
    let [above, own, below] = masks.map(|mask| (mask >> (cell.column - 1)) as usize & 0b111);
    above | own << 3 | below << 6
}

/// Whether a [`pattern`] has a dot one step from its middle.
#[inline]
pub(super) const fn has(pattern: usize, (right, down): (i8, i8)) -> bool {
    pattern >> (3 * (down + 1) + right + 1) & 1 != 0
}

static RINGS: [Ring; PATTERNS] = {
    let mut rings = [Ring {
        pieces: 0,
        dots: [(0, 0); 4],
        gaps: [(0, 0); 4],
    }; PATTERNS];
    let mut pattern = 0;
    while pattern < rings.len() {
        rings[pattern].describe(pattern);
        pattern += 1;
    }
    rings
};

impl Ring {
    /// The ring for a [`pattern`].
    #[inline]
    pub(super) fn of(pattern: usize) -> &'static Ring {
        &RINGS[pattern]
    }

    /// The steps into the gaps between the pieces.
    #[inline]
    pub(super) fn gaps(&self) -> &[(i8, i8)] {
        &self.gaps[..self.pieces.into()]
    }

    const fn describe(&mut self, pattern: usize) {
        // Going clockwise, a piece begins after each orthogonal neighbour that is not a dot.
        let mut index = 0;
        while index < AROUND.len() {
            let gap = AROUND[index];
            let corner = AROUND[index + 1];
            let next = AROUND[(index + 2) % AROUND.len()];
            if !has(pattern, gap) && (has(pattern, corner) || has(pattern, next)) {
                self.gaps[self.pieces as usize] = gap;
                self.dots[self.pieces as usize] = if has(pattern, corner) { corner } else { next };
                self.pieces += 1;
            }
            index += 2;
        }
        // With all four orthogonal neighbours there is one piece and no gap.
        if self.pieces == 0 && has(pattern, AROUND[0]) {
            self.dots[0] = AROUND[0];
        }
    }
}

/// A union-find forest over the cells. Captured dots are never taken out, so it may join walls that are now apart.
#[derive(Clone)]
pub(super) struct Links {
    parents: Vec<u16>,
    stride: usize,
}

impl Links {
    pub(super) fn new(width: u8, height: u8) -> Self {
        let parents = (0..(u16::from(width) + 2) * (u16::from(height) + 2)).collect();
        Self {
            parents,
            stride: usize::from(width) + 2,
        }
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.parents.clone_from(&source.parents);
        self.stride = source.stride;
    }

    /// Joins a new dot to the pieces around it, and returns the most pockets that it can have closed.
    #[inline(always)]
    pub(super) fn join(&mut self, cell: Cell, ring: &Ring) -> u32 {
        let own = self.index(cell);
        let first = self.step(own, ring.dots[0]);
        if ring.pieces < 2 {
            self.parents[own] = self.parents[first];
            return 0;
        }
        let mut root = self.root(first);
        let mut loops = 0;
        for &step in &ring.dots[1..ring.pieces.into()] {
            let other = self.root(self.step(own, step));
            // This loop is hot and the outcome is hard to predict, so it counts without a branch.
            loops += u32::from(other == root);
            self.parents[usize::from(root.max(other))] = root.min(other);
            root = root.min(other);
        }
        self.parents[own] = root;
        loops
    }

    /// The most pockets that a dot on the cell would close.
    #[inline]
    pub(super) fn loops(&self, cell: Cell, ring: &Ring) -> u32 {
        if ring.pieces < 2 {
            return 0;
        }
        let own = self.index(cell);
        let mut roots = [u16::MAX; 4];
        let mut loops = 0;
        for (piece, &step) in ring.dots[..ring.pieces.into()].iter().enumerate() {
            let root = self.find(self.step(own, step));
            // This loop is hot and the outcome is hard to predict, so it counts without a branch.
            loops += u32::from(roots.contains(&root));
            roots[piece] = root;
        }
        loops
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.row * self.stride + cell.column
    }

    #[inline]
    fn step(&self, index: usize, (right, down): (i8, i8)) -> usize {
        index
            .wrapping_add_signed(isize::from(down) * self.stride.cast_signed() + isize::from(right))
    }

    #[inline]
    fn find(&self, start: usize) -> u16 {
        // Most paths are short. Taking the first steps blindly is quicker than asking whether they are needed.
        let parent = |index: u16| self.parents[usize::from(index)];
        let mut root = parent(parent(self.parents[start]));
        while parent(root) != root {
            root = parent(root);
        }
        root
    }

    /// Finds a root, and shortens the way to it.
    #[inline]
    fn root(&mut self, start: usize) -> u16 {
        let root = self.find(start);
        let first = usize::from(self.parents[start]);
        self.parents[first] = root;
        self.parents[start] = root;
        root
    }
}
