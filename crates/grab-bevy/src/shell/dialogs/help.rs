//! Help: the game's own pages, the keys, and what the shell can do.

use bevy_egui::egui::{Context, Ui};
use grab_play::GameKind;

use crate::board::{Board, HelpPage};
use crate::games::with_board;
use crate::shell::services::{Dialog, Services};
use crate::shell::{menu, opening};
use crate::ui::widgets::{self, keys, section};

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
        "Run `grab-cli new my-robot` to start one, and `grab-cli install my-robot` to see it in Options. See it think, in the Game menu, shows its notes and marks.",
    ),
];

/// The dialog.
pub(crate) struct Help {
    game: GameKind,
    page: usize,
}

impl Help {
    /// Help for a game, at its first page.
    pub(crate) fn new(game: GameKind) -> Self {
        Self { game, page: 0 }
    }
}

impl Dialog for Help {
    fn show(&mut self, ctx: &Context, services: &mut Services) -> bool {
        let (pages, board_keys, lesson): (&[HelpPage], _, _) =
            with_board!(self.game, B => (B::HELP, B::KEYS, opening::lesson::<B>()));
        let titles = Vec::from_iter(
            pages
                .iter()
                .map(|page| page.title)
                .chain(["Keys", "More"])
                .enumerate(),
        );
        let mut closed = false;
        closed |= widgets::dialog(
            ctx,
            &format!("Help for {}", self.game.title()),
            660.0,
            |ui| {
                widgets::tabs(ui, &mut self.page, &titles);
                ui.separator();
                let height = (widgets::body_height(ctx) - 48.0).min(620.0);
                widgets::pane(ui, titles[self.page].1, height, |ui| {
                    match pages.get(self.page) {
                        Some(page) => (page.show)(ui, &services.settings),
                        None if self.page == pages.len() => all_keys(ui, board_keys),
                        None => features(ui),
                    }
                });
                widgets::footer(ui, |ui| {
                    closed = ui.add(widgets::primary("Close")).clicked();
                    if let Some(lesson) = lesson.filter(|_| ui.button("Take the lesson").clicked())
                    {
                        services.start(lesson);
                        closed = true;
                    }
                });
            },
        );
        !closed
    }
}

fn all_keys(ui: &mut Ui, board: &[(&str, &str)]) {
    let shortcuts = menu::shortcuts(ui.ctx());
    let shortcuts = Vec::from_iter(shortcuts.iter().map(|(key, what)| (key.as_str(), *what)));
    for (title, list) in [
        ("On the board", board),
        ("In a game", PLAYING_KEYS),
        ("In a replay", REPLAY_KEYS),
        ("Anywhere", &shortcuts),
    ] {
        section(ui, title);
        keys(ui, title, list);
    }
}

fn features(ui: &mut Ui) {
    for (title, text) in FEATURES {
        section(ui, title);
        ui.label(*text);
    }
}
