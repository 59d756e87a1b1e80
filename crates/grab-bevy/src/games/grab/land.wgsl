// Draws a map's ground, borders and peaks, all lit from the upper left. All colours are sRGB.
//
// The vertices are described in `land_mesh.rs`, and the uniforms in `land_material.rs`. A software renderer keeps each
// triangle's outputs in memory, which adds up on the largest maps, so no stage has more than three.
//
// No `if` or loop here may depend on uniforms alone. Mesa's software renderer would then compile the shader anew in every
// frame, and keep each copy.

#import bevy_sprite::mesh2d_functions::{get_world_from_local, mesh2d_position_world_to_clip}
#import bevy_sprite::mesh2d_view_bindings::view

struct Sizes {
    map: vec2<f32>,
    terrain: vec2<f32>,
    map_unit: f32,
    seam: f32,
    groove: f32,
    bevel: f32,
    pattern: f32,
    relief: f32,
}

struct Wave {
    colour: vec4<f32>,
    centre: vec2<f32>,
    radius: f32,
    width: f32,
    strength: f32,
}

struct Sweep {
    before: vec4<f32>,
    centre: vec2<f32>,
    direction: vec2<f32>,
    front: f32,
}

struct Scenery {
    sizes: Sizes,
    wave: Wave,
    colours: array<vec4<f32>, 16>,
    sweeps: array<Sweep, 17>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> scenery: Scenery;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var paints: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var terrain: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var terrain_sampler: sampler;

const MOUNTAIN: u32 = 255u;
const INK: vec3<f32> = vec3(0.13, 0.16, 0.2);
const SNOW: vec3<f32> = vec3(0.99, 0.98, 0.95);
const SUNLIGHT: vec3<f32> = vec3(1.0, 0.98, 0.88);
const GOLD: vec3<f32> = vec3(1.0, 0.93, 0.62);
const DUSK: vec3<f32> = vec3(0.2, 0.21, 0.26);
const SHADOW: vec3<f32> = vec3(0.1, 0.09, 0.2);
const LIT_ROCK: vec3<f32> = vec3(0.82, 0.77, 0.69);
const SHADED_ROCK: vec3<f32> = vec3(0.36, 0.37, 0.44);
const SHADED_SNOW: vec3<f32> = vec3(0.7, 0.77, 0.89);
// The way in which the light travels.
const LIGHT: vec2<f32> = vec2(0.5, 0.866);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position_and_extent: vec3<f32>,
    @location(4) direction_and_countries: vec4<f32>,
}

// A country's paint, and the one that it is losing to a conquest.
struct Paints {
    now: vec4<f32>,
    before: vec4<f32>,
    // How far a point is ahead of the conquest's front, in map units.
    ahead: f32,
}

// The shortest way from one point to another on a map that wraps.
fn way(start: vec2<f32>, end: vec2<f32>) -> vec2<f32> {
    let size = scenery.sizes.map;
    return end - start - round((end - start) / size) * size;
}

fn paints_at(country: f32, position: vec2<f32>) -> Paints {
    let row = textureDimensions(paints).x;
    let first = 2u * u32(country);
    let texel = vec2(first % row, first / row);
    let now = textureLoad(paints, texel, 0);
    let sweep = scenery.sweeps[u32(round(255.0 * textureLoad(paints, texel + vec2(1u, 0u), 0).r))];
    let ahead = dot(way(sweep.centre, position), sweep.direction) - sweep.front;
    return Paints(now, sweep.before, ahead);
}

fn paint_at(country: f32, position: vec2<f32>) -> vec4<f32> {
    let found = paints_at(country, position);
    return select(found.now, found.before, found.ahead > 0.0);
}

fn owner_of(paint: vec4<f32>) -> u32 {
    return u32(round(paint.a * 255.0));
}

fn brightness(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3(0.3, 0.59, 0.11));
}

// What the game's finale lays over a place, with premultiplied alpha. Mountains do not take the winner's colour.
fn finale_at(position: vec2<f32>, is_land: bool) -> vec4<f32> {
    let wave = scenery.wave;
    let behind = (wave.radius - length(way(wave.centre, position))) / max(wave.width, 1.0);
    let darkness = vec4(DUSK, 1.0) * 0.72 * saturate(behind);
    // The winner's wave has a sharp golden crest, and a smaller one behind that.
    let crest = saturate(1.0 - behind) * (1.0 - 0.7 * fract(2.0 * behind));
    let victory = mix(wave.colour * f32(is_land), vec4(GOLD, 1.0), crest) * saturate(40.0 * behind);
    return select(victory, darkness, wave.colour.a == 0.0) * wave.strength;
}

fn under(overlay: vec4<f32>, colour: vec3<f32>) -> vec3<f32> {
    return overlay.rgb + colour * (1.0 - overlay.a);
}

fn to_world(in: Vertex, position: vec2<f32>) -> vec4<f32> {
    return get_world_from_local(in.instance) * vec4(position, 0.0, 1.0);
}

// How much of a pixel of size `pixel` lies where `distance` is negative.
fn covered(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// A colour in light that goes from -1, for full shadow, to 1.
fn lit(colour: vec3<f32>, light: f32) -> vec3<f32> {
    // A shadow deepens a colour as it darkens it. Yellow would otherwise turn to olive.
    let shaded = 0.42 * colour * colour * colour + 0.35 * SHADOW;
    return mix(colour, select(shaded, SUNLIGHT, light > 0.0), abs(light));
}

struct Ground {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) now: vec4<f32>,
    @location(1) @interpolate(flat) before: vec4<f32>,
    @location(2) position_and_ahead: vec3<f32>,
}

@vertex
fn ground_vertex(in: Vertex) -> Ground {
    let position = in.position_and_extent.xy;
    let found = paints_at(in.direction_and_countries.z, position);
    let clip = mesh2d_position_world_to_clip(to_world(in, position));
    return Ground(clip, found.now, found.before, vec3(position, found.ahead));
}

// How much of this pixel a seat's pattern covers. The first seat has none.
fn pattern(seat: u32, at: vec2<f32>, pixel: f32) -> f32 {
    let slanted = vec2(at.x + at.y, at.x - at.y) * 0.7071;
    let square = abs(fract(at) - 0.5);
    let diamond = abs(fract(slanted) - 0.5);
    let chevron = abs(fract(at.yx + square) - 0.5) * 0.7071;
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
        case 9u: { distance = chevron.x - 0.08; }
        case 10u: { distance = max(min(square.x, square.y) - 0.07, max(square.x, square.y) - 0.3); }
        case 11u: { distance = max(square.x, square.y) - 0.27; }
        case 12u: { distance = chevron.y - 0.08; }
        case 13u: { distance = max(diamond.x - 0.09, diamond.y - 0.3); }
        case 14u: { distance = (square.x + square.y - 0.48) * 0.7071; }
        case 15u: { distance = max(square.y - 0.09, square.x - 0.3); }
        default: {}
    }
    return covered(distance, pixel);
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4<f32> {
    let sizes = scenery.sizes;
    let position = in.position_and_ahead.xy;
    let hills = textureSampleLevel(terrain, terrain_sampler, position * sizes.terrain, 0.0).rg - 0.5;
    // A conquest's front is ragged, and has a bright crest.
    let ahead = in.position_and_ahead.z + 50.0 * hills.y;
    let crest = saturate(1.0 + ahead / 45.0);
    let taken = mix(in.now.rgb, SUNLIGHT, 0.85 * crest * crest);
    var colour = mix(in.before.rgb, taken, covered(ahead * sizes.map_unit, 1.0));
    let owner = owner_of(select(in.now, in.before, ahead > 0.0));
    colour = under(finale_at(position + 60.0 * hills.y, owner != MOUNTAIN), colour);
    colour *= 1.0 + hills.x * sizes.relief * select(0.22, 0.6, owner == MOUNTAIN);
    let on_map = in.clip.xy + view.world_position.xy * sizes.map_unit;
    let ink = select(SNOW, INK, brightness(colour) > 0.5);
    let pixel = 1.0 / max(sizes.pattern, 1.0);
    colour = mix(colour, ink, 0.24 * pattern(select(0u, owner, sizes.pattern > 0.0), on_map * pixel, pixel));
    return vec4(colour, 1.0);
}

struct Border {
    @builtin(position) clip: vec4<f32>,
    // The line in the middle, and half of its width in pixels.
    @location(0) line: vec4<f32>,
    // The slope beside it, and how much that hides the ground.
    @location(1) slope: vec4<f32>,
    // The distance from the border in pixels, and the distance at which the slope ends.
    @location(2) distance: vec2<f32>,
}

@vertex
fn border_vertex(in: Vertex) -> Border {
    let sizes = scenery.sizes;
    let position = in.position_and_extent.xy;
    let inward = in.direction_and_countries.xy;
    let paint = paint_at(in.direction_and_countries.z, position);
    let beyond = paint_at(in.direction_and_countries.w, position);
    let owner = owner_of(paint);
    let is_land = owner != MOUNTAIN;
    let finale = finale_at(position, is_land);
    let ground = under(finale, mix(paint.rgb, beyond.rgb, 0.5));
    let light = dot(inward, LIGHT);

    var out: Border;
    var width = sizes.bevel;
    var reach = 1.0;
    if owner == owner_of(beyond) {
        width = 1.5 * sizes.seam + 0.5;
        out.line = vec4(mix(ground, SHADOW, 0.36), sizes.seam / 2.0);
        out.slope = vec4(lit(ground, 0.3), saturate(light) * sizes.relief);
    } else if is_land {
        // The map is seen a little from the south, so more shows of the slopes that face that way.
        reach = 0.8 - 0.2 * inward.y;
        let colour = under(finale, scenery.colours[owner].rgb);
        out.line = vec4(mix(ground, SHADOW, 0.72), sizes.groove / 2.0);
        out.slope = vec4(lit(colour, 0.56 * light), 1.0);
    } else {
        // Mountains lie in a hollow, so the land casts a shadow on them.
        out.line = vec4(mix(ground, SHADOW, 0.72), sizes.groove / 2.0);
        out.slope = vec4(SHADOW, 0.2 + 0.18 * light);
    }
    // There is room for the line's soft edge, and a strip without a line is left out.
    width = select(0.0, max(width, out.line.w + 0.5), out.line.w > 0.0);
    let distance = width * abs(in.position_and_extent.z);
    out.distance = vec2(width * in.position_and_extent.z, width * reach);
    var world = to_world(in, position + inward * distance / sizes.map_unit);
    // What is nearer to its border lies on top. A seam runs halfway up a bevel.
    world.z = -1.0 - distance - select(0.0, 0.5 * sizes.bevel, owner == owner_of(beyond));
    out.clip = mesh2d_position_world_to_clip(world);
    return out;
}

@fragment
fn border_fragment(in: Border) -> @location(0) vec4<f32> {
    let distance = abs(in.distance.x);
    let line = covered(distance - in.line.w, 1.0);
    let slope = in.slope.a * (1.0 - smoothstep(0.45, 1.0, distance / in.distance.y)) * (1.0 - line);
    let alpha = line + slope;
    return vec4((in.line.rgb * line + in.slope.rgb * slope) / max(alpha, 1e-4), alpha);
}

struct Peak {
    @builtin(position) clip: vec4<f32>,
    // From the peak's centre, in its size.
    @location(0) at: vec2<f32>,
    // A pixel in that size, the peak's variety, and how far down its snow reaches.
    @location(1) @interpolate(flat) shape: vec3<f32>,
    @location(2) finale: vec4<f32>,
}

@vertex
fn peak_vertex(in: Vertex) -> Peak {
    let position = in.position_and_extent.xy;
    let size = in.position_and_extent.z;
    var out: Peak;
    out.clip = mesh2d_position_world_to_clip(to_world(in, position));
    out.at = in.direction_and_countries.xy;
    let snow = min((size - 24.0) / 28.0, 0.86);
    out.shape = vec3(1.0 / (size * scenery.sizes.map_unit), in.direction_and_countries.w, snow);
    out.finale = finale_at(position, false);
    return out;
}

// Goes up and down between -0.25 and 0.25, once for each unit.
fn zigzag(along: f32) -> f32 {
    return abs(fract(along) - 0.5) - 0.25;
}

@fragment
fn peak_fragment(in: Peak) -> @location(0) vec4<f32> {
    let pixel = in.shape.x;
    let variety = in.shape.y;
    // From the summit.
    let p = in.at - vec2(0.3 * variety - 0.15, -1.1 - 0.25 * fract(7.0 * variety));
    let side = select(0.0, 0.37, p.x > 0.0);
    let crags = zigzag(1.5 * p.y + 3.0 * variety + side) * min(p.y, 0.6);
    let outside = (abs(p.x) - 0.68 * p.y + 0.4 * crags) * 0.82;
    // The foot is round, and merges into the ground.
    let foot = saturate((0.85 - in.at.y - 0.42 * in.at.x * in.at.x) * 3.2);

    // A crooked ridge parts the lit face from the shaded one, and gullies run down both.
    let ridge = p.x - 0.13 * p.y - 0.55 * zigzag(1.25 * p.y + 5.0 * variety) * min(p.y, 0.7);
    let is_lit = covered(ridge, pixel);
    let fan = ridge / max(p.y, 0.05);
    let gullies = zigzag(2.4 * fan + variety + 0.5 * crags);
    let in_gully = covered(gullies + 0.2 - 0.13 * p.y, 2.4 * pixel / max(p.y, 0.05));
    let light = mix(0.2 * in_gully, 1.0 - 0.3 * in_gully, is_lit);
    let snow = covered(p.y - in.shape.z * (1.0 - 0.9 * gullies), pixel);
    var colour = mix(mix(SHADED_ROCK, LIT_ROCK, light), mix(SHADED_SNOW, SNOW, light), snow);
    colour = mix(INK, colour, 0.3 + 0.7 * covered(outside + min(0.8 * pixel, 0.06), pixel));

    let body = covered(outside, pixel) * foot;
    let shadow = 0.3 * saturate(2.5 - 2.5 * length((in.at - vec2(0.45, 0.3)) * vec2(0.9, 1.9))) * (1.0 - body);
    let alpha = body + shadow;
    return vec4((under(in.finale, colour) * body + SHADOW * shadow) / max(alpha, 1e-4), alpha);
}
