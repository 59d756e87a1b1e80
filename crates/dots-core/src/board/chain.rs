//! Classic's minimal enclosure: the tightest loop of dots round a pocket.

use super::region::{Cell, Region};
use super::steps::BESIDE;

/// A pocket with fewer points cannot reach round one of its owner's dots, so it has nothing to fill.
const POINTS_ROUND_A_DOT: u32 = 7;

/// Grows a pocket to everything strictly inside its chain.
#[inline]
pub(super) fn fill(pocket: &mut Region) {
    if pocket.size() >= POINTS_ROUND_A_DOT {
        let (_, chain) = trace(pocket);
        pocket.flood(|row| !chain.mask(row));
    }
}

/// The chain round a region that is off the edge: clockwise, and as a set.
///
/// This walks along the region's outer border and lists the dots that it brushes. Meeting a dot again means that the
/// walk went round a spur or an inner loop, which is then cut out.
pub(super) fn trace(region: &Region) -> (Vec<Cell>, Region) {
    let mut chain = Vec::with_capacity(64);
    let mut members = Region::new();
    let Some(start) = region
        .rows()
        .find_map(|(row, mask)| Cell::first_in(row, mask))
    else {
        return (chain, members);
    };
    // The walker stands inside and faces the wall. Above the region's first point, that wall is the chain itself.
    let mut cell = start;
    let mut facing = 0;
    loop {
        let dot = cell.step(BESIDE[facing]);
        if members.contains(dot) {
            while let Some(detour) = chain.pop_if(|last| *last != dot) {
                members.remove(detour);
            }
        } else {
            members.add(dot.row, dot.bit());
            chain.push(dot);
        }

        let right = (facing + 1) % BESIDE.len();
        let left = (facing + 3) % BESIDE.len();
        let along = cell.step(BESIDE[right]);
        let round_corner = along.step(BESIDE[facing]);
        if !region.contains(along) {
            facing = right;
        } else if !region.contains(round_corner) {
            cell = along;
        } else {
            cell = round_corner;
            facing = left;
        }
        if cell == start && facing == 0 {
            return (chain, members);
        }
    }
}
