//! A guest's wait: for the host to answer, and then in its lobby.

use bevy_egui::egui::{Context, Label, RichText, Ui};
use grab_net::Joining;
use grab_play::players::seat_title;
use grab_play::{Playable, with_game};

use super::roster;
use super::widgets::{WIDTH, row};
use crate::ui::{dialog, emblem, widgets};

/// Shows the wait, and returns whether the player has had enough of it.
pub(super) fn show(ctx: &Context, joining: &Joining, address: &str) -> bool {
    let shown = match joining.game() {
        Some(game) if joining.is_connected() => {
            dialog::dialog(ctx, &format!("Lobby for {}", game.title()), WIDTH, |ui| {
                dialog::body(ui, |ui| with_game!(game, G => seats::<G>(ui, joining)));
                dialog::footer(ui, |ui| {
                    let leave = ui.button("Leave");
                    let text = widgets::faint("Waiting for the host to start the game…");
                    widgets::from_left(ui, |ui| ui.label(text));
                    leave.clicked()
                })
            })
        }
        _ => dialog::dialog(ctx, "Joining", WIDTH, |ui| {
            dialog::body(ui, |ui| ui.label(format!("Calling {}…", address.trim())));
            dialog::footer(ui, |ui| ui.button("Cancel").clicked())
        }),
    };
    shown.inner
}

fn seats<G: Playable>(ui: &mut Ui, joining: &Joining) {
    let roster = joining.roster();
    for ((seat, place), colour) in roster.numbered().zip(roster::colours::<G>(roster)) {
        let name = roster::describe(place);
        let text = if joining.seat() == Some(seat) {
            widgets::strong(format!("{name} (you)"))
        } else if place.sitter().is_none() {
            RichText::new(name).weak()
        } else {
            RichText::new(name)
        };
        row(ui, &seat_title::<G>(seat.index()), |ui| {
            emblem::show(ui, seat, colour);
            ui.add(Label::new(text).truncate());
        });
    }
    if !roster.watchers.is_empty() {
        let names = roster::watcher_names(roster);
        row(ui, "Watching", |ui| ui.add(Label::new(names).truncate()));
    }
}
