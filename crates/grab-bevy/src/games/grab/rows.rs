//! The rows of the side panel's lists.

use bevy_egui::egui::{Response, Sense, Ui, UiBuilder, vec2};

use crate::ui::{theme, widgets};

/// A row that lights up while it is pointed at or has the focus.
pub(super) fn row(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) -> Response {
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if row.hovered() || row.has_focus() {
        let wash = theme::colours(ui.ctx()).accent_wash;
        ui.painter().rect_filled(rect, 5.0, wash);
    }
    let inside = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(4.0, 2.0))));
    widgets::compact(inside);
    content(inside);
    row
}
