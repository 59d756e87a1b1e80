//! Places and directions on the board.

use std::fmt;

use grab_game::{Invalid, Spot};
use serde::{Deserialize, Serialize};

/// Rows are stored this far apart, which leaves an unused row and column for steps off the edge to land on.
pub(crate) const STRIDE: usize = 32;
/// The length of a table with an entry for each tile.
pub(crate) const CELLS: usize = STRIDE * STRIDE;

/// A square of the grid, counted from the top left and written `[row, col]`. Tiles sort in reading order.
///
/// ```
/// use archipelago_core::{Direction, Tile};
///
/// let tile = Tile::new(2, 10);
/// assert_eq!(tile.step(Direction::SE), Some(Tile::new(3, 11)));
/// assert_eq!(tile.distance(Tile::new(9, 9)), 7);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "(u8, u8)", into = "(u8, u8)")]
pub struct Tile(u16);

impl Tile {
    /// The number of rows, and of columns.
    pub const ACROSS: u8 = 31;
    /// The middle of the board.
    pub const CENTRE: Tile = Tile::new(Self::ACROSS / 2, Self::ACROSS / 2);

    /// The tile in a row and a column.
    ///
    /// # Panics
    /// If either is above 30. `Tile::try_from((row, col))` checks instead.
    #[inline]
    pub const fn new(row: u8, col: u8) -> Tile {
        assert!(
            row < Self::ACROSS && col < Self::ACROSS,
            "rows and columns run from 0 to 30"
        );
        Tile(row as u16 * STRIDE as u16 + col as u16)
    }

    /// Every tile of the grid, the cut-off corners included, in reading order.
    pub fn all() -> impl Iterator<Item = Tile> + Clone {
        (0..Self::ACROSS).flat_map(|row| (0..Self::ACROSS).map(move |col| Tile::new(row, col)))
    }

    /// The row, from 0 in the north.
    #[inline]
    pub const fn row(self) -> u8 {
        (self.0 / STRIDE as u16) as u8
    }

    /// The column, from 0 in the west.
    #[inline]
    pub const fn col(self) -> u8 {
        (self.0 % STRIDE as u16) as u8
    }

    /// The next tile in a direction or on a side, unless the grid ends there.
    #[inline]
    pub fn step(self, towards: impl Into<Direction>) -> Option<Tile> {
        let next = Tile::from_index(towards.into().shift(self.index()));
        (next.row() < Self::ACROSS && next.col() < Self::ACROSS).then_some(next)
    }

    /// The tiles that share an edge with this one, in reading order, each with the side that it is on.
    #[inline]
    pub fn beside(self) -> impl Iterator<Item = (Side, Tile)> + Clone {
        Side::ALL
            .into_iter()
            .filter_map(move |side| Some((side, self.step(side)?)))
    }

    /// The tiles that share an edge or a corner with this one, in reading order.
    #[inline]
    pub fn around(self) -> impl Iterator<Item = Tile> + Clone {
        Direction::READING
            .into_iter()
            .filter_map(move |direction| self.step(direction))
    }

    /// The side of this tile that `other` is on, if they share an edge.
    pub fn side_of(self, other: Tile) -> Option<Side> {
        self.beside()
            .find_map(|(side, tile)| (tile == other).then_some(side))
    }

    /// The larger of the differences in row and in column: the steps between the two on an empty sea.
    #[inline]
    pub fn distance(self, other: Tile) -> u8 {
        self.row()
            .abs_diff(other.row())
            .max(self.col().abs_diff(other.col()))
    }

    /// How many rows south and columns east `other` lies.
    #[inline]
    pub fn offset_to(self, other: Tile) -> (i32, i32) {
        (
            i32::from(other.row()) - i32::from(self.row()),
            i32::from(other.col()) - i32::from(self.col()),
        )
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % CELLS
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Tile {
        Tile(index as u16)
    }
}

impl TryFrom<(u8, u8)> for Tile {
    type Error = Invalid;

    #[inline]
    fn try_from((row, col): (u8, u8)) -> Result<Tile, Invalid> {
        if row < Self::ACROSS && col < Self::ACROSS {
            Ok(Tile::new(row, col))
        } else {
            Err(Invalid::new(format!(
                "there is no tile ({row}, {col}): rows and columns run from 0 to 30"
            )))
        }
    }
}

impl From<Tile> for (u8, u8) {
    #[inline]
    fn from(tile: Tile) -> Self {
        (tile.row(), tile.col())
    }
}

impl From<Tile> for Spot {
    fn from(tile: Tile) -> Spot {
        Spot(tile.row().into(), tile.col().into())
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row(), self.col())
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A point of the compass: the way a ship steps, or the way the wind blows **towards**.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the points of the compass explain themselves")]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// All eight, clockwise from north.
    pub const ALL: [Direction; 8] = [
        Self::N,
        Self::NE,
        Self::E,
        Self::SE,
        Self::S,
        Self::SW,
        Self::W,
        Self::NW,
    ];
    /// The order in which they lead to a tile's neighbours in reading order.
    pub(crate) const READING: [Direction; 8] = [
        Self::NW,
        Self::N,
        Self::NE,
        Self::W,
        Self::E,
        Self::SW,
        Self::S,
        Self::SE,
    ];

    /// The rows south and columns east of one step.
    #[inline]
    pub const fn offset(self) -> (i32, i32) {
        [
            (-1, 0),
            (-1, 1),
            (0, 1),
            (1, 1),
            (1, 0),
            (1, -1),
            (0, -1),
            (-1, -1),
        ][self as usize]
    }

    /// What a step this way costs a sound ship: from 8 before the wind to 29 against it.
    #[inline]
    pub const fn cost_in(self, wind: Direction) -> u16 {
        const BY_ANGLE: [u16; 8] = [8, 12, 20, 29, 29, 29, 20, 12];
        BY_ANGLE[(8 + self as usize - wind as usize) % 8]
    }

    #[inline]
    pub(crate) const fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// The table index one step on. Off the grid it lands in the unused row or column.
    #[inline]
    pub(crate) const fn shift(self, index: usize) -> usize {
        let (rows, cols) = self.offset();
        index.wrapping_add_signed(rows as isize * STRIDE as isize + cols as isize) % CELLS
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            "north",
            "north-east",
            "east",
            "south-east",
            "south",
            "south-west",
            "west",
            "north-west",
        ];
        f.pad(names[*self as usize])
    }
}

/// An edge of a tile. Ships claim, load and unload across edges, never across corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the points of the compass explain themselves")]
pub enum Side {
    N,
    E,
    S,
    W,
}

impl Side {
    /// All four, in the reading order of the tiles that they lead to.
    pub const ALL: [Side; 4] = [Side::N, Side::W, Side::E, Side::S];
}

impl From<Side> for Direction {
    #[inline]
    fn from(side: Side) -> Direction {
        Direction::ALL[2 * side as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Direction::from(*self).fmt(f)
    }
}
