//! The bases. What the last move has captured is an entity of its own, whose wall closes and whose tint flashes.

use bevy::prelude::*;
use bevy_egui::egui::{Pos2, Shape, lerp};
use grab_play::games::dots::palette::TINT;
use grab_play::games::dots::rules::{Base, Dots, Point};

use super::look::Look;
use super::pen::Pen;
use super::z;
use crate::board::{
    Animation, BoardScene, BoardSceneItem, Drawing, HoldsTurn, Jumped, Layer, Motion, MoveMade,
    PartOf, part,
};

/// The seconds in which a new base appears.
const CLOSING_TIME: f32 = 0.45;
/// The opacity of a new base's tint at its brightest.
const FLASH: f32 = 0.55;

/// The bases of a board's position.
#[derive(Component, Default)]
pub(super) struct Bases {
    /// Those that the last move has made or enlarged.
    pub new: Vec<Filled>,
    /// The others.
    pub old: Vec<Filled>,
}

/// A base with the triangles that cover it.
pub(super) struct Filled {
    base: Base,
    triangles: Vec<[Point; 3]>,
}

#[derive(Component, Default)]
pub(super) struct OldBases;

/// The entity that shows [`Bases::new`].
#[derive(Component)]
pub(super) struct NewBase;

/// Finds the bases of each position that has changed.
pub(super) fn find(
    boards: Query<(BoardScene<Dots>, &mut Bases)>,
    mut moves: MessageReader<MoveMade<Dots>>,
    mut jumps: MessageReader<Jumped>,
) {
    let moves: Vec<_> = moves.read().collect();
    let jumped: Vec<_> = jumps.read().map(|jump| jump.board).collect();
    for (scene, mut bases) in boards {
        if !scene.position.is_changed() {
            continue;
        }
        let last_move = moves.iter().rfind(|made| made.board == scene.board);
        let captured = match last_move.and_then(|made| made.summary.as_ref()) {
            Some(placed) if !jumped.contains(&scene.board) => &placed.captured[..],
            _ => &[],
        };
        *bases = Bases::default();
        for base in scene.view().board().bases() {
            let is_new = captured.iter().any(|point| base.points.contains(point));
            let triangles = base.triangles();
            let filled = Filled { base, triangles };
            if is_new {
                bases.new.push(filled);
            } else {
                bases.old.push(filled);
            }
        }
    }
}

pub(super) fn spawn_new_base(mut commands: Commands, new_boards: Query<Entity, Added<Bases>>) {
    for board in new_boards {
        commands.spawn((
            NewBase,
            HoldsTurn,
            part(board, Pos2::ZERO, z::NEW_BASE),
            Drawing::default(),
        ));
    }
}

/// Starts the animation of a new base, or ends it if the position has moved on without one.
pub(super) fn start_closing(
    mut commands: Commands,
    new_bases: Query<(Entity, &PartOf), With<NewBase>>,
    boards: Query<(BoardScene<Dots>, &Bases), Changed<Bases>>,
    motion: Motion,
) {
    for (entity, part_of) in new_bases {
        let Ok((scene, bases)) = boards.get(part_of.0) else {
            continue;
        };
        if !bases.new.is_empty()
            && let Some(animation) = motion.start(&scene.seating, CLOSING_TIME)
        {
            commands.entity(entity).insert(animation);
        } else {
            commands.entity(entity).remove::<Animation>();
        }
    }
}

pub(super) fn draw_old(
    boards: Query<(BoardScene<Dots>, &Bases, Ref<Look>)>,
    mut layer: Layer<OldBases>,
) {
    for (scene, bases, look) in boards {
        if scene.needs_redrawing() || look.is_changed() {
            let shapes = shapes(&scene, *look, &bases.old, 1.0);
            layer.draw(scene.board, z::OLD_BASES, shapes);
        }
    }
}

pub(super) fn draw_new(
    new_bases: Query<(&PartOf, Option<&Animation>, &mut Drawing), With<NewBase>>,
    boards: Query<(BoardScene<Dots>, &Bases, Ref<Look>)>,
) -> Result {
    for (part_of, animation, mut drawing) in new_bases {
        let (scene, bases, look) = boards.get(part_of.0)?;
        if scene.needs_redrawing() || look.is_changed() || animation.is_some() {
            let progress = animation.map_or(1.0, Animation::eased);
            drawing.set_if_neq(Drawing(shapes(&scene, *look, &bases.new, progress)));
        }
    }
    Ok(())
}

/// Bases whose walls are drawn and whose flash has faded as far as `progress`.
fn shapes(scene: &BoardSceneItem<Dots>, look: Look, bases: &[Filled], progress: f32) -> Vec<Shape> {
    let mut pen = Pen::new(&scene.scale, look);
    for Filled { base, triangles } in bases {
        let colour = look.ink_of(scene, base.owner);
        pen.fill(
            triangles,
            colour.gamma_multiply(lerp(FLASH..=TINT, progress)),
        );
        pen.wall(base, colour, progress);
    }
    pen.shapes
}
