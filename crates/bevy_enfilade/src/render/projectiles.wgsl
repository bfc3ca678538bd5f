// Draws one batch of projectiles: built-in shapes, a sprite or a mesh, tinted.

#import bevy_render::view::View
#import bevy_render::color_operations::{linear_to_srgb, srgb_to_linear, linear_rgb_to_oklab}

struct Batch {
    world_from_local: mat4x4<f32>,
    // The sprite's least and greatest UVs.
    uv_rect: vec4<f32>,
    shape: u32,
    opacity: f32,
    // How much it hides what is behind it: 0 for an additive look, and otherwise 1.
    occlusion: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<uniform> batch: Batch;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var image_sampler: sampler;

// The values of `batch.shape`, in the order of `SHAPES` in looks.rs. 0 is the orb.
const RICE: u32 = 1u;
const DIAMOND: u32 = 2u;
const ARROW: u32 = 3u;
const STAR: u32 = 4u;
const RING: u32 = 5u;
const BEAM: u32 = 6u;
const STREAK: u32 = 7u;
const SPARK: u32 = 8u;
const IMAGE: u32 = 9u;
// How far past its size a built-in shape glows.
const GLOW: f32 = 1.75;

struct Vertex {
    // In 2D these have two numbers, and z is 0.
    @location(0) position: vec3<f32>,
    @location(1) direction: vec3<f32>,
    @location(2) size: vec3<f32>,
    @location(3) colour: vec4<f32>,
#ifdef MESH
    @location(4) corner: vec3<f32>,
    @location(5) normal: vec3<f32>,
#else
    @builtin(vertex_index) index: u32,
#endif
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
    // A mesh's normal, or the position in a sprite, whose size runs from -1 to 1.
    @location(1) local: vec3<f32>,
}

fn normalize_or(vector: vec3<f32>, fallback: vec3<f32>) -> vec3<f32> {
    let size = length(vector);
    return select(fallback, vector / size, size > 1e-5);
}

fn toward_camera(point: vec3<f32>) -> vec3<f32> {
    let back = normalize(view.world_from_view[2].xyz);
    let is_orthographic = view.clip_from_view[3].w == 1.0;
    return select(normalize_or(view.world_position - point, back), back, is_orthographic);
}

@vertex
fn vertex(in: Vertex) -> Fragment {
    let to_world = batch.world_from_local;
#ifdef MESH
    let side = normalize_or(cross(in.direction, vec3(0.0, 1.0, 0.0)), vec3(0.0, 0.0, 1.0));
    let rotation = mat3x3(in.direction, cross(side, in.direction), side);
    let world = to_world * vec4(in.position + rotation * (in.corner * in.size), 1.0);
    let local = (to_world * vec4(rotation * (in.normal * in.size.yxx * in.size.zzy), 0.0)).xyz;
#else
    var extent = vec2(select(GLOW, 1.0, batch.shape == IMAGE));
    extent.x = select(extent.x, 1.02, batch.shape == BEAM);
    let quad_corner = vec2(f32(in.index & 1u), f32(in.index >> 1u)) * 2.0 - 1.0;
    let local = vec3(quad_corner * extent, 0.0);
#ifdef WORLD_2D
    let offset = local.xy * in.size.xy / 2.0;
    let left = vec2(-in.direction.y, in.direction.x);
    let corner = in.position.xy + in.direction.xy * offset.x + left * offset.y;
    let world = to_world * vec4(corner, 0.0, 1.0);
#else
    // A ribbon along the flight, with ends that face the camera, so that a tracer seen from behind
    // is still a dot.
    let cap = min(in.size.x, in.size.y);
    let local_end = in.position + in.direction * local.x * (in.size.x - cap) / 2.0;
    let end = (to_world * vec4(local_end, 1.0)).xyz;
    let along = (to_world * vec4(in.direction, 0.0)).xyz;
    let toward = toward_camera(end);
    let camera_up = normalize(view.world_from_view[1].xyz);
    let left = normalize_or(cross(toward, normalize(along)), camera_up);
    let offset = cross(left, toward) * local.x * cap + left * local.y * in.size.y;
    let world = vec4(end + offset * length(along) / 2.0, 1.0);
#endif
#endif
    return Fragment(view.clip_from_world * world, in.colour, local);
}

// 1 up to `start`, and smoothly down to 0 at `end`.
fn fade(value: f32, start: f32, end: f32) -> f32 {
    return 1.0 - smoothstep(start, end, value);
}

// The grey and the opacity of a built-in shape.
fn shape(local: vec2<f32>) -> vec2<f32> {
    let x = local.x;
    let y = abs(local.y);
    let radius = length(local);
    // 0 in the middle, and 1 at the outline.
    var depth = radius;
    switch batch.shape {
        case RICE: { depth = y + x * x; }
        case DIAMOND: { depth = (abs(x) + y) / 1.2; }
        case ARROW: { depth = max((0.5 * x + y) / 0.6, (-x - 0.5 * y) / 0.55); }
        case STAR: { depth = radius / (1.25 - 0.65 * abs(sin(2.5 * atan2(y, x + 1e-6)))); }
        case RING: { depth = abs(radius - 0.78) / 0.26; }
        case BEAM: { depth = max(y, 1.0 - 40.0 * (1.0 - abs(x))); }
        case STREAK: {
            let head = fade(length(vec2(y, max(x, 0.6) * 2.5 - 1.5)), 0.3, 1.2);
            let body = head * fade(-x, -0.8, 1.4);
            return vec2(min(0.75 + 0.25 * x, 1.0), body);
        }
        case SPARK: {
            let glow = fade(radius, 0.0, GLOW);
            return vec2(0.5 + 0.4 * fade(radius, 0.0, 0.8), glow * glow);
        }
        default: {}
    }
    // A white core, a coloured rim and a soft glow. The blur keeps small shapes from sparkling.
    let blur = min(fwidth(depth) / 2.0, 0.5);
    let glow = fade(depth, 0.6, GLOW);
    let opacity = max(fade(depth, 0.97 - blur, 1.0 + blur), 0.4 * glow * glow);
    return vec2(0.5 + 0.5 * fade(depth, 0.3 - blur, 0.75), opacity);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef MESH
    // Lit from above, whatever the scene's lights.
    let light = dot(normalize_or(in.local, vec3(0.0, 1.0, 0.0)), vec3(0.36, 0.8, 0.48));
    let texel = vec2(0.4 + 0.16 * light + 0.2 * pow(max(light, 0.0), 12.0), 1.0);
#else
    var texel: vec2<f32>;
    if batch.shape == IMAGE {
        // Half a texel in from its edge, so that an atlas's other cells do not bleed in.
        let inset = 0.5 / vec2<f32>(textureDimensions(image));
        let uv = mix(batch.uv_rect.xy, batch.uv_rect.zw, 0.5 + in.local.xy * vec2(0.5, -0.5));
        let inside = clamp(uv, batch.uv_rect.xy + inset, batch.uv_rect.zw - inset);
        let sampled = textureSample(image, image_sampler, inside);
        texel = vec2(dot(linear_to_srgb(sampled.rgb), vec3(1.0 / 3.0)), sampled.a);
    } else {
        texel = shape(in.local.xy);
    }
#endif
    // The library's `Colour::tint`, which works in sRGB.
    let twice = 2.0 * texel.x;
    let darker = in.colour.rgb * twice;
    let lighter = mix(in.colour.rgb, vec3(1.0), twice - 1.0);
    var colour = select(lighter, darker, twice < 1.0);
#ifndef SRGB_OUTPUT
    colour = srgb_to_linear(colour);
#endif
#ifdef OKLAB_OUTPUT
    colour = linear_rgb_to_oklab(colour);
#endif
    let opacity = texel.y * in.colour.a * batch.opacity;
    return vec4(colour * opacity, opacity * batch.occlusion);
}
