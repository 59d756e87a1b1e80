//! The moves of a game, for a list of them.

use std::ops::Range;

use grab_core::{Game, GameView, Grab, Move, PlayerId, View};

use super::effect::Effect;
use crate::timeline::Timeline;

/// A move that has been made.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceLine {
    /// When.
    pub round: u32,
    /// By whom.
    pub seat: PlayerId,
    /// What it did.
    pub effect: Effect,
}

impl TraceLine {
    /// The line for a move in a position. The pass of a player who is out gets none.
    pub fn of(view: &GameView, chosen: &Move) -> Option<Self> {
        if view.is_out(view.me()) {
            return None;
        }
        Some(Self {
            round: view.round(),
            seat: view.me(),
            effect: Effect::of(view, chosen)?,
        })
    }
}

/// The lines for some events of a recorded game, the oldest first.
pub fn lines(timeline: &Timeline<Grab>, events: Range<usize>) -> Vec<TraceLine> {
    let mut game = timeline.at(events.start);
    let mut lines = Vec::new();
    for position in events {
        let before = game.view().clone();
        if let Some(chosen) = timeline.advance(&mut game, position) {
            lines.extend(TraceLine::of(&before, &chosen));
        }
    }
    lines
}
