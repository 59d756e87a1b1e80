//! Drawing in tile units, so that a picture is described once and suits every size.

use std::f32::consts::TAU;

use bevy_egui::egui::epaint::{CircleShape, Mesh, RectShape};
use bevy_egui::egui::{Color32, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use grab_play::games::archipelago::rules::Tile;

use super::grid::place;
use super::sketch::{Label, Sketch};
use crate::ui::theme;

/// A point east and south of a pen's centre, in tiles.
pub(super) type Point = (f32, f32);

/// Text sizes are rounded to this, since each size that is used takes room in the font's atlas.
const TEXT_STEP: f32 = 2.0;
const SMALLEST_TEXT: f32 = 10.0;

/// Points on a curve round the centre, given each one's radius by its angle.
pub(super) fn round(
    points: u8,
    turns: f32,
    radius: impl Fn(f32) -> f32,
) -> impl Iterator<Item = Point> {
    (0..points).map(move |point| {
        let angle = turns * TAU * f32::from(point) / f32::from(points);
        (Vec2::angled(angle) * radius(angle)).into()
    })
}

/// A number from 0 to 1 that looks random, and is always the same for a tile and a purpose.
pub(super) fn scatter(tile: Tile, purpose: u32) -> f32 {
    let seed = u32::from(tile.row()) << 16 | u32::from(tile.col()) << 8 | purpose;
    let mixed = (seed ^ seed >> 7).wrapping_mul(0x9e37_79b1);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    f32::from((mixed >> 16) as u16) / f32::from(u16::MAX)
}

/// Collects what a pen draws with `size` points to a unit.
pub(super) fn sketch(size: f32, draw: impl FnOnce(&mut Pen)) -> Sketch {
    let mut sketch = Sketch::default();
    draw(&mut Pen {
        sketch: &mut sketch,
        centre: Pos2::ZERO,
        size,
        opacity: 1.0,
        east: 1.0,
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
    /// -1 while it draws mirror images, and otherwise 1.
    east: f32,
}

impl Pen<'_> {
    /// Where a point is in the sketch.
    fn at(&self, point: impl Into<Vec2>) -> Pos2 {
        self.centre + point.into() * vec2(self.east, 1.0) * self.size
    }

    /// A pen for a detail: centred elsewhere, and scaled.
    pub(super) fn part(&mut self, centre: impl Into<Vec2>, scale: f32) -> Pen<'_> {
        Pen {
            centre: self.at(centre),
            size: self.size * scale,
            opacity: self.opacity,
            east: self.east,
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

    /// A pen that swaps east and west.
    pub(super) fn mirrored(&mut self) -> Pen<'_> {
        let mut pen = self.scaled(1.0);
        pen.east = -pen.east;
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

    /// A shape with dents, all of whose edge can be seen from its middle.
    pub(super) fn blob(&mut self, corners: &[Point], fill: Color32, edge: Stroke) {
        let sum = corners
            .iter()
            .fold(Vec2::ZERO, |sum, &corner| sum + Vec2::from(corner));
        self.fan(sum / corners.len() as f32, corners, fill, fill);
        // Bare triangles have a jagged edge, which a line hides.
        let edge = if edge.is_empty() {
            Stroke::new(1.0, self.fade(fill))
        } else {
            edge
        };
        self.add(Shape::closed_line(
            self.all_at(corners.iter().copied()),
            edge,
        ));
    }

    /// A patch of colour round the centre, which fades away toward its rim.
    pub(super) fn glow(&mut self, radius: f32, colour: Color32) {
        let rim = Vec::from_iter(round(16, 1.0, |_| radius));
        self.fan(Vec2::ZERO, &rim, colour, Color32::TRANSPARENT);
    }

    fn fan(&mut self, middle: Vec2, rim: &[Point], inner: Color32, outer: Color32) {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.at(middle), self.fade(inner));
        let count = rim.len() as u32;
        for (index, &corner) in (1..).zip(rim) {
            mesh.colored_vertex(self.at(corner), self.fade(outer));
            mesh.add_triangle(0, index, index % count + 1);
        }
        self.add(Shape::mesh(mesh));
    }

    /// A sheet whose colour runs smoothly between its points, which come in rows of `width`.
    pub(super) fn sheet(&mut self, width: u32, points: impl IntoIterator<Item = (Point, Color32)>) {
        let mut mesh = Mesh::default();
        for (index, (point, colour)) in (0..).zip(points) {
            mesh.colored_vertex(self.at(point), self.fade(colour));
            if index > width && index % width > 0 {
                let above = index - width;
                mesh.add_triangle(above - 1, above, index);
                mesh.add_triangle(above - 1, index, index - 1);
            }
        }
        self.add(Shape::mesh(mesh));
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
