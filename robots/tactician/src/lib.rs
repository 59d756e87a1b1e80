//! A second robot to read, after Simple Robot. It never looks ahead: it scores each click by rules of thumb.
//!
//! This file is the frame: list the clicks, add up their points, play the best. The rules are in `attack.rs` and
//! `gather.rs`, one short function each, and `memory.rs` is what it remembers between moves.

mod attack;
mod gather;
mod lie;
mod memory;

use grab_robot_api::prelude::*;

use crate::attack::Attack;
use crate::gather::Gather;
use crate::lie::Lie;
use crate::memory::Memory;

/// Pause to grow: a move must score more than this, or the armies are better left where they are.
const WORTH_A_MOVE: f64 = 0.05;

/// A rule of thumb's name, and the points that it gives a move. A point is an average country's capacity in armies.
type Verdict = (&'static str, f64);

/// Hard. Follows rules of thumb: answers attacks, keeps its borders short and guarded, and picks its fights.
#[robot]
#[derive(Default)]
pub struct Tactician {
    memory: Memory,
}

impl Robot for Tactician {
    fn plan_move(&mut self, view: &GameView) -> Move {
        self.memory.observe(view);
        let lie = Lie::of_the_land(view);
        let mut choice = Choice {
            best: Move::Pass,
            score: WORTH_A_MOVE,
            reason: "pause to grow",
        };
        for target in view.my_targets() {
            if let Some(attack) = Attack::winning(&lie, target) {
                choice.weigh(view, target, &attack.verdicts(&self.memory));
            }
        }
        for target in view.my_countries() {
            choice.weigh(
                view,
                target,
                &Gather::at(&lie, target).verdicts(&self.memory),
            );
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
    fn weigh(&mut self, view: &GameView, target: CountryId, verdicts: &[Verdict]) {
        let score: f64 = verdicts.iter().map(|(_, points)| points).sum();
        if score > WORTH_A_MOVE {
            mark!(
                target,
                if view.is_mine(target) {
                    Colour::GREEN
                } else {
                    Colour::RED
                },
                "{score:.1}"
            );
        }
        if score > self.score
            && let Ok(best) = view.click(target)
            && let Some(&(reason, _)) = verdicts.iter().max_by(|a, b| a.1.total_cmp(&b.1))
        {
            *self = Choice {
                best,
                score,
                reason,
            };
        }
    }
}
