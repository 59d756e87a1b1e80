//! How the players stand.

use grab_game::{Control, Ending, PlayerId};

use crate::GameView;
use crate::position::has_seat;

/// What a country is worth beyond its armies, in capacities.
const WORTH_OF_CAPACITY: f64 = 2.0;
/// What an army is worth while it is inland.
const WORTH_INLAND: f64 = 0.7;
/// How much the best rival's worth counts against a player.
const WEIGHT_OF_RIVAL: f64 = 0.5;

/// One player's line in the ranking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// The seat.
    pub player: PlayerId,
    /// From 1. Players of equal size share a rank, and those who are out come last, the earliest out at the bottom.
    pub rank: u8,
    /// The number of countries.
    pub countries: usize,
    /// Their total size.
    pub size: u64,
    /// Their armies.
    pub armies: f64,
    /// The player's share of all land by size, from 0 to 1.
    pub land_share: f64,
    /// The player's share of all armies, from 0 to 1.
    pub army_share: f64,
    /// The round in which the player was eliminated or resigned.
    pub out_in_round: Option<u32>,
    /// Whether the player gave up. Their countries stay on the map until others take them.
    pub resigned: bool,
}

impl GameView {
    /// Every seat in playing order, those that are out included.
    #[inline]
    pub fn players(
        &self,
    ) -> impl DoubleEndedIterator<Item = PlayerId> + ExactSizeIterator + Clone + use<> {
        PlayerId::all(self.0.seats)
    }

    /// Whether a human or a robot plays the seat.
    pub fn control(&self, player: PlayerId) -> Control {
        if has_seat(self.0.progress.humans, player) {
            Control::Human
        } else {
            Control::Robot
        }
    }

    /// Whether the player has been eliminated or has resigned.
    #[inline]
    pub fn is_out(&self, player: PlayerId) -> bool {
        self.0.is_out(player)
    }

    /// The total size of the player's countries.
    #[inline]
    pub fn total_size(&self, player: PlayerId) -> u64 {
        self.0.board.sizes[player.index()]
    }

    /// The player's share of all land by size, from 0 to 1.
    #[inline]
    pub fn land_share(&self, player: PlayerId) -> f64 {
        self.total_size(player) as f64 / self.map().land_size().max(1) as f64
    }

    /// The armies in all the player's countries.
    pub fn total_armies(&self, player: PlayerId) -> f64 {
        self.countries_of(player)
            .fold(0.0, |sum, country| sum + self.armies(country))
    }

    /// Every player's standing, the best first; seats that share a rank are in playing order.
    pub fn ranking(&self) -> Vec<Standing> {
        let ranked = self.0.ranked(Ending::Adjudicated);
        let progress = &self.0.progress;
        let all_armies: f64 = self.players().map(|player| self.total_armies(player)).sum();
        let standing = |player: PlayerId| {
            let armies = self.total_armies(player);
            let moves_lasted = progress.out_at[player.index()].checked_sub(1);
            Standing {
                player,
                rank: ranked.ranks()[player.index()],
                countries: self.countries_of(player).count(),
                size: self.total_size(player),
                armies,
                land_share: self.land_share(player),
                army_share: if all_armies > 0.0 {
                    armies / all_armies
                } else {
                    0.0
                },
                out_in_round: moves_lasted.map(|moves| moves / self.0.seats as u32 + 1),
                resigned: has_seat(progress.resigned, player),
            }
        };
        let mut ranking = Vec::from_iter(self.players().map(standing));
        ranking.sort_by_key(|standing| standing.rank);
        ranking
    }

    /// A rough value of what the player holds, in armies: each country counts twice its capacity, plus its armies on
    /// the border or 0.7 of them inland.
    pub fn worth(&self, player: PlayerId) -> f64 {
        self.countries_of(player).fold(0.0, |sum, country| {
            let readiness = if self.is_inland(country) {
                WORTH_INLAND
            } else {
                1.0
            };
            sum + (WORTH_OF_CAPACITY * self.capacity(country) + self.armies(country) * readiness)
        })
    }

    /// How good the position is for the player: their [`worth`](GameView::worth) less half the best rival's.
    pub fn advantage(&self, player: PlayerId) -> f64 {
        let rivals = self.players().filter(|&rival| rival != player);
        self.worth(player)
            - WEIGHT_OF_RIVAL * rivals.map(|rival| self.worth(rival)).fold(0.0, f64::max)
    }
}
