//! The rows of the side panel's lists.

use bevy_egui::egui::{Id, Response, Sense, Ui, UiBuilder, vec2};

use crate::ui::{theme, touch, widgets};

/// A row that lights up while it [`is_lit`].
pub(super) fn row(ui: &mut Ui, height: f32, content: impl FnOnce(&mut Ui)) -> Response {
    let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if touch::is_in_use(ui.ctx()) && ui.input(|input| input.pointer.any_click()) {
        if is_tapped(&row) {
            ui.data_mut(|data| data.remove::<Id>(tapped()));
        } else if row.clicked() {
            ui.data_mut(|data| data.insert_temp(tapped(), row.id));
        }
    }
    if is_lit(&row) {
        let wash = theme::colours(ui.ctx()).accent_wash;
        ui.painter().rect_filled(rect, 5.0, wash);
    }
    let inside = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink2(vec2(4.0, 2.0))));
    widgets::compact(inside);
    content(inside);
    row
}

/// Whether a row is pointed at or has the focus, or was the last thing to be tapped.
pub(super) fn is_lit(row: &Response) -> bool {
    row.hovered() || row.has_focus() || is_tapped(row)
}

fn is_tapped(row: &Response) -> bool {
    row.ctx.data(|data| data.get_temp(tapped())) == Some(row.id)
}

/// Under this id egui keeps that of the row which was tapped.
fn tapped() -> Id {
    Id::new("tapped row")
}
