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
use bevy::render::render_resource::{Buffer, IndexFormat, PipelineCache, RenderPipeline};
use standee::gpu::index_range;

use super::buffers::{GpuBatch, GpuBatches};
use super::materials::MaterialBindGroups;
use super::pipelines::{BATCH_GROUP, MATERIAL_GROUP};
use super::views::{BlendedRuns, SpriteView, SpriteViews};

pub(super) type DrawSprites =
    (SetMeshViewBindGroup<0>, SetMeshViewBindingArrayBindGroup<1>, DrawBatches<false>);

pub(super) type DrawSpriteDepth =
    (SetPrepassViewBindGroup<0>, SetPrepassViewEmptyBindGroup<1>, DrawBatches<true>);

pub(super) type DrawBlendedSprites =
    (SetMeshViewBindGroup<0>, SetMeshViewBindingArrayBindGroup<1>, DrawRun);

type Resources =
    (SRes<SpriteViews>, SRes<GpuBatches>, SRes<MaterialBindGroups>, SRes<PipelineCache>);

/// Draws some quads of an index buffer, unless the batch's pipeline, image or material is still
/// loading.
fn draw_quads<'w>(
    pass: &mut TrackedRenderPass<'w>,
    view: &SpriteView,
    batch: &'w GpuBatch,
    materials: &'w MaterialBindGroups,
    pipeline: Option<&'w RenderPipeline>,
    indices: Option<&'w Buffer>,
    quads: Range<u32>,
) -> Option<()> {
    pass.set_index_buffer(indices.filter(|_| !quads.is_empty())?.slice(..), IndexFormat::Uint32);
    let (pipeline, bind_group) = pipeline.zip(batch.bind_group.as_ref())?;
    if let Some(material) = &batch.key.material {
        pass.set_bind_group(MATERIAL_GROUP, materials.get(material)?, &[]);
    }
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(BATCH_GROUP, bind_group, &[view.uniform_offset]);
    pass.draw_indexed(index_range(quads), 0, 0..1);
    Some(())
}

/// Draws every batch that the view sees.
pub(super) struct DrawBatches<const DEPTH_ONLY: bool>;

impl<P: PhaseItem, const DEPTH_ONLY: bool> RenderCommand<P> for DrawBatches<DEPTH_ONLY> {
    type Param = Resources;
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        _: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        (views, gpu, materials, cache): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let (gpu, materials, cache) =
            (gpu.into_inner(), materials.into_inner(), cache.into_inner());
        let views = views.into_inner();
        let Some(view) = views.views.get(&view) else {
            return RenderCommandResult::Skip;
        };
        let lists = match DEPTH_ONLY {
            true => std::slice::from_ref(&view.depth_draws),
            false => &view.screen_draws[..],
        };
        for draw in lists.iter().flatten() {
            if let Some(batch) = gpu.batches.get(&draw.batch) {
                let (indices, quads) = match &draw.seen {
                    Some(seen) => (views.quads.buffer(), seen.clone()),
                    None => (gpu.indices.as_ref(), 0..batch.slot_count),
                };
                let pipeline = cache.get_render_pipeline(draw.pipeline);
                draw_quads(pass, view, batch, materials, pipeline, indices, quads);
            }
        }
        RenderCommandResult::Success
    }
}

/// Draws the run of see-through sprites that an item stands for.
pub(super) struct DrawRun;

impl<P: CachedRenderPipelinePhaseItem> RenderCommand<P> for DrawRun {
    type Param = (Resources, SRes<BlendedRuns>);
    type ViewQuery = Entity;
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        view: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        ((views, gpu, materials, cache), runs): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let views = views.into_inner();
        if let Some((id, quads)) = runs.0.get(&(view, item.entity(), item.main_entity()))
            && let Some(batch) = gpu.into_inner().batches.get(id)
            && let Some(view) = views.views.get(&view)
        {
            let pipeline = cache.into_inner().get_render_pipeline(item.cached_pipeline());
            draw_quads(
                pass,
                view,
                batch,
                materials.into_inner(),
                pipeline,
                views.quads.buffer(),
                quads.clone(),
            );
        }
        RenderCommandResult::Success
    }
}
