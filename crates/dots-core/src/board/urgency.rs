//! A first impression of a point, from its eight neighbours.

use std::sync::LazyLock;

use super::Board;
use super::links::{PATTERNS, Ring, has};
use super::region::Cell;
use super::steps::{AROUND, BESIDE};
use crate::{Point, Side};

/// Two dots of one side touch at their corners, and the other side has taken one of the two points that join them.
const CUT: u8 = 40;
/// The point joins two pieces of wall in front of an enemy dot, or lets a dot through between two pieces of the enemy's.
const GAP: u8 = 12;
/// The point leans on an enemy dot with a friend close by.
const PRESS: u8 = 4;
/// Both sides have a dot next to the point.
const CONTACT: u8 = 1;

/// Each pattern's bits read as a number in base three, so that two sides' patterns add up to one small index.
static TERNARY: [u16; PATTERNS] = {
    let mut numbers = [0; PATTERNS];
    let mut pattern = 1;
    while pattern < PATTERNS {
        numbers[pattern] = 3 * numbers[pattern >> 1] + (pattern & 1) as u16;
        pattern += 1;
    }
    numbers
};

static URGENCY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut table = vec![0; index(0, PATTERNS - 1) + 1];
    for own in 0..PATTERNS {
        for enemy in 0..PATTERNS {
            if own & enemy == 0 {
                table[index(own, enemy)] = urgency_of(own, enemy);
            }
        }
    }
    table
});

impl Board {
    /// How much a side should want a free point, judged by its eight neighbours alone: 0 away from the fighting, about
    /// 10 at a gap in a wall, and 40 or more where dots are being cut apart. It is a rule of thumb for ordering moves,
    /// and its figures may change.
    #[inline]
    pub fn urgency(&self, side: Side, point: Point) -> u32 {
        if !self.is_free(point) {
            return 0;
        }
        let cell = Cell::at(point);
        let own = self.pattern(side, cell);
        let enemy = self.pattern(side.opponent(), cell);
        URGENCY[index(own, enemy)].into()
    }
}

#[inline]
fn index(own: usize, enemy: usize) -> usize {
    usize::from(TERNARY[own] + 2 * TERNARY[enemy])
}

fn urgency_of(own: usize, enemy: usize) -> u8 {
    let beside = |pattern| BESIDE.iter().filter(|&&step| has(pattern, step)).count();
    let is_smothered = beside(enemy) >= 3 && beside(own) == 0;
    if own == 0 || enemy == 0 || is_smothered {
        return 0;
    }
    let cuts = |pair, wedge| {
        let at = |index: usize| AROUND[index % AROUND.len()];
        [0, 2, 4, 6].into_iter().any(|index| {
            has(pair, at(index)) && has(wedge, at(index + 1)) && has(pair, at(index + 2))
        })
    };
    let is_gap = |wall, runner| Ring::of(wall).gaps().len() > 1 && beside(runner) > 0;
    let mut urgency = CONTACT;
    if cuts(own, enemy) || cuts(enemy, own) {
        urgency += CUT;
    }
    if is_gap(own, enemy) {
        urgency += GAP;
    }
    if is_gap(enemy, own) {
        urgency += GAP;
    }
    if beside(enemy) > 0 && beside(own) < 2 {
        urgency += PRESS;
    }
    urgency
}
