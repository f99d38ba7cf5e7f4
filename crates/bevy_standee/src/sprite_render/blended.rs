//! See-through sprites. They are sorted here, and cut into runs of one batch wherever one of Bevy's
//! transparent things comes between. Bevy sorts only the runs, and each is one draw.

use bevy::camera::primitives::{Aabb as LocalAabb, Frustum};
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::pbr::ViewKeyCache;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_phase::*;
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::view::{ExtractedView, RetainedViewEntity};
use standee::{Aabb, BlendedDraw, Blending, blended_runs};

use super::buffers::{GpuBatch, GpuBatches};
use super::draw::DrawBlendedSprites;
use super::pipelines::Target;
use super::skipped::SkippedSprites;
use super::specializer::Specializer;
use super::views::{BatchDraw, BlendedRuns, SpriteViews};
use crate::base::spaces::world_bounds;
use crate::sprites::Batches;

/// Bevy's own transparent things, while any sprite is see-through.
#[derive(Resource, Default)]
pub(super) struct OtherBlended {
    world_bounds: MainEntityHashMap<Aabb>,
    /// Those that must go further back than Bevy sorts them, and to what view depth.
    moves: Vec<(RetainedViewEntity, (Entity, MainEntity), f32)>,
}

pub(super) fn measure_others(
    mut others: ResMut<OtherBlended>,
    phases: Res<ViewSortedRenderPhases<Transparent3d>>,
    batches: Extract<Res<Batches>>,
    meshes: Extract<Query<(&LocalAabb, &GlobalTransform)>>,
) {
    others.world_bounds.clear();
    if batches.iter().any(|batch| batch.fading().next().is_some()) {
        let all = phases.values().flat_map(|phase| phase.items.values().map(|item| item.entity.1));
        others.world_bounds.extend(all.filter_map(|mesh| {
            let (bounds, transform) = meshes.get(mesh.id()).ok()?;
            Some((mesh, world_bounds(bounds, transform)))
        }));
    }
}

pub(super) fn move_others_back(
    mut others: ResMut<OtherBlended>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
) {
    for (view, key, depth) in others.moves.drain(..) {
        let Some(items) = phases.get_mut(&view).map(|phase| &mut phase.items) else { continue };
        if let Some((from, _, item)) = items.get_full_mut(&key) {
            item.distance = -depth;
            let to = items.values().take(from).take_while(|own| own.distance <= -depth).count();
            items.move_index(from, to);
        }
    }
}

/// A batch's see-through sprites that a view may see, with their slots and owners.
pub(super) fn seen<'a>(
    batch: &'a GpuBatch,
    frustum: Option<&Frustum>,
    skipped: Option<&HashSet<u32>>,
) -> impl Iterator<Item = &'a (u32, Entity, Blending)> {
    let slots = batch.fading.first().and_then(|_| batch.seen_slots(frustum, 0.0, skipped));
    let slots: Option<Vec<_>> = slots.map(Iterator::collect);
    let is_seen =
        move |slot: &u32| slots.as_ref().is_none_or(|own| own.binary_search(slot).is_ok());
    batch.fading.iter().filter(move |(slot, ..)| is_seen(slot))
}

/// It must follow all else that is queued, and come before Bevy's sort, which is stable.
pub(super) fn queue_blended(
    mut runs: ResMut<BlendedRuns>,
    mut other_blended: ResMut<OtherBlended>,
    mut sprite_views: ResMut<SpriteViews>,
    gpu: Res<GpuBatches>,
    skipped: Res<SkippedSprites>,
    view_keys: Res<ViewKeyCache>,
    mut specializer: Specializer,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    draw_functions: Res<DrawFunctions<Transparent3d>>,
    cameras: Query<
        (Entity, &ExtractedView, Option<&RenderLayers>, Option<&Frustum>),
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
        let rangefinder = view.rangefinder3d();
        let mut draws: Vec<BlendedDraw<u64>> = Vec::new();
        let mut sprites = Vec::new();
        for (id, batch) in gpu.seen_by(layers) {
            for &(slot, _, blending) in
                seen(batch, frustum, skipped.slots(retained.main_entity, id))
            {
                let view_depth = -rangefinder.distance(&blending.world_position.into());
                sprites.push((blending, view_depth));
                draws.extend(blending.draws(id, slot, view_depth));
            }
        }
        if draws.is_empty() || !sprite_views.views.contains_key(&entity) {
            continue;
        }
        // Bevy's sort leaves its own things first where they tie with ours, so they count as behind.
        let eye = view.world_from_view.translation().into();
        let depth_of = |(&key, item): (_, &Transparent3d)| {
            let own = -item.sorting_info.sort_distance(&rangefinder);
            let bounds = other_blended.world_bounds.get(&item.entity.1);
            let behind = |bounds| Blending::depth_behind(sprites.iter().copied(), eye, bounds, own);
            let depth = bounds.map_or(own, behind);
            other_blended.moves.extend((depth > own).then_some((*retained, key, depth)));
            depth.next_up()
        };
        let mut others: Vec<_> = phase.items.iter().map(depth_of).collect();
        others.sort_unstable_by(|a, b| b.total_cmp(a));

        for run in blended_runs(&mut draws, &others) {
            let first = run[0];
            let batch = &gpu.batches[&first.batch];
            let (_, owner, blending) =
                batch.fading[batch.fading.partition_point(|own| own.0 < first.slot)];
            // A phase tells its items apart by their entities.
            let (target, render_entity) = match first.is_cover {
                true => (Target::Cover(key), entity),
                false => (Target::Blended(key), Entity::PLACEHOLDER),
            };
            let seen = Some(sprite_views.pick(run.iter().map(|draw| draw.slot)));
            let [pipeline] = specializer.for_batch(batch, [target]);
            let draw = BatchDraw { batch: first.batch, pipeline, seen };
            runs.0.insert((entity, render_entity, owner.into()), draw);
            phase.add_transient(Transparent3d {
                sorting_info: TransparentSortingInfo3d::Sorted {
                    mesh_center: blending.world_position.into(),
                    depth_bias: first.sort_bias,
                },
                distance: 0.0,
                pipeline: pipeline.id,
                entity: (render_entity, owner.into()),
                draw_function,
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        }
    }
}
