//! Each batch's bind groups.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;

use super::buffers::{Bound, GpuBatches, filled_buffer};
use super::collages::Views;
use super::pipelines::SpritePipelines;
use super::views::SpriteViews;

pub(super) fn bind_batches(
    mut gpu: ResMut<GpuBatches>,
    images: Res<RenderAssets<GpuImage>>,
    views: Res<SpriteViews>,
    pipelines: Res<SpritePipelines>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
) {
    let GpuBatches { batches, collages, .. } = &mut *gpu;
    for batch in batches.values_mut() {
        let own = collages.views(batch.key.collage, &images).zip(views.uniform_binding());
        let Some((Views { art, maps, mips }, (uniform_id, uniform))) = own else {
            batch.bound = None;
            continue;
        };
        // Copied art has its reductions beside it. What else a batch lacks, its shaders don't read.
        let [normal_map, glow_map, mips] = [maps[0], maps[1], mips].map(|map| map.unwrap_or(art));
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
