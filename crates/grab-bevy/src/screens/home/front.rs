//! The main menu, at the left of the front page.

use bevy::prelude::*;
use bevy_egui::egui::{Frame, Key, Margin, Panel, RichText, ScrollArea, Ui};
use grab_play::challenge::Challenge;
use grab_play::daily::date_at;
use grab_play::trophies::Trophies;
use grab_play::words::counted;
use grab_play::{GameDetails, with_game};
use jiff::civil::Date;

use super::continuing::{Continue, NextGame};
use super::course;
use super::page::{big_button, main_button};
use crate::frame::GameClock;
use crate::screens::challenges::{game_with_campaign, game_with_daily};
use crate::states::{Dialog, Page, Screen};
use crate::ui::{Keys, RootUi, theme, widgets};

const WIDTH: f32 = 320.0;
/// About the height of the title and the buttons, by which they are put in the middle of a high window.
const CONTENT_HEIGHT: f32 = 540.0;

pub(super) fn menu(
    mut commands: Commands,
    mut root: ResMut<RootUi>,
    next_game: NextGame,
    clock: Res<GameClock>,
    keys: Keys,
) {
    if let Some(game) = next_game.game_in_play()
        && keys.pressed(Key::Escape)
    {
        commands.set_state(Screen::Playing(game));
    } else if keys.pressed(Key::Enter) || keys.pressed(Key::Space) {
        commands.write_message(Continue);
    }
    let colours = theme::colours(root.ctx());
    let panel = Panel::left("main menu")
        .resizable(false)
        .exact_size(WIDTH)
        .frame(
            Frame::new()
                .fill(colours.paper)
                .inner_margin(Margin::symmetric(20, 12)),
        );
    let today = date_at(clock.timestamp());
    panel.show(&mut root, |ui| {
        let space = ((ui.available_height() - CONTENT_HEIGHT) / 2.0).max(0.0);
        ScrollArea::vertical().show(ui, |ui| {
            ui.add_space(space);
            ui.label(
                RichText::new("Grab")
                    .font(theme::bold(60.0))
                    .color(colours.accent),
            );
            ui.spacing_mut().item_spacing.y = 8.0;
            let (label, line) = next_game.describe();
            if main_button(ui, label, &line)
                .on_hover_text("Enter")
                .clicked()
            {
                commands.write_message(Continue);
            }
            pages(ui, &mut commands, &next_game, today);
            ui.add_space(4.0);
            small_buttons(ui, &mut commands);
        });
    });
}

fn pages(ui: &mut Ui, commands: &mut Commands, next_game: &NextGame, today: Date) {
    let game = next_game.game();
    with_game!(game_with_campaign(game), G => course::menu_button::<G>(ui, commands, next_game));
    let daily = game_with_daily(game);
    let line = with_game!(daily, G => daily_line::<G>(&next_game.trophies, today));
    if big_button(ui, "Daily", &line).clicked() {
        commands.set_state(Screen::Home(daily, Page::Daily));
    }
    let line = format!("{}, with your rules and rivals", game.title());
    if big_button(ui, "Custom game", &line).clicked() {
        commands.set_state(Dialog::Options);
    }
    if big_button(ui, "Friends", "At one screen, or over the network").clicked() {
        commands.set_state(Screen::Home(game, Page::Friends));
    }
    if big_button(ui, "Robots", "Meet them, watch them, write your own").clicked() {
        commands.set_state(Screen::Home(game, Page::Robots));
    }
}

fn daily_line<G: GameDetails>(trophies: &Trophies, today: Date) -> String {
    let is_won = trophies.best::<G>(&Challenge::Daily(today)).is_some();
    let streak = trophies.streak(today);
    let days = counted(streak, "day", "days");
    match (is_won, streak) {
        (true, 0 | 1) => "Won today. A new map tomorrow".to_owned(),
        (true, _) => format!("Won today, and {days} in a row"),
        (false, 0) => "A new map each day, in ten minutes".to_owned(),
        (false, _) => format!("Keep up your streak of {days}"),
    }
}

fn small_buttons(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        for (label, dialog) in [
            ("History", Dialog::History),
            ("Settings", Dialog::Settings),
            ("Help", Dialog::Help),
        ] {
            if ui.button(label).clicked() {
                commands.set_state(dialog);
            }
        }
        if widgets::from_right(ui, |ui| ui.button("Quit")).clicked() {
            commands.write_message(AppExit::Success);
        }
    });
}
