//! Sets of tiles, and tables with a value for each tile.

use std::ops::{BitAnd, BitOr, Index, IndexMut, Sub};
use std::{array, fmt, iter};

use crate::Tile;
use crate::tile::{CELLS, STRIDE};

/// A set of tiles, a bit for each. `|`, `&` and `-` combine sets.
///
/// ```
/// use archipelago_core::{Tile, TileSet};
///
/// let corner = TileSet::from_iter([Tile::new(0, 0)]);
/// assert_eq!((corner.spread() - corner).len(), 3);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileSet([u32; STRIDE]);

impl TileSet {
    /// Whether the tile is in the set.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.0[tile.index() / STRIDE] >> tile.col() & 1 == 1
    }

    /// Adds a tile.
    #[inline]
    pub fn insert(&mut self, tile: Tile) {
        self.0[tile.index() / STRIDE] |= 1 << tile.col();
    }

    /// Takes a tile out.
    #[inline]
    pub fn remove(&mut self, tile: Tile) {
        self.0[tile.index() / STRIDE] &= !(1 << tile.col());
    }

    /// The number of tiles.
    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// Whether there is no tile.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The tiles, in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Tile> + Clone + use<> {
        let rows = self.0;
        let mut row = 0;
        let mut bits = rows[0];
        iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = *rows.get(row)?;
            }
            let col = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Tile::from_index(row * STRIDE + col))
        })
    }

    /// These tiles and all that are one step from them.
    #[must_use]
    #[inline]
    pub fn spread(&self) -> TileSet {
        const COLUMNS: u32 = (1 << Tile::ACROSS) - 1;
        let mut wide = [0; STRIDE + 2];
        for (wide, row) in wide[1..].iter_mut().zip(self.0) {
            *wide = (row | row << 1 | row >> 1) & COLUMNS;
        }
        let mut rows = array::from_fn(|row| wide[row] | wide[row + 1] | wide[row + 2]);
        rows[usize::from(Tile::ACROSS)] = 0;
        TileSet(rows)
    }

    /// The tiles 0, 1, 2 and more steps from these, stepping only on tiles of `over`, until none is left.
    pub fn rings(self, over: TileSet) -> impl Iterator<Item = TileSet> {
        let mut unseen = over - self;
        iter::successors(Some(self), move |ring| {
            let next = ring.spread() & unseen;
            unseen = unseen - next;
            (!next.is_empty()).then_some(next)
        })
    }
}

impl BitOr for TileSet {
    type Output = TileSet;

    #[inline]
    fn bitor(self, other: TileSet) -> TileSet {
        TileSet(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for TileSet {
    type Output = TileSet;

    #[inline]
    fn bitand(self, other: TileSet) -> TileSet {
        TileSet(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for TileSet {
    type Output = TileSet;

    #[inline]
    fn sub(self, other: TileSet) -> TileSet {
        TileSet(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

impl Extend<Tile> for TileSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Tile>>(&mut self, tiles: I) {
        // Every search for paths collects a chain of iterators here, which `for_each` runs faster than `for` does.
        tiles.into_iter().for_each(|tile| self.insert(tile));
    }
}

impl FromIterator<Tile> for TileSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Tile>>(tiles: I) -> TileSet {
        let mut set = TileSet::default();
        set.extend(tiles);
        set
    }
}

impl fmt::Debug for TileSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// A value for each tile, indexed by [`Tile`].
///
/// ```
/// use archipelago_core::{Tile, TileMap};
///
/// let mut visits = TileMap::filled(0);
/// visits[Tile::CENTRE] += 1;
/// assert_eq!(visits[Tile::CENTRE], 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap<T>(pub(crate) [T; CELLS]);

impl<T: Copy> TileMap<T> {
    /// A table with the same value for every tile.
    #[inline]
    pub fn filled(value: T) -> Self {
        TileMap([value; CELLS])
    }
}

impl<T> Index<Tile> for TileMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, tile: Tile) -> &T {
        &self.0[tile.index()]
    }
}

impl<T> IndexMut<Tile> for TileMap<T> {
    #[inline]
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.0[tile.index()]
    }
}
