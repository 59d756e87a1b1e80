//! How Champion plays a game of two seats: it searches the moves of both, and a network that looks at
//! every country values the positions.

pub mod features;
pub mod moves;
pub mod network;
mod search;
pub mod valuer;

use grab_robot_api::prelude::*;

use self::search::DuelSearch;

/// The networks have learned on up to 140 countries, and are not trusted on more than this many.
const LARGEST_MAP: usize = 200;
/// Each unit of budget pays for valuing this many countries.
const COUNTRIES_PER_BUDGET: usize = 126;
/// What valuing a position is charged on top of its countries.
const OVERHEAD: usize = 26;

/// The moves tried, the best first, each with its merit in countries. It is `None` unless the game is a duel of a kind
/// that the networks know, and the budget pays for a search.
pub(crate) fn search(view: &GameView, budget: usize) -> Option<Vec<(Move, f32)>> {
    let countries = view.map().country_count();
    let positions = budget * COUNTRIES_PER_BUDGET / (countries + OVERHEAD);
    let is_duel = view.seats() == 2 && !view.is_out(view.me());
    if positions == 0 || countries > LARGEST_MAP || !is_duel || !are_familiar(view.rules()) {
        return None;
    }
    Some(DuelSearch::new(view).run(positions))
}

/// Whether the rules are close to those that the networks have learned: the default ones and the random options.
fn are_familiar(rules: &Rules) -> bool {
    (0.2..=0.6).contains(&rules.attack)
        && (0.2..=0.7).contains(&rules.protection)
        && (0.03..=0.3).contains(&rules.growth)
        && (0.5..=1.0).contains(&rules.benefit)
}
