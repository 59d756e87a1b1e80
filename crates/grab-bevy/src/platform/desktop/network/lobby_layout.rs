//! What the host's lobby and a guest's have in common: their shape, the score, and the way back to the last game.

use bevy_egui::egui::{Align, Context, Label, Layout, Ui, vec2};
use grab_net::Score;
use grab_play::GameKind;
use grab_play::words::counted;

use super::chat_box::ChatBox;
use crate::ui::dialog::{self, Shown};
use crate::ui::widgets;

const WIDTH: f32 = 880.0;
/// A lobby keeps one height, so that its buttons stay put as people come and go.
const HEIGHT: f32 = 540.0;
/// The share of the width that the game's column has.
const GAME_SHARE: f32 = 0.43;
/// The share of the height that the chat has.
const CHAT_SHARE: f32 = 0.29;
const GAP: f32 = 20.0;

/// Shows a lobby. `game` fills the left column, `people` the right one above the chat, and `buttons` the footer.
pub(super) fn show<T>(
    ctx: &Context,
    kind: GameKind,
    chat: &mut ChatBox,
    game: impl FnOnce(&mut Ui),
    people: impl FnOnce(&mut Ui),
    buttons: impl FnOnce(&mut Ui) -> T,
) -> Shown<T> {
    let height = dialog::body_height(ctx).min(HEIGHT);
    let chat_height = (height * CHAT_SHARE).round();
    dialog::dialog(ctx, &format!("Lobby for {}", kind.title()), WIDTH, |ui| {
        let width = ui.available_width() - GAP;
        let game_width = (width * GAME_SHARE).round();
        let column = Layout::top_down(Align::Min);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            ui.allocate_ui_with_layout(vec2(game_width, height), column, |ui| {
                dialog::pane(ui, "game", height, game);
            });
            ui.allocate_ui_with_layout(vec2(width - game_width, height), column, |ui| {
                ui.spacing_mut().item_spacing.x = 8.0;
                let above_chat = height - chat_height - ui.spacing().item_spacing.y;
                dialog::pane(ui, "people", above_chat, people);
                chat.show(ui, chat_height);
            });
        });
        dialog::footer(ui, buttons)
    })
}

/// The running score, once there is one.
pub(super) fn score(ui: &mut Ui, score: &Score) {
    if score.games == 0 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let games = counted(score.games, "game", "games");
        ui.label(format!("After {games}:"));
        ui.add(Label::new(widgets::strong(score.to_string())).wrap());
    });
}

/// The button that closes the dialog and leaves the lobby open. Returns whether it was pressed.
pub(super) fn back_button(ui: &mut Ui) -> bool {
    let tip = "Look at the last game again. The lobby stays open.";
    widgets::action(ui, true, "Last game", tip)
}

/// A faint line in what a footer has left.
pub(super) fn footnote(ui: &mut Ui, text: &str) {
    widgets::from_left(ui, |ui| ui.add(Label::new(widgets::faint(text)).truncate()));
}
