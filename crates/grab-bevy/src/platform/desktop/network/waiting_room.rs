//! A guest's wait: for the host to answer, and then in its lobby until the game begins.

use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::platform::cell::SyncCell;
use bevy::prelude::*;
use bevy_egui::egui::{Grid, Label, RichText, Ui};
use grab_game::{Options, PlayerId};
use grab_net::{Joining, Proposal, Roster};
use grab_play::players::seat_title;
use grab_play::words::{caption, sentence};
use grab_play::{Playable, rules_text, with_game};

use super::chat_box::ChatBox;
use super::guest_lobby::GuestLobby;
use super::join_form::JoinForm;
use super::lobby_board;
use super::widgets::{WIDTH, row};
use super::{joined, lobby_layout, roster};
use crate::board::ClientGame;
use crate::board::preview::Previewer;
use crate::feedback::Feedback;
use crate::frame::{Advance, GameClock, Present};
use crate::platform::desktop::resources::HomeFolder;
use crate::play::Loader;
use crate::states::Dialog;
use crate::ui::{Egui, dialog, emblem, widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (listen, enter_game).chain().in_set(Advance::Requests),
            show_call
                .in_set(Present::Dialogs)
                .run_if(in_state(Dialog::Join)),
        ),
    );
}

pub(super) fn game_plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        show::<G>
            .in_set(Present::Dialogs)
            .run_if(in_state(Dialog::Join)),
    );
}

/// Takes in what the host has sent. If the connection fails while the dialog is up, the form comes back and says why.
fn listen(
    mut commands: Commands,
    mut guest: If<ResMut<GuestLobby>>,
    form: Option<ResMut<JoinForm>>,
    mut chat: ResMut<ChatBox>,
    mut feedback: Feedback,
) {
    let joining = guest.joining.get();
    let error = loop {
        match joining.step(Duration::ZERO) {
            Ok(Some(remark)) => feedback.toast(remark),
            Ok(None) => {
                chat.send(&mut feedback, |text| joining.say(text));
                chat.hear(joining.chat(), &mut feedback);
                return;
            }
            Err(error) => break error,
        }
    };
    commands.remove_resource::<GuestLobby>();
    match form {
        Some(mut form) => form.try_again(guest.typed.clone(), error.into()),
        None => feedback.toast(sentence(error)),
    }
}

/// Opens the game once the host has started it, wherever the player is.
fn enter_game(world: &mut World) {
    let lobby = world.get_resource_mut::<GuestLobby>();
    if lobby.is_some_and(|mut lobby| lobby.joining.get().has_begun())
        && let Some(lobby) = world.remove_resource::<GuestLobby>()
    {
        world
            .run_system_cached_with(open_game, lobby)
            .expect("a window has what opening a game takes");
    }
}

fn open_game(
    In(lobby): In<GuestLobby>,
    mut commands: Commands,
    home: Res<HomeFolder>,
    clock: Res<GameClock>,
    mut loader: Loader,
) {
    let joining = SyncCell::to_inner(lobby.joining);
    let typed = lobby.typed;
    let home = home.0.clone();
    let now = clock.timestamp();
    if let Some(game) = joining.game() {
        with_game!(game, G => loader.start(async move {
            joined::session::<G>(joining, typed, home, now)
        }));
    }
    // Without its connection, the dialog would show the form again in this frame.
    commands.remove_resource::<JoinForm>();
    commands.set_state_if_neq(Dialog::Closed);
}

/// The ways out of the wait.
#[derive(SystemParam)]
struct Exits<'w, 's> {
    commands: Commands<'w, 's>,
    egui: Res<'w, Egui>,
}

impl Exits<'_, '_> {
    /// Ends the connection. That leads back to the last game if there was one, and otherwise to the form.
    fn leave(&mut self, follows_game: bool) {
        self.commands.remove_resource::<GuestLobby>();
        if follows_game {
            self.commands.remove_resource::<JoinForm>();
            self.commands.set_state(Dialog::Closed);
        }
        self.egui.request_repaint();
    }
}

fn show_call(mut guest: If<ResMut<GuestLobby>>, mut exits: Exits) {
    let joining = guest.joining.get();
    if joining.is_connected() && joining.game().is_some() {
        return;
    }
    let shown = dialog::dialog(&exits.egui, "Joining", WIDTH, |ui| {
        let address = guest.typed.address.trim();
        dialog::body(ui, |ui| ui.label(format!("Calling {address}…")));
        dialog::footer(ui, |ui| ui.button("Cancel").clicked())
    });
    if shown.inner {
        exits.leave(guest.follows_game);
    }
}

/// The lobby's buttons.
enum Pressed {
    Leave,
    Back,
}

fn show<G: ClientGame>(
    mut guest: If<ResMut<GuestLobby>>,
    mut board: Previewer<G, Proposal>,
    mut chat: ResMut<ChatBox>,
    mut exits: Exits,
) {
    let follows_game = guest.follows_game;
    let joining = guest.joining.get();
    if !joining.is_connected() || joining.game() != Some(G::KIND) {
        return;
    }
    joining.get_ready();
    let joining = &*joining;
    let roster = joining.roster();
    let game = |ui: &mut Ui| {
        lobby_board::show(ui, &mut board, joining.proposal(), roster);
        widgets::section(ui, "Rules");
        ui.add(Label::new(G::ABOUT).wrap());
        if joining.proposal().is_some()
            && let Some(options) = board.options()
        {
            rules::<G>(ui, options);
        }
    };
    let people = |ui: &mut Ui| {
        lobby_layout::score(ui, &roster.score);
        widgets::section(ui, "Seats");
        seats::<G>(ui, roster, joining.seat());
    };
    let buttons = |ui: &mut Ui| buttons(ui, joining, follows_game);
    let shown = lobby_layout::show(&exits.egui, G::KIND, &mut chat, game, people, buttons);
    match shown.inner {
        Some(Pressed::Leave) => exits.leave(follows_game),
        Some(Pressed::Back) => exits.commands.set_state(Dialog::Closed),
        None if shown.is_dismissed && follows_game => exits.commands.set_state(Dialog::Closed),
        None => {}
    }
}

fn buttons(ui: &mut Ui, joining: &Joining, follows_game: bool) -> Option<Pressed> {
    let mut pressed = None;
    if ui.button("Leave").clicked() {
        pressed = Some(Pressed::Leave);
    }
    if follows_game && lobby_layout::back_button(ui) {
        pressed = Some(Pressed::Back);
    }
    let wait = if joining.is_after_game() {
        "The host is still at the last game…"
    } else {
        "Waiting for the host to start the game…"
    };
    lobby_layout::footnote(ui, wait);
    pressed
}

fn rules<G: Playable>(ui: &mut Ui, options: &G::Options) {
    let fields = rules_text::notable_fields::<G>(options);
    let grid = Grid::new("rules")
        .num_columns(2)
        .min_col_width(ui.available_width() / 2.0 - 8.0)
        .min_row_height(20.0)
        .striped(true);
    grid.show(ui, |ui| {
        let presets = G::Options::presets();
        if let Some(preset) = presets
            .iter()
            .find(|it| rules_text::are_same::<G>(&it.options, options))
        {
            ui.label("Preset");
            ui.label(widgets::strong(preset.name))
                .on_hover_text(preset.help);
            ui.end_row();
        }
        for field in &fields {
            ui.label(caption(field.name))
                .on_hover_text(sentence(field.help));
            ui.label(widgets::strong(rules_text::value(field, options)));
            ui.end_row();
        }
    });
    if fields.len() < G::offered_fields().count() {
        ui.label(widgets::faint("All other rules are the usual ones."));
    }
}

fn seats<G: Playable>(ui: &mut Ui, roster: &Roster, own: Option<PlayerId>) {
    for ((seat, place), colour) in roster.numbered().zip(roster::colours::<G>(roster)) {
        let name = roster::describe(place);
        let text = if own == Some(seat) {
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
