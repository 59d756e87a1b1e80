//! What is pointed out on the chart: a ship's reach and dangers, passages, the goal, hints and robots' marks.

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke};
use grab_play::games::archipelago::actions::subject;
use grab_play::games::archipelago::passage::Passage;
use grab_play::games::archipelago::rules::{Action, Archipelago, ArchipelagoView, Team, Tile};
use grab_play::palette::rgb;
use grab_play::words::counted;

use super::briefing::Briefing;
use super::grid::{place, tile_at, z};
use super::helm::Passages;
use super::pen::{Pen, Point, sketch};
use super::reach::{Reach, ShownReach};
use super::selection::Selection;
use super::shown::Shown;
use super::sketch::SketchLayer;
use crate::board::{BoardScene, BoardSceneItem, Cursor};
use crate::ui::theme;

const GOLD: Color32 = theme::colour(rgb(0xffc61a));
const PERIL: Color32 = theme::colour(rgb(0xe8503a));

#[derive(Component, Default)]
pub(super) struct ReachLayer;

#[derive(Component, Default)]
pub(super) struct ChoicesLayer;

#[derive(Component, Default)]
pub(super) struct PassagesLayer;

#[derive(Component, Default)]
pub(super) struct GoalLayer;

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
            let lettering = board.shown.waters().lettering;
            if let Some(reach) = board.reach()
                && let Some(tile) = pointed_at
                && scene.signs.hint.is_none()
                && scene
                    .view()
                    .fleet(scene.view().me())
                    .all(|ship| ship.at != tile)
                && let Some(planned) = Passage::plan(scene.view(), &reach.ship, tile)
            {
                passage(pen, &planned, Color32::WHITE, lettering);
            }
            ring_selection(pen, scene, &board.selection);
            if let Some(tile) = pointed_at {
                pen.on(tile).frame(0.06, lettering);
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

/// The passages of the player's ships that have a destination.
pub(super) fn draw_passages(
    boards: Query<(Shown, Ref<Passages>)>,
    mut layer: SketchLayer<PassagesLayer>,
) {
    for (shown, passages) in boards {
        if !shown.needs_redrawing() && !passages.is_changed() {
            continue;
        }
        let team = shown.scene.seating.me.and_then(Team::in_seat);
        let picture = sketch(shown.tile_size(), |pen| {
            for (_, planned) in &passages.0 {
                let colour = team.map_or(Color32::WHITE, |team| shown.colour(team));
                passage(pen, planned, colour, shown.waters().lettering);
            }
        });
        layer.draw(&shown.scene, z::PASSAGES, picture);
    }
}

/// Puts the gold marker on the goal's place.
pub(super) fn draw_goal(boards: Query<(Shown, Ref<Briefing>)>, mut layer: SketchLayer<GoalLayer>) {
    for (shown, briefing) in boards {
        if !shown.scene.scale.is_changed() && !briefing.is_changed() {
            continue;
        }
        let picture = sketch(shown.tile_size(), |pen| {
            if let Some(tile) = briefing.place {
                let pen = &mut pen.on(tile);
                pen.ring(0.78, 0.12, GOLD);
                let lift = if tile.row() == 0 { 0.6 } else { -0.45 };
                goal_marker(&mut pen.part((0.0, lift), 1.15));
            }
        });
        layer.draw(&shown.scene, z::GOAL, picture);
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
        .gamma_multiply(0.42 + 0.3 * redness);
    pen.block((-0.44, -0.44), (0.44, 0.44), 0.22, fill, Stroke::NONE);
    if risk > 0.0 {
        let triangle = [(0.0, -1.0), (1.0, 0.8), (-1.0, 0.8)];
        pen.scaled(0.1 + 0.18 * risk)
            .polygon(&triangle, theme::BAD, Stroke::NONE);
    }
}

/// A leg: what a ship sails in this turn.
fn leg(pen: &mut Pen, tiles: &[Tile], colour: Color32) {
    let points: Vec<Point> = tiles.iter().map(|&tile| place(tile).into()).collect();
    if let [_, .., stop] = points[..] {
        pen.line(points.iter().copied(), 0.22, theme::INK);
        pen.line(points, 0.11, colour);
        pen.disc(stop, 0.24, colour, pen.stroke(0.06, theme::INK));
    }
}

/// A passage: solid as far as the ship gets in this turn, dotted beyond, and with the turns that this takes.
fn passage(pen: &mut Pen, passage: &Passage, colour: Color32, dots: Color32) {
    let later = passage.leg.last().into_iter().chain(&passage.beyond);
    let points: Vec<Point> = later.map(|&tile| place(tile).into()).collect();
    pen.dotted_line(&points, 0.08, dots);
    leg(pen, &passage.leg, colour);
    if passage.later_turns > 0 {
        let pen = &mut pen.on(passage.destination);
        pen.ring(0.62, 0.1, colour);
        let side = if passage.destination.row() < Tile::ACROSS - 2 {
            1.0
        } else {
            -1.0
        };
        let turns = counted(passage.later_turns, "turn", "turns");
        pen.tag(
            (0.0, 1.15 * side),
            0.6,
            turns,
            theme::text_on(colour),
            colour,
        );
    }
}

/// A gold pin, whose point is at the pen's centre.
pub(super) fn goal_marker(pen: &mut Pen) {
    let edge = pen.stroke(0.07, theme::INK);
    let outline = [
        (0.0, 0.0),
        (-0.3, -0.52),
        (-0.3, -0.76),
        (-0.13, -0.95),
        (0.13, -0.95),
        (0.3, -0.76),
        (0.3, -0.52),
    ];
    pen.polygon(&outline, GOLD, edge);
    pen.disc((0.0, -0.64), 0.12, theme::INK, Stroke::NONE);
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
        leg(pen, &view.reach(ship).path(to), colour);
    }
    if let Some(tile) = subject(view, action) {
        halo(&mut pen.on(tile), colour);
    }
}

/// A ring that stands out on any ground.
fn halo(pen: &mut Pen, colour: Color32) {
    pen.ring(0.86, 0.17, theme::INK.gamma_multiply(0.75));
    pen.ring(0.86, 0.09, colour);
}
