//! Drawing in tile units, so that a picture is described once and suits every size.

use bevy_egui::egui::epaint::{CircleShape, RectShape};
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use grab_play::games::archipelago::rules::Tile;

use super::grid::place;
use super::sketch::{Label, Sketch};
use crate::ui::theme;

/// A point east and south of a pen's centre, in tiles.
pub(super) type Point = (f32, f32);

/// Text sizes are rounded to this, since each size that is used takes room in the font's atlas.
const TEXT_STEP: f32 = 2.0;
const SMALLEST_TEXT: f32 = 10.0;

/// Collects what a pen draws with `size` points to a unit.
pub(super) fn sketch(size: f32, draw: impl FnOnce(&mut Pen)) -> Sketch {
    let mut sketch = Sketch::default();
    draw(&mut Pen {
        sketch: &mut sketch,
        centre: Pos2::ZERO,
        size,
        opacity: 1.0,
    });
    sketch
}

/// Draws round one point of a [`Sketch`].
pub(super) struct Pen<'a> {
    sketch: &'a mut Sketch,
    centre: Pos2,
    /// The points to a unit.
    pub size: f32,
    opacity: f32,
}

impl Pen<'_> {
    /// Where a point is in the sketch.
    fn at(&self, point: impl Into<Vec2>) -> Pos2 {
        self.centre + point.into() * self.size
    }

    /// A pen for a detail: centred elsewhere, and scaled.
    pub(super) fn part(&mut self, centre: impl Into<Vec2>, scale: f32) -> Pen<'_> {
        Pen {
            centre: self.at(centre),
            size: self.size * scale,
            opacity: self.opacity,
            sketch: self.sketch,
        }
    }

    /// A pen with the same centre, scaled.
    pub(super) fn scaled(&mut self, scale: f32) -> Pen<'_> {
        self.part(Vec2::ZERO, scale)
    }

    /// A pen on a tile, from one on the middle of the chart.
    pub(super) fn on(&mut self, tile: Tile) -> Pen<'_> {
        self.part(place(tile).to_vec2(), 1.0)
    }

    /// A pen whose colours let some of the background through.
    pub(super) fn faded(&mut self, opacity: f32) -> Pen<'_> {
        let mut pen = self.scaled(1.0);
        pen.opacity *= opacity;
        pen
    }

    /// A line of a width in units, but never too thin to see.
    pub(super) fn stroke(&self, width: f32, colour: Color32) -> Stroke {
        Stroke::new((width * self.size).max(0.8), self.fade(colour))
    }

    /// The edge that sets a picture off from the sea.
    pub(super) fn outline(&self) -> Stroke {
        self.stroke(0.035, theme::INK)
    }

    /// A convex shape.
    pub(super) fn polygon(&mut self, corners: &[Point], fill: Color32, edge: Stroke) {
        let corners = self.all_at(corners.iter().copied());
        self.add(Shape::convex_polygon(corners, self.fade(fill), edge));
    }

    /// A line through some points.
    pub(super) fn line(
        &mut self,
        points: impl IntoIterator<Item = Point>,
        width: f32,
        colour: Color32,
    ) {
        self.add(Shape::line(self.all_at(points), self.stroke(width, colour)));
    }

    /// The same in dashes.
    pub(super) fn dashed_line(&mut self, points: &[Point], width: f32, colour: Color32) {
        let points = self.all_at(points.iter().copied());
        let stroke = self.stroke(width, colour);
        let dashes = Shape::dashed_line(&points, stroke, 0.4 * self.size, 0.2 * self.size);
        self.add(Shape::Vec(dashes));
    }

    /// The same in dots.
    pub(super) fn dotted_line(&mut self, points: &[Point], radius: f32, colour: Color32) {
        let points = self.all_at(points.iter().copied());
        let colour = self.fade(colour);
        let dots = Shape::dotted_line(&points, colour, 0.4 * self.size, radius * self.size);
        self.add(Shape::Vec(dots));
    }

    /// A circle.
    pub(super) fn disc(&mut self, centre: Point, radius: f32, fill: Color32, edge: Stroke) {
        self.add(Shape::Circle(CircleShape {
            center: self.at(centre),
            radius: radius * self.size,
            fill: self.fade(fill),
            stroke: edge,
        }));
    }

    /// An ellipse round the centre.
    pub(super) fn ellipse(&mut self, radii: Vec2, fill: Color32) {
        let fill = self.fade(fill);
        self.add(Shape::ellipse_filled(self.centre, radii * self.size, fill));
    }

    /// An empty circle round the centre.
    pub(super) fn ring(&mut self, radius: f32, width: f32, colour: Color32) {
        let edge = self.stroke(width, colour);
        self.disc((0.0, 0.0), radius, Color32::TRANSPARENT, edge);
    }

    /// A rectangle between two corners.
    pub(super) fn block(
        &mut self,
        from: Point,
        to: Point,
        rounding: f32,
        fill: Color32,
        edge: Stroke,
    ) {
        let rect = Rect::from_two_pos(self.at(from), self.at(to));
        let fill = self.fade(fill);
        let shape = RectShape::new(rect, rounding * self.size, fill, edge, StrokeKind::Middle);
        self.add(Shape::Rect(shape));
    }

    /// A frame round the tile at the centre.
    pub(super) fn frame(&mut self, width: f32, colour: Color32) {
        let edge = self.stroke(width, colour);
        self.block((-0.5, -0.5), (0.5, 0.5), 0.15, Color32::TRANSPARENT, edge);
    }

    /// Bold text, centred on a point.
    pub(super) fn text(
        &mut self,
        centre: Point,
        height: f32,
        text: impl ToString,
        colour: Color32,
    ) {
        let label = self.label(centre, height, text, colour);
        self.sketch.labels.0.push(label);
    }

    /// The same on a plate of its own.
    pub(super) fn tag(
        &mut self,
        centre: Point,
        height: f32,
        text: impl ToString,
        colour: Color32,
        plate: Color32,
    ) {
        let mut label = self.label(centre, height, text, colour);
        label.plate = Some(self.fade(plate));
        self.sketch.labels.0.push(label);
    }

    fn label(&self, centre: Point, height: f32, text: impl ToString, colour: Color32) -> Label {
        Label {
            centre: self.at(centre),
            font_size: ((height * self.size / TEXT_STEP).round() * TEXT_STEP).max(SMALLEST_TEXT),
            text: text.to_string(),
            colour: self.fade(colour),
            plate: None,
        }
    }

    fn all_at(&self, points: impl IntoIterator<Item = Point>) -> Vec<Pos2> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    fn fade(&self, colour: Color32) -> Color32 {
        colour.gamma_multiply(self.opacity)
    }

    fn add(&mut self, shape: Shape) {
        self.sketch.drawing.0.push(shape);
    }
}
