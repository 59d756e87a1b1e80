//! What is pointed out on the chart: a ship's reach and dangers, the path to the cursor, hints and robots' marks.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::archipelago::actions::subject;
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, Paths, Tile};
use grab_play::palette::rgb;

use super::grid::{place, tile_at, z};
use super::pen::{Pen, Point, sketch};
use super::reach::{Reach, ShownReach};
use super::selection::Selection;
use super::shown::Shown;
use super::sketch::SketchLayer;
use crate::board::{BoardScene, BoardSceneItem, Cursor};
use crate::ui::theme;

const PERIL: Color32 = theme::colour(rgb(0xe8503a));

#[derive(Component, Default)]
pub(super) struct ReachLayer;

#[derive(Component, Default)]
pub(super) struct ChoicesLayer;

#[derive(Component, Default)]
pub(super) struct MarksLayer;

/// A board with what the player has selected on it.
#[derive(QueryData)]
pub(super) struct Choosing {
    shown: Shown,
    selection: Ref<'static, Selection>,
    reach: &'static ShownReach,
}

impl ChoosingItem<'_, '_> {
    /// The selected ship's reach, unless vessels are under way or a harbour is to be chosen.
    fn reach(&self) -> Option<&Reach> {
        if self.shown.is_sailing() || self.selection.building.is_some() {
            return None;
        }
        self.reach.0.as_ref()
    }

    fn needs_redrawing(&self) -> bool {
        self.shown.needs_redrawing() || self.selection.is_changed()
    }
}

pub(super) fn draw_reach(boards: Query<Choosing>, mut layer: SketchLayer<ReachLayer>) {
    for board in boards {
        if !board.needs_redrawing() {
            continue;
        }
        let picture = sketch(board.shown.tile_size(), |pen| {
            if let Some(reach) = board.reach() {
                for tile in reach.tiles() {
                    light(&mut pen.on(tile), reach.risk(tile));
                }
            }
        });
        layer.draw(&board.shown.scene, z::REACH, picture);
    }
}

/// Rings what is selected, pointed at, hinted at or refused.
pub(super) fn draw_choices(
    boards: Query<(Choosing, Ref<Cursor>)>,
    mut layer: SketchLayer<ChoicesLayer>,
) {
    for (board, cursor) in boards {
        let scene = &board.shown.scene;
        if !board.needs_redrawing() && !cursor.is_changed() && !scene.signs.is_changed() {
            continue;
        }
        let pointed_at = cursor.spot.and_then(tile_at);
        let picture = sketch(board.shown.tile_size(), |pen| {
            if board.shown.is_sailing() {
                return;
            }
            if let Some(reach) = board.reach()
                && let Some(tile) = pointed_at
            {
                path(pen, &reach.paths, tile, Color32::WHITE);
            }
            ring_selection(pen, scene, &board.selection);
            if let Some(tile) = pointed_at {
                pen.on(tile).frame(0.06, theme::INK);
            }
            if let Some(hint) = &scene.signs.hint {
                point_out(pen, scene.view(), hint, theme::HINT);
            }
            if let Some(refused) = &scene.signs.refused {
                point_out(pen, scene.view(), refused, theme::BAD);
            }
        });
        layer.draw(scene, z::CHOICES, picture);
    }
}

pub(super) fn draw_marks(
    boards: Query<BoardScene<Archipelago>>,
    mut layer: SketchLayer<MarksLayer>,
) {
    for scene in boards {
        if !scene.signs.is_changed() && !scene.scale.is_changed() {
            continue;
        }
        let picture = sketch(scene.scale.points_per_unit, |pen| {
            for mark in &scene.signs.marks {
                let Some(tile) = tile_at(mark.at) else {
                    continue;
                };
                let pen = &mut pen.on(tile);
                let colour = theme::colour(mark.colour);
                pen.frame(0.12, colour);
                if !mark.text.is_empty() {
                    pen.tag(
                        (0.0, -0.4),
                        0.42,
                        &mark.text,
                        theme::text_on(colour),
                        colour,
                    );
                }
            }
        });
        layer.draw(&scene, z::MARKS, picture);
    }
}

/// Lights a tile within reach. The more dangerous it is, the redder, and the larger its warning.
fn light(pen: &mut Pen, risk: f32) {
    let redness = if risk > 0.0 { 0.2 + 0.6 * risk } else { 0.0 };
    let fill = Color32::WHITE
        .lerp_to_gamma(PERIL, redness)
        .gamma_multiply(0.62);
    pen.block((-0.44, -0.44), (0.44, 0.44), 0.14, fill, Stroke::NONE);
    if risk > 0.0 {
        let triangle = [(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)];
        pen.scaled(0.1 + 0.18 * risk)
            .polygon(&triangle, theme::BAD, Stroke::NONE);
    }
}

/// The path to a tile: solid as far as the ship gets in this turn, and dotted beyond.
fn path(pen: &mut Pen, paths: &Paths, to: Tile, colour: Color32) {
    let tiles = paths.path(to);
    let Some(stop) = tiles
        .iter()
        .rposition(|&tile| paths.reachable().contains(tile))
    else {
        return;
    };
    let points: Vec<Point> = tiles.iter().map(|&tile| place(tile).into()).collect();
    let this_turn = points[..=stop].iter().copied();
    pen.line(this_turn.clone(), 0.22, theme::INK);
    pen.line(this_turn, 0.11, colour);
    pen.disc(points[stop], 0.24, colour, pen.stroke(0.06, theme::INK));
    pen.dotted_line(&points[stop..], 0.06, theme::INK);
}

/// Rings the harbours in which a new ship can be built, or else the selected ship.
fn ring_selection(pen: &mut Pen, scene: &BoardSceneItem<Archipelago>, selection: &Selection) {
    let view = scene.view();
    if let Some(kind) = selection.building {
        for harbour in view.chart().shore(view.me().fort()) {
            if view.check(&Action::Build { kind, harbour }).is_ok() {
                halo(&mut pen.on(harbour), theme::HINT);
            }
        }
    } else if let Some(ship) = selection.ship(scene) {
        halo(&mut pen.on(ship.at), Color32::WHITE);
    }
}

/// Points out an action of the team on turn.
fn point_out(pen: &mut Pen, view: &ArchipelagoView, action: &Action, colour: Color32) {
    if let Action::Move { ship, to } = *action
        && let Some(ship) = view.ship(view.me(), ship)
    {
        path(pen, &view.reach(ship), to, colour);
    }
    if let Some(tile) = subject(view, action) {
        halo(&mut pen.on(tile), colour);
    }
}

/// A ring that stands out on any ground.
fn halo(pen: &mut Pen, colour: Color32) {
    pen.ring(0.72, 0.2, theme::INK.gamma_multiply(0.75));
    pen.ring(0.72, 0.11, colour);
}
