//! Who owns what, with how many armies, and the borders that follow from it.

use grab_game::{MAX_PLAYERS, PlayerId};

use crate::country::{Members, WORD_BITS, set_member};
use crate::growth::Growing;
use crate::{CountryId, Map};

/// The owner of a mountain.
pub(crate) const NOBODY: u8 = u8::MAX;

/// Owners and armies. The borders and sizes follow from the owners, and [`transfer`](Board::transfer) keeps them in step.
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
    /// Whatever takes armies from a country must tell this.
    pub(crate) growing: Growing,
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
            growing: Growing::default(),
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
            growing: _,
        } = other;
        self.owners.clone_from(owners);
        self.armies.clone_from(armies);
        self.enemy_counts.clone_from(enemy_counts);
        self.border.clone_from(border);
        self.held.clone_from(held);
        self.sizes = *sizes;
        self.growing.forget();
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

    /// The seat's bit set of countries, followed by those of the later seats.
    #[inline]
    pub(crate) fn held_by(&self, seat: PlayerId) -> &[u64] {
        let start = seat.index() * self.border.len();
        self.held.get(start..).unwrap_or_default()
    }

    /// The seat's countries, by ascending id, among those that `select` picks from each word of the border set.
    #[inline]
    fn select(
        &self,
        seat: PlayerId,
        select: impl Fn(u64) -> u64 + Clone,
    ) -> impl Iterator<Item = CountryId> + Clone {
        let held = self.held_by(seat);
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
        self.foreign_among(&self.border, seat)
    }

    /// Those countries of a bit set that are not the seat's.
    #[inline]
    pub(crate) fn foreign_among(
        &self,
        set: &[u64],
        seat: PlayerId,
    ) -> impl Iterator<Item = CountryId> + Clone {
        let words = self.held_by(seat).iter().zip(set);
        Members::of(words.map(|(held, word)| !held & word))
    }
}
