//! Scatters the countries' centres: discs of many sizes, thrown largest first until each lands clear of the others.

use grab_game::Rng;

use super::torus::{SPACING, Torus};

/// The discs' radii in spacings, at each tenth of the way from the largest to the smallest. They give the spread of
/// country sizes.
const RADII: [f64; 11] = [
    0.64, 0.51, 0.42, 0.35, 0.29, 0.25, 0.23, 0.22, 0.21, 0.2, 0.2,
];
/// A disc shrinks by this factor whenever it misses, so that each one fits in the end.
const SHRINK: f64 = 0.99;
/// Centres lie on a grid this much finer than a map unit: fine enough that four are never on one circle, coarse enough
/// that a copy across the wrap is exact.
const FINENESS: f64 = 65_536.0;

#[derive(Clone, Copy, Default)]
struct Disc {
    centre: [f64; 2],
    radius: f64,
}

/// One axis of a grid of buckets, each about a spacing wide.
#[derive(Clone, Copy)]
struct Axis {
    buckets: i32,
    per_unit: f64,
}

/// The discs so far. Each is listed in every bucket in which a later, smaller disc's centre could be too close to it.
struct DiscGrid {
    torus: Torus,
    axes: [Axis; 2],
    /// The latest entry of each bucket, as a place in `entries`; 0 if there is none.
    latest: Vec<u32>,
    /// A disc, and the entry before it in the same bucket.
    entries: Vec<(u16, u32)>,
    discs: Vec<Disc>,
}

/// `count` centres, roughly in reading order, so that neighbours have ids close together.
pub(super) fn scatter(torus: Torus, count: usize, rng: &mut Rng) -> Vec<[f64; 2]> {
    let mut grid = DiscGrid::new(torus, count);
    for rank in 0..count {
        let full_radius = radius((rank as f64 + 0.5) / count as f64);
        let mut disc = Disc {
            centre: random_point(torus, rng),
            radius: full_radius,
        };
        while grid.overlaps(disc) {
            disc = Disc {
                centre: random_point(torus, rng),
                radius: disc.radius * SHRINK,
            };
        }
        grid.add(disc, full_radius);
    }
    // Each key has the bucket in its high bits and the disc's index in its low ones, which sorts faster than a pair.
    let reading_order = |(index, disc): (usize, &Disc)| {
        (grid.bucket(disc.centre) as u32) << u16::BITS | index as u32
    };
    let mut order = Vec::from_iter(grid.discs.iter().enumerate().map(reading_order));
    order.sort_unstable();
    order
        .into_iter()
        .map(|key| grid.discs[usize::from(key as u16)].centre)
        .collect()
}

fn radius(quantile: f64) -> f64 {
    let place = quantile * (RADII.len() - 1) as f64;
    let above = RADII[place as usize];
    let below = RADII[place as usize + 1];
    (above + (below - above) * (place - (place as usize) as f64)) * SPACING
}

fn random_point(torus: Torus, rng: &mut Rng) -> [f64; 2] {
    let bits = rng.bits();
    let along =
        |bits: u32, side: f64| (((u64::from(bits) * side as u64) >> 16) as i64) as f64 / FINENESS;
    [
        along(bits as u32, torus.width),
        along((bits >> 32) as u32, torus.height),
    ]
}

impl Axis {
    fn new(side: f64) -> Axis {
        let buckets = (side / SPACING) as i32 + 1;
        Axis {
            buckets,
            per_unit: f64::from(buckets) / side,
        }
    }

    fn bucket(self, place: f64) -> usize {
        (place * self.per_unit) as i32 as usize
    }

    /// The buckets that lie within `reach`, which is less than the side, of a place.
    fn near(self, place: f64, reach: f64) -> impl Iterator<Item = usize> + Clone {
        let Axis { buckets, per_unit } = self;
        // Adding `buckets` first keeps the number positive, so that the cast rounds down.
        let unwrapped =
            |step: f64| ((place + step) * per_unit + f64::from(buckets)) as i32 - buckets;
        let first = unwrapped(-reach);
        let last = unwrapped(reach);
        // This is in the generator's hot loop, so it wraps without a branch or a division.
        (first..last + 1)
            .map(move |at| (at + buckets * (i32::from(at < 0) - i32::from(at >= buckets))) as usize)
    }
}

impl DiscGrid {
    fn new(torus: Torus, count: usize) -> DiscGrid {
        let axes = [torus.width, torus.height].map(Axis::new);
        let mut entries = Vec::with_capacity(10 * count);
        entries.push((0, 0));
        let latest = vec![0; (axes[0].buckets * axes[1].buckets) as usize];
        DiscGrid {
            torus,
            axes,
            latest,
            entries,
            discs: Vec::with_capacity(count),
        }
    }

    fn bucket(&self, [x, y]: [f64; 2]) -> usize {
        self.axes[1].bucket(y) * self.axes[0].buckets as usize + self.axes[0].bucket(x)
    }

    fn overlaps(&self, disc: Disc) -> bool {
        let mut entry = self.latest[self.bucket(disc.centre)];
        while entry != 0 {
            let (index, previous) = self.entries[entry as usize];
            let Disc { centre, radius } = self.discs[usize::from(index)];
            if self.torus.distance_squared(centre, disc.centre)
                < (radius + disc.radius) * (radius + disc.radius)
            {
                return true;
            }
            entry = previous;
        }
        false
    }

    /// No later disc will have a radius above `largest_to_come`.
    fn add(&mut self, disc: Disc, largest_to_come: f64) {
        let [x, y] = disc.centre;
        let reach = disc.radius + largest_to_come;
        let columns = self.axes[0].near(x, reach);
        for row in self.axes[1].near(y, reach) {
            for column in columns.clone() {
                let latest = &mut self.latest[row * self.axes[0].buckets as usize + column];
                let previous = std::mem::replace(latest, self.entries.len() as u32);
                self.entries.push((self.discs.len() as u16, previous));
            }
        }
        self.discs.push(disc);
    }
}
