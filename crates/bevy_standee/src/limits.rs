//! What the device and Bevy allow.

use bevy::pbr::MAX_CASCADES_PER_LIGHT;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use standee::{MAX_CHARACTERS, MAX_MAPS};

/// The fewest storage buffers with which Bevy keeps its clusters in one, and sprites have theirs.
const STORAGE_BUFFERS: u32 = 8;

#[derive(Resource, Clone, Copy)]
pub(crate) struct Limits {
    /// Whether Bevy's shaders can run the lookup. If not, every light keeps Bevy's shadows.
    pub has_lookup: bool,
    pub has_storage_buffers: bool,
    pub max_resolution: u32,
    max_layers: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            has_lookup: true,
            has_storage_buffers: true,
            max_resolution: u32::MAX,
            max_layers: usize::MAX,
        }
    }
}

impl Limits {
    /// How many characters are sure to find layers for their maps under every sun.
    pub fn max_characters(&self, sun_count: usize, spot_count: usize) -> usize {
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

pub(crate) fn read_device_limits(world: &mut World) {
    let Some(device) = world
        .get_resource::<RenderDevice>()
        .map(RenderDevice::limits)
    else {
        return;
    };
    let has_storage_buffers = device.max_storage_buffers_per_shader_stage >= STORAGE_BUFFERS;
    if !has_storage_buffers {
        error!(
            "Standee needs {STORAGE_BUFFERS} storage buffers in a shader, which this device lacks. \
             Sprites are not drawn, and lights keep Bevy's shadows."
        );
    }
    world.insert_resource(Limits {
        has_lookup: has_storage_buffers,
        has_storage_buffers,
        max_resolution: device.max_texture_dimension_2d,
        max_layers: device.max_texture_array_layers as usize,
    });
}
