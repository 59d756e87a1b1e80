//! Network play's part of the probe.

use bevy::prelude::*;
use grab_net::Room;
use grab_play::Playable;

use super::guest_lobby::GuestLobby;
use super::host_lobby::HostLobby;
use super::hosted::HostedGame;
use super::joined::JoinedGame;
use super::{guest_bar, host_bar};
use crate::dev_tools::{Probe, Probing};
use crate::play::Live;
use crate::states::Dialog;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        report_wait.run_if(in_state(Dialog::Join)),
        report_lobby.run_if(in_state(Dialog::Lobby)),
    );
    app.add_systems(Update, systems.in_set(Probing));
}

pub(super) fn game_plugin<G: Playable>(app: &mut App) {
    app.add_systems(Update, report_game::<G>.in_set(Probing));
}

fn report_wait(mut probe: ResMut<Probe>, mut guest: If<ResMut<GuestLobby>>) {
    probe.optional_fact("seat", guest.joining.get().seat());
}

fn report_lobby(mut probe: ResMut<Probe>, host: If<Res<HostLobby>>) {
    probe.fact("guests", host.guests);
    host.lobby.look(|room| report_room(&mut probe, room));
}

fn report_game<G: Playable>(
    mut probe: ResMut<Probe>,
    mut live: If<ResMut<Live<G>>>,
    host_lobby: Option<Res<HostLobby>>,
    mut guest_lobby: Option<ResMut<GuestLobby>>,
) {
    if let Some(game) = live.source_as::<HostedGame<G>>() {
        probe.fact(
            "network",
            host_bar::status(game, host_lobby.as_deref()).text,
        );
        if let Some(host) = game.host() {
            host.look(|host| report_room(&mut probe, host.room()));
        }
    }
    if let Some(game) = live.source_as::<JoinedGame<G>>() {
        probe.fact(
            "network",
            guest_bar::status(game, guest_lobby.as_deref_mut()).text,
        );
    }
}

fn report_room(probe: &mut Probe, room: &Room) {
    probe.optional_fact("address", room.addresses().first());
    probe.fact("join code", room.code());
}
