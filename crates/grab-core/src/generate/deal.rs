//! Shares out the land.

use grab_game::{Control, MAX_PLAYERS, PlayerId};

use super::torus::Torus;
use crate::setup::SetupCountry;
use crate::{CountryId, Distribution};

/// Gives each country in `land`, which runs from the smallest to the largest, an owner.
pub(super) fn deal(
    countries: &mut [SetupCountry],
    land: &[CountryId],
    torus: Torus,
    distribution: Distribution,
    seats: &[Control],
) {
    let count = seats.len();
    let homes = match distribution {
        Distribution::Random => {
            deal_evenly(countries, land, count);
            favour_lone_human(countries, land, seats);
            return;
        }
        Distribution::Compact => roundest_lattice(torus, count),
        Distribution::Diagonal => lattice(torus, count, 1, 1),
        Distribution::Vertical => lattice(torus, count, count, 0),
        Distribution::Horizontal => lattice(torus, count, 1, 0),
    };
    deal_by_distance(countries, land, torus, &homes);
}

fn deal_evenly(countries: &mut [SetupCountry], land: &[CountryId], seats: usize) {
    let mut totals = [0_u64; MAX_PLAYERS];
    for &id in land.iter().rev() {
        let poorest = PlayerId::all(seats)
            .min_by_key(|seat| totals[seat.index()])
            .unwrap_or_default();
        totals[poorest.index()] += u64::from(countries[id].size);
        countries[id].owner = Some(poorest);
    }
}

/// The only human swaps their smallest country for the largest that a robot owns.
fn favour_lone_human(countries: &mut [SetupCountry], land: &[CountryId], seats: &[Control]) {
    let mut humans =
        PlayerId::all(seats.len()).filter(|seat| seats[seat.index()] == Control::Human);
    let (human @ Some(_), None) = (humans.next(), humans.next()) else {
        return;
    };
    let smallest = land.iter().find(|&&id| countries[id].owner == human);
    let largest = land.iter().rfind(|&&id| countries[id].owner != human);
    if let (Some(&smallest), Some(&largest)) = (smallest, largest) {
        countries[smallest].owner = countries[largest].owner;
        countries[largest].owner = human;
    }
}

/// One point for each seat, evenly spaced, starting at the middle of the map. Each row has `columns` points, and lies
/// `shear / seats` of the map's width further right than the row above.
fn lattice(torus: Torus, seats: usize, columns: usize, shear: usize) -> Vec<[f64; 2]> {
    let rows = seats / columns;
    let along = |steps: usize, side: f64| {
        ((2 * steps + seats) % (2 * seats)) as f64 / (2 * seats) as f64 * side
    };
    let point = |column, row| {
        [
            along(column * rows + row * shear, torus.width),
            along(row * columns, torus.height),
        ]
    };
    (0..seats)
        .map(|seat| point(seat % columns, seat / columns))
        .collect()
}

/// Every lattice gives equal areas; the one whose points are farthest apart gives the roundest.
fn roundest_lattice(torus: Torus, seats: usize) -> Vec<[f64; 2]> {
    let mut roundest = Vec::new();
    let mut widest = 0.0;
    for columns in (1..=seats).filter(|&columns| seats.is_multiple_of(columns)) {
        for shear in 0..seats / columns {
            let homes = lattice(torus, seats, columns, shear);
            let gap = homes[1..]
                .iter()
                .map(|&home| torus.distance_squared(homes[0], home))
                .fold(f64::MAX, f64::min);
            if gap > widest {
                roundest = homes;
                widest = gap;
            }
        }
    }
    roundest
}

fn deal_by_distance(
    countries: &mut [SetupCountry],
    land: &[CountryId],
    torus: Torus,
    homes: &[[f64; 2]],
) {
    // Distances are not negative, so their bits sort as they do.
    let distance = |country: &SetupCountry, seat: PlayerId| {
        torus
            .distance_squared(
                [country.centre.0.into(), country.centre.1.into()],
                homes[seat.index()],
            )
            .to_bits()
    };
    let holder = |country: &SetupCountry| country.owner.unwrap_or_default().index();
    let mut counts = [0; MAX_PLAYERS];
    for &id in land {
        countries[id].owner =
            PlayerId::all(homes.len()).min_by_key(|&seat| distance(&countries[id], seat));
        counts[holder(&countries[id])] += 1;
    }
    for seat in PlayerId::all(homes.len()) {
        if counts[seat.index()] == 0 {
            let spare = land
                .iter()
                .filter(|&&id| counts[holder(&countries[id])] > 1);
            let nearest = *spare
                .min_by_key(|&&id| distance(&countries[id], seat))
                .expect("there is land for each seat");
            counts[holder(&countries[nearest])] -= 1;
            counts[seat.index()] = 1;
            countries[nearest].owner = Some(seat);
        }
    }
}
