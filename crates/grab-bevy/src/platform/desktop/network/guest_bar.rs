//! The bar above a joined game.

use bevy::prelude::*;
use grab_game::View;
use grab_play::Playable;
use grab_play::source::GameSource;
use grab_play::words::sentence;

use super::joined::JoinedGame;
use super::roster;
use super::widgets::{Status, bar};
use crate::frame::Present;
use crate::play::Live;
use crate::states::{Dialog, Screen};
use crate::ui::RootUi;

pub(super) fn plugin<G: Playable>(app: &mut App) {
    app.add_systems(
        Update,
        show::<G>
            .in_set(Present::Banners)
            .run_if(in_state(Screen::Playing(G::KIND))),
    );
}

fn show<G: Playable>(
    mut root: ResMut<RootUi>,
    mut live: If<ResMut<Live<G>>>,
    mut next_dialog: ResMut<NextState<Dialog>>,
) {
    let Some(game) = live.source_as::<JoinedGame<G>>() else {
        return;
    };
    bar(&mut root, status(game), |ui| {
        if game.failure.is_some() {
            if ui.button("Join again…").clicked() {
                next_dialog.set(Dialog::Join);
            }
            return;
        }
        let guest = game.guest();
        let is_lent = guest.stand_in().is_some() && guest.view().turn().is_some();
        if is_lent && ui.button("Take my seat back").clicked() {
            guest.take_seat_back();
        }
    });
}

pub(super) fn status<G: Playable>(game: &mut JoinedGame<G>) -> Status {
    if let Some(failure) = &game.failure {
        return Status::trouble(sentence(failure));
    }
    if game.record().is_some() {
        return Status::calm("The game is over, and its record is in your History.");
    }
    let address = game.address.clone();
    let guest = game.guest();
    let role = match guest.seat() {
        Some(_) => "a guest",
        None => "watching",
    };
    if guest.finished().is_some() {
        // The screen is still showing the last moves, and the host may have gone.
        Status::calm(format!("You are {role} at {address}"))
    } else if !guest.is_connected() {
        Status::trouble("The host is out of reach. Trying again…")
    } else if guest.stand_in().is_some() {
        Status::trouble("The host has lent your seat to a robot.")
    } else if let Some(absentees) = roster::absentees(guest.roster()) {
        Status::trouble(format!(
            "{absentees}. The host may wait, or let a robot stand in."
        ))
    } else {
        let audience = roster::audience(guest.roster());
        Status::calm(format!("You are {role} at {address}{audience}"))
    }
}
