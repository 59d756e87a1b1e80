//! The main menu, at the left of the front page, or in a small window where the thumb is.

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
use crate::platform::abilities::{CAN_QUIT, HAS_NETWORK};
use crate::play::StartGame;
use crate::screens::challenges::{game_with_campaign, game_with_daily};
use crate::states::{Dialog, Page, Screen};
use crate::ui::{Fit, Keys, RootUi, Tip, fit, layout, theme, widgets};

const WIDTH: f32 = 320.0;
/// About the height of the title and the buttons, by which they are put in the middle of a high window.
const CONTENT_HEIGHT: f32 = 540.0;
/// The height of an upright window's menu, and the width of a sideways one's.
const UPRIGHT_HEIGHT: f32 = 270.0;
const SIDEWAYS_WIDTH: f32 = 336.0;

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
    let today = date_at(clock.timestamp());
    let colours = theme::colours(root.ctx());
    let name = |size| {
        RichText::new("Grab")
            .font(theme::bold(size))
            .color(colours.accent)
    };
    let frame = Frame::new().fill(colours.paper);
    let small_frame = frame.inner_margin(8);
    let mut buttons = |ui: &mut Ui| all_buttons(ui, &mut commands, &next_game, today);
    match Fit::of(root.ctx()) {
        Fit::Large => {
            let panel = Panel::left("main menu")
                .resizable(false)
                .exact_size(if fit::is_for_fingers(root.ctx()) {
                    WIDTH + 40.0
                } else {
                    WIDTH
                })
                .frame(frame.inner_margin(Margin::symmetric(20, 12)));
            panel.show(&mut root, |ui| {
                let space = ((ui.available_height() - CONTENT_HEIGHT) / 2.0).max(0.0);
                ScrollArea::vertical().show(ui, |ui| {
                    ui.add_space(space);
                    ui.label(name(60.0));
                    ui.spacing_mut().item_spacing.y = 8.0;
                    buttons(ui);
                });
            });
        }
        Fit::Upright => {
            let heading = Panel::top("name")
                .resizable(false)
                .exact_size(56.0)
                .frame(small_frame);
            heading.show(&mut root, |ui| {
                ui.vertical_centered(|ui| ui.label(name(29.0)))
            });
            let panel = Panel::bottom("main menu below")
                .resizable(false)
                .exact_size(UPRIGHT_HEIGHT)
                .show_separator_line(false)
                .frame(small_frame);
            panel.show(&mut root, |ui| layout::scrolling(ui, "menu", buttons));
        }
        Fit::Sideways => {
            let panel = Panel::right("main menu beside")
                .resizable(false)
                .exact_size(SIDEWAYS_WIDTH)
                .frame(small_frame);
            panel.show(&mut root, |ui| {
                layout::scrolling(ui, "menu", |ui| {
                    ui.vertical_centered(|ui| ui.label(name(44.0)));
                    buttons(ui);
                });
            });
        }
    }
}

fn all_buttons(ui: &mut Ui, commands: &mut Commands, next_game: &NextGame, today: Date) {
    let (label, line) = next_game.describe();
    if main_button(ui, label, &line).key_tip("Enter").clicked() {
        commands.write_message(Continue);
    }
    if fit::is_small(ui.ctx()) {
        ui.spacing_mut().item_spacing.x = 6.0;
        ui.columns(2, |columns| {
            pages(columns, commands, next_game, today);
            // The games' cards, which have this button in a large window, are only tabs here.
            if big_button(&mut columns[1], "New game", "Start a new game").clicked() {
                commands.write_message(StartGame(next_game.game()));
            }
        });
    } else {
        pages(std::slice::from_mut(ui), commands, next_game, today);
        ui.add_space(4.0);
    }
    small_buttons(ui, commands);
}

/// Deals the buttons out to one column or two.
fn pages(columns: &mut [Ui], commands: &mut Commands, next_game: &NextGame, today: Date) {
    let [left, right] = [0, columns.len() - 1];
    let game = next_game.game();
    with_game!(game_with_campaign(game), G => course::menu_button::<G>(&mut columns[left], commands, next_game));
    let daily = game_with_daily(game);
    let line = with_game!(daily, G => daily_line::<G>(&next_game.trophies, today));
    if big_button(&mut columns[right], "Daily", &line).clicked() {
        commands.set_state(Screen::Home(daily, Page::Daily));
    }
    let line = format!("{}, with your rules and rivals", game.title());
    if big_button(&mut columns[left], "Custom game", &line).clicked() {
        commands.set_state(Dialog::Options);
    }
    let line = if HAS_NETWORK {
        "At one screen, or over the network"
    } else {
        "At one screen, or by a link"
    };
    if big_button(&mut columns[right], "Friends", line).clicked() {
        commands.set_state(Screen::Home(game, Page::Friends));
    }
    if big_button(
        &mut columns[left],
        "Robots",
        "Meet them, watch them, write your own",
    )
    .clicked()
    {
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
        if CAN_QUIT && widgets::from_right(ui, |ui| ui.button("Quit")).clicked() {
            commands.write_message(AppExit::Success);
        }
    });
}
