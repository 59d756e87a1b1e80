//! Drawing in tile units, so that a picture is described once and suits every size.

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2,
};

use crate::ui::theme;

/// A point east and south of a pen's centre, in tiles.
pub(super) type Point = (f32, f32);

/// Text sizes are rounded to this, since each size that is used takes room in the font's atlas.
const TEXT_STEP: f32 = 2.0;
const SMALLEST_TEXT: f32 = 10.0;

/// Draws round one point of the screen.
#[derive(Clone, Copy)]
pub(super) struct Pen<'a> {
    pub painter: &'a Painter,
    pub centre: Pos2,
    /// The points to a unit.
    pub size: f32,
}

impl Pen<'_> {
    /// Where a point is on the screen.
    pub(super) fn at(&self, point: impl Into<Vec2>) -> Pos2 {
        self.centre + point.into() * self.size
    }

    /// A pen for a detail: centred elsewhere, and scaled.
    pub(super) fn part(self, centre: impl Into<Vec2>, scale: f32) -> Self {
        Self {
            centre: self.at(centre),
            size: self.size * scale,
            ..self
        }
    }

    /// A line of a width in units, but never too thin to see.
    pub(super) fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new((width * self.size).max(0.8), colour)
    }

    /// The edge that sets a picture off from the sea.
    pub(super) fn outline(&self) -> Stroke {
        self.stroke(0.035, theme::INK)
    }

    /// A convex shape.
    pub(super) fn polygon(&self, corners: &[Point], fill: Color32, edge: Stroke) {
        self.painter.add(Shape::convex_polygon(
            corners.iter().map(|&corner| self.at(corner)).collect(),
            fill,
            edge,
        ));
    }

    /// A line through some points.
    pub(super) fn line(
        &self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        colour: Color32,
    ) {
        self.painter.line(
            points.into_iter().map(|point| self.at(point)).collect(),
            self.stroke(width, colour),
        );
    }

    /// A circle.
    pub(super) fn disc(&self, centre: Point, radius: f32, fill: Color32, edge: Stroke) {
        self.painter
            .circle(self.at(centre), radius * self.size, fill, edge);
    }

    /// An empty circle round the centre.
    pub(super) fn ring(&self, radius: f32, width: f32, colour: Color32) {
        self.painter
            .circle_stroke(self.centre, radius * self.size, self.stroke(width, colour));
    }

    /// A rectangle between two corners.
    pub(super) fn block(&self, from: Point, to: Point, rounding: f32, fill: Color32, edge: Stroke) {
        let rect = Rect::from_two_pos(self.at(from), self.at(to));
        self.painter
            .rect(rect, rounding * self.size, fill, edge, StrokeKind::Middle);
    }

    /// Bold text, centred on a point.
    pub(super) fn text(
        &self,
        centre: Point,
        height: f32,
        text: impl ToString,
        colour: Color32,
    ) -> Rect {
        self.painter.text(
            self.at(centre),
            Align2::CENTER_CENTER,
            text,
            self.font(height),
            colour,
        )
    }

    /// The same on a plate of its own.
    pub(super) fn tag(
        &self,
        centre: Point,
        height: f32,
        text: impl ToString,
        colour: Color32,
        plate: Color32,
    ) {
        let behind = self.painter.add(Shape::Noop);
        let rect = self.text(centre, height, text, colour);
        let rect = rect.expand2(Vec2::new(0.15, -0.12) * rect.height());
        self.painter
            .set(behind, Shape::rect_filled(rect, rect.height() / 3.0, plate));
    }

    fn font(&self, height: f32) -> FontId {
        theme::bold(((height * self.size / TEXT_STEP).round() * TEXT_STEP).max(SMALLEST_TEXT))
    }
}
