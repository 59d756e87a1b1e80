// Stands in for bevy_egui's shader, and leaves colours as sRGB.
//
// egui's colours are premultiplied and meant to be blended as sRGB. Blended as linear light, text turns thin and pale
// shapes get dark fringes. The window's camera composites in sRGB and converts once at the end.

struct Transform {
    scale: vec2<f32>,
    translation: vec2<f32>,
}

@group(0) @binding(0) var<uniform> transform: Transform;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) tint: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

@vertex
fn vs_main(@location(0) position: vec2<f32>, @location(1) uv: vec2<f32>, @location(2) tint: vec4<f32>) -> Fragment {
    return Fragment(vec4(position * transform.scale + transform.translation, 0.0, 1.0), tint, uv);
}

@fragment
fn fs_main(in: Fragment) -> @location(0) vec4<f32> {
    let texel = textureSample(image, image_sampler, in.uv);
    let srgb = select(1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * texel.rgb, texel.rgb < vec3(0.0031308));
    return vec4(srgb, texel.a) * in.tint;
}
