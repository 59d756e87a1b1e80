//! Each seat's emblem, which tells it from the others wherever its colour does.

use bevy_egui::egui::{Color32, Pos2, Sense, Shape, Stroke, Ui, Vec2};
use grab_game::PlayerId;

use super::theme;

/// The width of an emblem in a line of text.
const SIZE: f32 = 18.0;

/// Adds a seat's emblem to a row.
pub(crate) fn show(ui: &mut Ui, seat: PlayerId, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(SIZE), Sense::hover());
    ui.painter()
        .extend(shapes(seat, colour, rect.center(), SIZE / 2.0));
}

/// A seat's emblem on a disc of its colour.
pub(crate) fn shapes(_seat: PlayerId, colour: Color32, centre: Pos2, radius: f32) -> Vec<Shape> {
    vec![
        Shape::circle_filled(centre, radius, colour),
        Shape::circle_stroke(centre, radius, Stroke::new(1.0, theme::on_paper(colour))),
    ]
}
