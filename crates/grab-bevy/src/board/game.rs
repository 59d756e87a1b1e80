//! What a game gives the client.

use bevy::prelude::*;
use grab_game::Invalid;
use grab_play::{MoveReport, Playable};

/// A game that the client can show. It holds no rules: a click only yields a move, which the rules judge.
pub(crate) trait ClientGame: Playable {
    /// The game's own components of a board, among them a `BoardCamera` and a `BoardPlaces`.
    type Components: Bundle;
    /// What the game's systems need to know of a move. A position can be large, and hundreds of moves can fall into one
    /// frame, so a `MoveMade` carries only this.
    type MoveSummary: Send + Sync + 'static;

    /// Adds the game's systems.
    fn plugin(app: &mut App);

    /// The components of a board that stands at `view`. A guest has no `setup` if the game has a secret seed.
    ///
    /// # Errors
    /// If the set-up cannot be drawn.
    fn components(
        setup: Option<&Self::Setup>,
        view: &Self::View,
    ) -> Result<Self::Components, Invalid>;

    /// What a move did. `after` is the position that it led to.
    fn summarise(played: &MoveReport<Self>, after: &Self::View) -> Self::MoveSummary;

    /// Whether a move will get an animation that `HoldsTurn`, so that no further move may follow in this frame.
    fn holds_turn(_summary: &Self::MoveSummary) -> bool {
        false
    }
}
