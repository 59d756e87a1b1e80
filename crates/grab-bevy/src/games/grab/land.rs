//! The map itself: entities for the regions in view, and materials that colour the countries.
//!
//! The meshes never change. A move changes only a small texture with the countries' paints.

use std::collections::HashMap;

use bevy::asset::embedded_asset;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy::sprite_render::Material2dPlugin;
use bevy_egui::egui::Pos2;
use grab_play::games::grab::rules::{CountryId, Grab, PlayerId};

use super::finale::Finale;
use super::geography::{Detail, Map};
use super::land_material::{
    LandMaterial, Scenery, Sizes, Sweep, Wave, paints_image, shader_colour,
};
use super::land_mesh::{Region, Stratum};
use super::looks::Looks;
use super::sequence::{Sequence, Stage};
use super::terrain;
use crate::board::{Animation, BoardCamera, BoardScene, Bounds, PartOf, part, repeat_across_edges};
use crate::frame::Present;
use crate::storage::UserSettings;

/// The strata share the heights from 0 to this. Whatever lies on the map is higher.
const TOP_Z: f32 = 1.0;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "land.wgsl");
    let terrain = app.world_mut().add_asset(terrain::image());
    app.insert_resource(Terrain(terrain))
        .add_plugins(Material2dPlugin::<LandMaterial>::default())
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

/// The hills, which all maps share.
#[derive(Resource)]
struct Terrain(Handle<Image>);

/// One mesh of a map: a region's index, a stratum and a detail.
type Piece = (usize, Stratum, Detail);

/// A board's regions, and what has been made of them.
#[derive(Component)]
struct Land {
    regions: Vec<Region>,
    /// By stratum.
    materials: [Handle<LandMaterial>; 3],
    /// The countries that the texture of paints gives a sweep.
    swept: Vec<CountryId>,
    /// The pieces that have been in view. A region without mountains has no mesh of peaks.
    meshes: HashMap<Piece, Option<Handle<Mesh>>>,
    /// The entities of those that are in view.
    shown: HashMap<Piece, Entity>,
}

fn add_land(
    mut commands: Commands,
    new_boards: Query<(Entity, &Map), Without<Land>>,
    mut materials: ResMut<Assets<LandMaterial>>,
    images: Res<Assets<Image>>,
    terrain: Res<Terrain>,
) {
    for (board, map) in new_boards {
        let paints = images.reserve_handle();
        let material = |stratum| {
            materials.add(LandMaterial {
                stratum,
                scenery: Scenery::default(),
                paints: paints.clone(),
                terrain: terrain.0.clone(),
            })
        };
        commands.entity(board).insert(Land {
            regions: Region::all(map),
            materials: Stratum::ALL.map(material),
            swept: Vec::new(),
            meshes: HashMap::new(),
            shown: HashMap::new(),
        });
    }
}

/// What a board's land is painted from.
#[derive(QueryData)]
#[query_data(mutable)]
struct Painted {
    land: &'static mut Land,
    map: &'static Map,
    looks: Ref<'static, Looks>,
    sequence: &'static Sequence,
    camera: &'static BoardCamera,
}

fn paint_land(
    boards: Query<(BoardScene<Grab>, Painted)>,
    finales: Query<(&PartOf, &Finale, &Animation)>,
    settings: Res<UserSettings>,
    mut materials: ResMut<Assets<LandMaterial>>,
    mut images: ResMut<Assets<Image>>,
) -> Result {
    for (scene, mut board) in boards {
        let mut scenery = Scenery {
            sizes: Sizes::new(board.map, &scene.scale, settings.patterns),
            colours: std::array::from_fn(|seat| shader_colour(scene.colour(PlayerId(seat as u8)))),
            ..default()
        };
        let steps = board.sequence.steps().iter();
        let conquests = steps.filter(|step| step.stage == Stage::Arrived && step.is_conquest());
        let mut swept = Vec::new();
        for (sweep, step) in scenery.sweeps[1..].iter_mut().zip(conquests) {
            *sweep = Sweep::new(board.map, step, board.looks.paint_of(&scene, step.target));
            swept.push(step.target.country);
        }
        for (part_of, finale, animation) in finales {
            if part_of.0 == scene.board {
                let colour = finale.winner.map(|seat| scene.colour(seat));
                scenery.wave = Wave::new(board.map, board.camera, finale, animation, colour);
            }
        }
        let is_repainted = board.looks.is_changed() || board.land.swept != swept;
        board.land.swept = swept;
        for handle in &board.land.materials {
            let material = materials.get(handle).ok_or("a board keeps its materials")?;
            if is_repainted && material.stratum == Stratum::Ground {
                images.insert(
                    &material.paints,
                    paints_image(&board.looks.paints, &board.land.swept),
                )?;
            }
            if is_repainted || material.scenery != scenery {
                let mut material = material.clone();
                material.scenery = scenery.clone();
                materials.insert(handle, material)?;
            }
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
            materials,
            meshes,
            shown,
            ..
        } = land.into_inner();
        let detail = map.detail(camera.scale());
        let mut shown_before = std::mem::take(shown);
        for (index, region) in regions.iter().enumerate() {
            if camera.shifts(region.bounds).next().is_none() {
                continue;
            }
            for stratum in Stratum::ALL {
                let piece = (index, stratum, detail);
                let make_mesh = || Some(assets.add(region.mesh(map, stratum, detail)?));
                let Some(mesh) = meshes.entry(piece).or_insert_with(make_mesh) else {
                    continue;
                };
                let entity = shown_before.remove(&piece).unwrap_or_else(|| {
                    // Each piece has a z of its own, so that where two meet the same one is always on top.
                    let rank = stratum as usize * regions.len() + index;
                    let z = TOP_Z * rank as f32 / (Stratum::ALL.len() * regions.len()) as f32;
                    let material = MeshMaterial2d(materials[stratum as usize].clone());
                    let look = (Mesh2d(mesh.clone()), material, Bounds(region.bounds));
                    commands.spawn((part(board, Pos2::ZERO, z), look)).id()
                });
                shown.insert(piece, entity);
            }
        }
        for entity in shown_before.into_values() {
            commands.entity(entity).despawn();
        }
    }
}
