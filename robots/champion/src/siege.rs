//! Ends games that are won but not finished.
//!
//! Instinct has met few endings, and may circle a last stronghold for ever. Basic Robot's convoys never do.

use grab_robot_api::prelude::*;

/// With more of the land than this, the game needs only to be finished.
const COMMANDING_SHARE: f64 = 0.7;
/// How many rounds instinct may play without reaching a new greatest size, before Basic Robot takes over.
const PATIENCE: u32 = 12;
/// How many rounds Basic Robot then gets to reach one, before instinct tries again.
const SIEGE_ROUNDS: u32 = 40;

#[derive(Default)]
pub(crate) struct Siege {
    policy: BasicPolicy,
    greatest_size: u64,
    rounds_without_gain: u32,
}

impl Siege {
    /// The move to play instead of searching, if the game has stalled.
    pub(crate) fn plan(&mut self, view: &GameView) -> Option<Move> {
        let size = view.total_size(view.me());
        if size > self.greatest_size || view.land_share(view.me()) < COMMANDING_SHARE {
            *self = Siege {
                greatest_size: size,
                ..Siege::default()
            };
        }
        self.rounds_without_gain = (self.rounds_without_gain + 1) % (PATIENCE + SIEGE_ROUNDS);
        if self.rounds_without_gain <= PATIENCE {
            return None;
        }
        Some(self.policy.plan(view))
    }
}
