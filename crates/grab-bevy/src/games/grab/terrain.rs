//! The hills that give the land its texture, as one small picture that repeats.

use std::f32::consts::TAU;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use grab_game::Rng;

/// Texels along each side.
const SIDE: usize = 256;
/// Hills of several sizes lie on one another. For each size: how many fit along a side, and how high they are.
const HILLS: [(usize, f32); 4] = [(6, 1.0), (13, 0.42), (29, 0.13), (64, 0.035)];
/// How much a slope changes the light on it.
const RELIEF: f32 = 4.0;

/// Red is the light that falls on the hills from the upper left, and green is their height. Flat land has half of each.
pub(super) fn image() -> Image {
    let heights = heights();
    let height = |x: usize, y: usize| heights[y % SIDE * SIDE + x % SIDE];
    let byte = |value: f32| (255.0 * (0.5 + value)).round() as u8;
    let mut bytes = Vec::new();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let slope = height(x + 1, y + 1) - height(x, y);
            bytes.extend([byte(RELIEF * slope), byte(0.5 * height(x, y))]);
        }
    }
    let size = Extent3d {
        width: SIDE as u32,
        height: SIDE as u32,
        depth_or_array_layers: 1,
    };
    let mut image = Image::new(
        size,
        TextureDimension::D2,
        bytes,
        TextureFormat::Rg8Unorm,
        RenderAssetUsages::default(),
    );
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Perlin's noise, row by row.
fn heights() -> Vec<f32> {
    let mut rng = Rng::new(1);
    let mut heights = vec![0.0; SIDE * SIDE];
    for (count, height) in HILLS {
        let slopes: Vec<_> = (0..count * count)
            .map(|_| Vec2::from_angle(TAU * rng.unit() as f32))
            .collect();
        for (index, sum) in heights.iter_mut().enumerate() {
            let texel = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32);
            *sum += height * noise(&slopes, count, texel * count as f32 / SIDE as f32);
        }
    }
    heights
}

/// The height at a point of a square grid with `count` corners in a row, which have the given slopes.
fn noise(slopes: &[Vec2], count: usize, point: Vec2) -> f32 {
    let cell = point.as_uvec2();
    let within = point - cell.as_vec2();
    let corner = |right: usize, down: usize| {
        let column = (cell.x as usize + right) % count;
        let row = (cell.y as usize + down) % count;
        slopes[row * count + column].dot(within - Vec2::new(right as f32, down as f32))
    };
    let blend = within * within * (3.0 - 2.0 * within);
    let top = corner(0, 0).lerp(corner(1, 0), blend.x);
    let bottom = corner(0, 1).lerp(corner(1, 1), blend.x);
    top.lerp(bottom, blend.y)
}
