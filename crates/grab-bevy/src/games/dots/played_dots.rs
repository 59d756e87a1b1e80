//! The dots on the page. The latest is an entity of its own, which grows into place.

use bevy::prelude::*;
use bevy_egui::egui::Pos2;
use grab_play::games::dots::palette::FADED;
use grab_play::games::dots::rules::{Dots, Point};

use super::grid::Grid;
use super::look::Look;
use super::pen::Pen;
use super::z;
use crate::board::{
    Animation, BoardScene, BoardSceneItem, Drawing, Jumped, Layer, Motion, MoveMade, PartOf,
    Seating, part,
};

/// The seconds in which a new dot appears.
const GROWING_TIME: f32 = 0.15;
/// The size at which it starts, since a `Transform` must not scale by zero.
const FIRST_SIZE: f32 = 0.01;
/// The size of a captured dot.
const DEAD_SIZE: f32 = 0.85;

#[derive(Component, Default)]
pub(super) struct OldDots;

/// The entity that shows the latest dot.
#[derive(Component)]
pub(super) struct NewDot;

pub(super) fn spawn_new_dot(mut commands: Commands, new_boards: Query<Entity, Added<Grid>>) {
    for board in new_boards {
        commands.spawn((
            NewDot,
            part(board, Pos2::ZERO, z::NEW_DOT),
            Drawing::default(),
        ));
    }
}

/// Starts the animation of a dot that has been placed. One that a jump leads to is simply there.
pub(super) fn start_growing(
    mut commands: Commands,
    mut moves: MessageReader<MoveMade<Dots>>,
    mut jumps: MessageReader<Jumped>,
    new_dots: Query<(Entity, &PartOf), With<NewDot>>,
    seatings: Query<&Seating>,
    motion: Motion,
) {
    let new_dot_on = |board| {
        let (entity, _) = new_dots.iter().find(|(_, part_of)| part_of.0 == board)?;
        Some(entity)
    };
    for made in moves.read() {
        if made.summary.is_some()
            && let Some(entity) = new_dot_on(made.board)
            && let Ok(seating) = seatings.get(made.board)
            && let Some(animation) = motion.start(seating, GROWING_TIME)
        {
            commands.entity(entity).insert(animation);
        }
    }
    for jump in jumps.read() {
        if let Some(entity) = new_dot_on(jump.board) {
            commands.entity(entity).remove::<Animation>();
        }
    }
}

pub(super) fn grow(new_dots: Query<(Option<&Animation>, &mut Transform), With<NewDot>>) {
    for (animation, mut transform) in new_dots {
        let size = animation.map_or(1.0, Animation::eased).max(FIRST_SIZE);
        let grown = transform.with_scale(Vec3::new(size, size, 1.0));
        transform.set_if_neq(grown);
    }
}

pub(super) fn draw_old(boards: Query<(BoardScene<Dots>, Ref<Look>)>, mut layer: Layer<OldDots>) {
    for (scene, look) in boards {
        if !scene.needs_redrawing() && !look.is_changed() {
            continue;
        }
        let mut pen = Pen::new(&scene.scale, *look);
        let latest = scene.view().last_dot();
        for point in scene.view().board().points() {
            if Some(point) != latest {
                draw_dot(&mut pen, &scene, point);
            }
        }
        layer.draw(scene.board, z::OLD_DOTS, pen.shapes);
    }
}

pub(super) fn draw_new(
    new_dots: Query<(&PartOf, &mut Drawing, &mut Transform), With<NewDot>>,
    boards: Query<(BoardScene<Dots>, Ref<Look>)>,
) -> Result {
    for (part_of, mut drawing, mut transform) in new_dots {
        let (scene, look) = boards.get(part_of.0)?;
        if !scene.needs_redrawing() && !look.is_changed() && !drawing.is_added() {
            continue;
        }
        let Some(point) = scene.view().last_dot() else {
            drawing.0.clear();
            continue;
        };
        let mut pen = Pen::centred_on(point, &scene.scale, *look);
        draw_dot(&mut pen, &scene, point);
        let place = pen.entity_place();
        transform.translation = Vec3::new(place.x, place.y, z::NEW_DOT);
        drawing.0 = pen.shapes;
    }
    Ok(())
}

/// Draws the dot on a point, if there is one. A captured dot is small and pale.
fn draw_dot(pen: &mut Pen, scene: &BoardSceneItem<Dots>, point: Point) {
    let board = scene.view().board();
    let Some(side) = board.dot(point) else {
        return;
    };
    let colour = pen.look.ink_of(scene, side);
    let is_hollow = pen.look.is_hollow(side);
    if board.base_owner(point).is_some() {
        let faded = colour.lerp_to_gamma(pen.look.paper(), FADED);
        pen.dot(point, faded, DEAD_SIZE, is_hollow);
    } else {
        pen.dot(point, colour, 1.0, is_hollow);
    }
}
