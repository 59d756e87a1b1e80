//! What Tactician remembers between moves.

use grab_robot_api::prelude::*;

/// How much of a memory is left after a round.
const FADE: f64 = 0.9;

#[derive(Default)]
pub(crate) struct Memory {
    /// For each seat, how often it has attacked me lately.
    grudges: Vec<f64>,
    /// For each country, how often I have lost it lately.
    losses: Vec<f64>,
    /// The round of my latest conquest.
    last_conquest: u32,
    round: u32,
}

impl Memory {
    /// Notices my conquests and the attacks on me in the last round.
    pub(crate) fn observe(&mut self, view: &GameView) {
        self.grudges.resize(view.seats(), 0.0);
        self.losses.resize(view.map().country_count(), 0.0);
        for memory in self.grudges.iter_mut().chain(&mut self.losses) {
            *memory *= FADE;
        }
        self.round = view.round();
        let is_my_conquest = |played: PlayedMove| {
            played.player == view.me() && matches!(played.result, MoveResult::Conquered { .. })
        };
        if view.last_round().any(is_my_conquest) {
            self.last_conquest = self.round;
        }
        for played in view.last_round() {
            if played.result.defender() != Some(view.me()) {
                continue;
            }
            self.grudges[played.player.index()] += 1.0 - FADE;
            if let MoveResult::Conquered { .. } = played.result
                && let Some(lost) = played.chosen.target()
            {
                self.losses[lost] += 1.0;
            }
        }
    }

    /// How many rounds have passed without a conquest of mine.
    pub(crate) fn idle_rounds(&self) -> f64 {
        f64::from(self.round.saturating_sub(self.last_conquest))
    }

    /// From 0, for a rival who leaves me alone, to 1, for one who attacks me in every round.
    pub(crate) fn grudge(&self, rival: PlayerId) -> f64 {
        self.grudges[rival.index()]
    }

    /// About how many times I have lost the country in the last ten rounds.
    pub(crate) fn losses(&self, country: CountryId) -> f64 {
        self.losses[country]
    }
}
