//! What can be asked for at any time, by a button, a menu entry or a key.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Key, KeyboardShortcut, Modifiers};
use grab_play::{GameDetails, GameKind, with_game};

use crate::feedback::Feedback;
use crate::frame::ReadInput;
use crate::play::{OldGame, StartGame};
use crate::screens::shown::Restart;
use crate::states::{Dialog, Screen};
use crate::storage::UserSettings;
use crate::ui::{Egui, Focus, Keys};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (read_shortcuts, read_switches).in_set(ReadInput::Shortcuts),
    );
}

/// An item of the title bar.
pub(super) struct Item {
    pub label: &'static str,
    /// What it does, for its tooltip and for Help.
    pub help: &'static str,
    pub shortcut: KeyboardShortcut,
    wish: Wish,
}

#[derive(Clone, Copy)]
enum Wish {
    NewGame,
    Restart,
    Daily,
    Open(Dialog),
    Quit,
}

const fn item(label: &'static str, key: Key, wish: Wish, help: &'static str) -> Item {
    Item {
        label,
        help,
        shortcut: KeyboardShortcut::new(Modifiers::COMMAND, key),
        wish,
    }
}

pub(super) const NEW_GAME: Item = item(
    "New Game",
    Key::N,
    Wish::NewGame,
    "Start a new game with the same options",
);
pub(super) const RESTART: Item = item(
    "Replay",
    Key::R,
    Wish::Restart,
    "Start the same set-up again",
);
pub(super) const OPTIONS: Item = item(
    "Options",
    Key::E,
    Wish::Open(Dialog::Options),
    "Choose the board, the rules and the players",
);
pub(super) const DAILY: Item = item(
    "Daily map",
    Key::D,
    Wish::Daily,
    "Play today's map, the same for everyone",
);
pub(super) const SHARE: Item = item(
    "Share",
    Key::K,
    Wish::Open(Dialog::Share),
    "Copy this game's code, or play a friend's",
);
pub(super) const HISTORY: Item = item(
    "History",
    Key::Y,
    Wish::Open(Dialog::History),
    "List your past games and win rates",
);
pub(super) const OPEN: Item = item(
    "Open…",
    Key::O,
    Wish::Open(Dialog::OpenFile),
    "Open a saved game",
);
pub(super) const SAVE: Item = item(
    "Save…",
    Key::S,
    Wish::Open(Dialog::SaveFile),
    "Save this game to a file",
);
pub(super) const SETTINGS: Item = item(
    "Settings",
    Key::Comma,
    Wish::Open(Dialog::Settings),
    "Set your name, the size of things, sound and motion",
);
pub(super) const HELP: Item = Item {
    label: "Help",
    help: "Show the rules, tips and keys",
    shortcut: KeyboardShortcut::new(Modifiers::NONE, Key::F1),
    wish: Wish::Open(Dialog::Help),
};
pub(super) const QUIT: Item = item(
    "Quit",
    Key::Q,
    Wish::Quit,
    "Quit; the game goes on at the next start",
);

/// Every item, in the order in which Help lists them.
pub(super) const ALL: [Item; 11] = [
    NEW_GAME, RESTART, OPTIONS, DAILY, SHARE, HISTORY, OPEN, SAVE, SETTINGS, HELP, QUIT,
];

/// Does what the items stand for.
#[derive(SystemParam)]
pub(super) struct Items<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub next_dialog: ResMut<'w, NextState<Dialog>>,
    screen: Res<'w, State<Screen>>,
}

impl Items<'_, '_> {
    pub(super) fn choose(&mut self, item: &Item) {
        let game = self.screen.game();
        match item.wish {
            Wish::NewGame => {
                self.commands
                    .write_message(StartGame::New(game, OldGame::Discard));
            }
            Wish::Restart => {
                self.commands.write_message(Restart);
            }
            Wish::Daily => {
                let has_daily = with_game!(game, G => G::DAILY.is_some());
                let game = if has_daily { game } else { GameKind::default() };
                self.commands.write_message(StartGame::Daily(game));
            }
            Wish::Open(dialog) => self.next_dialog.set(dialog),
            Wish::Quit => {
                self.commands.write_message(AppExit::Success);
            }
        }
    }
}

fn read_shortcuts(mut items: Items, focus: Res<Focus>, egui: Res<Egui>) {
    if focus.is_covered || egui.text_edit_focused() {
        return;
    }
    for item in &ALL {
        if egui.input_mut(|input| input.consume_shortcut(&item.shortcut)) {
            items.choose(item);
        }
    }
}

fn read_switches(keys: Keys, mut settings: ResMut<UserSettings>, mut feedback: Feedback) {
    if keys.pressed(Key::I) {
        settings.panel = !settings.panel;
    }
    if keys.pressed(Key::M) {
        settings.mute = !settings.mute;
        feedback.toast(if settings.mute {
            "Sound is off."
        } else {
            "Sound is on."
        });
    }
}
