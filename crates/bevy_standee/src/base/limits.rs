//! What the device and Bevy allow.

use bevy::pbr::{CLUSTERED_FORWARD_STORAGE_BUFFER_COUNT, MAX_CASCADES_PER_LIGHT};
use bevy::prelude::*;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::render::settings::{Backends, WgpuLimits};
use standee::{Filter, MAX_CHARACTERS, MAX_MAPS};

/// Whether Bevy is built for WebGL 2. Its depth texture is then not an array.
pub(crate) const IS_WEBGL: bool = MAX_CASCADES_PER_LIGHT == 1;

/// On a basic device, the largest maps lie this many to a side of the largest layer.
const BASIC_TILES_ACROSS: u32 = 4;
/// Characters get this many of those tiles, and twice as many while their maps change size.
const BASIC_CHARACTER_TILES: u64 = 4;
/// A larger layer would take a gigabyte.
const BASIC_LAYER_SIDE: u32 = 8192;

#[derive(Resource, Clone, Copy)]
pub(crate) struct Limits {
    /// Whether Bevy's shaders can run the lookup. If not, every light keeps Bevy's shadows.
    pub has_lookup: bool,
    /// Whether it is GL, or has too few storage buffers. Shaders can then only compare depths, and each
    /// sun has one layer for all of its maps.
    pub is_basic: bool,
    pub is_browser: bool,
    /// Whether Bevy keeps its clusters in a storage buffer.
    pub has_cluster_storage: bool,
    pub max_layer_side: u32,
    max_layers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_layer_side: u32::MAX, max_layers: usize::MAX, ..Self::of(&default(), false) }
    }
}

impl Limits {
    pub fn of(device: &WgpuLimits, is_gl: bool) -> Self {
        let has_cluster_storage =
            device.max_storage_buffers_per_shader_stage >= CLUSTERED_FORWARD_STORAGE_BUFFER_COUNT;
        let is_basic = is_gl || !has_cluster_storage;
        Self {
            has_lookup: true,
            is_basic,
            is_browser: cfg!(target_arch = "wasm32"),
            has_cluster_storage,
            max_layer_side: match is_basic {
                true => device.max_texture_dimension_2d.min(BASIC_LAYER_SIDE),
                false => device.max_texture_dimension_2d,
            },
            max_layers: device.max_texture_array_layers as usize,
        }
    }

    pub fn of_device(device: &RenderDevice, adapter: &RenderAdapterInfo) -> Self {
        Self::of(&device.limits(), Backends::GL.contains(adapter.backend.into()))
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
        let taken = sun_count * (MAX_CASCADES_PER_LIGHT + 2) + spot_count;
        let per_sun = self.max_layers.saturating_sub(taken) / sun_count.max(1);
        // A character that changes size has two maps, and each may have an outside map.
        match per_sun {
            MAX_MAPS.. => usize::MAX,
            _ => (per_sun / 4).min(MAX_CHARACTERS),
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
    adapter: If<Res<RenderAdapterInfo>>,
) {
    *limits = Limits::of_device(&device, &adapter);
}
