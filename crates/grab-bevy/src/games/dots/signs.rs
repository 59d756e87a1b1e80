//! What is pointed out on the page: a hint, the last turn, the cost of grounding, a robot's marks and the cursor.

use bevy::prelude::*;
use bevy_egui::egui::Align2;
use grab_play::games::dots::rules::{Dots, Move, Side};

use super::grid::{place_of, point_at};
use super::grounding::IsGroundHovered;
use super::input::{ghost, pointed_at};
use super::look::Look;
use super::pen::{GHOST, Pen};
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

pub(super) fn draw_hint(boards: Query<(BoardScene<Dots>, &Look)>, mut layer: Layer<Hint>) {
    for (scene, look) in boards {
        if !scene.signs.is_changed() && !scene.scale.is_changed() {
            continue;
        }
        let mut pen = Pen::new(&scene.scale, *look);
        if let Some(Move::Place(point)) = scene.signs.hint {
            pen.hint(point);
        }
        layer.draw(scene.board, z::HINT, pen.shapes);
    }
}

pub(super) fn draw_over_dots(
    boards: Query<(BoardScene<Dots>, Ref<IsGroundHovered>, Ref<Look>)>,
    mut layer: Layer<OverDots>,
) {
    for (scene, is_hovered, look) in boards {
        let has_other_signs = scene.signs.is_changed() || is_hovered.is_changed();
        if !scene.needs_redrawing() && !look.is_changed() && !has_other_signs {
            continue;
        }
        let board = scene.view().board();
        let mut pen = Pen::new(&scene.scale, *look);
        ring_last_turn(&mut pen, &scene);
        if let Some(side) = grounder(&scene, *is_hovered) {
            for point in board.dots_lost_by_grounding(side) {
                pen.cross(point, look.ink());
            }
        }
        if let Some(Move::Place(point)) = scene.signs.refused {
            pen.cross(point, theme::colour(look.page().bad));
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
    let colour = pen.look.ink_of(scene, last.side);
    pen.ring(last.point, colour);
    for earlier in latest_first.take_while(|earlier| earlier.side == last.side) {
        pen.ring(earlier.point, colour.gamma_multiply(GHOST));
    }
}

/// The side that has grounded or is thinking of it, whose loose dots are crossed out.
fn grounder(scene: &BoardSceneItem<Dots>, is_hovered: IsGroundHovered) -> Option<Side> {
    if is_hovered.0 || scene.signs.hint == Some(Move::Ground) {
        Some(scene.view().side())
    } else {
        scene.view().grounder()
    }
}

/// The dot that a click would place, and a ring where the keys or a tap have led.
pub(super) fn draw_cursor(
    boards: Query<(BoardScene<Dots>, Ref<Cursor>, Ref<Look>)>,
    mut layer: Layer<AtCursor>,
) {
    for (scene, cursor, look) in boards {
        if !scene.needs_redrawing() && !cursor.is_changed() && !look.is_changed() {
            continue;
        }
        let mut pen = Pen::new(&scene.scale, *look);
        if let Some(point) = ghost(&scene, &cursor) {
            let side = scene.view().side();
            let colour = look.ink_of(&scene, side).gamma_multiply(GHOST);
            pen.dot(point, colour, 1.0, look.is_hollow(side));
        }
        if (cursor.is_steered || cursor.is_tapped)
            && let Some(point) = pointed_at(&scene, &cursor)
        {
            pen.ring(point, theme::colour(look.page().cursor));
        }
        layer.draw(scene.board, z::CURSOR, pen.shapes);
    }
}

/// The text of a robot's marks.
pub(super) fn paint_marks(boards: Query<(BoardScene<Dots>, &BoardCamera, &Placement, &Look)>) {
    for (scene, camera, placement, look) in boards {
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
                painter.text(place, Align2::CENTER_CENTER, &mark.text, font, look.ink());
            }
        }
    }
}
