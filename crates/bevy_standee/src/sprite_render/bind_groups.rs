//! Each batch's bind group.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;

use super::buffers::{GpuBatches, filled_buffer};
use super::pipelines::SpritePipelines;
use super::views::SpriteViews;
use crate::base::assets::plain_picture;

pub(super) fn bind_batches(
    mut gpu: ResMut<GpuBatches>,
    images: Res<RenderAssets<GpuImage>>,
    views: Res<SpriteViews>,
    pipelines: Res<SpritePipelines>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
) {
    let view = |id| Some(&plain_picture(&images, id)?.texture_view);
    for batch in gpu.batches.values_mut() {
        let Some((art, (uniform_id, uniform))) = view(batch.key.image).zip(views.uniform_binding())
        else {
            (batch.bind_group, batch.bound) = (None, None);
            continue;
        };
        let maps = [batch.key.normal_map, batch.key.glow_map].map(|map| map.and_then(view));
        let [normal_map, glow_map] = maps.map(|map| map.unwrap_or(art));
        // What a batch lacks, its shaders don't read, so anything of the kind will do.
        let sprites = &batch.sprites.view;
        let styles = batch.styles.as_ref().map_or(sprites, |list| &list.view);
        let previous_sprites = batch.previous_sprites.as_ref().map_or(sprites, |list| &list.view);
        let previous_styles = batch.previous_styles.as_ref().map_or(styles, |list| &list.view);
        let (frames, mips) = (&batch.frames.view, batch.mips.as_ref().unwrap_or(art));
        let textures = [
            sprites,
            previous_sprites,
            frames,
            styles,
            art,
            normal_map,
            glow_map,
            mips,
            previous_styles,
        ];
        let bound = Some((uniform_id, textures.map(TextureView::id)));
        if std::mem::replace(&mut batch.bound, bound) == bound {
            continue;
        }
        // The WGSL's `SpriteLook`.
        let look =
            [maps[0].is_some(), batch.key.is_lit, batch.key.receives_shadows, maps[1].is_some()];
        let look =
            filled_buffer(&device, BufferUsages::UNIFORM, bytemuck::bytes_of(&look.map(u32::from)));
        batch.bind_group = Some(device.create_bind_group(
            "standee_sprites",
            &cache.get_bind_group_layout(&pipelines.batch_layout),
            &BindGroupEntries::sequential((
                BindingResource::Buffer(uniform),
                sprites,
                previous_sprites,
                frames,
                styles,
                look.as_entire_binding(),
                art,
                normal_map,
                glow_map,
                mips,
                previous_styles,
            )),
        ));
    }
}
