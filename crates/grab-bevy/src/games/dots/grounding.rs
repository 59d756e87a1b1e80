//! Grounding, which ends a Classic game: its button, its key and its question.

use bevy::prelude::*;
use bevy_egui::egui::Key;
use grab_play::games::dots::ending::GroundingCost;
use grab_play::games::dots::rules::{Dots, DotsView, Move, Rules};
use grab_play::words::counted;

use super::ending::verdict;
use crate::board::{BoardScene, Placement};
use crate::feedback::Feedback;
use crate::play::Confirm;
use crate::ui::dialog::Question;
use crate::ui::layout::GameButtons;
use crate::ui::{Keys, fit, widgets};

const TIP: &str = "End the game now, giving up your dots that are not tied to the edge (G)";

/// Whether the pointer is on the Ground button, so that the dots it would lose are shown.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) struct IsGroundHovered(pub bool);

pub(super) fn add_button(
    mut buttons: ResMut<GameButtons>,
    boards: Query<(BoardScene<Dots>, &mut IsGroundHovered)>,
    mut confirms: MessageWriter<Confirm<Dots>>,
) {
    for (scene, mut shown) in boards {
        let mut is_hovered = false;
        if scene.view().board().rules() == Rules::Classic
            && let Some(ui) = buttons.of(scene.board)
            && (scene.seating.me.is_some() || !fit::is_small(ui.ctx()))
        {
            let is_enabled = scene.seating.acting.is_some();
            let button = ui.scope(|ui| widgets::action(ui, is_enabled, "Ground", TIP));
            is_hovered = is_enabled && button.response.contains_pointer();
            if button.inner {
                confirms.write(confirm(scene.view()));
            }
        }
        shown.set_if_neq(IsGroundHovered(is_hovered));
    }
}

pub(super) fn read_key(
    boards: Query<(BoardScene<Dots>, &Placement)>,
    keys: Keys,
    mut confirms: MessageWriter<Confirm<Dots>>,
    mut feedback: Feedback,
) {
    for (scene, placement) in boards {
        if placement.takes_input() && scene.seating.acting.is_some() && keys.pressed(Key::G) {
            match scene.view().allows(Move::Ground) {
                Ok(()) => {
                    confirms.write(confirm(scene.view()));
                }
                Err(illegal) => feedback.refuse(illegal),
            }
        }
    }
}

/// Asks the side on turn whether to ground, and says what that would come to.
fn confirm(view: &DotsView) -> Confirm<Dots> {
    let side = view.side();
    let scores = view.board().scores_if_grounded(side);
    let own = scores[side.index()];
    let other = scores[side.opponent().index()];
    let GroundingCost { given_up, freed } = GroundingCost::of(view.board(), side);
    let mut cost = match given_up {
        0 => "All your dots are tied to the edge.".to_owned(),
        loose => format!(
            "You give up {} not tied to the edge.",
            counted(loose, "dot that is", "dots that are")
        ),
    };
    if freed > 0 {
        let freed = counted(freed, "captured dot", "captured dots");
        cost += &format!(" That also frees {freed}.");
    }
    let text = format!("{cost} You would {}.", verdict(own, other));
    let question = Question::new("Ground and end the game?", text, "Ground now");
    Confirm::play(question, Move::Ground)
}
