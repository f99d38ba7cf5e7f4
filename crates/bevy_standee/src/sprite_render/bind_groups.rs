//! Each batch's bind groups.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;

use super::buffers::{Bound, GpuBatches, filled_buffer};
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
            batch.bound = None;
            continue;
        };
        let maps = [batch.key.normal_map, batch.key.glow_map].map(|map| map.and_then(view));
        // What a batch lacks, its shaders don't read, so anything of the kind will do.
        let [normal_map, glow_map, mips] =
            [maps[0], maps[1], batch.mips.as_ref()].map(|map| map.unwrap_or(art));
        let tables = &batch.tables.view;
        let previous = batch.previous_tables.as_ref().map_or(tables, |own| &own.view);
        let ids =
            (uniform_id, [tables, previous, art, normal_map, glow_map, mips].map(TextureView::id));
        if batch.bound.as_ref().is_some_and(|bound| bound.ids == ids) {
            continue;
        }
        // The WGSL's `SpriteLook`.
        let flags =
            [maps[0].is_some(), batch.key.is_lit, batch.key.receives_shadows, maps[1].is_some()];
        let [first_style, first_frame] = batch.tables.first_indices();
        let look = [flags.map(u32::from), [first_style, first_frame, 0, 0]];
        let look = filled_buffer(&device, BufferUsages::UNIFORM, bytemuck::bytes_of(&look));
        let bind = |layout, entries: &[BindGroupEntry]| {
            device.create_bind_group(
                "standee_sprites",
                &cache.get_bind_group_layout(layout),
                entries,
            )
        };
        let entries = (
            BindingResource::Buffer(uniform),
            look.as_entire_binding(),
            tables,
            art,
            normal_map,
            glow_map,
            mips,
        );
        let own = bind(&pipelines.batch_layout, &BindGroupEntries::sequential(entries));
        let previous = bind(&pipelines.previous_layout, &BindGroupEntries::single(previous));
        batch.bound = Some(Bound { ids, own, previous });
    }
}
