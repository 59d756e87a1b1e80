//! Help: the game's own pages, the keys, and what else the client can do.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use grab_play::challenge::Challenge;

use super::help_page::GameHelp;
use super::items;
use crate::board::Pictures;
use crate::frame::Present;
use crate::screens::challenges::PlayChallenge;
use crate::states::{Dialog, remove, shows};
use crate::ui::{Egui, dialog, touch, widgets};

const PLAYING_KEYS: &[(&str, &str)] = &[
    ("Space", "Pass, or with only robots playing, one round"),
    ("A", "Autoplay on or off"),
    ("H", "Hint"),
    ("Backspace", "Take a move back, in a game that allows it"),
    ("F", "Finish for me"),
    ("T", "See it think; then N lets the next robot move"),
    ("I", "Show or hide the side panel"),
    ("M", "Mute"),
    ("F11", "Full screen"),
    ("Escape", "The home screen, and back"),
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

const GESTURES: &[(&str, &str)] = &[
    (
        "Tap a place",
        "See what is there, and what playing it would do. A small one is magnified",
    ),
    ("Tap it again", "Play it"),
    ("Drag", "Move the board, or scroll a list"),
    ("Pinch", "Zoom in or out"),
    (
        "Hold a button",
        "Read what it does, without pressing it. That works on options and figures too",
    ),
    ("Panel", "Show or hide the scores and the moves so far"),
];

const FEATURES: &[(&str, &str)] = &[
    (
        "Nothing is lost",
        "Every round is saved, and the next start goes on where you left off. A game that you put aside for another waits in History, with every game that you have finished.",
    ),
    (
        "Campaign and daily map",
        "Both are on the home screen. A quicker win earns more stars, and a win with hints earns one.",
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
        "Open a packed robot's file (.wasm), and it is in Options. Robots, on the home screen, says how to write one. See it think, in the menu, shows its notes and marks.",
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
    mut starts: MessageWriter<PlayChallenge>,
    mut next_dialog: ResMut<NextState<Dialog>>,
    egui: Res<Egui>,
) {
    let titles: Vec<_> = G::PAGES
        .iter()
        .map(|page| page.title)
        .chain([touch::either(&egui, "Keys", "Touch"), "More"])
        .enumerate()
        .collect();
    let OpenPage(page) = &mut **page;
    let shown = dialog::dialog(&egui, &format!("Help for {}", G::TITLE), 660.0, |ui| {
        let height = dialog::height_below(ui, |ui| {
            widgets::tabs(ui, page, &titles);
        });
        let height = height.min(620.0);
        dialog::pane(ui, ("page", *page), height, |ui| {
            match G::PAGES.get(*page) {
                Some(page) => (page.show)(ui, &mut pictures),
                None if *page == G::PAGES.len() => all_keys(ui, G::KEYS),
                None => features(ui),
            }
        });
        dialog::footer(ui, |ui| {
            let is_closed = ui.add(widgets::primary("Close")).clicked();
            let first_level = Challenge::of_level::<G>(0);
            if let Some(level) = first_level
                && ui.button("Learn by playing").clicked()
            {
                starts.write(PlayChallenge(G::KIND, level));
                return true;
            }
            is_closed
        })
    });
    if shown.is_dismissed || shown.inner {
        next_dialog.set(Dialog::Closed);
    }
}

fn all_keys(ui: &mut Ui, board: &[(&str, &str)]) {
    if touch::is_in_use(ui.ctx()) {
        widgets::keys(ui, "gestures", GESTURES);
        return;
    }
    let shortcuts = items::ALL.map(|item| Some((item.keys(ui.ctx())?, item.help)));
    let shortcuts: Vec<_> = shortcuts
        .iter()
        .flatten()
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
