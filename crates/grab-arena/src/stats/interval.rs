//! A win rate with a 95 % interval, from games that come in clusters.

use super::{Stop, Z, student};

/// Sums over maps of the wins and the games on each. They are whole numbers, so their order does not matter.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proportion {
    maps: u64,
    pub(crate) wins: u64,
    pub(crate) games: u64,
    wins_squared: u64,
    games_squared: u64,
    products: u64,
}

impl Proportion {
    pub(crate) fn add_map(&mut self, wins: u64, games: u64) {
        if games > 0 {
            self.maps += 1;
        }
        self.wins += wins;
        self.games += games;
        self.wins_squared += wins * wins;
        self.games_squared += games * games;
        self.products += wins * games;
    }

    pub(crate) fn rate(&self) -> Option<f64> {
        (self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }

    /// Wilson's interval for the number of independent games that these are worth.
    pub(crate) fn interval(&self, stop: Stop) -> [f64; 2] {
        let Some(rate) = self.rate() else {
            return [0.0, 1.0];
        };
        let games = self.effective_games(rate) / stop.widening().powi(2);
        let pull = Z * Z / games;
        let centre = (rate + pull / 2.0) / (1.0 + pull);
        let radius = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        [
            (centre - radius).clamp(0.0, rate),
            (centre + radius).clamp(rate, 1.0),
        ]
    }

    /// As many games as would give the spread seen between maps, less an allowance for having seen few (after Korn and
    /// Graubard). It is never more than the games played, nor fewer than if each map decided all its games.
    fn effective_games(&self, rate: f64) -> f64 {
        let maps = self.maps as f64;
        let games = self.games as f64;
        // A map that was repeated holds many games. Maps of unequal sizes are worth fewer than their number (Kish).
        let typical_map = self.games_squared as f64 / games;
        let effective_maps = games / typical_map;
        if self.maps < 2 || self.wins == 0 || self.wins == self.games {
            return effective_maps;
        }
        let scatter = self.wins_squared as f64 - 2.0 * rate * self.products as f64
            + rate * rate * self.games_squared as f64;
        // A short run may well have missed the rare map that goes wholly the other way, so half of one is added.
        let upset = typical_map * rate.max(1.0 - rate);
        let variance =
            (scatter.max(0.0) + upset * upset / 2.0) * maps / (maps - 1.0) / (games * games);
        let worth = (rate * (1.0 - rate) / variance).min(games);
        (worth * (Z / student(self.maps - 1)).powi(2)).max(effective_maps)
    }
}

#[cfg(test)]
mod tests {
    use grab_game::Rng;

    use super::*;

    fn of(maps: impl IntoIterator<Item = (u64, u64)>) -> Proportion {
        let mut proportion = Proportion::default();
        for (wins, games) in maps {
            proportion.add_map(wins, games);
        }
        proportion
    }

    #[test]
    fn maps_that_decide_all_their_games_count_as_one_game_each() {
        // Wilson's interval for 50 of 100.
        let [low, high] = of((0..100).map(|map| (map % 2 * 4, 4))).interval(Stop::Planned);
        assert!(
            (low - 0.4038).abs() < 1e-4 && (high - 0.5962).abs() < 1e-4,
            "{low} to {high}"
        );
    }

    #[test]
    fn the_interval_holds_the_truth_95_times_in_100_however_much_the_map_matters() {
        let mut rng = Rng::new(1);
        for (truth, map_decides, maps) in [
            (0.3, 0.0, 50),
            (0.3, 0.5, 50),
            (0.5, 1.0, 60),
            (0.9, 0.5, 20),
            (0.5, 0.5, 5),
        ] {
            let mut map = || {
                let all_alike = rng.chance(map_decides).then(|| rng.chance(truth));
                let mut wins = 0;
                for _ in 0..4 {
                    if all_alike.unwrap_or_else(|| rng.chance(truth)) {
                        wins += 1;
                    }
                }
                (wins, 4)
            };
            let intervals = (0..2000).map(|_| of((0..maps).map(|_| map())).interval(Stop::Planned));
            let held = intervals
                .filter(|&[low, high]| (low..=high).contains(&truth))
                .count();
            assert!(
                (1870..=1996).contains(&held),
                "{held} of 2000 for {truth}, {map_decides}, {maps}"
            );
        }
    }
}
