//! The commands that draw sprites.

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
use standee::gpu::index_range;

use super::buffers::GpuBatches;
use super::materials::MaterialBindGroups;
use super::pipelines::{BATCH_GROUP, MATERIAL_GROUP, PREVIOUS_GROUP};
use super::views::{BatchDraw, BlendedRuns, SpriteViews};

pub(super) type DrawSprites =
    (SetMeshViewBindGroup<0>, SetMeshViewBindingArrayBindGroup<1>, DrawBatches<false>);

pub(super) type DrawSpriteDepth =
    (SetPrepassViewBindGroup<0>, SetPrepassViewEmptyBindGroup<1>, DrawBatches<true>);

pub(super) type DrawBlendedSprites =
    (SetMeshViewBindGroup<0>, SetMeshViewBindingArrayBindGroup<1>, DrawRun);

type Resources =
    (SRes<SpriteViews>, SRes<GpuBatches>, SRes<MaterialBindGroups>, SRes<PipelineCache>);

/// Draws nothing while the batch's pipeline or image is still loading.
pub(super) fn draw_batch<'w>(
    pass: &mut TrackedRenderPass<'w>,
    uniform_offset: u32,
    draw: &BatchDraw,
    (views, gpu, materials, cache): (
        &'w SpriteViews,
        &'w GpuBatches,
        &'w MaterialBindGroups,
        &'w PipelineCache,
    ),
) -> Option<()> {
    let batch = gpu.batches.get(&draw.batch)?;
    let (indices, quads) = match &draw.seen {
        Some(seen) => (views.quads.buffer(), seen.clone()),
        None => (gpu.indices.as_ref(), 0..batch.slot_count),
    };
    pass.set_index_buffer(indices.filter(|_| !quads.is_empty())?.slice(..), IndexFormat::Uint32);
    let (pipeline, bound) =
        cache.get_render_pipeline(draw.pipeline.id).zip(batch.bound.as_ref())?;
    if draw.pipeline.takes_material {
        pass.set_bind_group(MATERIAL_GROUP, materials.get(&batch.key.material?)?, &[]);
    }
    if draw.pipeline.takes_previous {
        pass.set_bind_group(PREVIOUS_GROUP, &bound.previous, &[]);
    }
    pass.set_render_pipeline(pipeline);
    pass.set_bind_group(BATCH_GROUP, &bound.own, &[uniform_offset]);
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
        let views = views.into_inner();
        let all = (views, gpu.into_inner(), materials.into_inner(), cache.into_inner());
        let Some(view) = views.views.get(&view) else {
            return RenderCommandResult::Skip;
        };
        let lists = match DEPTH_ONLY {
            true => std::slice::from_ref(&view.depth_draws),
            false => &view.screen_draws[..],
        };
        for draw in lists.iter().flatten() {
            draw_batch(pass, view.uniform_offset, draw, all);
        }
        RenderCommandResult::Success
    }
}

/// Draws the run of see-through sprites that an item stands for.
pub(super) struct DrawRun;

impl<P: PhaseItem> RenderCommand<P> for DrawRun {
    type Param = (Resources, SRes<BlendedRuns>);
    type ViewQuery = ();
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        _: (),
        _: Option<()>,
        ((views, gpu, materials, cache), runs): SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let all =
            (views.into_inner(), gpu.into_inner(), materials.into_inner(), cache.into_inner());
        if let Some((run, uniform_offset)) = runs.0.get(item.entity().index_u32() as usize) {
            draw_batch(pass, *uniform_offset, run, all);
        }
        RenderCommandResult::Success
    }
}
