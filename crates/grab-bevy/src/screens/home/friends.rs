//! The page of the ways to play with other people.

use bevy::prelude::*;
use bevy_egui::egui::{OpenUrl, ScrollArea, Ui, UiBuilder, vec2};
use grab_match::Seat;

use super::page::{InnerPage, big_button};
use crate::board::ClientGame;
use crate::platform::abilities::HAS_NETWORK;
use crate::play::{InPlay, NewGames, StartPlan};
use crate::states::{Dialog, Page};
use crate::ui::widgets;

const WIDTH: f32 = 560.0;
/// The site's page on how to get the desktop's client.
const DESKTOP_PAGE: &str = "desktop.html";

pub(super) fn show<G: ClientGame>(
    mut page: InnerPage,
    new_games: NewGames<G>,
    in_play: Res<InPlay>,
) {
    let ui = &mut page.begin_with_games("Friends", Page::Friends);
    let spare = (ui.available_width() - WIDTH).max(0.0);
    let middle = ui.max_rect().shrink2(vec2(spare / 2.0, 0.0));
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(middle));
    let commands = &mut page.commands;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        widgets::section(ui, "In one room");
        let line = if *G::SEATS.end() > 2 {
            "Two people take turns here. Custom game can seat more."
        } else {
            "Two people take turns here."
        };
        if big_button(ui, "At this screen", line).clicked() {
            let mut draft = new_games.first();
            draft.seats[1] = Seat::human("");
            commands.write_message(StartPlan(new_games.plan(&draft)));
        }

        widgets::section(ui, "Over the network");
        if HAS_NETWORK {
            network_buttons(ui, commands, &in_play);
        } else {
            ui.label("A web page cannot do that. Grab for Linux, macOS and Windows can.");
            if ui.button("Get Grab for the desktop").clicked() {
                ui.open_url(OpenUrl::new_tab(DESKTOP_PAGE));
            }
        }

        widgets::section(ui, "Each in their own time");
        let line = "Play the very game that a friend played, and beat their rounds.";
        if big_button(ui, "Play a share code", line).clicked() {
            commands.set_state(Dialog::Share);
        }
    });
}

fn network_buttons(ui: &mut Ui, commands: &mut Commands, in_play: &InPlay) {
    let has_company = in_play.has_company;
    if has_company {
        ui.label("You are in a game with other machines. Finish it first, or leave it by starting another.");
    }
    ui.add_enabled_ui(!has_company, |ui| {
        let line = "Open a lobby, and send your friends its address and code.";
        if big_button(ui, "Host a game", line).clicked() {
            commands.set_state(Dialog::Host);
        }
        let line = "Enter the address and the code that the host sent you.";
        if big_button(ui, "Join a game", line).clicked() {
            commands.set_state(Dialog::Join);
        }
    });
}
