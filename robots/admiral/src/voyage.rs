//! How long voyages take when nobody knows the winds to come.

use std::sync::LazyLock;

use grab_robot_api::archipelago::prelude::*;

/// Times are counted in ticks, this many to a turn.
pub(super) const TICKS: usize = 8;

const ACROSS: usize = Tile::ACROSS as usize;
/// The most steps in one move.
pub(super) const FARTHEST: u8 = 7;
/// Enough rounds of improvement for the times to settle to a tick.
const SWEEPS: usize = 8;

/// For each kind of ship, the ticks to get beside land that lies some rows and columns away.
static TIMES: LazyLock<[[[u8; ACROSS]; ACROSS]; 3]> = LazyLock::new(|| ShipKind::ALL.map(solve));

/// The expected ticks for a ship on `from` to get beside `land`, on an open sea, making the best of each wind.
#[inline]
pub(super) fn ticks(kind: ShipKind, from: Tile, land: Tile) -> usize {
    let (rows, cols) = from.offset_to(land);
    TIMES[kind as usize][rows.unsigned_abs() as usize][cols.unsigned_abs() as usize].into()
}

/// The same from the nearest shore of one piece of land to another.
pub(super) fn between(chart: &Chart, kind: ShipKind, from: Tile, to: Tile) -> usize {
    chart
        .shore(from)
        .map(|shore| ticks(kind, shore, to))
        .min()
        .unwrap_or(0)
}

/// The rows and columns that one move can cover in a wind. Not moving is among them.
fn moves(kind: ShipKind, wind: Direction) -> Vec<(i32, i32)> {
    const WIDTH: usize = 2 * FARTHEST as usize + 1;
    let mut costs = [[kind.budget(); WIDTH]; WIDTH];
    let mut open = vec![(0, 0, 0)];
    let mut found = Vec::new();
    while let Some((row, col, cost)) = open.pop() {
        let known =
            &mut costs[(row + i32::from(FARTHEST)) as usize][(col + i32::from(FARTHEST)) as usize];
        if cost >= *known {
            continue;
        }
        let is_new = *known == kind.budget();
        if is_new {
            found.push((row, col));
        }
        *known = cost;
        for step in Direction::ALL {
            let (down, right) = step.offset();
            let total = cost + step.cost_in(wind);
            if total < kind.budget() {
                open.push((row + down, col + right, total));
            }
        }
    }
    found
}

/// Value iteration: a voyage takes one turn more than what is left after the best move, averaged over the winds.
fn solve(kind: ShipKind) -> [[u8; ACROSS]; ACROSS] {
    let moves = Direction::ALL.map(|wind| moves(kind, wind));
    let mut turns: [[f32; ACROSS]; ACROSS] = std::array::from_fn(|rows| {
        std::array::from_fn(|cols| (rows + cols).abs_diff(1) as f32 / 2.0)
    });
    // No ship can stop on the land itself.
    turns[0][0] = f32::MAX;
    for _ in 0..SWEEPS {
        // The table is symmetric, so one half is worked out. Its first entry, (1, 0), is beside the land and stays 0.
        let half = (1..ACROSS).flat_map(|rows| (0..=rows).map(move |cols| (rows, cols)));
        for (rows, cols) in half.skip(1) {
            let left = |&(down, right): &(i32, i32)| {
                let row = turns.get((rows as i32 - down).unsigned_abs() as usize)?;
                row.get((cols as i32 - right).unsigned_abs() as usize)
                    .copied()
            };
            let total: f32 = moves
                .iter()
                .map(|moves| moves.iter().filter_map(left).fold(f32::MAX, f32::min))
                .sum();
            turns[rows][cols] = 1.0 + total / moves.len() as f32;
            turns[cols][rows] = turns[rows][cols];
        }
    }
    turns.map(|row| row.map(|turns| (turns * TICKS as f32).round() as u8))
}
