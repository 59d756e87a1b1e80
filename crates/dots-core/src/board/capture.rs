//! Placing a dot, and all that it captures.

use grab_game::Invalid;

use super::gaps::Gaps;
use super::links::{Ring, pattern};
use super::region::{Cell, Region, bits};
use super::steps::BESIDE;
use super::{Board, Row, chain};
use crate::{Effect, IllegalMove, Point, Rules, Side};

impl Board {
    /// Puts a side's dot on a free point and makes the captures that the rules call for.
    ///
    /// When it takes the last free point in Mania, the opponent captures whatever is left in its houses.
    ///
    /// # Errors
    /// If the point is not free. Nothing changes then.
    #[inline]
    pub fn place(&mut self, side: Side, point: Point) -> Result<Effect, IllegalMove> {
        self.allows(point)?;
        Ok(self.place_on_free(side, point))
    }

    /// [`place`](Board::place) for a point that is known to be free. Playouts spend their time here, and nine dots in
    /// ten need no more than this function.
    #[inline(always)]
    pub(crate) fn place_on_free(&mut self, side: Side, point: Point) -> Effect {
        let cell = Cell::at(point);
        // The middle of a pattern does not count, so it can be read before the dot is there.
        let ring = Ring::of(self.pattern(side, cell));
        let in_house = self.rows[cell.row].house[side.opponent().index()] & cell.bit() != 0;
        self.put(side, cell);
        let loops = self.links.join(cell, ring);
        let encircled = loops > 0 && self.close_pockets(side, cell, ring.gaps(), loops);
        if !in_house && self.intruded == [false; 2] {
            return effect(encircled);
        }
        match self.shape.rules {
            Rules::Mania => self.settle_mania(side, encircled, in_house),
            Rules::Classic => self.settle_classic(side, cell, encircled),
        }
    }

    /// Whether the point lies in a pocket of `owner`: walled in by its live dots, and not one of them or dead.
    pub fn is_in_house(&self, owner: Side, point: Point) -> bool {
        let marked =
            |row: &Row| row.house[owner.index()] & (row.free | row.live[owner.opponent().index()]);
        self.has(point, marked) && self.is_pocket(owner, Cell::at(point), None, &mut Region::new())
    }

    fn settle_mania(&mut self, side: Side, encircled: bool, in_house: bool) -> Effect {
        if in_house {
            self.intruded[side.opponent().index()] = true;
        }
        let caught = self.catch_intruders(side);
        if self.tally.free == 0 {
            self.catch_intruders(side.opponent());
        }
        effect(encircled || caught)
    }

    fn settle_classic(&mut self, side: Side, cell: Cell, encircled: bool) -> Effect {
        // Only a starting position can leave live enemy dots in a pocket. Any dot next to that pocket takes it.
        let caught =
            self.intruded[side.index()] && self.close_pockets(side, cell, &BESIDE, u32::MAX);
        if encircled || caught {
            Effect::Encircled
        } else if self.capture_intruder(side.opponent(), cell) {
            Effect::Trapped
        } else {
            Effect::Quiet
        }
    }

    /// A side's live dots in the 3x3 square round a cell, as [`Ring::of`] takes them.
    #[inline]
    pub(super) fn pattern(&self, side: Side, cell: Cell) -> usize {
        let rows = &self.rows[cell.row - 1..cell.row + 2];
        pattern(cell, [0, 1, 2].map(|index| rows[index].live[side.index()]))
    }

    /// Captures each pocket round a new dot, or marks it as a house. There are up to `most`, each one of `steps` away.
    fn close_pockets(
        &mut self,
        side: Side,
        dot: Cell,
        steps: &'static [(i8, i8)],
        most: u32,
    ) -> bool {
        let mut gaps = Gaps::new(self, side, dot, steps, most);
        let mut encircled = false;
        let mut pocket = Region::new();
        while gaps.next_pocket(self, side, &mut pocket) {
            if self.holds_enemy(side, &pocket) {
                self.capture(side, &mut pocket);
                encircled = true;
            } else {
                self.mark_house(side, &pocket);
            }
        }
        encircled
    }

    /// Captures every pocket of `owner` that holds a live enemy dot.
    pub(crate) fn catch_intruders(&mut self, owner: Side) -> bool {
        if !self.intruded[owner.index()] {
            return false;
        }
        self.intruded[owner.index()] = false;
        let mut caught = false;
        for row in 1..=self.shape.height.into() {
            while let Some(intruder) = Cell::first_in(row, self.rows[row].intruders(owner)) {
                if self.capture_intruder(owner, intruder) {
                    caught = true;
                }
            }
        }
        caught
    }

    /// Captures the pocket that an enemy dot lies in, or forgets the house if it has been broken open.
    fn capture_intruder(&mut self, owner: Side, intruder: Cell) -> bool {
        let mut region = Region::new();
        let closed = self.is_pocket(owner, intruder, None, &mut region);
        if closed {
            self.capture(owner, &mut region);
        } else {
            for (row, mask) in region.rows() {
                self.rows[row].house[owner.index()] &= !mask;
            }
        }
        closed
    }

    /// Whether `side`'s live dots, with one more at `extra`, cut `seed` off from the edge. The points that were
    /// reached from `seed` are added to `region`.
    #[inline]
    pub(super) fn is_pocket(
        &self,
        side: Side,
        seed: Cell,
        extra: Option<Cell>,
        region: &mut Region,
    ) -> bool {
        let (extra_row, extra_bit) = extra.map_or((0, 0), |cell| (cell.row, cell.bit()));
        let open = |row: usize| {
            !(self.rows[row].live[side.index()] | if row == extra_row { extra_bit } else { 0 })
        };
        region.add(seed.row, seed.bit());
        region.flood_until(open, |row| self.edge(row), 2 * seed.row > self.rows.len())
    }

    pub(super) fn holds_enemy(&self, side: Side, pocket: &Region) -> bool {
        pocket
            .rows()
            .any(|(row, mask)| self.rows[row].live[side.opponent().index()] & mask != 0)
    }

    fn mark_house(&mut self, owner: Side, pocket: &Region) {
        for (row, mask) in pocket.rows() {
            self.rows[row].house[owner.index()] |= mask;
        }
    }

    fn capture(&mut self, captor: Side, pocket: &mut Region) {
        if self.shape.rules == Rules::Classic {
            chain::fill(pocket);
        }
        self.make_base(captor, pocket);
    }

    pub(super) fn make_base(&mut self, owner: Side, region: &Region) {
        let own = owner.index();
        let enemy = owner.opponent().index();
        for (index, mask) in region.rows() {
            let row = &mut self.rows[index];
            let tally = &mut self.tally;
            let gained = mask & !row.base[own];
            let retaken = mask & row.base[enemy];
            if retaken != 0 {
                tally.area[enemy] -= retaken.count_ones();
                tally.captures[enemy] -= (retaken & row.dots[own]).count_ones();
                row.base[enemy] &= !mask;
            }
            tally.area[own] += gained.count_ones();
            tally.captures[own] += (gained & row.dots[enemy]).count_ones();
            tally.free -= (mask & row.free).count_ones();
            row.base[own] |= mask;
            row.free &= !mask;
            row.live = row.live.map(|live| live & !mask);
        }
    }

    /// Finds the walls and houses of a board whose dots were put there without being played.
    pub(super) fn find_walls_and_houses(&mut self) {
        for side in Side::BOTH {
            // Each dot joins those before it in reading order, as if they had been played in that order.
            for row in 1..=self.shape.height.into() {
                let above = self.rows[row - 1].live[side.index()];
                let own = self.rows[row].live[side.index()];
                for cell in bits(own).map(|column| Cell { row, column }) {
                    self.links.join(
                        cell,
                        Ring::of(pattern(cell, [above, own & (cell.bit() - 1), 0])),
                    );
                }
            }
            let pockets = self.pockets(side);
            self.mark_house(side, &pockets);
            self.intruded[side.index()] = self.holds_enemy(side, &pockets);
        }
    }

    /// All the points in a side's pockets.
    fn pockets(&self, side: Side) -> Region {
        let open = |row: &Row| row.all() & !row.live[side.index()];
        let outside = self.reach_from_edge(open);
        let mut pockets = Region::new();
        for (index, row) in self.rows.iter().enumerate() {
            pockets.add(index, open(row) & !outside.mask(index));
        }
        pockets
    }

    /// The points that can be reached from the edge by orthogonal steps over `open` ones.
    pub(super) fn reach_from_edge(&self, open: impl Fn(&Row) -> u64) -> Region {
        let mut region = Region::new();
        for (index, row) in self.rows.iter().enumerate() {
            region.add(index, open(row) & self.edge(index));
        }
        region.flood(|row| open(&self.rows[row]));
        region
    }

    /// Verifies that the shortcuts kept for speed miss no pocket.
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let mut problems = Vec::new();
        for side in Side::BOTH {
            let pockets = self.pockets(side);
            let unmarked = |row: &Row| {
                (row.free | row.live[side.opponent().index()]) & !row.house[side.index()]
            };
            if pockets
                .rows()
                .any(|(row, mask)| mask & unmarked(&self.rows[row]) != 0)
            {
                problems.push(format!("a house of the {side:?} side is not marked"));
            }
            if self.holds_enemy(side, &pockets) && !self.intruded[side.index()] {
                problems.push(format!(
                    "an enemy dot in a house of the {side:?} side went unnoticed"
                ));
            }
        }
        Invalid::unless_empty(problems)
    }
}

impl Row {
    /// Every point of the row.
    pub(super) fn all(&self) -> u64 {
        self.free | self.dots[0] | self.dots[1] | self.base[0] | self.base[1]
    }

    /// The live enemy dots where `owner` may have a house.
    fn intruders(&self, owner: Side) -> u64 {
        self.house[owner.index()] & self.live[owner.opponent().index()]
    }
}

fn effect(encircled: bool) -> Effect {
    if encircled {
        Effect::Encircled
    } else {
        Effect::Quiet
    }
}
