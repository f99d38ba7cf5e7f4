//! The WGSL that goes in front of a host's shaders, and that of our own pipelines.

use standee::gpu::{DepthPass, PeakCells};
use standee::{Features, MAX_BLOBS, MAX_LAMPS, MAX_MAPS, wgsl};

use crate::quads::SPRITES_PER_INSTANCE;
use crate::{Hooks, portable};

/// WGSL to put in front of a shader that receives shadows, with
/// [`Shadows::bind_group`](crate::Shadows::bind_group) at `group`. It offers:
///
/// ```wgsl
/// // Takes derivatives: call it in a fragment shader, outside any branch that differs by pixel.
/// fn mesh_receiver(world_position: vec3f, world_normal: vec3f) -> StandeeReceiver
/// // The same, for a renderer that works from `origin`, such as its camera. Kilometres out, only
/// // that tells a close triangle's slope, without which bent normals shade their own mesh.
/// fn standee_mesh_receiver_from(origin: vec3f, local_position: vec3f, world_normal: vec3f) -> StandeeReceiver
/// // For a mesh that others spare, such as a face. Those lie within `reach` metres of it.
/// fn standee_spared(receiver: StandeeReceiver, reach: f32) -> StandeeReceiver
/// // The share of the sun's direct light, after the sunset, strength, blobs and the cookie.
/// fn sun_visibility(receiver: StandeeReceiver) -> f32
/// // The same, as a colour with the shade's tint.
/// fn sun_light(receiver: StandeeReceiver) -> vec3f
/// // The share of a lamp's light, by its place among the shot's lamps.
/// fn standee_lamp_light(lamp: u32, receiver: StandeeReceiver) -> f32
/// // The blobs alone, for ambient light.
/// fn blob_visibility(receiver: StandeeReceiver) -> f32
/// // The unit vector toward the sun.
/// fn toward_sun() -> vec3f
/// // For debugging: a colour for the maps that serve a receiver, and the maps side by side.
/// fn coverage_color(receiver: StandeeReceiver) -> vec3f
/// fn maps_picture(uv: vec2f, aspect: f32) -> vec3f
/// // For debugging your own lamps: add up the first over them, and the second gives the share of
/// // their light that is let through. `cone` is the cosines of the point's angle and of a spot's rim.
/// fn standee_lamp_sums(squared_distance: f32, inverse_squared_range: f32, cone: vec2f, slant: f32, visibility: f32) -> vec2f
/// fn standee_lamps_visibility(sums: vec2f) -> f32
/// ```
///
/// It holds every feature, so one pipeline serves any plan.
/// [`LookupPipelines`](crate::LookupPipelines) gives the same functions, and shades faster.
pub fn lookup_wgsl(group: u32) -> String {
    lookup_wgsl_with(group, Features::all())
}

/// As [`lookup_wgsl`], for plans whose [`features`](standee::Plan::features) are among these. The
/// rest of the lookup is compiled out.
pub fn lookup_wgsl_with(group: u32, features: Features) -> String {
    let constants = format!(
        "const STND_LOOKUP_GROUP = {group};
        const STND_MAX_MAPS = {MAX_MAPS};
        const STND_MAX_BLOBS = {MAX_BLOBS};
        const STND_MAX_LAMPS = {MAX_LAMPS};
        const STND_PEAK_CELL = {}u;\n",
        PeakCells::SIDE
    );
    let bindings = include_str!("wgsl/lookup_bindings.wgsl");
    let common = wgsl::common_with(features);
    [&common, &features.pruned(wgsl::LOOKUP), portable::GATHER_WGSL, &constants, bindings].concat()
}

/// WGSL to add after [`lookup_wgsl`] in a shader that draws a [`SpriteBatch`](crate::SpriteBatch)
/// at `group`. It offers:
///
/// ```wgsl
/// fn sprite_vertex(vertex_index: u32, instance_index: u32, clip_from_world: mat4x4f) -> StandeeSpriteVertex
/// // The same, for a renderer whose matrix takes offsets from `origin`.
/// fn sprite_vertex_from(vertex_index: u32, instance_index: u32, clip_from_local: mat4x4f, origin: vec3f) -> StandeeSpriteVertex
/// // The linear colour and opacity. It discards what is cut out.
/// fn sprite_color(vertex: StandeeSpriteVertex) -> vec4f
/// fn sprite_receiver(vertex: StandeeSpriteVertex) -> StandeeReceiver
/// // The same for `standee_lamp_light`.
/// fn standee_sprite_lamp_receiver(vertex: StandeeSpriteVertex, lamp_position: vec3f) -> StandeeReceiver
/// // What to use in place of N·L.
/// fn sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32
/// // The same with a normal map, whose `texel` is from 0 to 1.
/// fn standee_sprite_mapped_diffuse(vertex: StandeeSpriteVertex, texel: vec3f, toward_light: vec3f) -> f32
/// // Where to read a map that is laid out as the atlas is. Pass `vertex.art` and `vertex.pixel`.
/// fn standee_atlas_texel(art: vec4f, pixel: vec2f) -> vec2u
/// // The alpha test of `sprite_color`.
/// fn standee_is_cut_out(alpha: f32) -> bool
/// // A caster for a lamp's map that you keep yourself, and its alpha test.
/// fn sprite_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeCasterVertex
/// fn sprite_cut_out_caster(vertex: StandeeCasterVertex)
/// // Where to look up that map, so that a sprite never darkens itself. `margin` is in metres: as
/// // far as your filter reaches.
/// fn standee_sprite_lamp_point(vertex: StandeeSpriteVertex, lamp_position: vec3f, margin: f32) -> vec3f
/// ```
///
/// It ignores each sprite's [`style`](standee::Sprite::style): see [`styled_sprite_wgsl`].
pub fn sprite_wgsl(group: u32) -> String {
    sprite_bindings(group, None) + include_str!("wgsl/sprite_drawing.wgsl")
}

/// As [`sprite_wgsl`], for sprites with a [`style`](standee::Sprite::style) or your own `hooks`.
/// Both also offer:
///
/// ```wgsl
/// // The vertex for one of three passes, which keep sprites at one depth from fighting:
/// // STANDEE_PASS_DEPTH writes the solid sprites' depth, STANDEE_PASS_COLOR only tests it, and
/// // STANDEE_PASS_BLENDED draws `BlendedSprites`. STANDEE_PASS_ONLY is for a lone pass.
/// fn standee_pass_vertex(kind: u32, vertex_index: u32, instance_index: u32, clip_from_local: mat4x4f, origin: vec3f) -> StandeeSpriteVertex
/// // A pixel is `albedo` times its light, plus `emitted`. `glow_map` is your own map's texel, or 1.
/// // Takes derivatives: call it outside any branch that differs by pixel.
/// fn standee_sprite_paint(vertex: StandeeSpriteVertex, glow_map: vec3f) -> StandeePaint
/// // For `@builtin(sample_mask)`, in the depth and colour passes. Discard where it is 0.
/// fn standee_sample_mask(paint: StandeePaint, sample_count: u32, frag_coord: vec2f) -> u32
/// // The lit colour, for premultiplied blending.
/// fn standee_sprite_blended(vertex: StandeeSpriteVertex, paint: StandeePaint, color: vec3f) -> vec4f
/// // The lookups for a sprite, which follow its style's `receives` and `depth_offset`.
/// fn standee_sprite_sun_visibility(vertex: StandeeSpriteVertex) -> f32
/// fn standee_sprite_sun_light(vertex: StandeeSpriteVertex) -> vec3f
/// fn standee_sprite_lamp_light(lamp: u32, vertex: StandeeSpriteVertex, lamp_position: vec3f) -> f32
/// // For blobs, and for fog.
/// fn standee_sprite_receives(vertex: StandeeSpriteVertex) -> bool
/// fn standee_sprite_is_marker(vertex: StandeeSpriteVertex) -> bool
/// // The premultiplied colour of STANDEE_PASS_SILHOUETTE, which follows all that is solid, passes
/// // where its depth is hidden, and writes none.
/// fn standee_sprite_silhouette(vertex: StandeeSpriteVertex) -> vec4f
/// // `sprite_lamp_caster` and its alpha test, with styles.
/// fn standee_styled_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeStyledCaster
/// fn standee_cut_out_styled_caster(vertex: StandeeStyledCaster)
/// ```
pub fn styled_sprite_wgsl(group: u32, hooks: &Hooks) -> String {
    sprite_bindings(group, Some(hooks)) + include_str!("wgsl/sprite_drawing.wgsl")
}

/// WGSL to put in front of the shader that draws your meshes into the maps. Its bindings are at
/// group 0, which each pass has already set. It offers:
///
/// ```wgsl
/// fn shadow_clip_position(world_position: vec3f) -> vec4f
/// // What the fragment shader of a half-clear mesh returns, in a pass that asks for those.
/// fn standee_half_clear(alpha: f32, frag_coord: vec4f) -> StandeeHalfClear
/// // For one that you draw with the solid meshes instead: discard where it is false. Its shadow
/// // then has nine depths, and doesn't add to others.
/// fn standee_casts_at(alpha: f32, frag_coord: vec4f) -> bool
/// // For a lamp's map that you keep yourself. `lookup_wgsl` has it too.
/// fn standee_half_clear_covers(alpha: f32, frag_coord: vec2f, dither_offset: vec2u, is_hard: bool) -> bool
/// ```
pub fn caster_wgsl() -> String {
    wgsl::common_with(Features::all()) + include_str!("wgsl/caster_bindings.wgsl")
}

/// WGSL for your own flat meshes that make a [`MeshCard`](standee::MeshCard). Add it after
/// [`lookup_wgsl`], with the same `group`, and hand each mesh its
/// [`MeshCardData`](standee::gpu::MeshCardData). It offers:
///
/// ```wgsl
/// // What to pass for each `stance`.
/// var<uniform> standee_stance: StandeeStance
/// // Multiply a vertex's offset from `card.pivot` by this.
/// fn standee_mesh_card_turn(stance: StandeeStance, card: StandeeMeshCard) -> mat3x3f
/// // For the camera, pass a turned vertex's clip position through this, to keep it out of walls.
/// fn standee_mesh_card_depth(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, clip: vec4f, clip_from_world: mat4x4f) -> vec4f
/// // In place of `mesh_receiver`. `sun` is `standee_lookup.sun`, and `position` the turned one.
/// fn standee_mesh_card_receiver(sun: StandeeSun, stance: StandeeStance, card: StandeeMeshCard, position: vec3f) -> StandeeReceiver
/// // The same for `standee_lamp_light`.
/// fn standee_mesh_card_lamp_receiver(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, lamp_position: vec3f) -> StandeeReceiver
/// // Where a lamp should light it: upright, if the card leans to the camera.
/// fn standee_mesh_card_standing(stance: StandeeStance, card: StandeeMeshCard, position: vec3f) -> vec3f
/// // What to use in place of N·L.
/// fn standee_mesh_card_diffuse(card: StandeeMeshCard, normal: vec3f, toward_light: vec3f) -> f32
/// // For a lamp's map that you keep yourself: the turn to cast with, and where to look the map up.
/// fn standee_mesh_card_lamp_cast(stance: StandeeStance, card: StandeeMeshCard, lamp_position: vec3f) -> mat3x3f
/// fn standee_mesh_card_lamp_point(stance: StandeeStance, card: StandeeMeshCard, position: vec3f, lamp_position: vec3f, margin: f32) -> vec3f
/// ```
///
/// It can't share a shader with [`sprite_wgsl`].
pub fn mesh_card_wgsl(group: u32) -> String {
    let stance = format!("@group({group}) @binding(1) var<uniform> standee_stance: StandeeStance;");
    [wgsl::SPRITES, &stance].concat()
}

/// WGSL to add after [`caster_wgsl`] in the shader that draws your
/// [mesh cards](crate::Shadows::set_mesh_cards) into the maps. It offers:
///
/// ```wgsl
/// // Takes a vertex as it was placed. Return its `clip`, and hand the fragment shader its `cuts`,
/// // flat, and its `place`.
/// fn standee_mesh_card_caster(card: StandeeMeshCard, world_position: vec3f) -> StandeeInMap
/// // Discard where it is true.
/// fn standee_is_past_wall(cuts: u32, place: vec2f) -> bool
/// // In place of `standee_half_clear`. A card's parts that overlap count once.
/// fn standee_half_clear_card(pivot: vec3f, alpha: f32, frag_coord: vec4f) -> StandeeHalfClear
/// ```
pub fn mesh_card_caster_wgsl() -> String {
    mesh_card_wgsl(0) + include_str!("wgsl/mesh_card_caster.wgsl")
}

/// The whole shaders of this crate's own pipelines, for tests that translate them.
#[doc(hidden)]
pub fn own_shader_sources() -> [String; 6] {
    [
        styled_caster_wgsl(&Hooks::default()),
        sprite_caster_wgsl(),
        wgsl::overlay_pass(),
        DepthPass::BARE_WGSL.into(),
        DepthPass::COPY_WGSL.into(),
        DepthPass::PEAKS_WGSL.into(),
    ]
}

pub(crate) fn sprite_caster_wgsl() -> String {
    caster_wgsl() + &sprite_bindings(1, None) + include_str!("wgsl/sprite_depth.wgsl")
}

pub(crate) fn styled_caster_wgsl(hooks: &Hooks) -> String {
    caster_wgsl() + &sprite_bindings(1, Some(hooks)) + include_str!("wgsl/styled_sprite_depth.wgsl")
}

/// With no hooks, styles are compiled out.
fn sprite_bindings(group: u32, hooks: Option<&Hooks>) -> String {
    let constants = format!(
        "const STND_SPRITE_GROUP = {group};
        const STND_STYLED = {};
        const STND_SPRITES_PER_INSTANCE = {}u;\n",
        hooks.is_some(),
        SPRITES_PER_INSTANCE,
    );
    let bindings = include_str!("wgsl/sprite_bindings.wgsl");
    let hooks = hooks.copied().unwrap_or_default().wgsl();
    [wgsl::SPRITES, &constants, &hooks, bindings].concat()
}
