//! What a position is worth to Strategist.

use grab_robot_api::prelude::*;

/// What a country is worth beyond its armies, in capacities.
const WORTH_OF_LAND: f64 = 4.0;
/// What an army is worth while it is inland.
const WORTH_INLAND: f64 = 0.5;
/// What an army above its country's capacity is worth on top of that. The others would have grown anyway.
const FOR_EXCESS: f64 = 0.6;
/// What each enemy of a country costs, in average capacities. A long border is hard to hold.
const COST_OF_AN_ENEMY: f64 = 0.17;
/// How much the best rival's worth counts against mine.
const WEIGHT_OF_RIVAL: f64 = 0.25;

/// Scores the positions that may follow from one.
pub(crate) struct Judge {
    me: PlayerId,
    /// What my armies and the length of my border count for, from 0 to 1.
    worth_of_my_army: f64,
    average_capacity: f64,
}

impl Judge {
    /// Armies are only a means to take land. Once I have more than all my rivals together, each is worth less, or a
    /// large empire would find it better to gather for ever than to pay for a conquest.
    pub(crate) fn new(view: &GameView) -> Judge {
        let me = view.me();
        let mine = view.total_armies(me);
        let theirs: f64 = rivals(view, me).map(|rival| view.total_armies(rival)).sum();
        let map = view.map();
        let capacity: f64 = map.land().map(|country| map.capacity(country)).sum();
        Judge {
            me,
            average_capacity: capacity / map.land().count() as f64,
            worth_of_my_army: if mine > theirs { theirs / mine } else { 1.0 },
        }
    }

    /// My worth less a part of the best rival's, in armies.
    pub(crate) fn score(&self, view: &GameView) -> f64 {
        let best_rival = rivals(view, self.me)
            .map(|rival| self.worth(view, rival, 1.0))
            .fold(0.0, f64::max);
        self.worth(view, self.me, self.worth_of_my_army) - WEIGHT_OF_RIVAL * best_rival
    }

    fn worth(&self, view: &GameView, player: PlayerId, worth_of_an_army: f64) -> f64 {
        let mut land = 0.0;
        let mut armies = 0.0;
        let mut enemies = 0;
        for country in view.countries_of(player) {
            let excess = (view.armies(country) - view.capacity(country)).max(0.0);
            let readiness = if view.is_inland(country) {
                WORTH_INLAND
            } else {
                1.0
            };
            land += view.capacity(country);
            armies += readiness * (view.armies(country) + FOR_EXCESS * excess);
            enemies += view.enemy_count(country);
        }
        let border = COST_OF_AN_ENEMY * self.average_capacity * enemies as f64;
        WORTH_OF_LAND * land + worth_of_an_army * (armies - border)
    }
}

fn rivals(view: &GameView, me: PlayerId) -> impl Iterator<Item = PlayerId> {
    view.players().filter(move |&player| player != me)
}
