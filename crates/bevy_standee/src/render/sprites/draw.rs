//! The commands that draw sprites.

use std::ops::Range;

use bevy::ecs::query::ROQueryItem;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::pbr::{
    SetMeshViewBindGroup, SetMeshViewBindingArrayBindGroup, SetPrepassViewBindGroup,
    SetPrepassViewEmptyBindGroup,
};
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::{IndexFormat, PipelineCache};

use super::buffers::{GpuBatch, GpuBatches, index_range};
use super::queue::{SpriteView, SpriteViews};

pub(super) type DrawSprites = (
    SetMeshViewBindGroup<0>,
    SetMeshViewBindingArrayBindGroup<1>,
    DrawBatches<false>,
);

pub(super) type DrawSpriteDepth = (
    SetPrepassViewBindGroup<0>,
    SetPrepassViewEmptyBindGroup<1>,
    DrawBatches<true>,
);

pub(super) type DrawFadingSprite = (
    SetItemPipeline,
    SetMeshViewBindGroup<0>,
    SetMeshViewBindingArrayBindGroup<1>,
    DrawSlot,
);

fn bind_view<'w>(
    pass: &mut TrackedRenderPass<'w>,
    views: &'w SpriteViews,
    gpu: &'w GpuBatches,
    view: Entity,
) -> Option<&'w SpriteView> {
    let view = views.views.get(&view)?;
    pass.set_bind_group(2, views.bind_group.as_ref()?, &[view.uniform_offset]);
    pass.set_index_buffer(gpu.indices.as_ref()?.slice(..), IndexFormat::Uint32);
    Some(view)
}

fn draw_slots<'w>(pass: &mut TrackedRenderPass<'w>, batch: &'w GpuBatch, slots: Range<u32>) {
    if let Some(bind_group) = &batch.bind_group {
        pass.set_bind_group(3, bind_group, &[]);
        pass.draw_indexed(index_range(slots), 0, 0..1);
    }
}

/// Draws every batch that the view sees.
pub(super) struct DrawBatches<const DEPTH_ONLY: bool>;

impl<P: PhaseItem, const DEPTH_ONLY: bool> RenderCommand<P> for DrawBatches<DEPTH_ONLY> {
    type Param = (SRes<SpriteViews>, SRes<GpuBatches>, SRes<PipelineCache>);
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        _: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (views, gpu, cache): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let gpu = gpu.into_inner();
        let Some(view) = bind_view(pass, views.into_inner(), gpu, view) else {
            return RenderCommandResult::Skip;
        };
        let ids = match DEPTH_ONLY {
            true => [view.depth_pipeline, None],
            false => view.screen_pipelines,
        };
        let cache = cache.into_inner();
        for id in ids.into_iter().flatten() {
            let Some(pipeline) = cache.get_render_pipeline(id) else {
                return RenderCommandResult::Skip;
            };
            pass.set_render_pipeline(pipeline);
            for batch in gpu.batches.values() {
                if batch.key.render_layers.intersects(&view.render_layers) {
                    draw_slots(pass, batch, 0..batch.slot_count);
                }
            }
        }
        RenderCommandResult::Success
    }
}

/// Draws the item's own sprite.
pub(super) struct DrawSlot;

impl<P: PhaseItem> RenderCommand<P> for DrawSlot {
    type Param = (SRes<SpriteViews>, SRes<GpuBatches>);
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (views, gpu): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let (views, gpu) = (views.into_inner(), gpu.into_inner());
        if let Some(&(id, slot)) = views.fading.get(&item.main_entity())
            && let Some(batch) = gpu.batches.get(&id)
            && bind_view(pass, views, gpu, view).is_some()
        {
            draw_slots(pass, batch, slot..slot + 1);
        }
        RenderCommandResult::Success
    }
}
