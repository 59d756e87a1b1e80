//! Makes the shapes on a page: dots, rings, crosses and bases.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::epaint::CircleShape;
use bevy_egui::egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use grab_play::games::dots::rules::{Base, Point};

use super::grid::place_of;
use super::look::Look;
use crate::board::Scale;
use crate::ui::theme;

/// The opacity of the dot that a click would place, and of the rings round a turn's earlier dots.
pub(super) const GHOST: f32 = 0.45;
/// The radius of a dot and of a ring round it, and the width of a wall, in squares.
const DOT: f32 = 0.27;
const RING: f32 = 0.44;
const WALL: f32 = 0.1;

/// Collects the shapes of one drawing.
pub(super) struct Pen {
    pub shapes: Vec<Shape>,
    pub look: Look,
    scale: Scale,
    /// Where the drawing's entity lies, in screen points from the board's origin.
    origin: Pos2,
}

impl Pen {
    /// A pen for an entity at the board's origin.
    pub(super) fn new(scale: &Scale, look: Look) -> Self {
        Self {
            shapes: Vec::new(),
            look,
            scale: *scale,
            origin: Pos2::ZERO,
        }
    }

    /// A pen for an entity that lies on a point.
    pub(super) fn centred_on(point: Point, scale: &Scale, look: Look) -> Self {
        let mut pen = Self::new(scale, look);
        pen.origin = pen.at(point);
        pen
    }

    /// Where the drawing's entity must lie, in squares.
    pub(super) fn entity_place(&self) -> Pos2 {
        self.origin / self.scale.points_per_unit
    }

    /// A point's place, in the middle of a pixel so that the grid's lines are sharp and the dots sit on them.
    pub(super) fn at(&self, point: Point) -> Pos2 {
        let place = place_of(point) * self.scale.points_per_unit;
        place.round_to_pixel_center(self.scale.pixels_per_point) - self.origin.to_vec2()
    }

    /// A dot of `size` times the usual size.
    pub(super) fn dot(&mut self, point: Point, colour: Color32, size: f32, is_hollow: bool) {
        let radius = self.length(DOT).max(1.5) * size;
        let centre = self.at(point);
        self.shapes
            .push(Shape::circle_filled(centre, radius, colour));
        if is_hollow {
            self.shapes.push(Shape::circle_filled(
                centre,
                0.5 * radius,
                self.look.paper(),
            ));
        }
    }

    pub(super) fn ring(&mut self, point: Point, colour: Color32) {
        let stroke = Stroke::new(self.length(0.6 * WALL).max(1.2), colour);
        self.circle(point, self.length(RING), Color32::TRANSPARENT, stroke);
    }

    pub(super) fn cross(&mut self, point: Point, colour: Color32) {
        let middle = self.at(point);
        let arm = self.length(1.2 * DOT);
        let stroke = Stroke::new(self.length(0.7 * WALL).max(1.3), colour);
        for diagonal in [vec2(arm, arm), vec2(arm, -arm)] {
            let ends = [middle - diagonal, middle + diagonal];
            self.shapes.push(Shape::line_segment(ends, stroke));
        }
    }

    pub(super) fn hint(&mut self, point: Point) {
        let stroke = Stroke::new(1.5, theme::INK);
        self.circle(point, self.length(RING) + 2.0, theme::HINT, stroke);
    }

    /// Shades the square round a point.
    pub(super) fn shade(&mut self, point: Point, colour: Color32) {
        let square = Rect::from_center_size(self.at(point), Vec2::splat(self.length(0.92)));
        let rounding = self.length(0.2);
        self.shapes
            .push(Shape::rect_filled(square, rounding, colour));
    }

    /// A robot's mark, without its text.
    pub(super) fn mark(&mut self, point: Point, colour: Color32) {
        let fill = colour.gamma_multiply(0.3);
        self.circle(point, self.length(RING), fill, Stroke::new(1.0, colour));
    }

    /// Fills triangles as one mesh, since separate shapes would show their seams.
    pub(super) fn fill(&mut self, triangles: &[[Point; 3]], colour: Color32) {
        let mut mesh = Mesh::default();
        for corners in triangles {
            let first = mesh.vertices.len() as u32;
            for &corner in corners {
                mesh.colored_vertex(self.at(corner), colour);
            }
            mesh.add_triangle(first, first + 1, first + 2);
        }
        self.shapes.push(mesh.into());
    }

    /// A base's wall, with each of its lines drawn as far as `progress`.
    pub(super) fn wall(&mut self, base: &Base, colour: Color32, progress: f32) {
        let stroke = Stroke::new(self.length(WALL).max(1.3), colour);
        for &[from, to] in &base.outline {
            let start = self.at(from);
            let end = start.lerp(self.at(to), progress);
            self.shapes.push(Shape::line_segment([start, end], stroke));
        }
    }

    fn circle(&mut self, point: Point, radius: f32, fill: Color32, stroke: Stroke) {
        self.shapes.push(Shape::Circle(CircleShape {
            center: self.at(point),
            radius,
            fill,
            stroke,
        }));
    }

    /// A length given in squares, in screen points.
    fn length(&self, squares: f32) -> f32 {
        squares * self.scale.points_per_unit
    }
}
