//! Makes a straight side into a natural border.
//!
//! A side and the centres of its two countries span two triangles that no other side uses. Each point of the side is
//! pulled part of the way towards one of those centres, so borders never cross, whatever the noise.

use crate::generate::SPACING;
use crate::setup::Point;

/// How far a border strays at most, for each unit of its length: at its middle, at the middles of its halves, and so on.
const ROUGHNESS: [f64; 6] = [0.2, 0.19, 0.1, 0.04, 0.016, 0.007];
/// The part of the way to a centre that a border never reaches.
const DEEPEST: f64 = 0.55;
/// No side is cut into more pieces than this.
const MOST_PIECES: usize = 1 << ROUGHNESS.len();
/// Points lie on a grid this much finer than a map unit, so that an `f32` holds them exactly on every copy of the map.
const FINENESS: f64 = 32.0;

/// The longest piece of border, in map units. A huge map is seen from afar, and gets fewer points.
pub(super) fn detail(countries: usize) -> f64 {
    match countries {
        ..=60 => SPACING / 40.0,
        61..=1500 => SPACING / 20.0,
        _ => SPACING / 8.0,
    }
}

/// A border between two corners, both included. `centres` are those of the countries on its two sides.
pub(super) fn line(ends: [Point; 2], centres: [Point; 2], seed: u64, detail: f64) -> Vec<[f32; 2]> {
    let to_f64 = |(x, y): Point| [f64::from(x), f64::from(y)];
    let [from, to] = ends.map(to_f64);
    let [left, right] = centres.map(to_f64);
    let step = [to[0] - from[0], to[1] - from[1]];
    let length = (step[0] * step[0] + step[1] * step[1]).sqrt();
    let pieces = ((length / detail) as usize)
        .clamp(2, MOST_PIECES)
        .next_power_of_two();
    let place = |along: f64, offset: f64| {
        let centre = if offset > 0.0 { left } else { right };
        let straight = [0, 1].map(|axis| from[axis] + step[axis] * along / pieces as f64);
        let inward = [centre[0] - straight[0], centre[1] - straight[1]];
        let wanted = offset.abs() / (inward[0] * inward[0] + inward[1] * inward[1]).sqrt();
        let pull = wanted / (1.0 + (wanted / DEEPEST) * (wanted / DEEPEST)).sqrt();
        [0, 1].map(|axis| {
            (((straight[axis] + inward[axis] * pull) * FINENESS).round() / FINENESS) as f32
        })
    };
    let offsets = offsets(pieces, length, seed);
    let mut points = vec![place(0.0, 0.0)];
    for (piece, pair) in offsets.windows(2).enumerate() {
        // A piece that changes triangle must do so on the side itself, or it could cut a corner.
        if pair[0] * pair[1] < 0.0 {
            points.push(place(
                piece as f64 + (pair[0] / (pair[0] - pair[1])).clamp(0.1, 0.9),
                0.0,
            ));
        }
        points.push(place(piece as f64 + 1.0, pair[1]));
    }
    points
}

/// How far each of `pieces + 1` points lies from the straight line: the middle strays, then the middles of the halves.
fn offsets(pieces: usize, length: f64, mut seed: u64) -> Vec<f64> {
    let mut noise = || {
        seed = seed
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        f64::from((seed >> 32) as i32) / f64::from(i32::MAX)
    };
    let mut offsets = vec![0.0; pieces + 1];
    for (level, roughness) in ROUGHNESS.iter().enumerate().take(pieces.ilog2() as usize) {
        let half = pieces >> (level + 1);
        for middle in (half..pieces).step_by(2 * half) {
            // A curve through the four nearest points, rather than a line through two, keeps the large bends round.
            let near = offsets[middle - half] + offsets[middle + half];
            let far =
                offsets[middle.saturating_sub(3 * half)] + offsets[(middle + 3 * half).min(pieces)];
            offsets[middle] = (9.0 * near - far) / 16.0 + noise() * roughness * length;
        }
    }
    offsets
}
