//! Shows which widget has the keyboard's focus, in the same way for every kind of widget.

use bevy::prelude::*;
use bevy_egui::egui::{Id, StrokeKind, Ui};

use super::pass::Egui;
use super::theme;
use crate::frame::FrameStep;

/// The width of the ring's line.
const RING_WIDTH: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, paint_ring.after(FrameStep::Present));
}

/// Paints a line of ink with paper on both sides, of which one stands out from any fill and any background.
fn paint_ring(egui: Res<Egui>) {
    let Some(id) = egui.memory(|memory| memory.focused()) else {
        return;
    };
    let Some(widget) = egui.viewport(|viewport| viewport.this_pass.widgets.get(id).copied()) else {
        return;
    };
    // This is the part that is not scrolled out of view.
    let rect = widget.interact_rect;
    if !rect.is_positive() {
        return;
    }
    let colours = theme::colours(&egui);
    let painter = egui.layer_painter(widget.layer_id);
    for stroke in [(RING_WIDTH + 2.0, colours.paper), (RING_WIDTH, colours.ink)] {
        painter.rect_stroke(rect.expand(2.0), 8.0, stroke, StrokeKind::Middle);
    }
}

/// Fills the inside of a scroll area, and scrolls to any of its widgets that gets the focus.
pub(crate) fn keep_in_view<T>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> T) -> T {
    let layer = ui.layer_id();
    let earlier = ui.viewport(|viewport| viewport.this_pass.widgets.get_layer(layer).count());
    let inner = content(ui);

    let focused = ui.memory(|memory| memory.focused());
    let key = ui.id().with("focused");
    let before = ui.data(|data| data.get_temp::<Option<Id>>(key)).flatten();
    if focused != before {
        ui.data_mut(|data| data.insert_temp(key, focused));
        let widget = ui.viewport(|viewport| {
            let mut added = viewport.this_pass.widgets.get_layer(layer).skip(earlier);
            added.find(|widget| Some(widget.id) == focused).copied()
        });
        if let Some(widget) = widget {
            ui.scroll_to_rect(widget.rect, None);
        }
    }
    inner
}
