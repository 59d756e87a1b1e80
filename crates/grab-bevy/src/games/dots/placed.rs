//! What placing a dot did, and how that is heard and brought into view.

use bevy::prelude::*;
use grab_play::MoveReport;
use grab_play::games::dots::rules::{Dots, DotsView, Effect, Move, Point, Side};

use super::grid::{ROOM_FOR_NUMBERS, place_of};
use crate::board::{BoardCamera, BoardScene, MoveMade};
use crate::feedback::{Feedback, Sound};

/// A dot that has been placed.
pub(crate) struct Placed {
    point: Point,
    /// The points that were captured by it, or with it.
    pub(super) captured: Vec<Point>,
    /// The side that has captured them.
    captor: Option<Side>,
    /// Whether it stepped into a house, and was lost.
    is_trapped: bool,
}

impl Placed {
    /// The dot that a move placed, if it placed one. `after` is the position that it led to.
    pub(super) fn by(played: &MoveReport<Dots>, after: &DotsView) -> Option<Self> {
        let Move::Place(point) = played.chosen else {
            return None;
        };
        let board = after.board();
        let captured: Vec<_> = board.captured_since(played.before.board()).collect();
        Some(Self {
            point,
            captor: captured.first().and_then(|&first| board.base_owner(first)),
            captured,
            is_trapped: after.recent().last()?.effect == Effect::Trapped,
        })
    }

    /// Whether a base has closed.
    pub(super) fn captures(&self) -> bool {
        self.captor.is_some()
    }
}

/// Pans a zoomed page as far as it takes to show each new dot.
pub(super) fn reveal(
    mut moves: MessageReader<MoveMade<Dots>>,
    mut cameras: Query<&mut BoardCamera>,
) {
    for made in moves.read() {
        if let Some(placed) = &made.summary
            && let Ok(mut camera) = cameras.get_mut(made.board)
        {
            let margin = camera.scale() + ROOM_FOR_NUMBERS;
            camera.reveal(place_of(placed.point), margin);
        }
    }
}

/// Makes each dot's sound, and tells a person why their dot was lost at once.
pub(super) fn announce(
    mut moves: MessageReader<MoveMade<Dots>>,
    scenes: Query<BoardScene<Dots>>,
    mut feedback: Feedback,
) {
    for made in moves.read() {
        let Some(placed) = &made.summary else {
            continue;
        };
        let Ok(scene) = scenes.get(made.board) else {
            continue;
        };
        if placed.is_trapped && scene.is_local(made.seat) {
            feedback.toast("That point was walled in already, so your dot was captured at once.");
        }
        if !scene.seating.is_hurried {
            let is_local = |side: Side| scene.is_local(side.into());
            feedback.sound(match placed.captor {
                None => Sound::Tap,
                Some(captor) if is_local(captor.opponent()) && !is_local(captor) => Sound::Loss,
                Some(_) => Sound::Gain,
            });
        }
    }
}
