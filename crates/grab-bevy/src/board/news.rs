//! The messages by which a board learns what has happened in its game.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use grab_game::PlayerId;
use grab_play::source::Change;

use super::game::ClientGame;

/// A move was made, by anyone, live or in a replay.
#[derive(Message)]
pub(crate) struct MoveMade<G: ClientGame> {
    /// The board that shows the game.
    pub board: Entity,
    /// Who made it.
    pub seat: PlayerId,
    /// What it did.
    pub summary: G::MoveSummary,
}

/// A board's position has changed by other than one move: a jump in a replay, a resignation, a reconnection.
///
/// Read it after the frame's [`MoveMade`], and start afresh from the board's position.
#[derive(Message)]
pub(crate) struct Jumped {
    /// The board.
    pub board: Entity,
}

/// Writes those messages.
#[derive(SystemParam)]
pub(crate) struct Announcer<'w, G: ClientGame> {
    moves: MessageWriter<'w, MoveMade<G>>,
    jumps: MessageWriter<'w, Jumped>,
}

impl<G: ClientGame> Announcer<'_, G> {
    /// Tells a board of a change that has led to the position `after`. Returns whether it is a move whose animation the
    /// next one should wait for.
    pub(crate) fn announce(&mut self, board: Entity, change: &Change<G>, after: &G::View) -> bool {
        let Change::Move(played) = change else {
            self.jumped(board);
            return false;
        };
        let summary = G::summarise(played, after);
        let holds_turn = G::holds_turn(&summary);
        self.moves.write(MoveMade {
            board,
            seat: played.seat,
            summary,
        });
        holds_turn
    }

    /// Tells a board that its position has jumped.
    pub(crate) fn jumped(&mut self, board: Entity) {
        self.jumps.write(Jumped { board });
    }
}
