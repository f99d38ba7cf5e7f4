//! See-through sprites. They are sorted here, and cut into runs of one batch wherever one of Bevy's
//! transparent things comes between. Bevy sorts only the runs, and each is one draw.

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::math::FloatOrd;
use bevy::pbr::ViewKeyCache;
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::view::ExtractedView;

use super::buffers::{GpuBatch, GpuBatches};
use super::draw::DrawBlendedSprites;
use super::pipelines::{Specializer, Target};
use super::views::{BlendedRuns, SpriteViews};

/// One draw of one sprite.
struct Quad {
    batch: u64,
    slot: u32,
    owner: Entity,
    is_cover: bool,
    sorting: TransparentSortingInfo3d,
}

fn seen_quads(id: u64, batch: &GpuBatch, frustum: Option<&Frustum>) -> impl Iterator<Item = Quad> {
    let seen = (batch.fading.first()).and_then(|_| batch.seen_slots(frustum, 0.0));
    let seen: Option<Vec<_>> = seen.map(Iterator::collect);
    let is_seen =
        move |slot: &u32| (seen.as_ref()).is_none_or(|seen| seen.binary_search(slot).is_ok());
    let sprites = batch.fading.iter().filter(move |(slot, ..)| is_seen(slot));
    sprites.flat_map(move |&(slot, owner, fading)| {
        fading.blending.draws(slot).map(move |draw| Quad {
            batch: id,
            slot,
            owner,
            is_cover: draw.is_cover,
            sorting: TransparentSortingInfo3d::Sorted {
                mesh_center: fading.world_position,
                depth_bias: draw.sort_bias,
            },
        })
    })
}

/// It must follow all else that is queued, and come before Bevy's sort, which is stable.
pub(super) fn queue_blended(
    mut runs: ResMut<BlendedRuns>,
    mut sprite_views: ResMut<SpriteViews>,
    gpu: Res<GpuBatches>,
    view_keys: Res<ViewKeyCache>,
    mut specializer: Specializer,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    draw_functions: Res<DrawFunctions<Transparent3d>>,
    cameras: Query<
        (
            Entity,
            &ExtractedView,
            Option<&RenderLayers>,
            Option<&Frustum>,
        ),
        With<Camera3d>,
    >,
) {
    runs.0.clear();
    let draw_function = draw_functions.read().id::<DrawBlendedSprites>();
    for (entity, view, layers, frustum) in &cameras {
        let retained = &view.retained_view_entity;
        let (Some(phase), Some(&key)) = (phases.get_mut(retained), view_keys.get(retained)) else {
            continue;
        };
        let batches = gpu.seen_by(layers);
        let quads = batches.flat_map(|(id, batch)| seen_quads(id, batch, frustum));
        let quads: Vec<_> = quads.collect();
        if quads.is_empty() || !sprite_views.views.contains_key(&entity) {
            continue;
        }
        let rangefinder = view.rangefinder3d();
        let depth_of = |own: TransparentSortingInfo3d| FloatOrd(own.sort_distance(&rangefinder));
        let others = phase.items.values().map(|item| depth_of(item.sorting_info));
        let mut others: Vec<_> = others.collect();
        others.sort_unstable();
        let mut sorted: Vec<_> = (quads.iter())
            .map(|own| (depth_of(own.sorting), own))
            .collect();
        sorted.sort_by_key(|&(depth, _)| depth);

        let run_of = |&(depth, quad): &(FloatOrd, &Quad)| {
            let others_behind = others.partition_point(|&other| other <= depth);
            (quad.batch, quad.is_cover, others_behind)
        };
        for run in sorted.chunk_by(|a, b| run_of(a) == run_of(b)) {
            let first = run[0].1;
            // A phase tells its items apart by their entities.
            let (target, render_entity) = match first.is_cover {
                true => (Target::Cover(key), entity),
                false => (Target::Blended(key), Entity::PLACEHOLDER),
            };
            let range = sprite_views.pick(run.iter().map(|(_, quad)| quad.slot));
            (runs.0).insert(
                (entity, render_entity, first.owner.into()),
                (first.batch, range),
            );
            phase.add_transient(Transparent3d {
                sorting_info: first.sorting,
                distance: 0.0,
                pipeline: specializer.for_batch(&gpu.batches[&first.batch], [target])[0],
                entity: (render_entity, first.owner.into()),
                draw_function,
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        }
    }
}
