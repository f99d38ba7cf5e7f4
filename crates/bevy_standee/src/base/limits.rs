//! What the device and Bevy allow.

use bevy::pbr::{CLUSTERED_FORWARD_STORAGE_BUFFER_COUNT, MAX_CASCADES_PER_LIGHT};
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, BindingType, BufferBindingType, DownlevelFlags, ShaderStages,
};
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::render::settings::{Backends, WgpuLimits};
use standee::gpu::gl;
use standee::{Filter, MAX_CHARACTERS, MAX_MAPS, MAX_SUN_MAPS};

/// Whether Bevy is built for WebGL 2. Its depth texture is then not an array.
pub(crate) const IS_WEBGL: bool = MAX_CASCADES_PER_LIGHT == 1;

/// On a basic device, the largest maps lie this many to a side of the largest layer.
const BASIC_TILES_ACROSS: u32 = 4;
/// Characters get this many of those tiles, and twice as many while their maps change size.
const BASIC_CHARACTER_TILES: u64 = 4;
/// A larger layer would take a gigabyte.
const BASIC_LAYER_SIDE: u32 = 8192;
/// wgpu has this many on GL, for all of a pipeline's stages together.
const GL_TEXTURE_SLOTS: usize = 16;

#[derive(Resource, Clone, Copy)]
pub(crate) struct Limits {
    /// Whether Bevy's shaders can run the lookup. If not, every light keeps Bevy's shadows.
    pub has_lookup: bool,
    /// Whether none of our shaders may run, because wgpu would hand them the wrong resources.
    pub is_unusable: bool,
    pub is_gl: bool,
    /// Whether it is GL, or has too few storage buffers. Shaders can then only compare depths, and each
    /// sun has one layer for all of its maps.
    pub is_basic: bool,
    pub is_browser: bool,
    /// Whether Bevy keeps its clusters in a storage buffer.
    pub has_cluster_storage: bool,
    pub max_layer_side: u32,
    pub max_layers: usize,
    max_textures: usize,
    max_uniforms: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_layer_side: u32::MAX,
            max_layers: u32::MAX as usize,
            ..Self::of(&default(), false)
        }
    }
}

impl Limits {
    pub fn of(device: &WgpuLimits, is_gl: bool) -> Self {
        let has_cluster_storage =
            device.max_storage_buffers_per_shader_stage >= CLUSTERED_FORWARD_STORAGE_BUFFER_COUNT;
        let is_basic = is_gl || !has_cluster_storage;
        Self {
            has_lookup: true,
            is_unusable: false,
            is_gl,
            is_basic,
            is_browser: cfg!(target_arch = "wasm32"),
            has_cluster_storage,
            max_layer_side: match is_basic {
                true => device.max_texture_dimension_2d.min(BASIC_LAYER_SIDE),
                false => device.max_texture_dimension_2d,
            },
            max_layers: device.max_texture_array_layers as usize,
            max_textures: match is_gl {
                true => GL_TEXTURE_SLOTS,
                false => device.max_sampled_textures_per_shader_stage as usize,
            },
            max_uniforms: device.max_uniform_buffers_per_shader_stage as usize,
        }
    }

    pub fn of_device(device: &RenderDevice, adapter: &RenderAdapter) -> Self {
        let (info, flags) = (adapter.get_info(), adapter.get_downlevel_capabilities().flags);
        let is_gl = Backends::GL.contains(info.backend.into());
        let has_compute = flags.contains(DownlevelFlags::COMPUTE_SHADERS);
        let is_unusable = is_gl && gl::misbinds(&info.driver_info, has_compute);
        Self { has_lookup: !is_unusable, is_unusable, ..Self::of(&device.limits(), is_gl) }
    }

    /// Whether a pipeline's fragment shader has room for all that it binds.
    pub fn can_bind(&self, groups: &[BindGroupLayoutDescriptor]) -> bool {
        let (mut textures, mut uniforms) = (0, 0);
        // Arrays of bindings have limits of their own.
        for entry in
            groups.iter().flat_map(|group| &group.entries).filter(|own| own.count.is_none())
        {
            match entry.ty {
                BindingType::Texture { .. } => textures += 1,
                BindingType::Buffer { ty: BufferBindingType::Uniform, .. } => {
                    uniforms += usize::from(entry.visibility.contains(ShaderStages::FRAGMENT));
                }
                _ => {}
            }
        }
        textures <= self.max_textures && uniforms <= self.max_uniforms
    }

    pub fn max_resolution(&self) -> u32 {
        match self.is_basic {
            true => self.max_layer_side / BASIC_TILES_ACROSS,
            false => self.max_layer_side,
        }
    }

    /// Takes from a sun's settings what a basic device can't do.
    pub fn fit_sun(&self, shadow: &mut standee::SunShadow) {
        if self.is_basic {
            let tile_bytes = size_of::<f32>() as u64 * u64::from(self.max_resolution()).pow(2);
            shadow.unique_budget = shadow.unique_budget.min(BASIC_CHARACTER_TILES * tile_bytes);
            shadow.filter = without_pcss(shadow.filter);
            shadow.cache = false;
        }
    }

    /// The same for a character's.
    pub fn fit_character(&self, shadow: &mut standee::UniqueShadow) {
        if self.is_basic {
            shadow.filter = without_pcss(shadow.filter);
            shadow.resolution = shadow.resolution.min(self.max_resolution());
        }
    }

    /// How many characters are sure to find room for their maps under every sun.
    pub fn max_characters(&self, sun_count: usize, spot_count: usize) -> usize {
        if self.is_basic {
            return usize::MAX;
        }
        // A cookie and the peaks may each take a layer too.
        let taken = sun_count * (MAX_SUN_MAPS + 2) + spot_count;
        let per_sun = self.max_layers.saturating_sub(taken) / sun_count.max(1);
        // A close-up under lamps has about four maps, and twice as many while they change size.
        match per_sun {
            MAX_MAPS.. => usize::MAX,
            _ => (per_sun / 8).min(MAX_CHARACTERS),
        }
    }
}

fn without_pcss(filter: Filter) -> Filter {
    if filter != Filter::Pcss {
        return filter;
    }
    warn_once!("This device can't read depths, so Standee's soft filter stands in for PCSS.");
    Filter::Soft
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Limits>().add_systems(PreStartup, read_device_limits);
}

fn read_device_limits(
    mut limits: ResMut<Limits>,
    device: If<Res<RenderDevice>>,
    adapter: If<Res<RenderAdapter>>,
) {
    *limits = Limits::of_device(&device, &adapter);
    if limits.is_unusable {
        error!(
            "wgpu draws wrongly through OpenGL 3 on {}, and may hang the GPU, so Standee draws \
             nothing. Use the GPU's Vulkan driver.",
            adapter.get_info().name
        );
    }
}
