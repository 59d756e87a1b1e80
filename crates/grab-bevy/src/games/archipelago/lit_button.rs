//! The green button of an order that is worth giving now.

use bevy_egui::egui::{Button, Response, RichText, Ui};

use crate::ui::theme;

pub(super) fn lit_button(ui: &mut Ui, text: &str) -> Response {
    let colours = theme::colours(ui.ctx());
    ui.add(Button::new(RichText::new(text).color(colours.card)).fill(colours.good))
}
