//! The title bar: the game chooser, the Game menu, the main buttons and their keys.

use bevy_egui::egui::{
    Button, Context, Key, KeyboardShortcut, Modifiers, Panel, Response, RichText, Ui, vec2,
};
use grab_play::GameKind;

use super::dialogs::{FileChooser, Help, HistoryList, SettingsForm, Share};
use super::options::OptionsForm;
use super::services::{Command, Screen, Services};
use super::{daily, layout, opening};
use crate::board::Board;
use crate::games::with_board;
use crate::ui::{theme, widgets};

/// From this width on, the bar has room for Share and History.
const WIDE: f32 = 900.0;

/// Something that can be asked for at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    NewGame,
    Replay,
    Options,
    Daily,
    Share,
    History,
    Open,
    Save,
    Settings,
    Help,
    Quit,
}

/// Each with its label, its key with Ctrl or Cmd, and what it does.
const ITEMS: [(Item, &str, Key, &str); 11] = [
    (
        Item::NewGame,
        "New Game",
        Key::N,
        "Start a new game with the same options",
    ),
    (
        Item::Replay,
        "Replay",
        Key::R,
        "Start the same set-up again",
    ),
    (
        Item::Options,
        "Options",
        Key::E,
        "Choose the board, the rules and the players",
    ),
    (
        Item::Daily,
        "Daily map",
        Key::D,
        "Play today's map, the same for everyone",
    ),
    (
        Item::Share,
        "Share",
        Key::K,
        "Copy this game's code, or play a friend's",
    ),
    (
        Item::History,
        "History",
        Key::Y,
        "List your past games and win rates",
    ),
    (Item::Open, "Open…", Key::O, "Open a saved game"),
    (Item::Save, "Save…", Key::S, "Save this game to a file"),
    (
        Item::Settings,
        "Settings",
        Key::Comma,
        "Set your name, the size of things, sound and motion",
    ),
    (Item::Help, "Help", Key::F1, "Show the rules, tips and keys"),
    (
        Item::Quit,
        "Quit",
        Key::Q,
        "Quit; the game goes on at the next start",
    ),
];

impl Item {
    fn label(self) -> &'static str {
        ITEMS[self as usize].1
    }

    fn shortcut(self) -> KeyboardShortcut {
        KeyboardShortcut::new(
            if self == Item::Help {
                Modifiers::NONE
            } else {
                Modifiers::COMMAND
            },
            ITEMS[self as usize].2,
        )
    }

    fn perform(self, screen: &dyn Screen, services: &mut Services) {
        let game = screen.kind();
        match self {
            Item::NewGame => services.commands.push(Command::NewGame(game)),
            Item::Replay => services.commands.push(Command::Replay),
            Item::Options => with_board!(game, B => services.open(OptionsForm::<B>::new(services))),
            Item::Daily => {
                match [game, GameKind::Grab]
                    .into_iter()
                    .find_map(|it| with_board!(it, B => daily::today::<B>()))
                {
                    Some(job) => services.start(job),
                    None => services.refuse("there is no daily map"),
                }
            }
            Item::Share => services.open(Share::new(&screen.notes().code)),
            Item::History => {
                let list = HistoryList::new(services);
                services.open(list);
            }
            Item::Open => services.open(FileChooser::open(services)),
            Item::Save => services.open(FileChooser::save(game, services)),
            Item::Settings => services.open(SettingsForm),
            Item::Help => services.open(Help::new(game)),
            Item::Quit => services.commands.push(Command::Quit),
        }
    }

    fn button(self, ui: &mut Ui, screen: &dyn Screen, services: &mut Services) {
        let tip = format!(
            "{} ({})",
            ITEMS[self as usize].3,
            ui.ctx().format_shortcut(&self.shortcut())
        );
        if widgets::action(ui, true, self.label(), &tip) {
            self.perform(screen, services);
        }
    }

    fn entry(self, ui: &mut Ui, screen: &dyn Screen, services: &mut Services) {
        if entry(
            ui,
            self.label(),
            &ui.ctx().format_shortcut(&self.shortcut()),
        )
        .clicked()
        {
            self.perform(screen, services);
        }
    }
}

/// An entry of the Game menu, with its key.
pub(crate) fn entry(ui: &mut Ui, label: &str, key: &str) -> Response {
    widgets::named(ui.add(Button::new(label).shortcut_text(key)), label)
}

/// The keys that work anywhere, and what they do.
pub(super) fn shortcuts(ctx: &Context) -> Vec<(String, &'static str)> {
    ITEMS
        .iter()
        .map(|&(item, _, _, what)| (ctx.format_shortcut(&item.shortcut()), what))
        .collect()
}

/// Shows the bar above `screen`, and reads its keys.
pub(super) fn title_bar(ui: &mut Ui, screen: &mut dyn Screen, services: &mut Services) {
    let panel = Panel::top("title")
        .resizable(false)
        .exact_size(layout::BAR_HEIGHT)
        .show_separator_line(false);
    panel.frame(layout::bar_frame(theme::INK)).show(ui, |ui| {
        theme::on_ink(ui);
        ui.spacing_mut().item_spacing.x = 2.0;
        let wide = ui.available_width() >= WIDE;
        widgets::from_left(ui, |ui| {
            chooser(ui, screen.kind(), services);
            widgets::named(
                ui.menu_button("Game ⏷", |ui| game_menu(ui, screen, services))
                    .response,
                "Game menu",
            );
            ui.separator();
            let items = [
                Item::NewGame,
                Item::Replay,
                Item::Options,
                Item::Share,
                Item::History,
            ];
            items
                .into_iter()
                .take(if wide { 5 } else { 3 })
                .for_each(|item| item.button(ui, screen, services));
            widgets::from_right(ui, |ui| {
                [Item::Help, Item::Settings]
                    .into_iter()
                    .for_each(|item| item.button(ui, screen, services));
                ui.toggle_value(&mut services.settings.panel, "Panel")
                    .on_hover_text("Show or hide the side panel (I)");
            });
        });
    });
    keys(ui.ctx(), screen, services);
}

fn keys(ctx: &Context, screen: &dyn Screen, services: &mut Services) {
    for (item, ..) in ITEMS {
        if !services.covered
            && !ctx.text_edit_focused()
            && ctx.input_mut(|input| input.consume_shortcut(&item.shortcut()))
        {
            item.perform(screen, services);
        }
    }
    services.settings.panel ^= services.pressed(ctx, Key::I);
    if services.pressed(ctx, Key::M) {
        services.settings.mute = !services.settings.mute;
        services.messages.toast(if services.settings.mute {
            "Sound is off."
        } else {
            "Sound is on."
        });
    }
}

fn chooser(ui: &mut Ui, shown: GameKind, services: &mut Services) {
    let title = RichText::new(format!("{} ⏷", shown.title()))
        .font(theme::bold(16.0))
        .color(theme::HINT);
    ui.spacing_mut().button_padding.y = 2.0;
    let menu = ui.menu_button(title, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for game in GameKind::ALL {
            let about = with_board!(game, B => B::ABOUT);
            let mut text = bevy_egui::egui::text::LayoutJob::default();
            let part = |font, colour| bevy_egui::egui::TextFormat::simple(font, colour);
            text.append(game.title(), 0.0, part(theme::bold(16.0), theme::INK));
            text.append(
                &format!("\n{about}"),
                0.0,
                part(theme::regular(13.0), theme::FAINT_INK),
            );
            let button =
                ui.add(Button::selectable(game == shown, text).min_size(vec2(320.0, 54.0)));
            if widgets::named(button, game.title()).clicked() && game != shown {
                services.start(opening::new_game(game));
            }
        }
    });
    widgets::named(menu.response, "Choose a game").on_hover_text("Choose a game");
}

fn game_menu(ui: &mut Ui, screen: &mut dyn Screen, services: &mut Services) {
    ui.set_min_width(230.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for group in [
        &[Item::Daily, Item::Share, Item::History][..],
        &[Item::Open, Item::Save],
    ] {
        group
            .iter()
            .for_each(|item| item.entry(ui, screen, services));
        ui.separator();
    }
    crate::network::menu(ui, screen, services);
    screen.menu(ui, services);
    Item::Quit.entry(ui, screen, services);
}

/// On a first start, offers the lesson above the board.
pub(super) fn welcome(ui: &mut Ui, game: GameKind, services: &mut Services) {
    let Some(lesson) =
        with_board!(game, B => opening::lesson::<B>()).filter(|_| !services.settings.welcomed)
    else {
        return;
    };
    let panel = Panel::top("welcome")
        .resizable(false)
        .exact_size(layout::BAR_HEIGHT);
    panel
        .frame(layout::bar_frame(theme::ACCENT_WASH))
        .show(ui, |ui| {
            widgets::from_left(ui, |ui| {
                ui.label(widgets::strong(format!("New to {}?", game.title())));
                ui.label("A short lesson on a small map shows you how to play.");
                let taken = ui.add(widgets::primary("Take the lesson")).clicked();
                if taken {
                    services.start(lesson);
                }
                services.settings.welcomed = ui.button("No thanks").clicked() || taken;
            });
        });
}
