//! What is pointed out on the map: the country under the cursor, a hint, a wrong move and a robot's marks.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_play::games::grab::rules::{Grab, Move};
use grab_play::palette::rgb;

use super::forecast::Forecasts;
use super::geography::{Geography, Map, country_of};
use super::pen::Pen;
use super::trace::Pointed;
use crate::board::{BoardCamera, BoardScene, Cursor, Layer, Mode};
use crate::ui::theme;

const OWN_HOVER: Color32 = Color32::WHITE;
const ENEMY_HOVER: Color32 = theme::colour(rgb(0xff9d2e));

const HOVER_HEIGHT: f32 = 2.0;
const ADVICE_HEIGHT: f32 = 4.0;
const MARKS_HEIGHT: f32 = 5.0;

#[derive(Component, Default)]
pub(super) struct Hover;

#[derive(Component, Default)]
pub(super) struct Advice;

#[derive(Component, Default)]
pub(super) struct Marks;

/// The hint that has been brought into view.
#[derive(Component, Default)]
pub(super) struct Revealed(Option<Move>);

/// Brings a new hint into view, with the neighbours from which its arrows come. A picture has it in the middle.
pub(super) fn reveal_hint(
    boards: Query<(BoardScene<Grab>, &Map, &mut BoardCamera, &mut Revealed)>,
) {
    for (scene, map, mut camera, mut revealed) in boards {
        if revealed.0 == scene.signs.hint {
            continue;
        }
        revealed.0 = scene.signs.hint;
        if let Some(target) = scene.signs.hint.and_then(|hint| hint.target())
            && map.contains(target)
        {
            let is_picture = *scene.mode == Mode::Picture;
            let margin = if is_picture {
                f32::INFINITY
            } else {
                map.spacing() * camera.scale()
            };
            camera.reveal(map.label(target), margin);
        }
    }
}

pub(super) fn draw_hover(
    boards: Query<(BoardScene<Grab>, &Map, Ref<Cursor>)>,
    mut layer: Layer<Hover>,
) {
    for (scene, map, cursor) in boards {
        if !scene.needs_redrawing() && !cursor.is_changed() {
            continue;
        }
        let mut pen = Pen::new(map, &scene.scale);
        if let Some(country) = cursor.spot.map(country_of) {
            for &neighbour in scene.view().neighbours(country) {
                pen.outline(neighbour, 3.0, theme::INK);
            }
            match scene.view().owner(country) {
                None => pen.outline(country, 2.5, theme::CARD),
                owner if owner == scene.seating.me => pen.highlight(country, OWN_HOVER),
                Some(_) => pen.highlight(country, ENEMY_HOVER),
            }
        }
        layer.draw(scene.board, HOVER_HEIGHT, pen.shapes);
    }
}

/// The hint, the move that is pointed at in the trace, and the one that is marked as wrong.
pub(super) fn draw_advice(
    boards: Query<(BoardScene<Grab>, &Map, &Forecasts, Ref<Pointed>)>,
    mut layer: Layer<Advice>,
) {
    for (scene, map, forecasts, pointed) in boards {
        if !scene.needs_redrawing() && !scene.signs.is_changed() && !pointed.is_changed() {
            continue;
        }
        let mut pen = Pen::new(map, &scene.scale);
        if let Some(hint) = &forecasts.hint
            && let Some(target) = hint.chosen.target()
        {
            pen.highlight(target, theme::HINT);
            pen.arrows(&hint.chosen, hint.result, theme::INK, 1.0);
        }
        if let Some(chosen) = &pointed.0 {
            point_out(&mut pen, map, chosen, Color32::WHITE);
        }
        if let Some(chosen) = &scene.signs.refused {
            point_out(&mut pen, map, chosen, Color32::RED);
        }
        layer.draw(scene.board, ADVICE_HEIGHT, pen.shapes);
    }
}

/// Marks the countries of a move, which may be an illegal one.
fn point_out(pen: &mut Pen, geography: &Geography, chosen: &Move, colour: Color32) {
    for &source in chosen.sources() {
        if geography.contains(source) {
            pen.outline(source, 4.0, theme::INK);
            pen.outline(source, 2.0, colour);
        }
    }
    if let Some(target) = chosen.target()
        && geography.contains(target)
    {
        pen.highlight(target, colour);
    }
}

pub(super) fn draw_marks(boards: Query<(BoardScene<Grab>, &Map)>, mut layer: Layer<Marks>) {
    for (scene, map) in boards {
        if !scene.signs.is_changed() && !scene.scale.is_changed() {
            continue;
        }
        let mut pen = Pen::new(map, &scene.scale);
        for mark in &scene.signs.marks {
            if map.contains(country_of(mark.at)) {
                pen.outline(country_of(mark.at), 3.5, theme::colour(mark.colour));
            }
        }
        layer.draw(scene.board, MARKS_HEIGHT, pen.shapes);
    }
}
