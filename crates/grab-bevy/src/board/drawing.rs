//! Shapes on a board: lines, circles and polygons, as meshes with smooth edges.
//!
//! epaint's tessellator gives each shape a rim one pixel wide that fades out. That is smoother than multisampling, and
//! costs nothing while the shape stays as it is.

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use bevy_egui::egui::epaint::{self, TessellationOptions, Tessellator};
use bevy_egui::egui::{Pos2, Shape};

use super::camera::Scale;
use super::parts::{PartOf, part};
use super::repeat::{Bounds, Copies, repeat_across_edges};
use crate::frame::Present;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "drawing.wgsl");
    app.add_plugins(Material2dPlugin::<DrawingMaterial>::default());
    let material = app.world_mut().add_asset(DrawingMaterial {});
    app.insert_resource(SharedMaterial(material)).add_systems(
        Update,
        (make_meshes, repeat_across_edges::<DrawingMaterial>)
            .chain()
            .in_set(Present::Meshes),
    );
}

/// What an entity of a board looks like: shapes without text, the later ones on top.
///
/// They are measured in points from the entity's place, at the board's present [`Scale`], so a line can keep its width
/// at any zoom. Draw them anew when the scale has changed. To move the entity, change only its `Transform`.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Drawing(pub Vec<Shape>);

/// One [`Drawing`] on each board, which lies at the board's origin and is marked with the component `L`.
#[derive(SystemParam)]
pub(crate) struct Layer<'w, 's, L: Component + Default> {
    commands: Commands<'w, 's>,
    drawings: Query<'w, 's, (Entity, &'static PartOf), With<L>>,
}

impl<L: Component + Default> Layer<'_, '_, L> {
    /// Replaces a board's shapes. A greater `z` lies on top.
    pub(crate) fn draw(&mut self, board: Entity, z: f32, shapes: Vec<Shape>) {
        let mut layer = match self.drawings.iter().find(|(_, part_of)| part_of.0 == board) {
            Some((entity, _)) => self.commands.entity(entity),
            None => self
                .commands
                .spawn((L::default(), part(board, Pos2::ZERO, z))),
        };
        layer.insert(Drawing(shapes));
    }
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct DrawingMaterial {}

#[derive(Resource)]
struct SharedMaterial(Handle<DrawingMaterial>);

impl Material2d for DrawingMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://grab_bevy/board/drawing.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        if let Some(fragment) = &mut descriptor.fragment {
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            }
        }
        Ok(())
    }
}

fn make_meshes(
    mut commands: Commands,
    drawings: Query<(Entity, &PartOf, &Drawing), Changed<Drawing>>,
    existing: Query<&Mesh2d>,
    scales: Query<&Scale>,
    mut meshes: ResMut<Assets<Mesh>>,
    material: Res<SharedMaterial>,
) -> Result {
    for (entity, part_of, drawing) in drawings {
        let triangles = tessellate(drawing, scales.get(part_of.0)?);
        let mut entity = commands.entity(entity);
        if triangles.indices.is_empty() {
            // Bevy takes no empty mesh.
            entity
                .remove::<(Mesh2d, Bounds)>()
                .despawn_related::<Copies>();
            continue;
        }
        entity.insert(Bounds(triangles.calc_bounds()));
        match existing.get(entity.id()) {
            Ok(mesh) => meshes.insert(&mesh.0, to_bevy(triangles))?,
            Err(_) => {
                entity.insert((
                    Mesh2d(meshes.add(to_bevy(triangles))),
                    MeshMaterial2d(material.0.clone()),
                ));
            }
        }
    }
    Ok(())
}

/// A drawing's triangles, in the board's units.
fn tessellate(drawing: &Drawing, scale: &Scale) -> epaint::Mesh {
    // There is no text, and so no font texture.
    let mut tessellator = Tessellator::new(
        scale.pixels_per_point,
        TessellationOptions::default(),
        [1, 1],
        Vec::new(),
    );
    let mut triangles = epaint::Mesh::default();
    for shape in &drawing.0 {
        tessellator.tessellate_shape(shape.clone(), &mut triangles);
    }
    for vertex in &mut triangles.vertices {
        vertex.pos = vertex.pos / scale.points_per_unit;
    }
    triangles
}

fn to_bevy(triangles: epaint::Mesh) -> Mesh {
    let vertices = triangles.vertices.iter();
    let positions: Vec<_> = vertices
        .clone()
        .map(|vertex| [vertex.pos.x, vertex.pos.y, 0.0])
        .collect();
    let colours: Vec<_> = vertices
        .map(|vertex| vertex.color.to_normalized_gamma_f32())
        .collect();
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
    .with_inserted_indices(Indices::U32(triangles.indices))
}
