//! The title bar: the game chooser, the Game menu and the main buttons.

use bevy::prelude::*;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    Button, Panel, Response, RichText, ScrollArea, TextFormat, TextWrapMode, Ui, vec2,
};
use grab_play::session::Session;
use grab_play::{GameDetails, GameKind, with_game};

use super::items::{self, Item, Items};
use crate::board::ClientGame;
use crate::frame::Present;
use crate::platform::abilities::{CAN_QUIT, HAS_NETWORK};
use crate::play::{Confirm, PlayRequest, StartGame, toggle_autoplay};
use crate::screens::shown::ShownGame;
use crate::states::{Dialog, Screen};
use crate::storage::UserSettings;
use crate::ui::{RootUi, Tip, fit, layout, sheet, theme, touch, widgets};

/// From this width on, the bar has room for Share and History.
const WIDE: f32 = 940.0;
/// The width of an entry in a phone's menu, and the room between two.
const ENTRY_WIDTH: f32 = 160.0;
const ENTRY_GAP: f32 = 4.0;

pub(super) fn plugin<G: ClientGame>(app: &mut App) {
    app.add_systems(
        Update,
        title_bar::<G>
            .in_set(Present::TitleBar)
            .run_if(in_state(Screen::Playing(G::KIND)).or_else(in_state(Screen::Replay(G::KIND)))),
    );
}

fn title_bar<G: ClientGame>(
    mut root: ResMut<RootUi>,
    shown: ShownGame<G>,
    mut settings: ResMut<UserSettings>,
    mut items: Items,
) {
    let panel = Panel::top("title")
        .resizable(false)
        .exact_size(layout::bar_height(root.ctx()))
        .show_separator_line(false)
        .frame(layout::bar_frame(root.ctx(), theme::INK));
    panel.show(&mut root, |ui| {
        theme::on_ink(ui);
        ui.spacing_mut().item_spacing.x = 2.0;
        let session = shown.live().map(|live| &live.session);
        if fit::is_small(ui.ctx()) {
            widgets::from_left(ui, |ui| {
                small_bar(ui, session, &mut settings.panel, &mut items)
            });
            return;
        }
        let is_wide = ui.available_width() >= WIDE;
        widgets::from_left(ui, |ui| {
            buttons(ui, &[items::HOME], &mut items);
            if let Some(game) = chooser(ui, G::KIND) {
                items.commands.write_message(StartGame(game));
            }
            let menu = ui.menu_button("Game ⏷", |ui| {
                ui.set_min_width(230.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                game_menu(ui, session, &mut items);
            });
            widgets::named(menu.response, "Game menu");
            ui.separator();
            buttons(
                ui,
                &[items::NEW_GAME, items::RESTART, items::OPTIONS],
                &mut items,
            );
            if is_wide {
                buttons(ui, &[items::SHARE, items::HISTORY], &mut items);
            }
            widgets::from_right(ui, |ui| {
                buttons(ui, &[items::HELP, items::SETTINGS], &mut items);
                panel_button(ui, &mut settings.panel);
            });
        });
    });
}

/// A phone's bar has room for the way home, the panel and one menu, which holds all the rest.
fn small_bar<G: ClientGame>(
    ui: &mut Ui,
    session: Option<&Session<G>>,
    has_panel: &mut bool,
    items: &mut Items,
) {
    ui.spacing_mut().button_padding.x = 5.0;
    buttons(ui, &[items::HOME], items);
    if let Some(game) = chooser(ui, G::KIND) {
        items.commands.write_message(StartGame(game));
    }
    widgets::from_right(ui, |ui| {
        let menu = ui.menu_button("Menu", |ui| small_menu(ui, session, items));
        widgets::named(menu.response, "Game menu");
        panel_button(ui, has_panel);
    });
}

/// Every entry, in as many columns as there is room for.
fn small_menu<G: ClientGame>(ui: &mut Ui, session: Option<&Session<G>>, items: &mut Items) {
    let room = ui.content_rect().size() - vec2(28.0, layout::bar_height(ui.ctx()) + 24.0);
    let columns = if fit::is_upright(ui.ctx()) { 2.0 } else { 3.0 };
    ui.set_width(columns * (ENTRY_WIDTH + ENTRY_GAP));
    let area = ScrollArea::vertical()
        .max_height(room.y)
        .min_scrolled_height(room.y);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(ENTRY_GAP, ENTRY_GAP);
        ui.horizontal_wrapped(|ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            entries(
                ui,
                &[items::NEW_GAME, items::RESTART, items::OPTIONS],
                items,
            );
            entries(ui, &[items::HELP, items::SETTINGS], items);
            game_menu(ui, session, items);
        });
    });
}

fn panel_button(ui: &mut Ui, setting: &mut bool) {
    let mut is_shown = sheet::is_panel_shown(ui.ctx(), *setting);
    let button = ui.toggle_value(&mut is_shown, "Panel");
    if button.tip("Show or hide the side panel (I)").changed() {
        sheet::show_panel(ui.ctx(), setting, is_shown);
    }
}

fn buttons(ui: &mut Ui, list: &[Item], items: &mut Items) {
    for item in list {
        let tip = match item.keys(ui.ctx()) {
            Some(keys) => format!("{} ({keys})", item.help),
            None => item.help.to_owned(),
        };
        if widgets::action(ui, true, item.label, &tip) {
            items.choose(item);
        }
    }
}

/// The menu of the games. Returns another one than is `shown`, if that is picked.
fn chooser(ui: &mut Ui, shown: GameKind) -> Option<GameKind> {
    let title = RichText::new(format!("{} ⏷", shown.title()))
        .font(theme::bold(16.0))
        .color(theme::HINT);
    ui.spacing_mut().button_padding.y = 2.0;
    let colours = theme::colours(ui.ctx());
    let mut picked = None;
    let menu = ui.menu_button(title, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for game in GameKind::ALL {
            let about = with_game!(game, G => G::ABOUT);
            let mut text = LayoutJob::default();
            text.append(
                game.title(),
                0.0,
                TextFormat::simple(theme::bold(16.0), colours.ink),
            );
            text.append(
                &format!("\n{about}"),
                0.0,
                TextFormat::simple(theme::regular(13.0), colours.faint_ink),
            );
            let mut button = Button::selectable(game == shown, text).min_size(vec2(320.0, 54.0));
            if fit::is_small(ui.ctx()) {
                ui.set_width(320.0);
                button = button.wrap();
            }
            let button = ui.add(button);
            if widgets::named(button, game.title()).clicked() && game != shown {
                picked = Some(game);
            }
        }
    });
    widgets::named(menu.response, "Choose a game").tip("Choose a game");
    picked
}

/// `session` is the game in play, if that is on screen.
fn game_menu<G: ClientGame>(ui: &mut Ui, session: Option<&Session<G>>, items: &mut Items) {
    entries(ui, &[items::DAILY, items::SHARE, items::HISTORY], items);
    rule(ui);
    entries(ui, &[items::OPEN, items::SAVE], items);
    rule(ui);
    if HAS_NETWORK {
        network_entries(ui, session, items);
    }
    if let Some(session) = session {
        session_entries(ui, session, &mut items.commands);
    }
    if CAN_QUIT {
        entries(ui, &[items::QUIT], items);
    }
}

fn network_entries<G: ClientGame>(ui: &mut Ui, session: Option<&Session<G>>, items: &mut Items) {
    let has_company =
        session.is_some_and(|session| session.source().is_shared() && !session.is_over());
    for (label, dialog) in [
        ("Host a Game…", Dialog::Host),
        ("Join a Game…", Dialog::Join),
    ] {
        let entry = entry(ui, !has_company, label, "");
        if entry
            .disabled_tip("Finish this game first, or leave it with New Game.")
            .clicked()
        {
            items.next_dialog.set(dialog);
        }
    }
    rule(ui);
}

/// The entries that act on the game in play.
fn session_entries<G: ClientGame>(ui: &mut Ui, session: &Session<G>, commands: &mut Commands) {
    let label = if session.shows_thoughts() {
        "Stop watching it think"
    } else {
        "See it think"
    };
    if !session.source().is_shared() && entry(ui, true, label, "T").clicked() {
        commands.write_message(PlayRequest::ToggleThoughts);
    }
    if fit::is_small(ui.ctx())
        && session.is_paced()
        && session.may_be_helped()
        && !session.is_over()
        && entry(ui, true, "Autoplay", "A").clicked()
    {
        toggle_autoplay(commands, session);
    }
    let Some(me) = session.me() else {
        return;
    };
    let bar = session.why_cannot_finish(me);
    let finish = entry(ui, bar.is_none(), "Finish for me", "F");
    if finish.disabled_tip(bar.unwrap_or_default()).clicked() {
        commands.write_message(Confirm::<G>::finish_for(me));
    }
    let is_playing = !session.is_over() && G::is_playing(session.view(), me);
    if entry(ui, is_playing, "Resign…", "").clicked() {
        commands.write_message(Confirm::<G>::resign(
            me,
            &session.players()[me.index()].name,
        ));
    }
}

fn entries(ui: &mut Ui, list: &[Item], items: &mut Items) {
    for item in list {
        if entry(
            ui,
            true,
            item.label,
            &item.keys(ui.ctx()).unwrap_or_default(),
        )
        .clicked()
        {
            items.choose(item);
        }
    }
}

/// A rule between two groups of entries. A phone's columns have none.
fn rule(ui: &mut Ui) {
    if !fit::is_small(ui.ctx()) {
        ui.separator();
    }
}

fn entry(ui: &mut Ui, is_enabled: bool, label: &str, key: &str) -> Response {
    let button = if fit::is_small(ui.ctx()) {
        let fill = theme::colours(ui.ctx()).sand;
        Button::new(label)
            .fill(fill)
            .min_size(vec2(ENTRY_WIDTH, 0.0))
    } else {
        Button::new(label).shortcut_text(touch::either(ui.ctx(), key, ""))
    };
    widgets::named(ui.add_enabled(is_enabled, button), label)
}
