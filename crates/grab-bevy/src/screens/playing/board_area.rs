//! The room of the live board.

use bevy::prelude::*;
use bevy_egui::egui::StrokeKind;

use crate::board::{ClientGame, Placement};
use crate::play::Live;
use crate::ui::layout::BoardArea;
use crate::ui::{RootUi, theme};

pub(super) fn lay_out<G: ClientGame>(
    root: Res<RootUi>,
    live: Res<Live<G>>,
    mut placements: Query<&mut Placement>,
    mut area: ResMut<BoardArea>,
) -> Result {
    area.0 = placements.get_mut(live.board)?.fill(&root);
    Ok(())
}

/// When several people share the screen, frames the board in the colour of the one on turn.
pub(super) fn mark_the_turn<G: ClientGame>(
    root: Res<RootUi>,
    live: Res<Live<G>>,
    area: Res<BoardArea>,
) {
    if let Some(seat) = live.acting()
        && live.local_seats().count() > 1
    {
        let colour = theme::colour(live.players()[seat.index()].colour);
        let painter = root.painter();
        painter.rect_stroke(area.0, 0.0, (8.0, theme::CARD), StrokeKind::Inside);
        painter.rect_stroke(area.0, 0.0, (6.0, colour), StrokeKind::Inside);
    }
}
