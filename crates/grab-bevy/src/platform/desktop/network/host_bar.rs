//! The bar above a hosted game, with its menu of the guests.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui};
use grab_game::PlayerId;
use grab_match::Seat;
use grab_net::{Host, Place, Roster};
use grab_play::Playable;

use super::chat_box::ChatBox;
use super::host_lobby::HostLobby;
use super::hosted::HostedGame;
use super::roster;
use super::widgets::{Status, bar, invitation, rematch_button};
use crate::feedback::Feedback;
use crate::frame::Present;
use crate::platform::desktop::resources::Installed;
use crate::play::{AvailableRobots, Live};
use crate::states::{Dialog, Screen};
use crate::ui::{RootUi, widgets};

const MENU_WIDTH: f32 = 400.0;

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
    lobby: Option<Res<HostLobby>>,
    mut chat: ResMut<ChatBox>,
    mut buttons: Buttons<G>,
    mut commands: Commands,
) {
    let Some(game) = live.source_as::<HostedGame<G>>() else {
        return;
    };
    bar(&mut root, status(game, lobby.as_deref()), |ui| {
        if let Some(host) = game.host() {
            let roster = host.look(|host| host.room().roster().clone());
            chat.button(ui);
            buttons.show(ui, game, &roster);
        } else if lobby.is_some() {
            chat.button(ui);
            if rematch_button(ui) {
                commands.set_state(Dialog::Lobby);
            }
            if widgets::action(
                ui,
                true,
                "Stop hosting",
                "Close the lobby, and send the guests away",
            ) {
                commands.remove_resource::<HostLobby>();
                ui.request_repaint();
            }
        }
    });
}

pub(super) fn status<G: Playable>(game: &HostedGame<G>, lobby: Option<&HostLobby>) -> Status {
    match (game.host(), lobby) {
        (Some(host), _) => host.look(running_status),
        (None, Some(lobby)) => {
            let roster = lobby.roster();
            let news = roster::challengers(&roster).unwrap_or("The lobby is open".to_owned());
            Status::calm(format!("{news} · {}", roster::standing(&roster)))
        }
        (None, None) => {
            let title = G::TITLE;
            Status::calm(format!(
                "The game of {title} is over, and hosting has stopped."
            ))
        }
    }
}

fn running_status<G: Playable>(host: &Host<G>) -> Status {
    let roster = host.room().roster();
    let status = match roster::absentees(roster) {
        Some(absentees) => Status::trouble(format!(
            "{absentees}, and can join again with the same name."
        )),
        None => {
            let address = &host.room().addresses()[0];
            let audience = roster::audience(roster);
            let series = roster::series(roster);
            Status::calm(format!("You are hosting at {address}{audience}{series}"))
        }
    };
    if host.is_saved() {
        status
    } else {
        Status::trouble(format!("The game is not saved. {}", status.text))
    }
}

/// The buttons of a running game.
#[derive(SystemParam)]
struct Buttons<'w, G: Playable> {
    robots: Res<'w, AvailableRobots<G>>,
    installed: Res<'w, Installed>,
    feedback: Feedback<'w>,
}

impl<G: Playable> Buttons<'_, G> {
    fn show(&mut self, ui: &mut Ui, game: &mut HostedGame<G>, roster: &Roster) {
        let menu = ui.menu_button("Guests ⏷", |ui| self.guests_menu(ui, game, roster));
        widgets::named(menu.response, "Guests");
        if roster::away(roster).next().is_none() {
            return;
        }
        let robot = self.robots.usual(0);
        let tip = format!("{} plays until the guest is back", robot.name);
        if widgets::action(ui, true, "Let a robot stand in", &tip) {
            for (seat, _) in roster::away(roster) {
                self.lend(game, seat, &robot);
            }
        }
    }

    /// The invitation, and a menu for each guest's seat.
    fn guests_menu(&mut self, ui: &mut Ui, game: &mut HostedGame<G>, roster: &Roster) {
        ui.set_width(MENU_WIDTH);
        if let Some(host) = game.host() {
            host.look(|host| invitation(ui, host.room(), &mut self.feedback));
        }
        for (seat, place) in roster.numbered() {
            if !matches!(place, Place::Host(_)) {
                ui.menu_button(roster::describe(place), |ui| {
                    self.seat_menu(ui, game, roster, seat);
                });
            }
        }
        if !roster.watchers.is_empty() {
            let text = format!("Watching: {}", roster::watcher_names(roster));
            ui.add(Label::new(widgets::faint(text)).wrap());
        }
    }

    /// Who could play in a guest's place.
    fn seat_menu(
        &mut self,
        ui: &mut Ui,
        game: &mut HostedGame<G>,
        roster: &Roster,
        seat: PlayerId,
    ) {
        ui.label(widgets::faint(
            "Until the guest takes it back, lend the seat to",
        ));
        for robot in self.robots.list() {
            if ui.button(&robot.name).clicked() {
                self.lend(game, seat, &Seat::robot(&robot.name));
            }
        }
        let willing: Vec<_> = roster
            .watchers
            .iter()
            .filter(|watcher| watcher.would_play)
            .collect();
        if !willing.is_empty() {
            ui.label(widgets::faint("Or give it for good to"));
        }
        for watcher in willing {
            if ui.button(&watcher.seat.name).clicked() {
                self.feedback.report(game.give(seat, watcher.id));
            }
        }
    }

    fn lend(&mut self, game: &mut HostedGame<G>, seat: PlayerId, robot: &Seat) {
        if let Err(reason) = game.lend(seat, robot, &self.installed) {
            self.feedback.refuse(reason);
        }
    }
}
