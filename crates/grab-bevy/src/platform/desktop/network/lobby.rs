//! The dialog of the host's lobby: the game that is chosen, the invitation, and the seats as guests come.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{CollapsingHeader, Label, Ui};
use grab_net::{BackgroundLobby, Proposal, Roster};
use grab_play::GameKind;

use super::chat_box::ChatBox;
use super::host_lobby::{ChooseGame, HostLobby, NextGame};
use super::hosted::{HostStarter, sitters_here};
use super::lobby_board;
use super::seat_rows::SeatRows;
use super::widgets::invitation;
use super::{lobby_layout, roster};
use crate::board::ClientGame;
use crate::board::preview::Previewer;
use crate::feedback::Feedback;
use crate::frame::Present;
use crate::menus::options::form::{option_rows, presets};
use crate::play::{AvailableRobots, NewGames};
use crate::states::Dialog;
use crate::ui::{Egui, widgets};

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        show::<G>
            .in_set(Present::Dialogs)
            .run_if(in_state(Dialog::Lobby)),
    );
}

/// The lobby's buttons.
enum Pressed {
    Start,
    Close,
    Back,
}

/// The column in which the host chooses the game.
#[derive(SystemParam)]
struct GameColumn<'w, 's, G: ClientGame> {
    next: ResMut<'w, NextGame<G>>,
    board: Previewer<'w, 's, G, Proposal>,
    choices: MessageWriter<'w, ChooseGame>,
}

impl<G: ClientGame> GameColumn<'_, '_, G> {
    fn show(
        &mut self,
        ui: &mut Ui,
        proposal: Option<&Proposal>,
        roster: &Roster,
        new_games: &NewGames<G>,
    ) {
        let mut game = G::KIND;
        if widgets::tabs(ui, &mut game, &GameKind::ALL.map(|it| (it, it.title()))) {
            self.choices.write(ChooseGame(game));
            ui.request_repaint();
        }
        lobby_board::show(ui, &mut self.board, proposal, roster);
        if let Some(problem) = &self.next.problem {
            widgets::problem(ui, problem);
        }
        let draft = &mut self.next.draft;
        ui.horizontal(|ui| {
            ui.vertical(|ui| widgets::section(ui, "Rules"));
            let tip = "Draw another. You play the one that is shown here.";
            if G::HAS_CHANCE
                && widgets::from_right(ui, |ui| widgets::action(ui, true, "Another map", tip))
            {
                draft.seed = new_games.seed();
            }
        });
        presets(ui, draft, new_games.robots());
        option_rows(ui, draft, |name| G::MAIN_OPTIONS.contains(&name));
        if G::offered_fields().any(|field| !G::MAIN_OPTIONS.contains(&field.name)) {
            CollapsingHeader::new("Advanced").show_unindented(ui, |ui| {
                option_rows(ui, draft, |name| !G::MAIN_OPTIONS.contains(&name));
            });
        }
    }
}

fn show<G: ClientGame>(
    mut commands: Commands,
    mut host: If<ResMut<HostLobby>>,
    mut column: If<GameColumn<G>>,
    new_games: NewGames<G>,
    mut chat: ResMut<ChatBox>,
    mut feedback: Feedback,
    egui: Res<Egui>,
) {
    if host.game() != G::KIND {
        return;
    }
    let host = &mut **host;
    let notice = host.lobby.notice();
    let roster = host.roster();
    let proposal = host.lobby.look(|room| room.proposal().cloned());
    column.next.draft.seats = roster.expected_seats();
    let can_start = column.next.is_proposed();

    let seats = SeatRows {
        roster: &roster,
        host_name: &host.host_name,
        robots: new_games.robots(),
    };
    let game = |ui: &mut Ui| column.show(ui, proposal.as_ref(), &roster, &new_games);
    let people = |ui: &mut Ui| {
        host.lobby.with(|lobby| {
            invitation(ui, lobby.room(), &mut feedback);
            lobby_layout::score(ui, &roster.score);
            let advice = "Your guests choose Friends, then Join a game, and enter these.";
            match &notice {
                Some(notice) => remark(ui, notice),
                None if roster.score.games == 0 => remark(ui, advice),
                None => {}
            }
            seats.show(ui, lobby);
        });
    };
    let buttons = |ui: &mut Ui| buttons(ui, &roster, can_start);
    let shown = lobby_layout::show(&egui, G::KIND, &mut chat, game, people, buttons);

    // A preset may be meant for another number of seats.
    let wanted = column.next.draft.seats.len();
    if wanted != roster.places.len() {
        let robot = |index| new_games.robots().usual(index);
        let seats = wanted.max(roster::people(&roster)).min(*G::SEATS.end());
        host.lobby.with(|lobby| lobby.resize(seats, robot));
    }
    if host.roster() != roster {
        egui.request_repaint();
    }
    match shown.inner {
        Some(Pressed::Start) => commands.run_system_cached(start::<G>),
        Some(Pressed::Close) => {
            commands.remove_resource::<HostLobby>();
            commands.set_state(Dialog::Closed);
        }
        Some(Pressed::Back) => commands.set_state(Dialog::Closed),
        // Before the first game there is nothing to go back to, and Escape must not send every guest away.
        None if shown.is_dismissed && roster.score.games > 0 => commands.set_state(Dialog::Closed),
        None => {}
    }
}

fn remark(ui: &mut Ui, text: &str) {
    ui.add(Label::new(widgets::faint(text)).wrap());
}

fn buttons(ui: &mut Ui, roster: &Roster, is_proposed: bool) -> Option<Pressed> {
    let mut pressed = None;
    let wait = roster::what_start_waits_for(roster);
    let start = ui.add_enabled(
        wait.is_none() && is_proposed,
        widgets::primary("Start the game"),
    );
    if start.clicked() {
        pressed = Some(Pressed::Start);
    }
    if ui.button("Close the lobby").clicked() {
        pressed = Some(Pressed::Close);
    }
    if roster.score.games > 0 && lobby_layout::back_button(ui) {
        pressed = Some(Pressed::Back);
    }
    lobby_layout::footnote(ui, wait.as_deref().unwrap_or("Everyone is here."));
    pressed
}

/// Takes the lobby out of the world, and starts its game.
fn start<G: ClientGame>(world: &mut World) {
    if let Some(host) = world.remove_resource::<HostLobby>() {
        world
            .run_system_cached_with(start_or_put_back::<G>, host)
            .expect("a lobby of this game has its next game");
    }
}

fn start_or_put_back<G: ClientGame>(
    In(mut host): In<HostLobby>,
    mut commands: Commands,
    next: Res<NextGame<G>>,
    robots: Res<AvailableRobots<G>>,
    mut starter: HostStarter,
    mut feedback: Feedback,
) {
    let lobby = host.lobby.stop();
    let roster = lobby.room().roster();
    // A guest may have left a seat at the last moment.
    if let Some(plan) = roster.seats().and_then(|seats| next.plan(&seats)) {
        // A start that fails later would hang up on every guest.
        match robots.check_all(&sitters_here(roster), &plan.options) {
            Ok(()) => {
                starter.start(lobby, plan, host.host_name);
                commands.set_state(Dialog::Closed);
                return;
            }
            Err(error) => feedback.notice("The game cannot start", error),
        }
    }
    host.lobby = BackgroundLobby::new(lobby);
    commands.insert_resource(host);
}
