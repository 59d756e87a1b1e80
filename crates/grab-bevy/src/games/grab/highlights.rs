//! What is pointed out on the map: the country under the cursor, a hint, a wrong move and a robot's marks.

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use grab_play::games::grab::rules::{Grab, Move};
use grab_play::palette::rgb;

use super::forecast::Forecasts;
use super::geography::{Map, country_of};
use super::pen::Pen;
use super::trace::Pointed;
use crate::board::{BoardCamera, BoardScene, Cursor, Layer, Mode};
use crate::ui::theme;

/// How far inside the screen a hint must be, in points. With more, the map would move under the player too often.
const HINT_MARGIN: f32 = 24.0;
const OWN_HOVER: Color32 = Color32::WHITE;
const ENEMY_HOVER: Color32 = theme::colour(rgb(0xff9d2e));

// Whatever must lie on top needs a layer of its own, since across the map's edge the shapes of one layer have no order.
const NEIGHBOURS_Z: f32 = 2.0;
const HOVER_Z: f32 = 2.5;
const SOURCES_Z: f32 = 4.0;
const TARGETS_Z: f32 = 4.5;
const MARKS_Z: f32 = 5.0;

#[derive(Component, Default)]
pub(super) struct Neighbours;

#[derive(Component, Default)]
pub(super) struct Hover;

#[derive(Component, Default)]
pub(super) struct Sources;

#[derive(Component, Default)]
pub(super) struct Targets;

#[derive(Component, Default)]
pub(super) struct Marks;

/// The hint that has been brought into view.
#[derive(Component, Default)]
pub(super) struct Revealed(Option<Move>);

/// Brings a new hint into view. A picture has it in the middle.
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
                HINT_MARGIN
            };
            camera.reveal(map.label(target), margin);
        }
    }
}

pub(super) fn draw_hover(
    boards: Query<(BoardScene<Grab>, &Map, Ref<Cursor>)>,
    mut neighbours_layer: Layer<Neighbours>,
    mut hover_layer: Layer<Hover>,
) {
    for (scene, map, cursor) in boards {
        if !scene.needs_redrawing() && !cursor.is_changed() {
            continue;
        }
        let mut neighbours = Pen::new(map, &scene.scale);
        let mut hover = Pen::new(map, &scene.scale);
        if let Some(country) = cursor.spot.map(country_of) {
            for &neighbour in scene.view().neighbours(country) {
                neighbours.outline(neighbour, 3.0, theme::INK);
            }
            match scene.view().owner(country) {
                None => hover.outline(country, 2.5, theme::CARD),
                owner if owner == scene.seating.me => hover.highlight(country, OWN_HOVER),
                Some(_) => hover.highlight(country, ENEMY_HOVER),
            }
        }
        neighbours_layer.draw(scene.board, NEIGHBOURS_Z, neighbours.shapes);
        hover_layer.draw(scene.board, HOVER_Z, hover.shapes);
    }
}

/// The hint, the move that is pointed at in the trace, and the one that is marked as wrong, which may be illegal.
pub(super) fn draw_advice(
    boards: Query<(BoardScene<Grab>, &Map, &Forecasts, Ref<Pointed>)>,
    mut sources_layer: Layer<Sources>,
    mut targets_layer: Layer<Targets>,
) {
    for (scene, map, forecasts, pointed) in boards {
        if !scene.needs_redrawing() && !scene.signs.is_changed() && !pointed.is_changed() {
            continue;
        }
        let mut sources = Pen::new(map, &scene.scale);
        let mut targets = Pen::new(map, &scene.scale);
        if let Some(hint) = &forecasts.hint
            && let Some(target) = hint.chosen.target()
        {
            targets.highlight(target, theme::HINT);
            targets.arrows(&hint.chosen, hint.result, theme::INK, 1.0);
        }
        for (chosen, colour) in [
            (pointed.0, Color32::WHITE),
            (scene.signs.refused, Color32::RED),
        ] {
            let Some(chosen) = chosen else {
                continue;
            };
            for &source in chosen
                .sources()
                .iter()
                .filter(|&&source| map.contains(source))
            {
                sources.outline(source, 4.0, theme::INK);
                sources.outline(source, 2.0, colour);
            }
            if let Some(target) = chosen.target()
                && map.contains(target)
            {
                targets.highlight(target, colour);
            }
        }
        sources_layer.draw(scene.board, SOURCES_Z, sources.shapes);
        targets_layer.draw(scene.board, TARGETS_Z, targets.shapes);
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
        layer.draw(scene.board, MARKS_Z, pen.shapes);
    }
}
