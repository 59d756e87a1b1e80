//! The components that say what a board shows. A screen writes them, and a game reads them.

use std::sync::Arc;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_game::{Game, PlayerId, Spot};
use grab_match::Mark;
use grab_play::players::Player;
use grab_play::timeline::Timeline;

use super::camera::Scale;
use crate::ui::theme;

/// What a board is for.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A game being played, here or on another machine.
    Live,
    /// A replay, where the arrow keys belong to the timeline.
    Replay,
    /// A small picture in a dialog. It takes no input.
    Picture,
}

/// The position on a board.
#[derive(Component)]
pub(crate) struct Position<G: Game> {
    /// All that is public.
    pub view: G::View,
    /// In a replay: the whole game, and how many of its events led here.
    pub replayed: Option<(Arc<Timeline<G>>, usize)>,
}

/// Who plays on a board.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Seating {
    /// By seat.
    pub players: Vec<Player>,
    /// The seat on turn, if a person at this screen may move for it now.
    pub acting: Option<PlayerId>,
    /// The seat whose side the screen is on: the person here who is on turn, or else was last.
    pub me: Option<PlayerId>,
    /// Whether moves come too fast to be animated or heard.
    pub is_hurried: bool,
}

/// What is pointed out on a board.
#[derive(Component)]
pub(crate) struct Signs<G: Game> {
    /// A move to recommend.
    pub hint: Option<G::Move>,
    /// A move to mark as wrong: a robot's illegal one while its fault is on screen, or a costly one in a review.
    pub refused: Option<G::Move>,
    /// What a robot marked. A mark may be off the board.
    pub marks: Vec<Mark>,
}

impl<G: Game> Signs<G> {
    /// Only a hint, or nothing.
    pub(crate) fn hinting(hint: Option<G::Move>) -> Self {
        Self {
            hint,
            refused: None,
            marks: Vec::new(),
        }
    }

    /// Sets the signs. They count as changed only if they are.
    pub(crate) fn update(
        signs: &mut Mut<Self>,
        hint: Option<&G::Move>,
        refused: Option<&G::Move>,
        marks: &[Mark],
    ) {
        if signs.hint.as_ref() != hint || signs.refused.as_ref() != refused || signs.marks != marks
        {
            **signs = Self {
                hint: hint.cloned(),
                refused: refused.cloned(),
                marks: marks.to_vec(),
            };
        }
    }
}

/// On a replay's board, while a review shows how play would have gone on from the position.
#[derive(Component)]
pub(crate) struct ShownLine<G: Game> {
    /// The moves, by either side.
    pub moves: Vec<G::Move>,
    /// The places that they decide.
    pub at_stake: Vec<Spot>,
}

/// All of those for the boards of one game, in a query.
#[derive(QueryData)]
pub(crate) struct BoardScene<G: Game> {
    pub board: Entity,
    pub mode: &'static Mode,
    pub position: Ref<'static, Position<G>>,
    pub seating: Ref<'static, Seating>,
    pub signs: Ref<'static, Signs<G>>,
    pub scale: Ref<'static, Scale>,
}

impl<G: Game> BoardSceneItem<'_, '_, G> {
    /// The position.
    pub(crate) fn view(&self) -> &G::View {
        &self.position.view
    }

    /// Whether the position or the players have changed since the system last ran.
    pub(crate) fn has_moved_on(&self) -> bool {
        self.position.is_changed() || self.seating.is_changed()
    }

    /// Whether those or the scale have, so that drawings of the position are out of date.
    pub(crate) fn needs_redrawing(&self) -> bool {
        self.has_moved_on() || self.scale.is_changed()
    }

    /// A seat's colour.
    pub(crate) fn colour(&self, seat: PlayerId) -> Color32 {
        self.player(seat)
            .map_or(Color32::GRAY, |player| theme::colour(player.colour))
    }

    /// A seat's name.
    pub(crate) fn name(&self, seat: PlayerId) -> &str {
        self.player(seat).map_or("", |player| &player.name)
    }

    /// Whether a person at this screen plays a seat.
    pub(crate) fn is_local(&self, seat: PlayerId) -> bool {
        self.player(seat).is_some_and(|player| player.is_local)
    }

    fn player(&self, seat: PlayerId) -> Option<&Player> {
        self.seating.players.get(seat.index())
    }
}
