//! The stars of a level or a daily map.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Color32, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use grab_play::stars::MOST_STARS;
use grab_play::words::counted;

use super::theme;

const GOLD: Color32 = Color32::from_rgb(0xf7, 0xbe, 0x2a);
const GOLD_EDGE: Color32 = Color32::from_rgb(0xb9, 0x7b, 0x0c);
/// The distance between the middles of two stars, in radii.
const SPACING: f32 = 2.2;

/// Adds a row of stars, of which so many are earned.
pub(crate) fn show(ui: &mut Ui, earned: u8, radius: f32) -> Response {
    let (rect, response) = allocate(ui, earned, radius);
    paint_row(ui.painter(), rect.center(), earned, radius);
    response
}

/// Makes room for a row of stars.
pub(crate) fn allocate(ui: &mut Ui, earned: u8, radius: f32) -> (Rect, Response) {
    let size = vec2(SPACING * f32::from(MOST_STARS), 2.0) * radius;
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let name = counted(earned, "star", "stars");
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
    (rect, response)
}

/// Paints a row of stars round a point.
pub(crate) fn paint_row(painter: &Painter, middle: Pos2, earned: u8, radius: f32) {
    for index in 0..MOST_STARS {
        paint(
            painter,
            place(middle, index, radius),
            radius,
            index < earned,
        );
    }
}

/// The middle of a row's star with this index.
pub(crate) fn place(middle: Pos2, index: u8, radius: f32) -> Pos2 {
    let from_middle = f32::from(index) - f32::from(MOST_STARS - 1) / 2.0;
    middle + vec2(from_middle * SPACING * radius, 0.0)
}

/// Paints one star: golden if it is earned, and otherwise only its outline.
pub(crate) fn paint(painter: &Painter, middle: Pos2, radius: f32, is_earned: bool) {
    const CORNERS: u32 = 10;
    let corner = |index: u32| {
        let reach = if index.is_multiple_of(2) { 1.0 } else { 0.5 };
        let turn = index as f32 / CORNERS as f32 - 0.25;
        middle + Vec2::angled(TAU * turn) * reach * radius
    };
    let outline: Vec<_> = (0..CORNERS).map(corner).collect();
    let mut edge = theme::colours(painter.ctx()).faint_ink.gamma_multiply(0.6);
    if is_earned {
        // egui fills only convex shapes by itself.
        let mut fan = Mesh::default();
        for &point in outline.iter().chain([&middle]) {
            fan.colored_vertex(point, GOLD);
        }
        for index in 0..CORNERS {
            fan.add_triangle(CORNERS, index, (index + 1) % CORNERS);
        }
        painter.add(fan);
        edge = GOLD_EDGE;
    }
    let width = (radius / 14.0).max(1.0);
    painter.add(Shape::closed_line(outline, Stroke::new(width, edge)));
}
