//! A second robot to read, after Simple Robot. It never looks ahead: it scores each click by rules of thumb.
//!
//! This file is the frame: list the clicks, add up their points, play the best. The rules are in `attack.rs` and
//! `gather.rs`, one short function each, and `memory.rs` is what it remembers between moves.

mod attack;
mod gather;
mod memory;
mod score;
mod situation;

use grab_robot_api::prelude::*;

use crate::attack::Attack;
use crate::gather::Gather;
use crate::memory::Memory;
use crate::score::RuleScore;
use crate::situation::Situation;

/// A move must score more than this, or the armies are better left where they are.
const WORTH_A_MOVE: f64 = 0.05;

/// Hard. Follows rules of thumb: answers attacks, keeps its borders short and guarded, and picks its fights.
#[robot]
#[derive(Default)]
pub struct Tactician {
    memory: Memory,
}

impl Robot for Tactician {
    fn plan_move(&mut self, view: &GameView) -> Move {
        self.memory.observe(view);
        let situation = Situation::new(view);
        let mut choice = Choice {
            best: Move::Pass,
            score: WORTH_A_MOVE,
            reason: "pause to grow",
        };
        for target in view.my_targets() {
            if let Some(attack) = Attack::winning(&situation, target) {
                choice.weigh(view, target, &attack.scores(&self.memory));
            }
        }
        for target in view.my_countries() {
            let gather = Gather::at(&situation, target);
            choice.weigh(view, target, &gather.scores(&self.memory));
        }
        note!("{}: {}", choice.best, choice.reason);
        choice.best
    }
}

/// The best move so far.
struct Choice {
    best: Move,
    score: f64,
    /// The rule that gave it the most points.
    reason: &'static str,
}

impl Choice {
    fn weigh(&mut self, view: &GameView, target: CountryId, scores: &[RuleScore]) {
        let score: f64 = scores.iter().map(|(_, points)| points).sum();
        if score > WORTH_A_MOVE {
            let colour = if view.is_mine(target) {
                Colour::GREEN
            } else {
                Colour::RED
            };
            mark!(target, colour, "{score:.1}");
        }
        if score > self.score
            && let Ok(best) = view.click(target)
            && let Some(&(reason, _)) = scores.iter().max_by(|a, b| a.1.total_cmp(&b.1))
        {
            *self = Choice {
                best,
                score,
                reason,
            };
        }
    }
}
