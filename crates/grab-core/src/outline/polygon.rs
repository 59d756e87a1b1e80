//! Plane geometry on one polygon.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

/// The steps that the search for a label tries.
const COMPASS: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [SLANT, SLANT],
    [0.0, 1.0],
    [-SLANT, SLANT],
    [-1.0, 0.0],
    [-SLANT, -SLANT],
    [0.0, -1.0],
    [SLANT, -SLANT],
];
/// The search ends when its step is this small a part of the room round the label.
const PRECISION: f32 = 0.04;
/// It ends after this many steps in any case.
const MOST_STEPS: usize = 40;

fn sides(polygon: &[[f32; 2]]) -> impl Iterator<Item = (&[f32; 2], &[f32; 2])> {
    polygon
        .iter()
        .zip(polygon.iter().skip(1))
        .chain(polygon.last().zip(polygon.first()))
}

/// The least and the greatest coordinates.
pub(super) fn bounds(polygon: &[[f32; 2]]) -> [[f32; 2]; 2] {
    let mut least = [f32::MAX; 2];
    let mut greatest = [f32::MIN; 2];
    for &[x, y] in polygon {
        least = [least[0].min(x), least[1].min(y)];
        greatest = [greatest[0].max(x), greatest[1].max(y)];
    }
    [least, greatest]
}

pub(super) fn contains(polygon: &[[f32; 2]], [x, y]: [f32; 2]) -> bool {
    let level = sides(polygon).filter(|(a, b)| (a[1] > y) != (b[1] > y));
    // Both countries along a border must work out the same crossing, though they run along it in opposite directions.
    let downward = level.map(|(a, b)| if a[1] < b[1] { (a, b) } else { (b, a) });
    let crossings = downward.filter(|(a, b)| x - a[0] < (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]));
    crossings.count() % 2 == 1
}

/// The distance from a point to the polygon's edge.
fn clearance(polygon: &[[f32; 2]], [x, y]: [f32; 2]) -> f32 {
    let squares = sides(polygon).map(|(a, b)| {
        let side = [b[0] - a[0], b[1] - a[1]];
        let to_point = [x - a[0], y - a[1]];
        let length_squared = (side[0] * side[0] + side[1] * side[1]).max(f32::MIN_POSITIVE);
        let along =
            ((to_point[0] * side[0] + to_point[1] * side[1]) / length_squared).clamp(0.0, 1.0);
        let gap = [to_point[0] - along * side[0], to_point[1] - along * side[1]];
        gap[0] * gap[0] + gap[1] * gap[1]
    });
    squares
        .fold(
            f32::MAX,
            |least, square| if square < least { square } else { least },
        )
        .sqrt()
}

/// Climbs from a point inside the polygon to one far from its edge, and returns that with its distance from the edge.
/// No step is longer than that distance, so the climb cannot leave the polygon.
pub(super) fn deepest_point(polygon: &[[f32; 2]], inside: [f32; 2]) -> ([f32; 2], f32) {
    let mut best = inside;
    let mut room = clearance(polygon, inside);
    let mut stride = 0.6;
    for _ in 0..MOST_STEPS {
        let from = best;
        let step = stride * room;
        for [x, y] in COMPASS {
            let point = [from[0] + x * step, from[1] + y * step];
            let clearance = clearance(polygon, point);
            if clearance > room {
                best = point;
                room = clearance;
            }
        }
        if best == from {
            stride *= 0.5;
        }
        if stride < PRECISION {
            break;
        }
    }
    (best, room)
}
