//! Who owns what, with how many armies, and the borders that follow from it.

use std::hint::select_unpredictable;

use grab_game::{MAX_PLAYERS, PlayerId};

use crate::country::{Members, WORD_BITS, set_member};
use crate::{CountryId, Map};

/// The owner of a mountain.
pub(crate) const NOBODY: u8 = u8::MAX;

/// Owners and armies. The other fields follow from the owners, and [`transfer`](Board::transfer) keeps them in step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Board {
    pub(crate) owners: Vec<u8>,
    pub(crate) armies: Vec<f64>,
    /// How many enemies each country has.
    pub(crate) enemy_counts: Vec<u8>,
    /// The bit set of countries that have enemies.
    pub(crate) border: Vec<u64>,
    /// A bit set of its countries for each seat, one after the other.
    pub(crate) held: Vec<u64>,
    /// Each seat's total size.
    pub(crate) sizes: [u64; MAX_PLAYERS],
}

impl Board {
    /// Land must be owned by one of the `seats`, and mountains by [`NOBODY`].
    pub(crate) fn new(map: &Map, seats: usize, owners: Vec<u8>, armies: Vec<f64>) -> Board {
        let words = owners.len().div_ceil(WORD_BITS);
        let mut border = vec![0; words];
        let mut held = vec![0; words * seats];
        let mut sizes = [0; MAX_PLAYERS];
        let mut enemy_counts = vec![0; owners.len()];
        for country in map.land() {
            let owner = owners[country];
            let enemies = map
                .neighbours(country)
                .iter()
                .filter(|&&other| owners[other] != owner);
            enemy_counts[country] = enemies.count() as u8;
            set_member(&mut border, country, enemy_counts[country] > 0);
            set_member(&mut held[usize::from(owner) * words..], country, true);
            sizes[usize::from(owner)] += u64::from(map.size(country));
        }
        Board {
            owners,
            armies,
            enemy_counts,
            border,
            held,
            sizes,
        }
    }

    /// Becomes a copy of `other`, without allocating if the maps are of one size.
    pub(crate) fn copy_from(&mut self, other: &Board) {
        let Board {
            owners,
            armies,
            enemy_counts,
            border,
            held,
            sizes,
        } = other;
        self.owners.clone_from(owners);
        self.armies.clone_from(armies);
        self.enemy_counts.clone_from(enemy_counts);
        self.border.clone_from(border);
        self.held.clone_from(held);
        self.sizes = *sizes;
    }

    /// Gives a land country to another seat.
    pub(crate) fn transfer(&mut self, map: &Map, country: CountryId, to: u8) {
        let from = std::mem::replace(&mut self.owners[country], to);
        let words = self.border.len();
        let size = u64::from(map.size(country));
        set_member(&mut self.held[usize::from(from) * words..], country, false);
        set_member(&mut self.held[usize::from(to) * words..], country, true);
        self.sizes[usize::from(from)] -= size;
        self.sizes[usize::from(to)] += size;
        let owners = &self.owners[..];
        let border = &mut self.border[..];
        let counts = &mut self.enemy_counts[..owners.len()];
        let mut enemies = 0;
        // This loop is hot, so it counts with arithmetic instead of branches. The padding makes it visit the country
        // itself and spoil that count, which is set right below.
        map.neighbours[country].visit_padded(|other| {
            let owner = owners[other];
            counts[other] = counts[other]
                .wrapping_add(u8::from(owner == from))
                .wrapping_sub(u8::from(owner == to));
            set_member(border, other, counts[other] > 0);
            enemies += u8::from(owner != to);
        });
        self.enemy_counts[country] = enemies;
        set_member(&mut self.border, country, enemies > 0);
    }

    /// The growth that follows every move. It has no branch, so that it is vectorised.
    pub(crate) fn grow(&mut self, map: &Map) {
        for ((armies, &growth), &capacity) in
            self.armies.iter_mut().zip(&map.growth).zip(&map.capacities)
        {
            let grown = *armies + growth;
            let capped = if grown < capacity { grown } else { capacity };
            *armies = if capped > *armies { capped } else { *armies };
        }
    }

    /// The largest sum of armies that one rival has next to the country.
    #[inline]
    pub(crate) fn strongest_rival(&self, map: &Map, country: CountryId) -> f64 {
        if self.enemy_counts[country] == 0 {
            return 0.0;
        }
        let neighbours = &map.neighbours[country];
        match neighbours.lanes() {
            Some(lanes) => self.strongest_rival_among(lanes, self.owners[country]),
            None => self.strongest_rival_among(neighbours.slots(), self.owners[country]),
        }
    }

    /// This loop is hot, so it avoids branches: it collects the owners in a bit set, and then for
    /// each rival adds up all the lanes, with 0 in place of the other owners' armies.
    #[inline]
    fn strongest_rival_among<const N: usize>(&self, countries: &[CountryId; N], owner: u8) -> f64 {
        let all_owners = &self.owners[..];
        let all_armies = &self.armies[..self.owners.len()];
        let mut owners = [0; N];
        let mut armies = [0; N];
        let mut present = 0_u32;
        for (lane, &country) in countries.iter().enumerate() {
            owners[lane] = all_owners[country];
            armies[lane] = all_armies[country].to_bits();
            present |= 1_u32.wrapping_shl(owners[lane].into());
        }
        let mut rivals = present & !1_u32.wrapping_shl(owner.into());
        let mut strongest = 0.0;
        while rivals != 0 {
            let rival = rivals.trailing_zeros() as u8;
            let of_rival = |lane: usize| {
                f64::from_bits(select_unpredictable(owners[lane] == rival, armies[lane], 0))
            };
            let sum = (1..N).fold(of_rival(0), |sum, lane| sum + of_rival(lane));
            strongest = if sum > strongest { sum } else { strongest };
            rivals &= rivals - 1;
        }
        strongest
    }

    /// The seat's countries, by ascending id, among those that `select` picks from each word of the border set.
    #[inline]
    fn select(
        &self,
        seat: PlayerId,
        select: impl Fn(u64) -> u64 + Clone,
    ) -> impl Iterator<Item = CountryId> + Clone {
        let held = self
            .held
            .get(seat.index() * self.border.len()..)
            .unwrap_or_default();
        Members::of(
            held.iter()
                .zip(&self.border)
                .map(move |(held, &border)| held & select(border)),
        )
    }

    #[inline]
    pub(crate) fn countries_of(&self, seat: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        self.select(seat, |_| u64::MAX)
    }

    #[inline]
    pub(crate) fn border_of(&self, seat: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        self.select(seat, |border| border)
    }

    #[inline]
    pub(crate) fn inland_of(&self, seat: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        self.select(seat, |border| !border)
    }

    /// The other seats' countries that have enemies: those next to this seat's land, and maybe more.
    #[inline]
    pub(crate) fn foreign_border(&self, seat: PlayerId) -> impl Iterator<Item = CountryId> + Clone {
        let held = self
            .held
            .get(seat.index() * self.border.len()..)
            .unwrap_or_default();
        Members::of(
            held.iter()
                .zip(&self.border)
                .map(|(held, border)| !held & border),
        )
    }
}
