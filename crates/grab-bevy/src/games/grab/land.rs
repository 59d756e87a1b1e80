//! The land and its borders: an entity for each region in view, and a material that colours the countries.
//!
//! The meshes never change. A move changes only a small texture with one texel for each country.

use std::collections::HashMap;

use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, ShaderType, TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};
use bevy_egui::egui::Pos2;

use super::geography::Map;
use super::land_mesh::{Detail, Region};
use super::looks::{Looks, Paint};
use crate::board::{BoardCamera, Bounds, Scale, part, repeat_across_edges};
use crate::frame::Present;
use crate::storage::UserSettings;

const SHADER: &str = "embedded://grab_bevy/games/grab/land.wgsl";
/// Countries in a row of the texture of paints.
const PAINTS_IN_ROW: usize = 128;
/// How wide countries must be on screen for the main bend of a border to be seen, and for all of them.
const ROOM_FOR_A_BEND: f32 = 16.0;
const ROOM_FOR_DETAIL: f32 = 32.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "land.wgsl");
    app.add_plugins(Material2dPlugin::<LandMaterial>::default())
        .add_systems(
            Update,
            (
                (add_land, paint_land, spawn_regions)
                    .chain()
                    .in_set(Present::Scenes),
                repeat_across_edges::<LandMaterial>.in_set(Present::Meshes),
            ),
        );
}

/// A board's regions, and what has been made of them.
#[derive(Component)]
struct Land {
    regions: Vec<Region>,
    material: Handle<LandMaterial>,
    /// The land and the borders of each region that has been in view, by its index and detail.
    meshes: HashMap<(usize, Detail), [Handle<Mesh>; 2]>,
    /// The entities of those that are in view.
    shown: HashMap<(usize, Detail), [Entity; 2]>,
}

#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct LandMaterial {
    #[uniform(0)]
    sizes: Sizes,
    #[texture(1, visibility(vertex))]
    paints: Handle<Image>,
}

/// All in pixels. `land.wgsl` has the same fields.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
struct Sizes {
    map_unit: f32,
    inner_border: f32,
    outer_border: f32,
    pattern: f32,
}

impl Material2d for LandMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}

fn add_land(
    mut commands: Commands,
    new_boards: Query<(Entity, &Map), Without<Land>>,
    mut materials: ResMut<Assets<LandMaterial>>,
    images: Res<Assets<Image>>,
) {
    for (board, map) in new_boards {
        commands.entity(board).insert(Land {
            regions: Region::all(map),
            material: materials.add(LandMaterial {
                sizes: Sizes::default(),
                paints: images.reserve_handle(),
            }),
            meshes: HashMap::new(),
            shown: HashMap::new(),
        });
    }
}

fn paint_land(
    boards: Query<(&Land, &Map, Ref<Looks>, &Scale)>,
    settings: Res<UserSettings>,
    mut materials: ResMut<Assets<LandMaterial>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    for (land, map, looks, scale) in boards {
        let spacing = map.spacing() * scale.points_per_unit;
        let border = (spacing / 34.0).clamp(0.45, 2.6);
        let pattern = if settings.patterns {
            (spacing / 6.0).clamp(6.0, 12.0).round()
        } else {
            0.0
        };
        let sizes = Sizes {
            map_unit: scale.points_per_unit * scale.pixels_per_point,
            inner_border: border * 0.5 * scale.pixels_per_point,
            outer_border: border * scale.pixels_per_point,
            pattern: pattern * scale.pixels_per_point,
        };
        let material = materials
            .get(&land.material)
            .ok_or("a board keeps its material")?;
        if looks.is_changed() || material.sizes != sizes {
            let paints = material.paints.clone();
            images.insert(&paints, paints_image(&looks.paints))?;
            materials.insert(&land.material, LandMaterial { sizes, paints })?;
        }
    }
    Ok(())
}

/// Gives entities to the regions that have come into view, and takes them from those that have left it.
fn spawn_regions(
    mut commands: Commands,
    boards: Query<(Entity, &mut Land, &Map, &BoardCamera)>,
    mut assets: ResMut<Assets<Mesh>>,
) {
    for (board, land, map, camera) in boards {
        let Land {
            regions,
            material,
            meshes,
            shown,
        } = land.into_inner();
        let detail = match map.spacing() * camera.scale() {
            ..ROOM_FOR_A_BEND => Detail::Straight,
            ROOM_FOR_A_BEND..ROOM_FOR_DETAIL => Detail::Coarse,
            _ => Detail::Fine,
        };
        let mut shown_before = std::mem::take(shown);
        for (index, region) in regions.iter().enumerate() {
            if camera.shifts(region.bounds).next().is_none() {
                continue;
            }
            let key = (index, detail);
            let entities = shown_before.remove(&key).unwrap_or_else(|| {
                let [land, borders] = meshes
                    .entry(key)
                    .or_insert_with(|| region.meshes(map, detail).map(|mesh| assets.add(mesh)));
                // Each region has a z of its own, so that where borders meet the same one is always on top.
                let rise = index as f32 / regions.len() as f32;
                [(land, rise), (borders, 1.0 + rise)].map(|(mesh, z)| {
                    let look = (Mesh2d(mesh.clone()), MeshMaterial2d(material.clone()));
                    commands
                        .spawn((part(board, Pos2::ZERO, z), Bounds(region.bounds), look))
                        .id()
                })
            });
            shown.insert(key, entities);
        }
        for entity in shown_before.into_values().flatten() {
            commands.entity(entity).despawn();
        }
    }
}

fn paints_image(paints: &[Paint]) -> Image {
    let rows = paints.len().div_ceil(PAINTS_IN_ROW).max(1);
    let mut bytes = paints.as_flattened().to_vec();
    bytes.resize(rows * PAINTS_IN_ROW * size_of::<Paint>(), 0);
    let size = Extent3d {
        width: PAINTS_IN_ROW as u32,
        height: rows as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::default(),
    )
}
