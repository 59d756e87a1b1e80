//! The replay itself, on its board.

use bevy::prelude::*;
use grab_play::GameDetails;
use grab_play::replay::Replay;

use crate::board::Placement;
use crate::feedback::Feedback;
use crate::ui::RootUi;
use crate::ui::layout::BoardArea;

/// The replay that a board shows.
#[derive(Component, Deref, DerefMut)]
pub(crate) struct Watching<G: GameDetails>(pub Replay<G>);

pub(super) fn warn<G: GameDetails>(
    replay: Single<&Watching<G>, Added<Watching<G>>>,
    mut feedback: Feedback,
) {
    if let Some(warning) = &replay.warning {
        feedback.notice("About this file", warning);
    }
}

pub(super) fn lay_out_board<G: GameDetails>(
    root: Res<RootUi>,
    mut placement: Single<&mut Placement, With<Watching<G>>>,
    mut area: ResMut<BoardArea>,
) {
    area.0 = placement.fill(&root);
}
