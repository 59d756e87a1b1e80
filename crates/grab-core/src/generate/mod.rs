//! Draws a starting position from a seed.
//!
//! A released generator must never change. It uses only integers, `+ - * /` and `sqrt`, so that every platform draws
//! the same map, and golden hashes in the tests pin it.

mod cells;
mod deal;
mod mountains;
mod sites;

use grab_game::{Control, Rng};

use crate::map::{capacity, per_size};
use crate::{GrabOptions, Setup};

/// The side of a square as large as the average country, in map units.
pub(crate) const SPACING: f64 = 256.0;

/// A map's width and height: whole numbers.
#[derive(Clone, Copy)]
struct Torus {
    width: f64,
    height: f64,
}

impl Torus {
    fn new(options: &GrabOptions) -> Torus {
        let area = f64::from(options.countries) * SPACING * SPACING;
        let side =
            |along: u32, across: u32| (area * f64::from(along) / f64::from(across)).sqrt().round();
        Torus {
            width: side(options.shape_width, options.shape_height),
            height: side(options.shape_height, options.shape_width),
        }
    }

    /// The square of the shortest distance between two points of the map.
    fn distance_squared(self, a: [f64; 2], b: [f64; 2]) -> f64 {
        let shorter = |gap: f64, side: f64| if gap < side - gap { gap } else { side - gap };
        let (x, y) = (
            shorter((a[0] - b[0]).abs(), self.width),
            shorter((a[1] - b[1]).abs(), self.height),
        );
        x * x + y * y
    }
}

/// The options must be valid for the seats.
pub(crate) fn setup(options: &GrabOptions, seats: &[Control], rng: &mut Rng) -> Setup {
    let torus = Torus::new(options);
    // Some draws have a flaw, most of them on tiny maps, where a country can reach round the world and meet itself.
    let mut setup = loop {
        if let Some(setup) = cells::divide(
            torus,
            &sites::scatter(torus, options.countries as usize, rng),
        ) {
            break setup;
        }
    };
    let land = mountains::raise(&mut setup.countries, options.mountain_count());
    deal::deal(
        &mut setup.countries,
        &land,
        torus,
        options.distribution,
        seats,
    );
    let per_size = per_size(
        &options.rules(),
        setup.countries.iter().map(|country| country.size),
    );
    for country in setup
        .countries
        .iter_mut()
        .filter(|country| country.owner.is_some())
    {
        country.armies = capacity(country.size, per_size) * (1.0 + rng.unit()) / 2.0;
    }
    setup
}
