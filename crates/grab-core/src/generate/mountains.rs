//! Turns the smallest countries into mountains without splitting the land.

use crate::CountryId;
use crate::setup::SetupCountry;

/// Takes `count` countries out of the neighbour lists, and returns the others from the smallest to the largest.
pub(super) fn raise(countries: &mut [SetupCountry], count: usize) -> Vec<CountryId> {
    let mut land = Vec::from_iter(CountryId::all(countries.len()));
    // By size, and among equal sizes by descending id.
    land.sort_unstable_by_key(|&id| u64::from(countries[id].size) << u16::BITS | u64::from(!id.0));
    let mut search = Search {
        marks: vec![0; countries.len()],
        latest: 0,
        queues: Default::default(),
    };
    let mut missing = count;
    // A country whose loss would split the land is skipped, and tried again in the next pass. Connected land always
    // has some country that can go, so the loop ends.
    while missing > 0 {
        land.retain(|&id| {
            let stays = missing == 0 || search.would_split(countries, id);
            if !stays {
                missing -= 1;
                for other in std::mem::take(&mut countries[id].neighbours) {
                    countries[other]
                        .neighbours
                        .retain(|&neighbour| neighbour != id);
                }
            }
            stays
        });
    }
    land
}

/// Working space for searches from two countries at once.
struct Search {
    /// Which search, from which end, last reached each country.
    marks: Vec<u32>,
    latest: u32,
    queues: [Vec<CountryId>; 2],
}

impl Search {
    fn would_split(&mut self, countries: &[SetupCountry], lost: CountryId) -> bool {
        countries[lost]
            .neighbours
            .windows(2)
            .any(|pair| !self.joined(countries, [pair[0], pair[1]], lost))
    }

    /// Whether a path that avoids `lost` joins the two ends. It searches from both in turn, so it stops early if
    /// either is cut off in a small area.
    fn joined(
        &mut self,
        countries: &[SetupCountry],
        ends: [CountryId; 2],
        lost: CountryId,
    ) -> bool {
        let marks = [self.latest + 1, self.latest + 2];
        self.latest = marks[1];
        for side in 0..2 {
            self.queues[side].clear();
            self.queues[side].push(ends[side]);
            self.marks[ends[side]] = marks[side];
        }
        for (step, side) in (0..countries.len()).flat_map(|step| [(step, 0), (step, 1)]) {
            let Some(&country) = self.queues[side].get(step) else {
                break;
            };
            for &other in &countries[country].neighbours {
                if other == lost {
                    continue;
                }
                if self.marks[other] == marks[1 - side] {
                    return true;
                }
                if self.marks[other] != marks[side] {
                    self.marks[other] = marks[side];
                    self.queues[side].push(other);
                }
            }
        }
        false
    }
}
