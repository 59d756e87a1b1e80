//! The chart's pictures outside the chart.

use bevy_egui::egui::{Sense, Ui, Vec2};

use crate::games::archipelago::pen::{Pen, sketch};
use crate::ui::theme;

/// A picture among a panel's widgets.
pub(crate) fn icon(ui: &mut Ui, side: f32, draw: impl FnOnce(&mut Pen)) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    if ui.visuals().dark_mode {
        // The pictures are made for a light ground.
        ui.painter().rect_filled(rect, 0.2 * side, theme::SAND);
    }
    sketch(0.88 * side, draw).paint(ui.painter(), rect.center());
}
