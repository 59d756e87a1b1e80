//! The rows of the forms, the invitation, and the bar above the board.

use bevy_egui::egui::{Grid, Label, Response, RichText, TextEdit, Ui, vec2};
use grab_net::Room;

use crate::feedback::Feedback;
use crate::play::{REMATCH, REMATCH_TIP};
use crate::ui::{layout, theme, widgets};

/// The width of the forms.
pub(super) const WIDTH: f32 = 540.0;
const CAPTION_WIDTH: f32 = 96.0;

/// A row with a caption on its left.
pub(super) fn row<T>(ui: &mut Ui, caption: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let size = vec2(CAPTION_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui(size, |ui| {
            ui.set_min_size(size);
            ui.add(Label::new(caption).selectable(false));
        });
        content(ui)
    });
    row.inner
}

/// A row with a field of at most `limit` characters.
pub(super) fn field_row(
    ui: &mut Ui,
    caption: &str,
    text: &mut String,
    hint: &str,
    limit: usize,
) -> Response {
    row(ui, caption, |ui| {
        let edit = TextEdit::singleline(text).hint_text(hint).char_limit(limit);
        let field = ui.add(widgets::field(edit).desired_width(f32::INFINITY));
        widgets::named(field, caption)
    })
}

/// The address and the code, with a button that copies both.
pub(super) fn invitation(ui: &mut Ui, room: &Room, feedback: &mut Feedback) {
    let (address, others) = room
        .addresses()
        .split_first()
        .expect("a room has an address");
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            Grid::new("invitation").min_col_width(56.0).show(ui, |ui| {
                large_row(ui, "Address", address.to_string());
                large_row(ui, "Code", room.code().to_string());
            });
            widgets::from_right(ui, |ui| {
                if widgets::action(ui, true, "Copy", "Copy both, for a guest to paste") {
                    ui.copy_text(format!("{address} {}", room.code()));
                    feedback.toast("The address and the code have been copied.");
                }
            });
        });
        if !others.is_empty() {
            let others: Vec<_> = others.iter().map(ToString::to_string).collect();
            let text = format!("On this machine's other networks: {}", others.join(", "));
            ui.add(Label::new(widgets::faint(text)).wrap());
        }
    });
}

fn large_row(ui: &mut Ui, caption: &str, text: String) {
    let text = RichText::new(text).font(theme::bold(17.0));
    ui.label(widgets::faint(caption));
    ui.add(Label::new(text).selectable(true).extend());
    ui.end_row();
}

/// What the bar above the board says.
pub(super) struct Status {
    pub text: String,
    /// Whether the game is held up, or something could be lost.
    pub is_trouble: bool,
}

impl Status {
    pub(super) fn calm(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_trouble: false,
        }
    }

    pub(super) fn trouble(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_trouble: true,
        }
    }
}

/// The bar's button that leads back to the lobby. Returns whether it was pressed.
pub(super) fn rematch_button(ui: &mut Ui) -> bool {
    widgets::action(ui, true, REMATCH, REMATCH_TIP)
}

/// The bar above the board, with `buttons` from the right.
pub(super) fn bar(ui: &mut Ui, status: Status, buttons: impl FnOnce(&mut Ui)) {
    let colours = theme::colours(ui.ctx());
    let (fill, text) = if status.is_trouble {
        (colours.warning_wash, widgets::strong(status.text))
    } else {
        (colours.accent_wash, RichText::new(status.text))
    };
    let height = layout::bar_height(ui.ctx());
    layout::banner(ui, "network", height, fill, |ui| {
        widgets::from_right(ui, |ui| {
            buttons(ui);
            widgets::from_left(ui, |ui| ui.add(Label::new(text).truncate()));
        });
    });
}
