//! The strongest Grab robot: an instinct learned by self-play proposes moves, and short play-outs choose among them.
//! In a duel, a search of both players' moves takes the place of the play-outs.
//!
//! The modules are public only so that the examples can train the networks; they may change in any release.

#[doc(hidden)]
pub mod candidates;
#[doc(hidden)]
pub mod duel;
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

/// Brutal. Has learned the game by playing itself, and checks its ideas by playing ahead. At its best in a duel.
#[robot]
pub struct Champion {
    /// How much it thinks: the moves that it may play ahead for each of its own, on 140 countries. With 0 it follows its instinct.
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
        if let Some(tried) = duel::search(view, budget) {
            note!(
                "{}: the best of {} moves, in a search of both sides' answers",
                tried[0].0,
                tried.len()
            );
            mark_merits(&tried);
            return tried[0].0;
        }
        let trials = Search::new(&TRAINED, view, self.habits.forecasts(), seed).run(budget);
        if is_watched() {
            explain(&trials);
        }
        trials[0].chosen
    }
}

fn explain(trials: &[Trial]) {
    let playouts: usize = trials.iter().map(|trial| trial.playouts).sum();
    note!(
        "{}: the best of {} moves, after {playouts} play-outs",
        trials[0].chosen,
        trials.len()
    );
    let in_countries = |trial: &Trial| trial.merit() * outlook::COUNTRIES_PER_POINT as f32;
    mark_merits(&Vec::from_iter(
        trials
            .iter()
            .map(|trial| (trial.chosen, in_countries(trial))),
    ));
}

/// Marks each country with how much worse than the best move its own best seemed. The moves come with their merits
/// in countries, the best first.
fn mark_merits(tried: &[(Move, f32)]) {
    let mut marked = Vec::new();
    for (place, (chosen, merit)) in tried.iter().enumerate() {
        let Some(target) = chosen.target() else {
            continue;
        };
        if place == 0 {
            mark!(target, Colour::GREEN, "best");
        } else if !marked.contains(&target) {
            mark!(target, Colour::ORANGE, "{:+.1}", merit - tried[0].1);
        }
        marked.push(target);
    }
}
