//! Help: the game's own pages, the keys, and what else the client can do.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::help_page::GameHelp;
use super::items;
use crate::board::Pictures;
use crate::frame::Present;
use crate::play::StartGame;
use crate::states::{Dialog, remove, shows};
use crate::ui::{Egui, dialog, widgets};

const PLAYING_KEYS: &[(&str, &str)] = &[
    ("Space", "Next Step"),
    ("A", "Autoplay on or off"),
    ("H", "Hint"),
    ("F", "Finish for me"),
    ("T", "See it think; then N lets the next robot move"),
    ("I", "Show or hide the side panel"),
    ("M", "Mute"),
    (
        "Tab, then Enter",
        "Go from button to button, and press one; Escape lets go",
    ),
];

const REPLAY_KEYS: &[(&str, &str)] = &[
    ("← and →", "A move back or on"),
    ("Page Up, Page Down", "A round back or on"),
    ("Home, End", "The start or the end"),
    ("Space", "Play or pause"),
    ("Escape", "Back to the game"),
];

const FEATURES: &[(&str, &str)] = &[
    (
        "Nothing is lost",
        "Every round is saved, and the next start goes on where you left off. A game that you put aside for another waits in History, with every game that you have finished.",
    ),
    (
        "Replays",
        "Watch takes you through a game in both directions. From any position you can play on in any seat.",
    ),
    (
        "Share codes",
        "A code gives a friend the same game against the same opponents. Your fewest rounds are kept for each code; a game with hints does not count.",
    ),
    (
        "Several people",
        "In Options, give more seats to people and take turns at this screen.",
    ),
    (
        "Your own robots",
        "Run “grab-cli new my-robot” to start one, and “grab-cli install my-robot” to see it in Options. See it think, in the Game menu, shows its notes and marks.",
    ),
];

pub(super) fn plugin<G: GameHelp>(app: &mut App) {
    app.add_systems(OnEnter(Dialog::Help), open.run_if(shows(G::KIND)))
        .add_systems(OnExit(Dialog::Help), remove::<OpenPage>)
        .add_systems(
            Update,
            show::<G>.in_set(Present::Dialogs).run_if(shows(G::KIND)),
        );
}

/// The index of the tab that is shown.
#[derive(Resource, Default)]
struct OpenPage(usize);

fn open(mut commands: Commands) {
    commands.init_resource::<OpenPage>();
}

fn show<G: GameHelp>(
    mut page: If<ResMut<OpenPage>>,
    mut pictures: Pictures<G>,
    mut starts: MessageWriter<StartGame>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    egui: Res<Egui>,
) {
    let titles: Vec<_> = G::PAGES
        .iter()
        .map(|page| page.title)
        .chain(["Keys", "More"])
        .enumerate()
        .collect();
    let OpenPage(page) = &mut **page;
    let shown = dialog::dialog(&egui, &format!("Help for {}", G::TITLE), 660.0, |ui| {
        widgets::tabs(ui, page, &titles);
        ui.separator();
        let height = (dialog::body_height(&egui) - 48.0).min(620.0);
        dialog::pane(ui, ("page", *page), height, |ui| {
            match G::PAGES.get(*page) {
                Some(page) => (page.show)(ui, &mut pictures),
                None if *page == G::PAGES.len() => all_keys(ui, G::KEYS),
                None => features(ui),
            }
        });
        dialog::footer(ui, |ui| {
            let is_closed = ui.add(widgets::primary("Close")).clicked();
            let takes_lesson = G::LESSON.is_some() && ui.button("Take the lesson").clicked();
            if takes_lesson {
                starts.write(StartGame::Lesson(G::KIND));
            }
            is_closed || takes_lesson
        })
    });
    if shown.is_dismissed || shown.inner {
        next_dialog.set(Dialog::Closed);
    }
}

fn all_keys(ui: &mut Ui, board: &[(&str, &str)]) {
    let shortcuts = items::ALL.map(|item| (ui.format_shortcut(&item.shortcut), item.help));
    let shortcuts: Vec<_> = shortcuts
        .iter()
        .map(|(key, help)| (key.as_str(), *help))
        .collect();
    for (title, list) in [
        ("On the board", board),
        ("In a game", PLAYING_KEYS),
        ("In a replay", REPLAY_KEYS),
        ("Anywhere", &shortcuts),
    ] {
        widgets::section(ui, title);
        widgets::keys(ui, title, list);
    }
}

fn features(ui: &mut Ui) {
    for (title, text) in FEATURES {
        widgets::section(ui, title);
        ui.label(*text);
    }
}
