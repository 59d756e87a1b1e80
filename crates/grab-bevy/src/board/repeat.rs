//! Makes a board that wraps endless: an entity gets a copy wherever one of its repeats is in view.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::sprite_render::Material2d;
use bevy_egui::egui::{Rect, Vec2, vec2};

use super::camera::BoardCamera;
use super::parts::PartOf;

/// Each copy lies this much above the last, so that where they overlap the same one is always on top.
const Z_STEP: f32 = 1e-5;

/// The rectangle round an entity's mesh, in the board's units from the entity's place.
#[derive(Component, Deref)]
#[require(NoFrustumCulling)]
pub(crate) struct Bounds(pub Rect);

/// The entity whose mesh this one shows again, a whole period away.
#[derive(Component)]
#[relationship(relationship_target = Copies)]
#[require(NoFrustumCulling)]
pub(crate) struct CopyOf(Entity);

/// An entity's copies.
#[derive(Component)]
#[relationship_target(relationship = CopyOf, linked_spawn)]
pub(crate) struct Copies(Vec<Entity>);

/// An entity that may need copies.
#[derive(QueryData)]
pub(crate) struct Original<M: Material2d> {
    entity: Entity,
    part_of: &'static PartOf,
    bounds: &'static Bounds,
    transform: &'static Transform,
    mesh: &'static Mesh2d,
    material: &'static MeshMaterial2d<M>,
    copies: Option<&'static Copies>,
}

/// Keeps the copies of the entities with a material up to date.
pub(crate) fn repeat_across_edges<M: Material2d>(
    mut commands: Commands,
    originals: Query<Original<M>, Without<CopyOf>>,
    mut copies: Query<&mut Transform, With<CopyOf>>,
    boards: Query<(&BoardCamera, &RenderLayers)>,
) {
    for original in originals {
        let Ok((camera, layer)) = boards.get(original.part_of.0) else {
            continue;
        };
        let place = original.transform.translation;
        let bounds = original.bounds.translate(vec2(place.x, place.y));
        let mut spare = original.copies.into_iter().flat_map(|copies| copies.iter());
        let mut z = 0.0;
        for shift in camera.shifts(bounds).filter(|&shift| shift != Vec2::ZERO) {
            z += Z_STEP;
            let shifted = original
                .transform
                .with_translation(place + Vec3::new(shift.x, shift.y, z));
            match spare.next().and_then(|copy| copies.get_mut(copy).ok()) {
                Some(mut transform) => *transform = shifted,
                None => {
                    let look = (
                        original.mesh.clone(),
                        original.material.clone(),
                        layer.clone(),
                    );
                    commands.spawn((CopyOf(original.entity), shifted, look));
                }
            }
        }
        for copy in spare {
            commands.entity(copy).despawn();
        }
    }
}
