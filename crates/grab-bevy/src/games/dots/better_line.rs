//! A review's better line: the points at stake are shaded, and its dots appear one by one with their numbers.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Pos2};
use grab_play::games::dots::palette::TINT;
use grab_play::games::dots::rules::{Dots, DotsView, Move, Played};

use super::grid::{Grid, place_of, point_at};
use super::look::Look;
use super::pen::{GHOST, Pen};
use super::z;
use crate::board::{
    Animation, BoardCamera, BoardScene, BoardSceneItem, Layer, Mode, Motion, PartOf, Placement,
    Seating, ShownLine, part,
};
use crate::ui::theme;

const SECONDS_A_DOT: f32 = 0.4;
/// The size of a numbered dot, and the height of its number in squares.
const SIZE: f32 = 1.45;
const NUMBER_HEIGHT: f32 = 0.5;
const SHADE: f32 = 0.55;

/// On the entity whose animation brings the dots in: those that are on the page so far.
#[derive(Component, Default, PartialEq)]
pub(super) struct LineDots(pub Vec<Played>);

#[derive(Component, Default)]
pub(super) struct AtStake;

#[derive(Component, Default)]
pub(super) struct Numbered;

pub(super) fn spawn(mut commands: Commands, new_boards: Query<(Entity, &Mode), Added<Grid>>) {
    for (board, mode) in new_boards {
        if *mode == Mode::Replay {
            commands.spawn((LineDots::default(), part(board, Pos2::ZERO, z::BETTER_LINE)));
        }
    }
}

pub(super) fn start(
    mut commands: Commands,
    lines: Query<(Entity, &PartOf), With<LineDots>>,
    boards: Query<(&ShownLine<Dots>, &Seating), Changed<ShownLine<Dots>>>,
    motion: Motion,
) {
    for (entity, part_of) in lines {
        if let Ok((line, seating)) = boards.get(part_of.0)
            && line.moves.len() > 1
            && let Some(animation) = motion.start(seating, SECONDS_A_DOT * line.moves.len() as f32)
        {
            commands.entity(entity).insert(animation);
        }
    }
}

/// What [`draw`] reads of a board.
type Page<'a> = (BoardScene<Dots>, &'a Look, Option<&'a ShownLine<Dots>>);

pub(super) fn draw(
    lines: Query<(&PartOf, Option<&Animation>, &mut LineDots)>,
    boards: Query<Page>,
    changed_looks: Query<(), Changed<Look>>,
    mut at_stake: Layer<AtStake>,
    mut numbered: Layer<Numbered>,
) -> Result {
    for (part_of, animation, mut shown) in lines {
        let (scene, look, line) = boards.get(part_of.0)?;
        let moves = line.map_or(&[][..], |line| &line.moves);
        let progress = animation.map_or(1.0, Animation::progress);
        let count = (progress * moves.len() as f32) as usize + 1;
        let (dots, end) = play_out(scene.view(), &moves[..count.min(moves.len())]);
        let has_moved_on = shown.set_if_neq(LineDots(dots));
        if !has_moved_on && !scene.needs_redrawing() && !changed_looks.contains(scene.board) {
            continue;
        }

        let mut pen = Pen::new(&scene.scale, *look);
        for &spot in line.map_or(&[][..], |line| &line.at_stake) {
            if let Some(point) = point_at(scene.view().board(), spot) {
                pen.shade(point, theme::HINT.gamma_multiply(SHADE));
            }
        }
        at_stake.draw(scene.board, z::AT_STAKE, pen.shapes);

        let mut pen = Pen::new(&scene.scale, *look);
        draw_new_bases(&mut pen, &scene, &end);
        for dot in &shown.0 {
            pen.dot(dot.point, look.ink_of(&scene, dot.side), SIZE, false);
        }
        numbered.draw(scene.board, z::BETTER_LINE, pen.shapes);
    }
    Ok(())
}

/// The dots that some moves place, and the position after them.
fn play_out(view: &DotsView, moves: &[Move]) -> (Vec<Played>, DotsView) {
    let mut end = view.clone();
    let mut dots = Vec::new();
    for &chosen in moves {
        if end.play(chosen).is_ok() {
            dots.extend(end.recent().last());
        }
    }
    (dots, end)
}

/// Draws faintly the bases that a later position has and the one on the page has not.
fn draw_new_bases(pen: &mut Pen, scene: &BoardSceneItem<Dots>, later: &DotsView) {
    let captured = Vec::from_iter(later.board().captured_since(scene.view().board()));
    for base in later.board().bases() {
        if captured.iter().any(|point| base.points.contains(point)) {
            let colour = pen.look.ink_of(scene, base.owner);
            pen.fill(&base.triangles(), colour.gamma_multiply(TINT * GHOST));
            pen.wall(&base, colour.gamma_multiply(GHOST), 1.0);
        }
    }
}

pub(super) fn paint_numbers(
    lines: Query<(&PartOf, &LineDots)>,
    boards: Query<(BoardScene<Dots>, &Look, &BoardCamera, &Placement)>,
) -> Result {
    for (part_of, dots) in lines {
        let (scene, look, camera, placement) = boards.get(part_of.0)?;
        let Some(painter) = placement.painter() else {
            continue;
        };
        let height = (NUMBER_HEIGHT * scene.scale.points_per_unit).round();
        for (number, dot) in (1..).zip(&dots.0) {
            let place = camera.to_screen(place_of(dot.point));
            let ink = theme::text_on(look.ink_of(&scene, dot.side));
            let font = theme::bold(height.max(8.0));
            painter.text(place, Align2::CENTER_CENTER, number, font, ink);
        }
    }
    Ok(())
}
