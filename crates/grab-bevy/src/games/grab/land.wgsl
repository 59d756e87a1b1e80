// Draws a map's countries and borders. The vertices are described in `land_mesh.rs`. All colours are sRGB.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_local_to_clip}
#import bevy_sprite::mesh2d_view_bindings::view

// All in pixels.
struct Sizes {
    map_unit: f32,
    // The width of a border within one owner's land, and of one between owners.
    inner_border: f32,
    outer_border: f32,
    // The size of the owners' patterns, or 0 for none.
    pattern: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sizes: Sizes;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var paints: texture_2d<f32>;

const MOUNTAIN: u32 = 255u;
const INK: vec3<f32> = vec3(0.13, 0.16, 0.2);
const SNOW: vec3<f32> = vec3(0.99, 0.98, 0.95);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position_and_side: vec3<f32>,
    @location(4) direction_and_countries: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // Inside a country, the way from its label. On a border, x is the distance from its middle in pixels.
    @location(0) local: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
    // Half of a border's width, or 0 inside a country.
    @location(2) @interpolate(flat) half_width: f32,
    @location(3) @interpolate(flat) owner: u32,
}

fn paint_of(country: f32) -> vec4<f32> {
    let row = textureDimensions(paints).x;
    return textureLoad(paints, vec2(u32(country) % row, u32(country) / row), 0);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let world_from_local = get_world_from_local(in.instance);
    var position = in.position_and_side.xy;
    let paint = paint_of(in.direction_and_countries.z);

    var out: Fragment;
    out.owner = u32(round(paint.a * 255.0));
    out.colour = vec4(paint.rgb, 1.0);
    out.local = in.direction_and_countries.xy;
    out.half_width = 0.0;
    let side = in.position_and_side.z;
    if side != 0.0 {
        let other = paint_of(in.direction_and_countries.w);
        let between_owners = other.a != paint.a;
        let land = mix(paint.rgb, other.rgb, 0.5);
        out.half_width = select(sizes.inner_border, sizes.outer_border, between_owners) / 2.0;
        out.colour = vec4(mix(land, INK, select(0.42, 0.78, between_owners)), 1.0);
        let reach = out.half_width + 0.5;
        position += in.direction_and_countries.xy * side * reach / sizes.map_unit;
        out.local = vec2(side * reach, 0.0);
    }
    out.clip = mesh2d_position_local_to_clip(world_from_local, vec4(position, 0.0, 1.0));
    return out;
}

// How much of a pixel of size `pixel` lies where `distance` is negative.
fn covered(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// Paints one peak, lit from the left, over `under`.
fn peak(under: vec3<f32>, rock: vec3<f32>, at: vec2<f32>, summit: vec2<f32>, height: f32, pixel: f32) -> vec3<f32> {
    let p = (at - summit) / height;
    let size = pixel / height;
    let slope = (abs(p.x) - 0.8 * p.y) * 0.78;
    let ridge = p.x - 0.22 * (abs(fract(p.y * 1.6 + 0.25) - 0.5) - 0.25) - 0.14 * p.y;
    let snow_line = p.y - 0.26 - 0.2 * abs(fract(p.x * 4.5) - 0.5);
    let face = mix(mix(rock, INK, 0.12), SNOW, covered(snow_line, size));
    let shaded = mix(mix(face, INK, 0.4), face, covered(ridge, size));
    let outlined = mix(mix(rock, INK, 0.7), shaded, covered(slope + 0.045, size));
    return mix(under, outlined, covered(slope, size) * saturate((1.0 - p.y) * 6.0));
}

fn mountains(rock: vec3<f32>, at: vec2<f32>, pixel: f32) -> vec3<f32> {
    var colour = peak(rock, rock, at, vec2(0.42, -0.42), 0.85, pixel);
    colour = peak(colour, rock, at, vec2(-0.08, -0.78), 1.3, pixel);
    return peak(colour, rock, at, vec2(-0.52, -0.08), 0.68, pixel);
}

// How much of this pixel a seat's pattern covers. The first seat has none.
fn pattern(seat: u32, at: vec2<f32>, pixel: f32) -> f32 {
    let slanted = vec2(at.x + at.y, at.x - at.y) * 0.7071;
    let square = abs(fract(at) - 0.5);
    let diamond = abs(fract(slanted) - 0.5);
    let zigzag = abs(fract(at.yx + square) - 0.5) * 0.7071;
    var distance = 1.0;
    switch seat {
        case 1u: { distance = diamond.x - 0.1; }
        case 2u: { distance = length(diamond) - 0.2; }
        case 3u: { distance = square.y - 0.1; }
        case 4u: { distance = min(diamond.x, diamond.y) - 0.06; }
        case 5u: { distance = square.x - 0.1; }
        case 6u: { distance = abs(length(square) - 0.28) - 0.06; }
        case 7u: { distance = diamond.y - 0.1; }
        case 8u: { distance = min(square.x, square.y) - 0.06; }
        case 9u: { distance = zigzag.x - 0.08; }
        case 10u: { distance = max(min(square.x, square.y) - 0.07, max(square.x, square.y) - 0.3); }
        case 11u: { distance = max(square.x, square.y) - 0.27; }
        case 12u: { distance = zigzag.y - 0.08; }
        case 13u: { distance = max(diamond.x - 0.09, diamond.y - 0.3); }
        case 14u: { distance = (square.x + square.y - 0.48) * 0.7071; }
        case 15u: { distance = max(square.y - 0.09, square.x - 0.3); }
        default: {}
    }
    return covered(distance, pixel);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
    let pixel = max(fwidth(in.local.x), 1e-6);
    var colour = in.colour.rgb;
    var alpha = 1.0;
    if in.half_width > 0.0 {
        alpha = covered(abs(in.local.x) - in.half_width, 1.0);
    } else if in.owner == MOUNTAIN {
        colour = mountains(colour, in.local, pixel);
    } else if sizes.pattern > 0.0 {
        let on_map = in.clip.xy + view.world_position.xy * sizes.map_unit;
        let ink = select(SNOW, INK, dot(colour, vec3(0.3, 0.59, 0.11)) > 0.5);
        colour = mix(colour, ink, 0.24 * pattern(in.owner, on_map / sizes.pattern, 1.0 / sizes.pattern));
    }
    return vec4(colour, alpha);
}
