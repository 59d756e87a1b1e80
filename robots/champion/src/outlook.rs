//! A whole position described by numbers, from which a network foretells how the land will shift.

use grab_robot_api::prelude::*;

use crate::network::squeeze;
use crate::survey::Survey;

/// How many numbers describe one player.
const MEASURES: usize = 12;
/// How many numbers describe a position: the seat on turn, its strongest rival, and the others together.
pub const OUTLOOK: usize = 3 * MEASURES;
/// How much the strongest rival's land counts against a player.
const WEIGHT_OF_RIVAL: f64 = 0.5;
/// A lead is measured in this many countries.
pub(crate) const COUNTRIES_PER_POINT: f64 = 10.0;

/// The player's land less half the strongest rival's, in tens of average countries.
pub fn lead(view: &GameView, player: PlayerId) -> f32 {
    let share =
        view.land_share(player) - WEIGHT_OF_RIVAL * view.land_share(strongest_rival(view, player));
    (share * view.map().country_count() as f64 / COUNTRIES_PER_POINT) as f32
}

fn strongest_rival(view: &GameView, player: PlayerId) -> PlayerId {
    view.players()
        .filter(|&rival| rival != player)
        .max_by_key(|&rival| view.total_size(rival))
        .unwrap_or(player)
}

impl Survey {
    /// Describes the position for the seat on turn.
    pub fn outlook(&self, view: &GameView) -> [f32; OUTLOOK] {
        let me = view.me();
        let rival = strongest_rival(view, view.me());
        let mut groups = [[0.0; MEASURES]; 3];
        for player in view.players() {
            let group = if player == me {
                &mut groups[0]
            } else if player == rival {
                &mut groups[1]
            } else {
                &mut groups[2]
            };
            for (sum, measure) in group.iter_mut().zip(self.measures(view, player)) {
                *sum += measure as f32;
            }
        }
        squeeze(std::array::from_fn(|index| groups.as_flattened()[index]))
    }

    /// Both loops are hot, so they multiply by 0 or 1 instead of branching.
    fn measures(&self, view: &GameView, player: PlayerId) -> [f64; MEASURES] {
        let mut capacity = 0.0;
        let mut armies = 0.0;
        let mut excess = 0.0;
        let mut growing = 0.0;
        for country in view.countries_of(player) {
            let full = view.capacity(country);
            let present = view.armies(country);
            capacity += full;
            armies += present;
            excess += (present - full).max(0.0);
            growing += full * f64::from(u8::from(present < full));
        }
        let mut border = 0.0;
        let mut enemies = 0.0;
        let mut border_armies = 0.0;
        let mut border_excess = 0.0;
        let mut exposed = 0.0;
        let mut exposed_armies = 0.0;
        let mut biggest = 0.0;
        let mut biggest_exposed = 0.0;
        for country in view.border_of(player) {
            let full = view.capacity(country);
            let present = view.armies(country);
            let count = view.enemy_count(country) as f64;
            let falls = f64::from(u8::from(
                (view.threat(country) - count) * view.rules().attack > present,
            ));
            border += 1.0;
            enemies += count;
            border_armies += present;
            border_excess += (present - full).max(0.0);
            exposed += full * falls;
            exposed_armies += present * falls;
            biggest = present.max(biggest);
            biggest_exposed = (present * falls).max(biggest_exposed);
        }
        let per = |countries: f64| 1.0 / (countries * self.unit);
        [
            capacity * per(40.0),
            armies * per(30.0),
            excess * per(8.0),
            growing * per(30.0),
            border / 20.0,
            enemies / 60.0,
            border_armies * per(20.0),
            border_excess * per(8.0),
            exposed * per(8.0),
            exposed_armies * per(5.0),
            biggest * per(5.0),
            biggest_exposed * per(2.0),
        ]
    }
}
