//! The strongest Grab robot: an instinct learned by self-play proposes moves, and short play-outs choose among them.
//!
//! The modules are public only so that the `tune` example can train the networks; they may change in any release.

#[doc(hidden)]
pub mod candidates;
mod habits;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod network;
#[doc(hidden)]
pub mod outlook;
mod search;
mod siege;
#[doc(hidden)]
pub mod survey;

use grab_robot_api::prelude::*;

use crate::habits::Habits;
use crate::model::TRAINED;
use crate::search::{Search, Trial};
use crate::siege::Siege;

/// With more of the land than this, it divides its budget by [`SAFE_SAVING`].
const SAFE_SHARE: f64 = 0.8;
const SAFE_SAVING: usize = 5;

/// Brutal. Has learned the game by playing itself, and checks its ideas by playing ahead; beats three Strategists.
#[robot]
pub struct Champion {
    /// How many moves it may play ahead for each of its own, on 140 countries. With 0 it follows its instinct.
    #[param(min = 0, max = 1_000_000)]
    budget: u32,
    seed: u64,
    habits: Habits,
    siege: Siege,
}

impl Default for Champion {
    fn default() -> Self {
        Champion {
            budget: 800,
            seed: 0,
            habits: Habits::default(),
            siege: Siege::default(),
        }
    }
}

impl Robot for Champion {
    fn start(&mut self, start: &Start) {
        self.seed = Rng::new(start.seed).bits();
    }

    fn plan_move(&mut self, view: &GameView) -> Move {
        let seed = self.seed.wrapping_add(u64::from(view.round()) << 16);
        self.habits.observe(view);
        if let Some(plain) = self.siege.plan(view) {
            note!("{plain}: a siege, in Basic Robot's way");
            return plain;
        }
        let mut budget = self.budget as usize;
        if view.land_share(view.me()) > SAFE_SHARE {
            budget /= SAFE_SAVING;
        }
        let trials = Search::new(&TRAINED, view, self.habits.forecasts(), seed).run(budget);
        if is_watched() {
            explain(&trials);
        }
        trials[0].chosen
    }
}

/// Marks each move tried with how much worse than the best it seemed, in countries.
fn explain(trials: &[Trial]) {
    let [best, others @ ..] = trials else { return };
    let playouts: usize = trials.iter().map(|trial| trial.playouts).sum();
    note!(
        "{}: the best of {} moves, after {playouts} play-outs",
        best.chosen,
        trials.len()
    );
    if let Some(target) = best.chosen.target() {
        mark!(target, Colour::GREEN, "best");
    }
    for trial in others {
        let Some(target) = trial.chosen.target() else {
            continue;
        };
        mark!(
            target,
            Colour::ORANGE,
            "{:+.1}",
            f64::from(trial.merit() - best.merit()) * outlook::COUNTRIES_PER_POINT
        );
    }
}
