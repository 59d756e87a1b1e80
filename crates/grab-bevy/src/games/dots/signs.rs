//! What is pointed out on the page: a hint, the last turn, the cost of grounding, a robot's marks and the cursor.

use bevy::prelude::*;
use bevy_egui::egui::Align2;
use grab_play::games::dots::rules::{Dots, Finish, Move, Side};

use super::grid::{place_of, point_at};
use super::grounding::IsGroundHovered;
use super::input::{ghost, pointed_at};
use super::pen::{GHOST, HasPatterns, Pen, ink_of};
use super::z;
use crate::board::{BoardCamera, BoardScene, BoardSceneItem, Cursor, Layer, Placement};
use crate::ui::theme;

/// A mark's text is left out while a square has fewer screen points than this.
const SMALLEST_FOR_TEXT: f32 = 18.0;

#[derive(Component, Default)]
pub(super) struct Hint;

#[derive(Component, Default)]
pub(super) struct OverDots;

#[derive(Component, Default)]
pub(super) struct AtCursor;

pub(super) fn draw_hint(scenes: Query<BoardScene<Dots>>, mut layer: Layer<Hint>) {
    for scene in scenes {
        if !scene.signs.is_changed() && !scene.scale.is_changed() {
            continue;
        }
        let mut pen = Pen::new(&scene.scale);
        if let Some(Move::Place(point)) = scene.signs.hint {
            pen.hint(point);
        }
        layer.draw(scene.board, z::HINT, pen.shapes);
    }
}

pub(super) fn draw_over_dots(
    boards: Query<(BoardScene<Dots>, Ref<IsGroundHovered>)>,
    mut layer: Layer<OverDots>,
) {
    for (scene, is_hovered) in boards {
        if !scene.needs_redrawing() && !scene.signs.is_changed() && !is_hovered.is_changed() {
            continue;
        }
        let board = scene.view().board();
        let mut pen = Pen::new(&scene.scale);
        ring_last_turn(&mut pen, &scene);
        if let Some(side) = grounder(&scene, *is_hovered) {
            for point in board.loose_dots(side) {
                pen.cross(point, theme::INK);
            }
        }
        if let Some(Move::Place(point)) = scene.signs.refused {
            pen.cross(point, theme::BAD);
        }
        for mark in &scene.signs.marks {
            if let Some(point) = point_at(board, mark.at) {
                pen.mark(point, theme::colour(mark.colour));
            }
        }
        layer.draw(scene.board, z::SIGNS, pen.shapes);
    }
}

/// In Mania one turn may be several dots. The earlier ones have fainter rings.
fn ring_last_turn(pen: &mut Pen, scene: &BoardSceneItem<Dots>) {
    let mut latest_first = scene.view().recent().iter().rev();
    let Some(last) = latest_first.next() else {
        return;
    };
    let colour = ink_of(scene, last.side);
    pen.ring(last.point, colour);
    for earlier in latest_first.take_while(|earlier| earlier.side == last.side) {
        pen.ring(earlier.point, colour.gamma_multiply(GHOST));
    }
}

/// The side that has grounded or is thinking of it, whose loose dots are crossed out.
fn grounder(scene: &BoardSceneItem<Dots>, is_hovered: IsGroundHovered) -> Option<Side> {
    match scene.view().finish() {
        Some(Finish::Grounded(side)) => Some(side),
        Some(Finish::Declared { grounded, .. }) => grounded,
        _ if is_hovered.0 || scene.signs.hint == Some(Move::Ground) => Some(scene.view().side()),
        _ => None,
    }
}

/// The dot that a click would place, and a ring where the keys have led.
pub(super) fn draw_cursor(
    boards: Query<(BoardScene<Dots>, Ref<Cursor>, Ref<HasPatterns>)>,
    mut layer: Layer<AtCursor>,
) {
    for (scene, cursor, has_patterns) in boards {
        if !scene.needs_redrawing() && !cursor.is_changed() && !has_patterns.is_changed() {
            continue;
        }
        let mut pen = Pen::new(&scene.scale);
        if let Some(point) = ghost(&scene, &cursor) {
            let side = scene.view().side();
            let colour = ink_of(&scene, side).gamma_multiply(GHOST);
            pen.dot(point, colour, 1.0, has_patterns.is_hollow(side));
        }
        if cursor.is_steered
            && let Some(point) = pointed_at(&scene, &cursor)
        {
            pen.ring(point, theme::ACCENT);
        }
        layer.draw(scene.board, z::CURSOR, pen.shapes);
    }
}

/// The text of a robot's marks.
pub(super) fn paint_marks(boards: Query<(BoardScene<Dots>, &BoardCamera, &Placement)>) {
    for (scene, camera, placement) in boards {
        let Some(painter) = placement.painter() else {
            continue;
        };
        if scene.scale.points_per_unit < SMALLEST_FOR_TEXT {
            continue;
        }
        for mark in &scene.signs.marks {
            if let Some(point) = point_at(scene.view().board(), mark.at) {
                let place = camera.to_screen(place_of(point));
                let font = theme::regular(11.0);
                painter.text(place, Align2::CENTER_CENTER, &mark.text, font, theme::INK);
            }
        }
    }
}
