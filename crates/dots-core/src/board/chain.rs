//! Classic's minimal enclosure: the tightest loop of dots round a pocket.

use super::BESIDE;
use super::region::{Cell, Region};

/// A pocket needs this many points to reach round the tip of a spur.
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
    let (mut chain, mut members) = (Vec::with_capacity(64), Region::new());
    let Some(start) = region
        .rows()
        .find_map(|(row, mask)| Cell::first_in(row, mask))
    else {
        return (chain, members);
    };
    // The walker stands inside and faces the wall. Above the region's first point, that wall is the chain itself.
    let (mut cell, mut facing) = (start, 0);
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

        let (right, left) = ((facing + 1) % BESIDE.len(), (facing + 3) % BESIDE.len());
        let along = cell.step(BESIDE[right]);
        let round_corner = along.step(BESIDE[facing]);
        (cell, facing) = match (region.contains(along), region.contains(round_corner)) {
            (false, _) => (cell, right),
            (true, false) => (along, facing),
            (true, true) => (round_corner, left),
        };
        if (cell, facing) == (start, 0) {
            return (chain, members);
        }
    }
}
