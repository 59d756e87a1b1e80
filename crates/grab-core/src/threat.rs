//! The largest sum of armies that one rival has next to a country.

use grab_game::MAX_PLAYERS;

use crate::CountryId;
use crate::float::greater;
use crate::neighbours::LANES;
use crate::position::Position;

/// The most seats for which all rivals' sums are made at once.
const FEW_SEATS: usize = 4;

/// What a neighbour's armies are multiplied by for each seat's sum. It is aligned for vector instructions.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Factors([f64; FEW_SEATS]);

/// By the country's owner and then the neighbour's: 1 for the neighbour's owner if that is a rival, and else 0.
static FACTORS: [[Factors; FEW_SEATS]; FEW_SEATS] = {
    let mut table = [[Factors([0.0; FEW_SEATS]); FEW_SEATS]; FEW_SEATS];
    let mut pair = 0;
    while pair < FEW_SEATS * FEW_SEATS {
        let owner = pair / FEW_SEATS;
        let other = pair % FEW_SEATS;
        if other != owner {
            table[owner][other].0[other] = 1.0;
        }
        pair += 1;
    }
    table
};

impl Position {
    #[inline]
    pub(crate) fn threat(&self, country: CountryId) -> f64 {
        if self.board.enemy_counts[country] == 0 {
            0.0
        } else {
            self.threat_to_border(country)
        }
    }

    fn threat_to_border(&self, country: CountryId) -> f64 {
        match self.map.neighbours[country].lanes() {
            Some(lanes) if self.seats <= FEW_SEATS => self.threat_of_few_seats(country, lanes),
            _ => self.threat_of_any_seats(country),
        }
    }

    /// This loop is hot, so it has no branch: it adds every lane to every seat's sum, times 0 or 1.
    #[inline]
    fn threat_of_few_seats(&self, country: CountryId, lanes: &[CountryId; LANES]) -> f64 {
        let owners = &self.board.owners[..];
        let armies = &self.board.armies[..owners.len()];
        let factors = &FACTORS[usize::from(owners[country]) % FEW_SEATS];
        let terms = |other: CountryId| {
            let Factors(factors) = factors[usize::from(owners[other]) % FEW_SEATS];
            factors.map(|factor| factor * armies[other])
        };
        let mut sums = terms(lanes[0]);
        for &other in &lanes[1..] {
            for (sum, term) in sums.iter_mut().zip(terms(other)) {
                *sum += term;
            }
        }
        let [a, b, c, d] = sums;
        greater(greater(a, c), greater(b, d))
    }

    /// The padding of the neighbours is the country itself, so it goes into its owner's sum, which is dropped.
    #[inline(never)]
    fn threat_of_any_seats(&self, country: CountryId) -> f64 {
        let owners = &self.board.owners[..];
        let armies = &self.board.armies[..owners.len()];
        let neighbours = &self.map.neighbours[country];
        let seat_of = |country: CountryId| usize::from(owners[country]) % MAX_PLAYERS;
        let mut sums = [0.0; MAX_PLAYERS];
        neighbours.visit_padded(|other| sums[seat_of(other)] += armies[other]);
        sums[seat_of(country)] = 0.0;
        let mut strongest = 0.0;
        neighbours.visit_padded(|other| strongest = greater(strongest, sums[seat_of(other)]));
        strongest
    }
}
