//! The page of the installed robots, and of how to write one.

use bevy::prelude::*;
use bevy_egui::egui::{Label, RichText, ScrollArea, Ui};
use grab_game::Control;
use grab_match::Seat;
use grab_play::draft::Draft;
use grab_play::platform::{Rights, RobotListing};
use grab_play::words::sentence;

use super::details;
use super::page::InnerPage;
use crate::board::ClientGame;
use crate::menus::options::FolderSection;
use crate::play::{NewGames, StartPlan};
use crate::states::Page;
use crate::ui::{theme, widgets};

pub(super) fn show<G: ClientGame>(
    mut page: InnerPage,
    new_games: NewGames<G>,
    mut folder: FolderSection,
) {
    let mut robots = new_games.robots().list();
    robots.sort_by_key(|robot| strength::<G>(&robot.name));
    let ui = &mut page.begin_with_games("Robots", Page::Robots);
    let (left, right) = &mut details::split(ui);
    ScrollArea::vertical().auto_shrink(false).show(left, |ui| {
        for robot in &robots {
            let card = ui.push_id(&robot.name, |ui| widgets::card(ui, |ui| row(ui, robot)));
            if let Some(pressed) = card.inner {
                let mut draft = against(new_games.first(), &robot.name, pressed);
                if draft.check(new_games.robots()).is_err() {
                    // A robot may be older than the rules of the first game.
                    draft.options = default();
                }
                page.commands
                    .write_message(StartPlan(new_games.plan(&draft)));
            }
        }
    });
    details::card(right, |ui| {
        ui.label(RichText::new("Write your own").font(theme::bold(19.0)));
        let new = format!("grab-cli new my-robot --game {}", G::NAME);
        step(
            ui,
            "A robot is a small Rust crate with one method. This makes one:",
            &new,
        );
        if folder.has_folder() {
            step(
                ui,
                "Edit it, and this puts it in the list, even while the window is open:",
                "grab-cli install my-robot",
            );
        } else {
            step(
                ui,
                "Edit it, and this makes a file to add here. Both come with Grab for the desktop.",
                "grab-cli pack my-robot",
            );
        }
        widgets::prose(ui, "In a game, See it think (T) shows its notes and marks.");
        folder.show(ui);
    });
}

fn step(ui: &mut Ui, text: &str, command: &str) {
    ui.add(Label::new(text).wrap());
    ui.add(
        Label::new(RichText::new(command).code())
            .wrap()
            .selectable(true),
    );
}

/// Orders the robots as the line-ups do, from the easiest. Any others come last.
fn strength<G: ClientGame>(name: &str) -> usize {
    let mut listed = G::LINE_UPS.iter().flat_map(|line_up| line_up.robots);
    listed
        .position(|robot| *robot == name)
        .unwrap_or(usize::MAX)
}

#[derive(Clone, Copy, PartialEq)]
enum Pressed {
    Play,
    Watch,
}

fn row(ui: &mut Ui, robot: &RobotListing) -> Option<Pressed> {
    let mut pressed = None;
    ui.horizontal(|ui| {
        widgets::from_right(ui, |ui| {
            let play = widgets::named(
                ui.button("Play against it"),
                &format!("Play against {}", robot.name),
            );
            if play.clicked() {
                pressed = Some(Pressed::Play);
            }
            if widgets::named(ui.button("Watch"), &format!("Watch {}", robot.name)).clicked() {
                pressed = Some(Pressed::Watch);
            }
            let name = Label::new(RichText::new(&robot.name).font(theme::bold(17.0))).truncate();
            widgets::from_left(ui, |ui| ui.add(name).on_hover_text(&robot.place));
        });
    });
    ui.add(Label::new(widgets::faint(&robot.description)).wrap());
    if robot.rights != Rights::Shipped {
        let about = format!(
            "{} {}",
            robot.rights.explanation(),
            sentence(&robot.credits)
        );
        ui.add(Label::new(widgets::faint(about).small()).wrap());
    }
    pressed
}

/// The default game with a robot in every rival's seat, or in the player's to be watched.
fn against<G: ClientGame>(mut draft: Draft<G>, robot: &str, pressed: Pressed) -> Draft<G> {
    let replaced = match pressed {
        Pressed::Play => Control::Robot,
        Pressed::Watch => Control::Human,
    };
    for seat in &mut draft.seats {
        if seat.control == replaced {
            *seat = Seat::robot(robot);
        }
    }
    draft
}
