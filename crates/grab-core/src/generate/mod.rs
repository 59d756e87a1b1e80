//! Draws a starting position from a seed.
//!
//! A released generator must never change. It uses only integers, `+ - * /` and `sqrt`, so that every platform draws
//! the same map, and golden hashes in the tests pin it.

mod cells;
mod deal;
mod mountains;
mod sites;
mod torus;

use grab_game::{Control, Rng};

pub(crate) use self::torus::SPACING;
use self::torus::Torus;
use crate::map::{capacity, per_size};
use crate::{GrabOptions, Setup};

/// The options must be valid for the seats.
pub(crate) fn setup(options: &GrabOptions, seats: &[Control], rng: &mut Rng) -> Setup {
    let torus = Torus::new(options);
    // Some draws have a flaw, most of them on tiny maps, where a country can reach round the world and meet itself.
    let mut setup = loop {
        let centres = sites::scatter(torus, options.countries as usize, rng);
        if let Some(setup) = cells::divide(torus, &centres) {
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
    for country in &mut setup.countries {
        if country.owner.is_some() {
            country.armies = capacity(country.size, per_size) * (1.0 + rng.unit()) / 2.0;
        }
    }
    setup
}
