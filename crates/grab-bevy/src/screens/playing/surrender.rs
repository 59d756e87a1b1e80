//! The robots' offer to give up.

use bevy::prelude::*;
use grab_game::{PlayerId, View};
use grab_play::session::EarlyEnd;

use crate::board::{ClientGame, TurnAnimations};
use crate::play::{Live, PlayRequest};
use crate::ui::{Egui, dialog, emblem, theme, widgets};

/// On the live board, once the player has answered. From then on the offer is only a button in the bar.
#[derive(Component)]
pub(super) struct Answered;

pub(super) fn offer<G: ClientGame>(
    mut commands: Commands,
    live: Res<Live<G>>,
    answered: Query<(), With<Answered>>,
    animations: TurnAnimations,
    egui: Res<Egui>,
) {
    if live.early_end() != Some(EarlyEnd::Surrender)
        || answered.contains(live.board)
        || animations.holds_turn(live.board)
    {
        return;
    }
    let view = live.view();
    let rivals: Vec<_> = PlayerId::all(view.seats())
        .filter(|&seat| Some(seat) != live.acting() && G::is_playing(view, seat))
        .collect();
    let title = match rivals[..] {
        [rival] => format!("{} surrenders", live.players()[rival.index()].name),
        _ => "Your rivals surrender".to_owned(),
    };
    let shown = dialog::alert(&egui, &title, 420.0, |ui| {
        ui.horizontal_wrapped(|ui| {
            for &rival in &rivals {
                emblem::show(
                    ui,
                    rival,
                    theme::colour(live.players()[rival.index()].colour),
                );
            }
        });
        ui.label(format!(
            "Your lead is too great. Accept, and you win in round {}, just as by conquest.",
            view.round()
        ));
        dialog::footer(ui, |ui| {
            let accepts = ui.add(widgets::primary("Accept")).clicked() || dialog::entered(ui);
            if accepts {
                commands.write_message(PlayRequest::EndEarly);
            }
            widgets::action(
                ui,
                true,
                "Fight on",
                "You can still accept later, while you stay ahead",
            ) || accepts
        })
    });
    if shown.is_dismissed || shown.inner {
        commands.entity(live.board).insert(Answered);
    }
}
