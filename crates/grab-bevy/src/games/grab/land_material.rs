//! What the map's shader is told. `land.wgsl` has the same structs.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, Extent3d, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey};
use bevy_egui::egui::Color32;
use grab_game::MAX_PLAYERS;
use grab_play::games::grab::rules::CountryId;

use super::finale::Finale;
use super::geography::Geography;
use super::land_mesh::Stratum;
use super::looks::Paint;
use super::sequence::Step;
use crate::board::{Animation, BoardCamera, Scale};

const SHADER: &str = "embedded://grab_bevy/games/grab/land.wgsl";
/// Countries in a row of the texture of paints.
const PAINTS_IN_ROW: usize = 128;
/// About how many map units the picture of the hills covers from side to side.
const TERRAIN_SIDE: f32 = 900.0;
/// Between countries narrower than this on screen, seams would hardly show.
const ROOM_FOR_SEAMS: f32 = 14.0;
/// A sweep starts and ends this many map units outside its country, since its front is ragged.
const SWEEP_MARGIN: f32 = 16.0;

#[derive(Asset, AsBindGroup, Clone, TypePath)]
#[bind_group_data(Stratum)]
pub(super) struct LandMaterial {
    pub stratum: Stratum,
    #[uniform(0)]
    pub scenery: Scenery,
    /// See [`paints_image`].
    #[texture(1, visibility(vertex))]
    pub paints: Handle<Image>,
    #[texture(2)]
    #[sampler(3)]
    pub terrain: Handle<Image>,
}

impl From<&LandMaterial> for Stratum {
    fn from(material: &LandMaterial) -> Self {
        material.stratum
    }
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

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let (vertex, fragment) = match key.bind_group_data {
            Stratum::Ground => ("ground_vertex", "ground_fragment"),
            Stratum::Borders => ("border_vertex", "border_fragment"),
            Stratum::Peaks => ("peak_vertex", "peak_fragment"),
        };
        descriptor.vertex.entry_point = Some(vertex.into());
        if let Some(state) = &mut descriptor.fragment {
            state.entry_point = Some(fragment.into());
        }
        // Where the borders' strips overlap, the depth test picks the nearest border.
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_write_enabled = Some(key.bind_group_data == Stratum::Borders);
        }
        Ok(())
    }
}

/// All but the countries' own colours.
#[derive(ShaderType, Clone, Default, PartialEq)]
pub(super) struct Scenery {
    pub sizes: Sizes,
    pub wave: Wave,
    /// By seat.
    pub colours: [Vec4; MAX_PLAYERS],
    /// The first is the default, for all countries that are not being conquered.
    pub sweeps: [Sweep; MAX_PLAYERS + 1],
}

#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Sizes {
    /// The whole map, in its own units.
    map: Vec2,
    /// Pictures of the hills to a map unit.
    terrain: Vec2,
    /// This and the next four are in pixels.
    map_unit: f32,
    /// The line between two countries of one owner, or 0 for none.
    seam: f32,
    /// The line between two owners.
    groove: f32,
    /// The slope on each side of that line.
    bevel: f32,
    /// The owners' patterns, or 0 for none.
    pattern: f32,
    /// How clearly the land's hills show, from 0 to 1. From afar they would only be noise.
    relief: f32,
}

impl Sizes {
    pub(super) fn new(map: &Geography, scale: &Scale, has_patterns: bool) -> Self {
        let spacing = map.spacing() * scale.points_per_unit;
        let pixels = scale.pixels_per_point;
        let pattern = if has_patterns {
            (spacing / 6.0).clamp(6.0, 12.0).round()
        } else {
            0.0
        };
        let seam = if spacing < ROOM_FOR_SEAMS {
            0.0
        } else {
            (spacing / 50.0).min(2.2)
        };
        let size = Vec2::from_array(map.area().size().into());
        Self {
            map: size,
            // A whole number of pictures fits the map, so that the hills go on across its edge.
            terrain: (size / TERRAIN_SIDE).round().max(Vec2::ONE) / size,
            map_unit: scale.points_per_unit * pixels,
            seam: seam * pixels,
            groove: (spacing / 36.0).clamp(0.45, 4.0) * pixels,
            bevel: (spacing / 9.5).min(5.0 + spacing / 20.0) * pixels,
            pattern: pattern * pixels,
            relief: f32::inverse_lerp(16.0, 48.0, spacing).clamp(0.0, 1.0),
        }
    }
}

/// A conquest on its way across a country, in map units.
#[derive(ShaderType, Clone, Copy, PartialEq)]
pub(super) struct Sweep {
    /// The paint ahead of the front.
    before: Vec4,
    /// The country's label.
    centre: Vec2,
    direction: Vec2,
    /// How far beyond the label the front is.
    front: f32,
}

impl Default for Sweep {
    /// One that has long passed.
    fn default() -> Self {
        Self {
            before: Vec4::ZERO,
            centre: Vec2::ZERO,
            direction: Vec2::ZERO,
            front: 1000.0,
        }
    }
}

impl Sweep {
    pub(super) fn new(map: &Geography, step: &Step, before: Paint) -> Self {
        let country = step.target.country;
        let centre = map.label(country);
        let ways = Vec::from_iter(
            step.sources
                .iter()
                .map(|source| map.way(source.holding.country, country).normalized()),
        );
        let together = ways[1..].iter().fold(ways[0], |sum, &way| sum + way);
        // Attackers on opposite sides have no direction in common.
        let direction = if together.length() > 0.3 {
            together.normalized()
        } else {
            ways[0]
        };
        let mut first: f32 = 0.0;
        let mut last: f32 = 0.0;
        for &[x, y] in &map.outline(country).polygon {
            let along = (x - centre.x) * direction.x + (y - centre.y) * direction.y;
            first = first.min(along);
            last = last.max(along);
        }
        let progress = EaseFunction::SineOut.sample_clamped(step.aftermath());
        Self {
            before: Vec4::from_array(before.map(f32::from)) / 255.0,
            centre: Vec2::from_array(centre.into()),
            direction: Vec2::from_array(direction.into()),
            front: (first - SWEEP_MARGIN).lerp(last + SWEEP_MARGIN, progress),
        }
    }
}

/// A finale on its way across the map, in map units.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub(super) struct Wave {
    /// The winner's, or nothing at all for darkness.
    colour: Vec4,
    centre: Vec2,
    radius: f32,
    /// The width of its crest.
    width: f32,
    /// From 0 to 1.
    strength: f32,
}

impl Wave {
    pub(super) fn new(
        map: &Geography,
        camera: &BoardCamera,
        finale: &Finale,
        animation: &Animation,
        colour: Option<Color32>,
    ) -> Self {
        let (spread, strength) = Finale::extent(animation);
        let centre = match finale.origin {
            Some(country) => map.label(country),
            None => camera.visible().center(),
        };
        // No place of a map that wraps is farther away than this.
        let farthest = map.area().size().length() / 2.0;
        let width = (farthest / 4.0).max(map.spacing());
        Self {
            colour: colour.map_or(Vec4::ZERO, shader_colour),
            centre: Vec2::from_array(centre.into()),
            radius: spread * (farthest + width),
            width,
            strength,
        }
    }
}

pub(super) fn shader_colour(colour: Color32) -> Vec4 {
    Vec4::from_array(colour.to_normalized_gamma_f32())
}

/// Two texels for each country: its paint, and the index of its sweep. `swept` has the countries of the sweeps from
/// index 1 on.
pub(super) fn paints_image(paints: &[Paint], swept: &[CountryId]) -> Image {
    let rows = paints.len().div_ceil(PAINTS_IN_ROW).max(1);
    let mut texels = Vec::from_iter(paints.iter().map(|&paint| [paint, [0; 4]]));
    texels.resize(rows * PAINTS_IN_ROW, [[0; 4]; 2]);
    for (index, country) in (1..).zip(swept) {
        texels[country.index()][1] = [index, 0, 0, 0];
    }
    let bytes = texels.into_flattened().into_flattened();
    let size = Extent3d {
        width: 2 * PAINTS_IN_ROW as u32,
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
