//! Scatters the countries' centres: discs of many sizes, thrown largest first until each lands clear of the others.

use grab_game::Rng;

use super::{SPACING, Torus};

/// The discs' radii in spacings, at each tenth of the way from the largest to the smallest. They give the spread of
/// country sizes.
const RADII: [f64; 11] = [0.86, 0.56, 0.46, 0.39, 0.33, 0.28, 0.24, 0.21, 0.19, 0.17, 0.15];
/// A disc shrinks by this factor whenever it misses, so that each one fits in the end.
const SHRINK: f64 = 0.99;
/// Centres lie on a grid this much finer than a map unit: fine enough that four are never on one circle, coarse enough
/// that a copy across the wrap is exact.
const FINENESS: f64 = 65_536.0;
/// The least side of a bucket, in spacings.
const BUCKET: f64 = 1.0;

#[derive(Clone, Copy)]
struct Disc {
    centre: [f64; 2],
    radius: f64,
    /// The disc that was put in the same bucket before this one.
    previous: Option<u16>,
}

/// The discs so far, in a grid of buckets by their centres.
struct Table {
    torus: Torus,
    columns: usize,
    rows: usize,
    latest: Vec<Option<u16>>,
    discs: Vec<Disc>,
}

/// `count` centres, roughly in reading order, so that neighbours have ids close together.
pub(super) fn scatter(torus: Torus, count: usize, rng: &mut Rng) -> Vec<[f64; 2]> {
    let buckets = |side: f64| ((side / (BUCKET * SPACING)) as usize).max(1);
    let (columns, rows) = (buckets(torus.width), buckets(torus.height));
    let mut table =
        Table { torus, columns, rows, latest: vec![None; columns * rows], discs: Vec::with_capacity(count) };
    for rank in 0..count {
        let mut radius = radius((rank as f64 + 0.5) / count as f64);
        while !table.place(throw(torus, rng), radius) {
            radius *= SHRINK;
        }
    }
    (0..columns * rows).flat_map(|bucket| table.bucket(bucket)).map(|disc| disc.centre).collect()
}

fn radius(quantile: f64) -> f64 {
    let place = quantile * (RADII.len() - 1) as f64;
    let (above, below) = (RADII[place as usize], RADII[place as usize + 1]);
    (above + (below - above) * (place - (place as usize) as f64)) * SPACING
}

fn throw(torus: Torus, rng: &mut Rng) -> [f64; 2] {
    let bits = rng.bits();
    let along = |bits: u32, side: f64| (((u64::from(bits) * side as u64) >> 16) as i64) as f64 / FINENESS;
    [along(bits as u32, torus.width), along((bits >> 32) as u32, torus.height)]
}

impl Table {
    fn bucket(&self, bucket: usize) -> impl Iterator<Item = &Disc> {
        let disc = |index: Option<u16>| index.map(|index| &self.discs[usize::from(index)]);
        std::iter::successors(disc(self.latest[bucket]), move |later| disc(later.previous))
    }

    /// Adds a disc unless it would overlap another.
    fn place(&mut self, centre: [f64; 2], radius: f64) -> bool {
        let column = (centre[0] * self.columns as f64 / self.torus.width) as usize;
        let row = (centre[1] * self.rows as f64 / self.torus.height) as usize;
        let near =
            |middle: usize, count: usize| [0, 1, count - 1, 2, 2 * count - 2].map(|step| (middle + step) % count);
        let overlaps = |disc: &Disc| {
            self.torus.distance_squared(centre, disc.centre) < (radius + disc.radius) * (radius + disc.radius)
        };
        for row in near(row, self.rows) {
            for column in near(column, self.columns) {
                if self.bucket(row * self.columns + column).any(overlaps) {
                    return false;
                }
            }
        }
        let previous = self.latest[row * self.columns + column].replace(self.discs.len() as u16);
        self.discs.push(Disc { centre, radius, previous });
        true
    }
}
