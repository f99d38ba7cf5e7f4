//! The table of where walls cut casters, on the GPU.

use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::Zeroable;
use standee::gpu::{CutData, Table};

use crate::meshes::WallCuts;

#[derive(Resource)]
pub(super) struct CutTexture {
    pub view: TextureView,
    /// Of the entries that it holds.
    version: Option<u64>,
}

impl CutTexture {
    /// The shader takes the table's length from its size, so each has a texture of its own.
    fn new(device: &RenderDevice, queue: &RenderQueue, entries: &[CutData]) -> Self {
        let [width, height] = Table::<CutData>::size(entries.len());
        let descriptor = TextureDescriptor {
            label: Some("standee_cuts"),
            size: Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba32Uint,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let bytes = bytemuck::cast_slice(entries);
        let texture = device.create_texture_with_data(queue, &descriptor, default(), bytes);
        Self { view: texture.create_view(&default()), version: None }
    }
}

impl FromWorld for CutTexture {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource(), world.resource(), &[CutData::zeroed()])
    }
}

pub(super) fn upload_cuts(
    mut texture: If<ResMut<CutTexture>>,
    cuts: Extract<Res<WallCuts>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let version = Some(cuts.version());
    if texture.version != version {
        **texture = CutTexture { version, ..CutTexture::new(&device, &queue, cuts.entries()) };
    }
}
