//! The record of the last round: each player's last move, as an entity with its arrows.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2};
use grab_play::games::grab::rules::{Grab, PlayerId};

use super::geography::Map;
use super::pen::Pen;
use super::sequence::Sequence;
use crate::board::{BoardScene, Drawing, Mode, PartOf, part};
use crate::ui::theme;

/// Above the hover's outlines, and below a hint.
const Z: f32 = 3.0;
/// The arrows take the armies' place once this much of a move's aftermath has passed.
const ARROWS_FROM: f32 = 0.55;

/// The entity that shows this seat's last move.
#[derive(Component)]
pub(super) struct LastMove {
    seat: PlayerId,
    /// How far its arrows had grown when they were drawn.
    grown: f32,
}

/// Gives each seat of a new board its entity.
pub(super) fn spawn_moves(mut commands: Commands, new_boards: Query<BoardScene<Grab>, Added<Map>>) {
    for scene in new_boards {
        for seat in PlayerId::all(grab_game::View::seats(scene.view())) {
            let z = Z + f32::from(seat.0) / 100.0;
            commands.spawn((
                LastMove { seat, grown: 0.0 },
                part(scene.board, Pos2::ZERO, z),
                Drawing::default(),
            ));
        }
    }
}

pub(super) fn draw_moves(
    last_moves: Query<(&PartOf, &mut LastMove, &mut Drawing)>,
    boards: Query<(BoardScene<Grab>, &Map, &Sequence)>,
) -> Result {
    for (part_of, mut last, mut drawing) in last_moves {
        let (scene, map, sequence) = boards.get(part_of.0)?;
        let seat = last.seat;
        let step = sequence.steps().iter().rfind(|step| step.seat == seat);
        let grown = step.map_or(1.0, |step| {
            let progress = f32::inverse_lerp(ARROWS_FROM, 1.0, step.aftermath());
            EaseFunction::QuadraticOut.sample_clamped(progress)
        });
        if !scene.needs_redrawing() && grown == last.grown {
            continue;
        }
        last.grown = grown;
        let mut pen = Pen::new(map, &scene.scale);
        let mut round = scene.view().last_round();
        if grown > 0.0
            && let Some(played) = round.rfind(|played| played.player == seat)
            && let Some(target) = played.chosen.target()
        {
            let colour = scene.colour(seat);
            // Players know what they have just done themselves.
            if *scene.mode != Mode::Live || Some(seat) != scene.seating.me {
                let deep = theme::on_paper(colour.lerp_to_gamma(Color32::BLACK, 0.15));
                pen.arrows(&played.chosen, played.result, deep, grown);
            }
            if *scene.mode != Mode::Picture {
                pen.ring(target, colour);
            }
        }
        drawing.set_if_neq(Drawing(pen.shapes));
    }
    Ok(())
}
