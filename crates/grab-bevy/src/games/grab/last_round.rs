//! Each player's last move, as an entity with its arrows.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2};
use grab_play::games::grab::rules::{Grab, MoveResult, PlayerId};

use super::geography::Map;
use super::pen::Pen;
use crate::board::{Animation, BoardScene, Drawing, Mode, Motion, MoveMade, PartOf, part};
use crate::ui::theme;

/// Above the hover's outlines, and below a hint.
const Z: f32 = 3.0;
/// The seconds in which an arrow grows, and a conquest's ripple fades.
const GROWING_TIME: f32 = 0.3;

/// The entity that shows this seat's last move.
#[derive(Component)]
pub(super) struct LastMove(PlayerId);

/// Gives each seat of a new board its entity, and starts an animation for each move.
pub(super) fn spawn_moves(
    mut commands: Commands,
    new_boards: Query<BoardScene<Grab>, Added<Map>>,
    scenes: Query<BoardScene<Grab>>,
    mut moves: MessageReader<MoveMade<Grab>>,
    last_moves: Query<(Entity, &PartOf, &LastMove)>,
    motion: Motion,
) {
    for scene in new_boards {
        for seat in PlayerId::all(grab_game::View::seats(scene.view())) {
            let z = Z + f32::from(seat.0) / 100.0;
            commands.spawn((
                LastMove(seat),
                part(scene.board, Pos2::ZERO, z),
                Drawing::default(),
            ));
        }
    }
    for made in moves.read() {
        if let Ok(scene) = scenes.get(made.board)
            && let Some(animation) = motion.start(&scene.seating, GROWING_TIME)
            && let Some((entity, ..)) = last_moves
                .iter()
                .find(|(_, part_of, last)| part_of.0 == made.board && last.0 == made.seat)
        {
            commands.entity(entity).insert(animation);
        }
    }
}

pub(super) fn draw_moves(
    last_moves: Query<(&PartOf, &LastMove, Option<&Animation>, &mut Drawing)>,
    boards: Query<(BoardScene<Grab>, &Map)>,
) -> Result {
    for (part_of, &LastMove(seat), animation, mut drawing) in last_moves {
        let (scene, map) = boards.get(part_of.0)?;
        if !scene.needs_redrawing() && animation.is_none() {
            continue;
        }
        let mut pen = Pen::new(map, &scene.scale);
        if let Some(played) = scene
            .view()
            .last_round()
            .rfind(|played| played.player == seat)
            && let Some(target) = played.chosen.target()
        {
            let progress = animation.map_or(1.0, Animation::eased);
            let colour = scene.colour(seat);
            // Players know what they have just done themselves.
            if *scene.mode != Mode::Live || Some(seat) != scene.seating.me {
                let deep = theme::on_paper(colour.lerp_to_gamma(Color32::BLACK, 0.15));
                pen.arrows(&played.chosen, played.result, deep, progress);
            }
            if *scene.mode != Mode::Picture {
                pen.ring(target, colour);
            }
            if progress < 1.0 && matches!(played.result, MoveResult::Conquered { .. }) {
                pen.outline(target, 5.0, Color32::WHITE.gamma_multiply(1.0 - progress));
            }
        }
        drawing.set_if_neq(Drawing(pen.shapes));
    }
    Ok(())
}
