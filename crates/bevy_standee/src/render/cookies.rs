//! Copying suns' cookies into the depth texture, the one texture that every lit shader binds.
//!
//! Bevy's own cookies need arrays of textures, which many devices lack.

use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::binding_types::texture_2d;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use standee::gpu::Packer;

use super::depth_passes::{DepthWriter, draw_within};
use super::frame::{PlacedCookie, tile_at};

#[derive(Resource)]
pub(super) struct CookiePipeline(DepthWriter);

impl FromWorld for CookiePipeline {
    fn from_world(world: &mut World) -> Self {
        let texture = texture_2d(TextureSampleType::Float { filterable: false });
        let entries = BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, texture);
        let shader = crate::shaders::load_cookie_copy(world.resource());
        Self(DepthWriter::new("standee_cookie", shader, &entries))
    }
}

impl CookiePipeline {
    /// `None` until the copy can be drawn.
    pub fn place(
        &mut self,
        (device, cache): (&RenderDevice, &PipelineCache),
        image: &GpuImage,
        max_side: u32,
        packer: &mut Packer,
    ) -> Option<PlacedCookie> {
        self.0.request(cache)?;
        let size = image.size_2d().min(UVec2::splat(max_side - 1));
        let entries = BindGroupEntries::single(&image.texture_view);
        Some(PlacedCookie {
            tile: tile_at(packer.place(size.max_element() + 1)),
            size,
            source: self.0.bind((device, cache), &entries),
        })
    }

    pub fn draw<'w>(
        &self,
        cache: &'w PipelineCache,
        pass: &mut TrackedRenderPass<'w>,
        cookie: &'w PlacedCookie,
    ) {
        let Some(pipeline) = self.0.get(cache) else {
            return;
        };
        draw_within(pass, cookie.tile, cookie.size + 1);
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &cookie.source, &[]);
        let packed_size = cookie.size.x | cookie.size.y << 16;
        pass.draw(0..3, packed_size..packed_size + 1);
    }
}
