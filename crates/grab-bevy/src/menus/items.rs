//! What can be asked for at any time, by a button, a menu entry or a key.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Context, Key, KeyboardShortcut, Modifiers};
use grab_play::challenge::Challenge;
use grab_play::daily::date_at;
use grab_play::{GameKind, with_game};

use crate::feedback::Feedback;
use crate::frame::{GameClock, ReadInput};
use crate::platform::abilities::gets_shortcut;
use crate::play::StartGame;
use crate::screens::challenges::{PlayChallenge, game_with_daily};
use crate::screens::shown::Restart;
use crate::states::{Dialog, Page, Screen};
use crate::storage::{UserSettings, WonTrophies};
use crate::ui::{Egui, Focus, Keys, sheet};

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
    shortcut: KeyboardShortcut,
    wish: Wish,
}

impl Item {
    /// Its keys in words, unless they do not reach the client on this platform.
    pub(super) fn keys(&self, egui: &Context) -> Option<String> {
        gets_shortcut(self.shortcut.logical_key).then(|| egui.format_shortcut(&self.shortcut))
    }
}

#[derive(Clone, Copy)]
enum Wish {
    Home,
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

pub(super) const HOME: Item = item(
    "Home",
    Key::G,
    Wish::Home,
    "Go to the home screen; the game waits",
);
pub(super) const NEW_GAME: Item = item(
    "New Game",
    Key::N,
    Wish::NewGame,
    "Start a new game with the same options",
);
pub(super) const RESTART: Item = item(
    "Restart",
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
pub(super) const ALL: [Item; 12] = [
    HOME, NEW_GAME, RESTART, OPTIONS, DAILY, SHARE, HISTORY, OPEN, SAVE, SETTINGS, HELP, QUIT,
];

/// Does what the items stand for.
#[derive(SystemParam)]
pub(super) struct Items<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub next_dialog: ResMut<'w, NextState<Dialog>>,
    screen: Res<'w, State<Screen>>,
    trophies: Res<'w, WonTrophies>,
    clock: Res<'w, GameClock>,
}

impl Items<'_, '_> {
    pub(super) fn choose(&mut self, item: &Item) {
        let game = self.screen.game();
        match item.wish {
            Wish::Home => self
                .commands
                .set_state_if_neq(Screen::Home(game, Page::Front)),
            Wish::NewGame => {
                self.commands.write_message(StartGame(game));
            }
            // There is no game on screen for these.
            Wish::Restart | Wish::Open(Dialog::SaveFile) if self.screen.is_home() => {}
            Wish::Restart => {
                self.commands.write_message(Restart);
            }
            Wish::Daily => self.play_daily(game_with_daily(game)),
            Wish::Open(dialog) => self.next_dialog.set(dialog),
            Wish::Quit => {
                self.commands.write_message(AppExit::Success);
            }
        }
    }

    /// Goes to today's map, or to the calendar once that is won.
    fn play_daily(&mut self, game: GameKind) {
        let today = Challenge::Daily(date_at(self.clock.timestamp()));
        if with_game!(game, G => self.trophies.best::<G>(&today).is_some()) {
            self.commands
                .set_state_if_neq(Screen::Home(game, Page::Daily));
        } else {
            self.commands.write_message(PlayChallenge(game, today));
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

fn read_switches(
    keys: Keys,
    mut settings: ResMut<UserSettings>,
    mut feedback: Feedback,
    egui: Res<Egui>,
) {
    if keys.pressed(Key::I) {
        let is_shown = sheet::is_panel_shown(&egui, settings.panel);
        sheet::show_panel(&egui, &mut settings.panel, !is_shown);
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
