//! Paper, bases, dots and signs.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, vec2};
use dots_core::{Base, Board, Dots, Finish, Move, Point, Side};

use super::page::Page;
use super::{DotsBoard, ink_of};
use crate::board::{Mode, Scene};
use crate::ui::{palette, probe, theme};

const GRID: Color32 = palette::rgb(0xbfd4e6);
/// The outermost lines, where dots are safe.
const EDGE: Color32 = palette::rgb(0x86a6c4);
/// The opacity of a base's tint, and of a new one's at its brightest.
const TINT: f32 = 0.2;
const FLASH: f32 = 0.55;
/// How far a dead dot's colour fades towards the paper's.
const FADED: f32 = 0.48;
const GHOST: f32 = 0.45;
/// The radius of a dot and of a ring round it, and the width of a wall, in squares.
const DOT: f32 = 0.27;
const RING: f32 = 0.44;
const WALL: f32 = 0.1;
/// Every so many rows and columns are numbered.
const NUMBERED: usize = 5;

/// A position's bases, ready to be drawn.
pub(super) struct Ink(Vec<(Base, Vec<[Point; 3]>)>);

impl Ink {
    fn new(board: &Board) -> Self {
        Self(
            board
                .bases()
                .into_iter()
                .map(|base| (base.clone(), base.triangles()))
                .collect(),
        )
    }
}

impl DotsBoard {
    /// Draws the page and all on it.
    pub(super) fn draw(&mut self, painter: &Painter, scene: &Scene<Dots>) {
        let pen = Pen {
            painter,
            page: self.page,
            scene,
        };
        let (view, board) = (scene.view, scene.view.board());
        pen.paper();
        for (base, triangles) in &self.ink.get_or_insert_with(|| Ink::new(board)).0 {
            let is_new = self.closing.is_running(scene.now)
                && self
                    .captured
                    .iter()
                    .any(|point| base.points.contains(point));
            pen.base(
                base,
                triangles,
                if is_new {
                    self.closing.progress(scene.now)
                } else {
                    1.0
                },
            );
        }
        if let Some(&Move::Place(point)) = scene.hint {
            painter.circle(
                pen.at(point),
                pen.size(RING) + 2.0,
                theme::HINT,
                (1.5, theme::INK),
            );
        }
        for point in board.points() {
            let grown = if view.last_dot() == Some(point) {
                self.placing.progress(scene.now)
            } else {
                1.0
            };
            pen.played_dot(point, grown);
        }
        if let Some(last) = view.recent().last() {
            // In Mania one turn may be several dots.
            for played in view
                .recent()
                .iter()
                .rev()
                .take_while(|played| played.side == last.side)
            {
                let strength = if played == last { 1.0 } else { GHOST };
                pen.ring(
                    played.point,
                    ink_of(scene, last.side).gamma_multiply(strength),
                );
            }
        }
        self.draw_signs(&pen);
        if scene.mode != Mode::Picture {
            pen.numbers();
            self.report(&pen);
        }
    }

    fn draw_signs(&mut self, pen: &Pen) {
        let (scene, view) = (pen.scene, pen.scene.view);
        let weighed =
            std::mem::take(&mut self.weighs_grounding) || scene.hint == Some(&Move::Ground);
        let grounder = match view.finish() {
            Some(Finish::Grounded(side)) => Some(side),
            Some(Finish::Declared { grounded, .. }) => grounded,
            _ => weighed.then(|| view.side()),
        };
        if let Some(side) = grounder {
            view.board()
                .loose_dots(side)
                .for_each(|point| pen.cross(point, theme::INK));
        }
        if let Some(&Move::Place(point)) = scene.refused {
            pen.cross(point, theme::BAD);
        }
        for mark in scene.marks {
            if let (Ok(x), Ok(y)) = (mark.at.0.try_into(), mark.at.1.try_into()) {
                pen.mark(
                    Point::new(x, y),
                    Color32::from_rgb(mark.colour.0, mark.colour.1, mark.colour.2),
                    &mark.text,
                );
            }
        }
        if let Some(point) = self.ghost(scene) {
            pen.dot(
                point,
                view.side(),
                ink_of(scene, view.side()).gamma_multiply(GHOST),
                1.0,
            );
        }
        if let Some(cursor) = self.focus.filter(|_| self.steered) {
            pen.ring(cursor, theme::ACCENT);
        }
    }

    fn report(&self, pen: &Pen) {
        let (ctx, view) = (pen.painter.ctx(), pen.scene.view);
        if probe::enabled(ctx) {
            view.board()
                .points()
                .for_each(|point| probe::place(ctx, point, pen.at(point)));
            probe::fact(ctx, "score", format!("{:?}", view.scores()));
            probe::fact(ctx, "bases", self.ink.as_ref().map_or(0, |ink| ink.0.len()));
            probe::fact(
                ctx,
                "ghost",
                self.ghost(pen.scene)
                    .map(|point| point.to_string())
                    .unwrap_or_default(),
            );
        }
    }
}

/// Draws at points of the page.
struct Pen<'a> {
    painter: &'a Painter,
    page: Page,
    scene: &'a Scene<'a, Dots>,
}

impl Pen<'_> {
    /// A point's place, in the middle of a pixel so that the grid's lines are sharp and the dots sit on them.
    fn at(&self, point: Point) -> Pos2 {
        self.page
            .at(point)
            .round_to_pixel_center(self.painter.pixels_per_point())
    }

    /// A length given in squares, in screen points.
    fn size(&self, squares: f32) -> f32 {
        squares * self.page.square()
    }

    fn paper(&self) {
        let (paper, board) = (self.page.paper(), self.scene.view.board());
        if self.scene.mode != Mode::Picture {
            self.painter.add(theme::SHADOW.as_shape(paper, 3));
        }
        self.painter.rect_filled(paper, 3.0, theme::CARD);
        let thin = 1.0 / self.painter.pixels_per_point();
        for x in 0..board.width() {
            self.painter
                .vline(self.at(Point::new(x, 0)).x, paper.y_range(), (thin, GRID));
        }
        for y in 0..board.height() {
            self.painter
                .hline(paper.x_range(), self.at(Point::new(0, y)).y, (thin, GRID));
        }
        let (right, bottom) = (board.width() - 1, board.height() - 1);
        let corners =
            [(0, 0), (right, 0), (right, bottom), (0, bottom)].map(|corner| self.at(corner.into()));
        self.painter
            .add(Shape::closed_line(corners.to_vec(), (thin, EDGE)));
    }

    /// Numbers the columns and rows beside the paper, or at the side of the screen when the paper goes beyond it.
    fn numbers(&self) {
        const ROOM: f32 = 24.0;
        let (board, font) = (self.scene.view.board(), theme::regular(11.0));
        let corner = self
            .page
            .paper()
            .min
            .max(self.painter.clip_rect().min + vec2(ROOM, ROOM))
            - vec2(3.0, 2.0);
        for x in (0..board.width()).step_by(NUMBERED) {
            let place = Pos2::new(self.at(Point::new(x, 0)).x, corner.y);
            self.painter.text(
                place,
                Align2::CENTER_BOTTOM,
                x,
                font.clone(),
                theme::FAINT_INK,
            );
        }
        for y in (0..board.height()).step_by(NUMBERED) {
            let place = Pos2::new(corner.x, self.at(Point::new(0, y)).y);
            self.painter.text(
                place,
                Align2::RIGHT_CENTER,
                y,
                font.clone(),
                theme::FAINT_INK,
            );
        }
    }

    /// A base whose wall is drawn and whose flash has faded as far as `progress`.
    fn base(&self, base: &Base, triangles: &[[Point; 3]], progress: f32) {
        let colour = ink_of(self.scene, base.owner);
        // One mesh, since separate shapes would show their seams.
        let (mut mesh, tint) = (
            Mesh::default(),
            colour.gamma_multiply(FLASH + (TINT - FLASH) * progress),
        );
        for (first, corners) in (0..).step_by(3).zip(triangles) {
            corners
                .iter()
                .for_each(|&corner| mesh.colored_vertex(self.at(corner), tint));
            mesh.add_triangle(first, first + 1, first + 2);
        }
        self.painter.add(mesh);
        for [from, to] in base.outline.iter().map(|line| line.map(|end| self.at(end))) {
            self.painter.line_segment(
                [from, from.lerp(to, progress)],
                (self.size(WALL).max(1.3), colour),
            );
        }
    }

    fn played_dot(&self, point: Point, grown: f32) {
        let board = self.scene.view.board();
        let Some(side) = board.dot(point) else { return };
        let colour = ink_of(self.scene, side);
        match board.base_owner(point) {
            None => self.dot(point, side, colour, grown),
            Some(_) => self.dot(
                point,
                side,
                colour.lerp_to_gamma(theme::CARD, FADED),
                0.85 * grown,
            ),
        }
    }

    fn dot(&self, point: Point, side: Side, colour: Color32, scale: f32) {
        let radius = self.size(DOT).max(1.5) * scale;
        self.painter.circle_filled(self.at(point), radius, colour);
        // For those who cannot tell the colours apart, the second side's dots are hollow.
        if self.scene.settings.patterns && side == Side::Second {
            self.painter
                .circle_filled(self.at(point), 0.5 * radius, theme::CARD);
        }
    }

    fn ring(&self, point: Point, colour: Color32) {
        self.painter.circle_stroke(
            self.at(point),
            self.size(RING),
            (self.size(0.6 * WALL).max(1.2), colour),
        );
    }

    fn cross(&self, point: Point, colour: Color32) {
        let (middle, arm) = (self.at(point), self.size(1.2 * DOT));
        for diagonal in [vec2(arm, arm), vec2(arm, -arm)] {
            let stroke = Stroke::new(self.size(0.7 * WALL).max(1.3), colour);
            self.painter
                .line_segment([middle - diagonal, middle + diagonal], stroke);
        }
    }

    /// A robot's mark. Its text is left out while the squares are too small for it.
    fn mark(&self, point: Point, colour: Color32, text: &str) {
        const SMALLEST_FOR_TEXT: f32 = 18.0;
        if self.scene.view.board().contains(point) {
            self.painter.circle(
                self.at(point),
                self.size(RING),
                colour.gamma_multiply(0.3),
                (1.0, colour),
            );
            if self.page.square() >= SMALLEST_FOR_TEXT {
                self.painter.text(
                    self.at(point),
                    Align2::CENTER_CENTER,
                    text,
                    theme::regular(11.0),
                    theme::INK,
                );
            }
        }
    }
}
