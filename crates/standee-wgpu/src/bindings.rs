//! The bind groups, and the WGSL that declares them.

use bytemuck::{Pod, Zeroable};
use standee::gpu::{BlobData, MapData, PeakCells, StanceData, SunData};
use standee::{MAX_BLOBS, MAX_MAPS, wgsl};
use wgpu::{BindingResource, BindingType, ShaderStages, TextureViewDimension};

/// WGSL to put in front of a shader that receives shadows, with
/// [`Shadows::bind_group`](crate::Shadows::bind_group) at `group`. It offers:
///
/// ```wgsl
/// // Takes derivatives: call it in a fragment shader, outside any branch that differs by pixel.
/// fn mesh_receiver(world_position: vec3f, world_normal: vec3f) -> StandeeReceiver
/// // The same, for a renderer that works from `origin`, such as its camera. Kilometres out, only
/// // that tells a close triangle's slope, without which bent normals shade their own mesh.
/// fn standee_mesh_receiver_from(origin: vec3f, local_position: vec3f, world_normal: vec3f) -> StandeeReceiver
/// // The share of the sun's direct light, after the sunset, strength, blobs and the cookie.
/// fn sun_visibility(receiver: StandeeReceiver) -> f32
/// // The same, as a colour with the shade's tint.
/// fn sun_light(receiver: StandeeReceiver) -> vec3f
/// // The blobs alone, for ambient light.
/// fn blob_visibility(receiver: StandeeReceiver) -> f32
/// // The unit vector toward the sun.
/// fn toward_sun() -> vec3f
/// // For debugging: a colour for the maps that serve a receiver, and the maps side by side.
/// fn coverage_color(receiver: StandeeReceiver) -> vec3f
/// fn maps_picture(uv: vec2f, aspect: f32) -> vec3f
/// ```
pub fn lookup_wgsl(group: u32) -> String {
    let constants = format!(
        "const STANDEE_LOOKUP_GROUP = {group};
        const STANDEE_MAX_MAPS = {MAX_MAPS};
        const STANDEE_MAX_BLOBS = {MAX_BLOBS};
        const STANDEE_PEAK_CELL = {}u;\n",
        PeakCells::SIDE
    );
    let bindings = include_str!("wgsl/lookup_bindings.wgsl");
    [wgsl::COMMON, wgsl::LOOKUP, &constants, bindings].concat()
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
/// // What to use in place of N·L.
/// fn sprite_diffuse(vertex: StandeeSpriteVertex, toward_light: vec3f) -> f32
/// // A caster for your own point or spot light's map, and its alpha test.
/// fn sprite_lamp_caster(vertex_index: u32, instance_index: u32, lamp_position: vec3f, clip_from_lamp: mat4x4f) -> StandeeCasterVertex
/// fn sprite_cut_out_caster(vertex: StandeeCasterVertex)
/// ```
pub fn sprite_wgsl(group: u32) -> String {
    sprite_bindings(group) + include_str!("wgsl/sprite_drawing.wgsl")
}

/// WGSL to put in front of the shader that draws your meshes into the maps. Its bindings are at
/// group 0, which each pass has already set. It offers:
///
/// ```wgsl
/// fn shadow_clip_position(world_position: vec3f) -> vec4f
/// ```
pub fn caster_wgsl() -> String {
    [wgsl::COMMON, include_str!("wgsl/caster_bindings.wgsl")].concat()
}

/// The whole shaders of this crate's own pipelines, for tests that translate them.
#[doc(hidden)]
pub fn own_shader_sources() -> [String; 3] {
    [
        sprite_caster_wgsl(),
        COPY_DEPTH_WGSL.into(),
        peak_depth_wgsl(),
    ]
}

pub(crate) const COPY_DEPTH_WGSL: &str = concat!(
    include_str!("wgsl/from_source.wgsl"),
    include_str!("wgsl/copy_depth.wgsl")
);

pub(crate) fn peak_depth_wgsl() -> String {
    let own = include_str!("wgsl/peak_depth.wgsl");
    [wgsl::PEAKS, include_str!("wgsl/from_source.wgsl"), own].concat()
}

pub(crate) fn sprite_caster_wgsl() -> String {
    caster_wgsl() + &sprite_bindings(1) + include_str!("wgsl/sprite_depth.wgsl")
}

fn sprite_bindings(group: u32) -> String {
    let constants = format!(
        "const STANDEE_SPRITE_GROUP = {group};
        const STANDEE_SPRITES_PER_INSTANCE = {}u;\n",
        crate::sprites::SPRITES_PER_INSTANCE,
    );
    let bindings = include_str!("wgsl/sprite_bindings.wgsl");
    [wgsl::SPRITES, &constants, bindings].concat()
}

/// `StandeeLookup` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LookupData {
    pub sun: SunData,
    pub maps: [MapData; MAX_MAPS],
    pub blobs: [BlobData; MAX_BLOBS],
}

/// The room for each map in the casters' uniform: WebGPU's greatest offset alignment.
pub(crate) const CASTER_STRIDE: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Layouts {
    pub lookup: wgpu::BindGroupLayout,
    pub caster: wgpu::BindGroupLayout,
    pub sprites: wgpu::BindGroupLayout,
    /// A depth texture that one of our own passes reads.
    pub source: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |ty, has_dynamic_offset, size: usize| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        };
        let uniform = |dynamic, size| buffer(wgpu::BufferBindingType::Uniform, dynamic, size);
        let storage = buffer(
            wgpu::BufferBindingType::Storage { read_only: true },
            false,
            0,
        );
        let stance = uniform(false, size_of::<StanceData>());
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let sampler = BindingType::Sampler;
        let lookup = [
            (vertex | fragment, uniform(false, size_of::<LookupData>())),
            (vertex | fragment, stance),
            (fragment, texture(TextureViewDimension::D2Array, false)),
            (fragment, sampler(wgpu::SamplerBindingType::NonFiltering)),
            (fragment, texture(TextureViewDimension::D2, true)),
            (fragment, sampler(wgpu::SamplerBindingType::Filtering)),
            (fragment, texture(TextureViewDimension::D2Array, false)),
        ];
        let caster = [
            (vertex | fragment, uniform(true, size_of::<MapData>())),
            (vertex, stance),
        ];
        let sprites = [
            (vertex, storage),
            (vertex, storage),
            (fragment, texture(TextureViewDimension::D2, false)),
        ];
        Self {
            source: layout(device, "standee source", &lookup[2..4]),
            lookup: layout(device, "standee lookup", &lookup),
            caster: layout(device, "standee caster", &caster),
            sprites: layout(device, "standee sprites", &sprites),
        }
    }
}

/// Depth is bound as plain floats too, since GL reads depth textures only by comparison.
fn texture(view_dimension: TextureViewDimension, filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

fn layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[(ShaderStages, BindingType)],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &(0..).zip(bindings).map(entry).collect::<Vec<_>>(),
    })
}

pub(crate) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("standee"),
        layout,
        entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
    })
}

/// A buffer that the queue writes.
pub(crate) fn buffer(
    device: &wgpu::Device,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("standee"),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
