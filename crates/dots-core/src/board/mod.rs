//! The grid: dots, bases and scores.
//!
//! Each row is a few 64-bit masks, so that regions are flooded and counted a row at a time. A blank row lies above and
//! below the grid and a blank bit on either side, so that every point has eight neighbours to look at.

mod bases;
mod bounds;
mod capture;
mod chain;
mod gaps;
mod grounding;
mod links;
mod picture;
mod polish;
mod region;
mod steps;
mod threats;
mod urgency;

use std::fmt;

use grab_game::Invalid;

pub use self::bases::Base;
use self::links::Links;
use self::region::{Cell, points_in};
use self::steps::{AROUND, BESIDE};
use crate::{DotsOptions, IllegalMove, Point, Rules, Scoring, Side};

/// One row of the grid. Each pair of masks is indexed by side.
#[derive(Clone, Copy, Default)]
struct Row {
    free: u64,
    live: [u64; 2],
    /// Live and dead.
    dots: [u64; 2],
    base: [u64; 2],
    /// Every free point and enemy dot in a side's pockets, and perhaps some whose pocket has since been broken open.
    house: [u64; 2],
}

/// The grid of a game, without turns or history: either side may place a dot at any time.
///
/// A copy costs about as much as a few moves, and [`clone_from`](Clone::clone_from) allocates nothing. Questions about
/// a point off the board are answered with `None` or `false`.
///
/// ```
/// use dots_core::{Board, Effect, Point, Rules, Side};
///
/// let mut board = Board::from_picture(Rules::Classic, ".XX. XO.. .XX.")?;
/// assert_eq!(board.place(Side::First, Point::new(3, 1))?, Effect::Encircled);
/// assert_eq!(board.to_string(), ".XX.\nXo,X\n.XX.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Board {
    rows: Vec<Row>,
    links: Links,
    shape: Shape,
    tally: Tally,
    /// Whether a side's pockets may hold a live enemy dot.
    intruded: [bool; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Shape {
    rules: Rules,
    scoring: Scoring,
    width: u8,
    height: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Tally {
    free: u32,
    captures: [u32; 2],
    area: [u32; 2],
}

impl Board {
    /// The most points that a board has across or down: 52.
    pub const MAX_SIDE: u8 = crate::point::MAX_SIDE;

    /// A board with these dots, all live. Nothing is captured until a dot is placed.
    pub(crate) fn with_dots(
        options: &DotsOptions,
        dots: impl Iterator<Item = (Side, Point)>,
    ) -> Result<Self, Invalid> {
        let DotsOptions {
            rules,
            scoring,
            width,
            height,
            ..
        } = *options;
        let mut board = Self::blank(Shape {
            rules,
            scoring,
            width,
            height,
        });
        let mut problems = Vec::new();
        for (side, point) in dots {
            match board.allows(point) {
                Ok(()) => board.put(side, Cell::at(point)),
                Err(illegal) => problems.push(format!("in the starting position, {illegal}")),
            }
        }
        Invalid::unless_empty(problems)?;
        board.find_walls_and_houses();
        Ok(board)
    }

    fn blank(shape: Shape) -> Self {
        let mut rows = vec![Row::default(); usize::from(shape.height) + 2];
        rows[1..=shape.height.into()].fill(Row {
            free: ((1 << shape.width) - 1) << 1,
            ..Row::default()
        });
        let tally = Tally {
            free: u32::from(shape.width) * u32::from(shape.height),
            ..Tally::default()
        };
        Self {
            rows,
            links: Links::new(shape.width, shape.height),
            shape,
            tally,
            intruded: [false; 2],
        }
    }

    /// The rule set.
    pub fn rules(&self) -> Rules {
        self.shape.rules
    }

    /// What counts towards the score.
    pub fn scoring(&self) -> Scoring {
        self.shape.scoring
    }

    /// The number of points across.
    pub fn width(&self) -> u8 {
        self.shape.width
    }

    /// The number of points down.
    pub fn height(&self) -> u8 {
        self.shape.height
    }

    /// Whether the point is on the board.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        point.x < self.shape.width && point.y < self.shape.height
    }

    /// Whether the point is in an outermost row or column, where nothing can be captured.
    #[inline]
    pub fn is_edge(&self, point: Point) -> bool {
        self.has(point, |_| self.edge(usize::from(point.y) + 1))
    }

    /// Whether a dot may go on the point.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.has(point, |row| row.free)
    }

    /// Whose dot is on the point, live or dead.
    #[inline]
    pub fn dot(&self, point: Point) -> Option<Side> {
        self.whose(point, |row| row.dots)
    }

    /// Whose live dot is on the point.
    #[inline]
    pub fn live_dot(&self, point: Point) -> Option<Side> {
        self.whose(point, |row| row.live)
    }

    /// Whose base the point lies in. Such a point is dead for the rest of the game.
    #[inline]
    pub fn base_owner(&self, point: Point) -> Option<Side> {
        self.whose(point, |row| row.base)
    }

    /// Every point, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let Shape { width, height, .. } = self.shape;
        (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x, y)))
    }

    /// The free points, row by row.
    pub fn free_points(&self) -> impl Iterator<Item = Point> {
        self.select(|row| row.free)
    }

    /// A side's live dots, row by row.
    pub fn live_dots(&self, side: Side) -> impl Iterator<Item = Point> {
        self.select(move |row| row.live[side.index()])
    }

    /// The number of free points. The game ends when it is 0.
    #[inline]
    pub fn free_count(&self) -> usize {
        self.tally.free as usize
    }

    /// The up to four points above, below and to either side: the ways out for a dot.
    #[inline]
    pub fn beside(&self, point: Point) -> impl Iterator<Item = Point> {
        BESIDE
            .iter()
            .map(move |&(right, down)| point.offset(right, down))
            .filter(|&next| self.contains(next))
    }

    /// The up to eight neighbours, diagonal ones included: the points that a wall can go on to.
    #[inline]
    pub fn around(&self, point: Point) -> impl Iterator<Item = Point> {
        AROUND
            .iter()
            .map(move |&(right, down)| point.offset(right, down))
            .filter(|&next| self.contains(next))
    }

    /// The number of enemy dots in a side's bases.
    #[inline]
    pub fn captures(&self, side: Side) -> u32 {
        self.tally.captures[side.index()]
    }

    /// The number of points in a side's bases.
    #[inline]
    pub fn area(&self, side: Side) -> u32 {
        self.tally.area[side.index()]
    }

    /// A side's area or its captures, whichever this game counts.
    #[inline]
    pub fn score(&self, side: Side) -> u32 {
        match self.shape.scoring {
            Scoring::Area => self.area(side),
            Scoring::Captures => self.captures(side),
        }
    }

    /// A side's score less its opponent's.
    #[inline]
    pub fn lead(&self, side: Side) -> i32 {
        self.score(side) as i32 - self.score(side.opponent()) as i32
    }

    /// Checks that a dot may go on the point.
    ///
    /// # Errors
    /// With the reason why not.
    #[inline]
    pub fn allows(&self, point: Point) -> Result<(), IllegalMove> {
        if self.is_free(point) {
            Ok(())
        } else if !self.contains(point) {
            Err(IllegalMove::OffBoard(point))
        } else if self.base_owner(point).is_some() {
            Err(IllegalMove::Dead(point))
        } else {
            Err(IllegalMove::Taken(point))
        }
    }

    #[inline]
    fn has(&self, point: Point, mask: impl Fn(&Row) -> u64) -> bool {
        self.contains(point)
            && mask(&self.rows[usize::from(point.y) + 1]) & Cell::at(point).bit() != 0
    }

    #[inline]
    fn whose(&self, point: Point, masks: impl Fn(&Row) -> [u64; 2]) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|side| self.has(point, |row| masks(row)[side.index()]))
    }

    fn select(&self, mask: impl Fn(&Row) -> u64) -> impl Iterator<Item = Point> {
        self.rows
            .iter()
            .enumerate()
            .flat_map(move |(y, row)| points_in(y, mask(row)))
    }

    /// A mask that has a row's edge points: all of the first and last row, and both ends of any other.
    #[inline]
    fn edge(&self, row: usize) -> u64 {
        if row == 1 || row == self.shape.height.into() {
            !0
        } else {
            1 << 1 | 1 << self.shape.width
        }
    }

    #[inline]
    fn put(&mut self, side: Side, cell: Cell) {
        let row = &mut self.rows[cell.row];
        row.free &= !cell.bit();
        row.live[side.index()] |= cell.bit();
        row.dots[side.index()] |= cell.bit();
        self.tally.free -= 1;
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        Self {
            rows: self.rows.clone(),
            links: self.links.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.rows.clone_from(&source.rows);
        self.links.copy_from(&source.links);
        self.shape = source.shape;
        self.tally = source.tally;
        self.intruded = source.intruded;
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        let visible = |row: &Row| (row.free, row.live, row.dots, row.base);
        self.shape == other.shape
            && self.tally == other.tally
            && self
                .rows
                .iter()
                .map(visible)
                .eq(other.rows.iter().map(visible))
    }
}

impl Eq for Board {}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Board({:?}, {:?})\n{self}\n",
            self.shape.rules, self.shape.scoring
        )
    }
}
