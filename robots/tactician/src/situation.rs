//! Facts about the position that many rules need, worked out once for each move.

use std::collections::VecDeque;

use grab_robot_api::prelude::*;

pub(crate) struct Situation<'a> {
    pub(crate) view: &'a GameView,
    /// The armies that make one point: the capacity of an average country.
    pub(crate) armies_per_point: f64,
    /// For each of my countries, the armies that it would give to a gather.
    pub(crate) spare: Vec<f64>,
    /// For each of my countries, the number of steps to the border.
    pub(crate) depth: Vec<u32>,
}

impl<'a> Situation<'a> {
    pub(crate) fn new(view: &'a GameView) -> Self {
        let map = view.map();
        let armies_per_point = map.land().map(|country| map.capacity(country)).sum::<f64>()
            / map.land().count() as f64;
        let mut spare = vec![0.0; map.country_count()];
        let mut depth = vec![0; map.country_count()];
        for country in view.my_countries() {
            spare[country] = view.spare(country);
        }
        // Spread inwards from the border, a step at a time.
        let mut frontier = VecDeque::from_iter(view.my_border());
        while let Some(country) = frontier.pop_front() {
            for friend in view.friends(country) {
                if view.is_inland(friend) && depth[friend] == 0 {
                    depth[friend] = depth[country] + 1;
                    frontier.push_back(friend);
                }
            }
        }
        Situation {
            view,
            armies_per_point,
            spare,
            depth,
        }
    }

    /// The defenders that a player could kill in one attack on the country.
    pub(crate) fn force(&self, player: PlayerId, country: CountryId) -> f64 {
        let attackers = self
            .view
            .neighbours_of(player, country)
            .map(|source| (self.view.armies(source) - 1.0).max(0.0));
        attackers.sum::<f64>() * self.view.rules().attack
    }

    /// The garrison that the country needs so that no rival of mine can take it.
    pub(crate) fn danger(&self, country: CountryId) -> f64 {
        let foreign = self
            .view
            .neighbours(country)
            .iter()
            .filter(|&&other| !self.view.is_mine(other));
        foreign
            .filter_map(|&other| self.view.owner(other))
            .map(|rival| self.force(rival, country))
            .fold(0.0, f64::max)
    }

    /// How much more the country could grow if it held these armies. A full country grows nothing.
    pub(crate) fn room_made(&self, country: CountryId, armies: f64) -> f64 {
        let capacity = self.view.capacity(country);
        self.view.armies(country).min(capacity) - armies.min(capacity)
    }
}
