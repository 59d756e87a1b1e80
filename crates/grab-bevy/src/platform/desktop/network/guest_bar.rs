//! The bar above a joined game.

use bevy::prelude::*;
use grab_game::View;
use grab_play::Playable;
use grab_play::words::sentence;

use super::chat_box::ChatBox;
use super::guest_lobby::GuestLobby;
use super::joined::JoinedGame;
use super::roster;
use super::widgets::{Status, bar, rematch_button};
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
    mut lobby: Option<ResMut<GuestLobby>>,
    mut chat: ResMut<ChatBox>,
    mut next_dialog: ResMut<NextState<Dialog>>,
) {
    let Some(game) = live.source_as::<JoinedGame<G>>() else {
        return;
    };
    let status = status(game, lobby.as_deref_mut());
    bar(&mut root, status, |ui| {
        if game.failure.is_some() {
            if ui.button("Join again…").clicked() {
                next_dialog.set(Dialog::Join);
            }
            return;
        }
        let Some(guest) = game.guest() else {
            if lobby.is_some_and(|lobby| lobby.follows_game) {
                chat.button(ui);
                if rematch_button(ui) {
                    next_dialog.set(Dialog::Join);
                }
            }
            return;
        };
        chat.button(ui);
        let is_lent = guest.stand_in().is_some() && guest.view().turn().is_some();
        if is_lent && ui.button("Take my seat back").clicked() {
            guest.take_seat_back();
        }
    });
}

pub(super) fn status<G: Playable>(
    game: &mut JoinedGame<G>,
    lobby: Option<&mut GuestLobby>,
) -> Status {
    if let Some(failure) = &game.failure {
        return Status::trouble(sentence(failure));
    }
    let address = game.typed.address.trim().to_owned();
    let Some(guest) = game.guest() else {
        return status_after_game(lobby);
    };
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
        let series = roster::series(guest.roster());
        Status::calm(format!("You are {role} at {address}{audience}{series}"))
    }
}

fn status_after_game(lobby: Option<&mut GuestLobby>) -> Status {
    if let Some(lobby) = lobby
        && lobby.follows_game
    {
        let joining = lobby.joining.get();
        if !joining.is_connected() {
            return Status::trouble("The host is out of reach. Trying again…");
        }
        if !joining.is_after_game() {
            let standing = roster::standing(joining.roster());
            return Status::calm(format!("The lobby is open · {standing}"));
        }
    }
    Status::calm("The game is over, and its record is in your History.")
}
