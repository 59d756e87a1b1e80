//! What the seat on turn needs to know of each country, worked out once for all its moves.

use grab_robot_api::prelude::*;

use crate::network::{CONTEXT, squeeze};

/// Countries farther than this from the border all count as this far.
const DEEPEST: u8 = 8;
/// This many spare armies, in average capacities, make a large army.
const LARGE_ARMY: f32 = 1.5;

/// One country as the seat on turn sees it. Armies and capacities are in [`Survey::unit`]s.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    pub(crate) armies: f32,
    pub(crate) capacity: f32,
    /// The most armies that one rival has next to it. This and all below are 0 unless the country is mine.
    pub(crate) threat: f32,
    /// The garrison below which that rival could take it.
    pub(crate) danger: f32,
    pub(crate) spare: f32,
    /// The defenders that it can kill.
    pub(crate) blow: f32,
    /// The number of steps to the border.
    pub(crate) depth: u8,
    pub(crate) mine: bool,
    /// Whether it has a large army on the border, which may be better left out of a move.
    pub(crate) may_stay: bool,
}

impl Site {
    /// How much more the country could grow if it were left with these armies.
    pub(crate) fn room_made(&self, left: f32) -> f32 {
        self.armies.min(self.capacity) - left.min(self.capacity)
    }
}

/// A `Site` for each country of one map.
pub struct Survey {
    /// The capacity of the average land country. Measuring in it makes all maps look alike.
    pub(crate) unit: f64,
    pub(crate) sites: Vec<Site>,
    /// My countries, the nearest to the border first.
    pub(crate) mine: Vec<CountryId>,
}

impl Survey {
    /// An empty survey for this map.
    pub fn new(map: &Map) -> Survey {
        let capacity: f64 = map.land().map(|country| map.capacity(country)).sum();
        Survey {
            unit: capacity / map.land().count() as f64,
            sites: Vec::new(),
            mine: Vec::new(),
        }
    }

    /// Looks at the position for the seat on turn.
    pub(crate) fn update(&mut self, view: &GameView) {
        let scale = 1.0 / self.unit;
        let Rules {
            attack, protection, ..
        } = *view.rules();
        let scaled = |armies: f64| (armies * scale) as f32;
        self.sites.clear();
        self.sites
            .extend(view.map().countries().map(|country| Site {
                armies: scaled(view.armies(country)),
                capacity: scaled(view.capacity(country)),
                ..Site::default()
            }));
        for country in view.my_countries() {
            let site = &mut self.sites[country];
            site.mine = true;
            site.depth = DEEPEST;
            site.spare = site.armies;
        }
        self.mine.clear();
        for country in view.my_border() {
            let site = &mut self.sites[country];
            let armies = view.armies(country);
            let threat = view.threat(country);
            site.threat = scaled(threat);
            site.danger = scaled((threat - view.enemy_count(country) as f64) * attack);
            site.spare = scaled(armies - threat * protection).max(0.0);
            site.blow = scaled((armies - 1.0) * attack).max(0.0);
            site.may_stay = site.spare > LARGE_ARMY;
            site.depth = 0;
            self.mine.push(country);
        }
        self.measure_depths(view);
    }

    fn measure_depths(&mut self, view: &GameView) {
        let mut next = 0;
        while let Some(&country) = self.mine.get(next) {
            let depth = self.sites[country].depth + 1;
            for &other in view.neighbours(country) {
                if self.sites[other].depth > depth {
                    self.sites[other].depth = depth;
                    self.mine.push(other);
                }
            }
            next += 1;
        }
    }

    /// The rules and the balance of power, as inputs for every network.
    pub fn context(&self, view: &GameView) -> [f32; CONTEXT] {
        let rules = view.rules();
        let me = view.me();
        let rivals = view
            .players()
            .filter(|&player| player != me && !view.is_out(player));
        let strongest = rivals
            .clone()
            .map(|rival| view.land_share(rival))
            .fold(0.0, f64::max);
        let countries = view.my_countries().count() as f64;
        let border = view.my_border().count() as f64;
        let context = [
            (rules.attack - 0.5) * 5.0,
            (rules.protection - 0.6) * 3.0,
            (rules.protection - rules.attack) * 3.0,
            (rules.growth - 0.1) * 8.0,
            (rules.benefit - 1.0) * 3.0,
            7.0 / self.unit - 1.0,
            (view.land_share(me) - 0.3) * 4.0,
            (strongest - 0.3) * 4.0,
            2.0 / rivals.count().max(1) as f64 - 1.0,
            countries / 40.0 - 1.0,
            border / 25.0 - 1.0,
            border / countries.max(1.0) * 2.0 - 1.0,
        ];
        // Beyond this lie only games unlike any that the networks have learned from.
        squeeze(context.map(|value| value.clamp(-3.0, 3.0) as f32))
    }
}
