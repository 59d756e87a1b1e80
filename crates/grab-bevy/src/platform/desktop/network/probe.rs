//! Network play's part of the probe.

use bevy::prelude::*;
use grab_net::Room;
use grab_play::Playable;

use super::hosted::HostedGame;
use super::join_form::JoinForm;
use super::joined::JoinedGame;
use super::lobby::LobbyForm;
use super::{guest_bar, host_bar};
use crate::dev_tools::{Probe, Probing};
use crate::play::Live;
use crate::states::Dialog;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_wait.in_set(Probing));
}

pub(super) fn game_plugin<G: Playable>(app: &mut App) {
    let lobby = report_lobby::<G>.run_if(in_state(Dialog::Lobby));
    app.add_systems(Update, (report_game::<G>, lobby).chain().in_set(Probing));
}

fn report_wait(mut probe: ResMut<Probe>, mut form: If<ResMut<JoinForm>>) {
    if let Some(joining) = form.joining.get() {
        probe.optional_fact("seat", joining.seat());
    }
}

fn report_lobby<G: Playable>(mut probe: ResMut<Probe>, mut form: If<ResMut<LobbyForm<G>>>) {
    probe.fact("guests", form.guests);
    if let Some(lobby) = &mut form.lobby {
        lobby.with(|lobby| report_room(&mut probe, lobby.room()));
    }
}

fn report_game<G: Playable>(mut probe: ResMut<Probe>, mut live: If<ResMut<Live<G>>>) {
    if let Some(game) = live.source_as::<HostedGame<G>>() {
        probe.fact("network", host_bar::status(game).text);
        if !game.is_over() {
            game.with_host(|host| report_room(&mut probe, host.room()));
        }
    }
    if let Some(game) = live.source_as::<JoinedGame<G>>() {
        probe.fact("network", guest_bar::status(game).text);
    }
}

fn report_room(probe: &mut Probe, room: &Room) {
    probe.optional_fact("address", room.addresses().first());
    probe.fact("join code", room.code());
}
