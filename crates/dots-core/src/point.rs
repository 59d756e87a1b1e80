//! Points of the grid, and the two sides.

use std::fmt;

use grab_game::{PlayerId, Spot};
use serde::{Deserialize, Serialize};

/// The most points that a board has across or down.
pub(crate) const MAX_SIDE: u8 = 52;

/// A crossing of the grid. (0, 0) is at the top left. It is stored as the pair `[x, y]`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Point {
    /// The column, growing to the right.
    pub x: u8,
    /// The row, growing downwards.
    pub y: u8,
}

impl Point {
    /// The point in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }

    /// The number of steps to `other`, diagonal ones allowed.
    pub fn distance(self, other: Point) -> u8 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The point so many steps right and down. Past the top or the left it is one that no board contains.
    #[inline]
    #[must_use]
    pub const fn offset(self, right: i8, down: i8) -> Point {
        Point::new(
            self.x.wrapping_add_signed(right),
            self.y.wrapping_add_signed(down),
        )
    }
}

impl From<(u8, u8)> for Point {
    fn from((x, y): (u8, u8)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (u8, u8) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Spot(point.x.into(), point.y.into())
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// One of the two players. It is stored as its seat: 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "PlayerId", into = "PlayerId")]
pub enum Side {
    /// Seat 0, who starts: `X` in pictures and `B` in SGF.
    First,
    /// Seat 1: `O` in pictures and `W` in SGF.
    Second,
}

impl Side {
    /// Both sides, in the order of their seats.
    pub const BOTH: [Side; 2] = [Side::First, Side::Second];

    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Side {
        match self {
            Side::First => Side::Second,
            Side::Second => Side::First,
        }
    }

    /// The side as an index into a pair.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

impl From<Side> for PlayerId {
    fn from(side: Side) -> Self {
        PlayerId(side as u8)
    }
}

impl TryFrom<PlayerId> for Side {
    type Error = grab_game::Invalid;

    fn try_from(seat: PlayerId) -> Result<Self, Self::Error> {
        let side = Side::BOTH.get(seat.index()).copied();
        side.ok_or_else(|| grab_game::Invalid::new(format!("Dots has seats 0 and 1, not {seat}")))
    }
}
