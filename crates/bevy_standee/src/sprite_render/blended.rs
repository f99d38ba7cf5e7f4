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
use standee::{Aabb, Blending, blended_runs};

use super::buffers::{GpuBatch, GpuBatches, in_frustum};
use super::draw::DrawBlendedSprites;
use super::pipelines::Target;
use super::skipped::SkippedSprites;
use super::specializer::Specializer;
use super::views::{ALL_HEIGHTS, BatchDraw, BlendedRuns, SpriteViews};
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

/// A batch's see-through sprites that a view may see, with their slots.
pub(super) fn seen<'a>(
    batch: &'a GpuBatch,
    frustum: Option<&Frustum>,
    skipped: Option<&HashSet<u32>>,
) -> impl Iterator<Item = &'a (u32, Blending)> {
    let slots =
        batch.fading.first().and_then(|_| batch.seen_slots(in_frustum(frustum), 0.0, skipped));
    let slots: Option<Vec<_>> = slots.map(Iterator::collect);
    let is_seen =
        move |slot: &u32| slots.as_ref().is_none_or(|own| own.binary_search(slot).is_ok());
    batch.fading.iter().filter(move |(slot, ..)| is_seen(slot))
}

/// What the sprites of a run have in common.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    batch: u64,
    drawn_heights: [f32; 2],
    /// Metres by which they are sorted further back than they are.
    setback: f32,
}

/// A see-through sprite in one view.
struct Sorted {
    batch: u64,
    slot: u32,
    blending: Blending,
    view_depth: f32,
    waterline: Option<f32>,
}

impl Sorted {
    /// All of it, or else what is above the water and what is below. `furthest` is the view depth of
    /// the furthest of Bevy's things.
    fn parts(&self, furthest: f32) -> impl Iterator<Item = Part> {
        let part = |drawn_heights, setback| Part { batch: self.batch, drawn_heights, setback };
        let [lowest, highest] = ALL_HEIGHTS;
        let below = self.waterline.map(|line| part([lowest, line], furthest.max(0.0) + 1.0));
        [part([self.waterline.unwrap_or(lowest), highest], 0.0)].into_iter().chain(below)
    }
}

/// The view depth at which to sort one of Bevy's things. It notes the sprites that wade in it.
fn depth_among(sprites: &mut [Sorted], eye: [f32; 3], bounds: &Aabb, own_depth: f32) -> f32 {
    let all = sprites.iter().map(|own| (own.blending, own.view_depth));
    let mut depth = Blending::depth_behind(all, eye, bounds, own_depth);
    for own in sprites {
        if let Some(line) = own.blending.waterline(eye, bounds) {
            own.waterline = Some(line.max(own.waterline.unwrap_or(line)));
            depth = depth.max(own.blending.just_behind(own.view_depth));
        }
    }
    depth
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
        let mut sprites = Vec::new();
        for (batch, own) in gpu.seen_by(layers) {
            let seen = seen(own, frustum, skipped.slots(retained.main_entity, batch));
            sprites.extend(seen.map(|&(slot, blending)| {
                let view_depth = -rangefinder.distance(&blending.world_position.into());
                Sorted { batch, slot, blending, view_depth, waterline: None }
            }));
        }
        let sprite_view = sprite_views.views.get(&entity).filter(|_| !sprites.is_empty());
        let Some(plain_offset) = sprite_view.map(|own| own.uniform_offset) else {
            continue;
        };
        // Bevy's sort leaves its own things first where they tie with ours, so they count as behind.
        let eye = view.world_from_view.translation().into();
        let depth_of = |(&key, item): (_, &Transparent3d)| {
            let own = -item.sorting_info.sort_distance(&rangefinder);
            let bounds = other_blended.world_bounds.get(&item.entity.1);
            let depth = bounds.map_or(own, |bounds| depth_among(&mut sprites, eye, bounds, own));
            other_blended.moves.extend((depth > own).then_some((*retained, key, depth)));
            depth.next_up()
        };
        let mut others: Vec<_> = phase.items.iter().map(depth_of).collect();
        others.sort_unstable_by(|a, b| b.total_cmp(a));
        let furthest = others.first().copied().unwrap_or_default();
        let draws = sprites.iter().flat_map(|own| {
            let draws =
                |part: Part| own.blending.draws(part, own.slot, own.view_depth + part.setback);
            own.parts(furthest).flat_map(draws)
        });

        for run in blended_runs(&mut Vec::from_iter(draws), &others) {
            let (first, part) = (run[0], run[0].batch);
            let batch = &gpu.batches[&part.batch];
            let (_, blending) =
                batch.fading[batch.fading.partition_point(|own| own.0 < first.slot)];
            let target = if first.is_cover { Target::Cover(key) } else { Target::Blended(key) };
            let seen = Some(sprite_views.pick(run.iter().map(|draw| draw.slot)));
            let [pipeline] = specializer.for_batch(batch, [target]);
            let uniform_offset = match part.drawn_heights {
                ALL_HEIGHTS => plain_offset,
                heights => sprite_views.alter(entity, |own| own.drawn_heights = heights),
            };
            // A phase tells its items apart by their entities.
            let Some(number) = Entity::from_raw_u32(runs.0.len() as u32) else { break };
            runs.0.push((BatchDraw { batch: part.batch, pipeline, seen }, uniform_offset));
            phase.add_transient(Transparent3d {
                sorting_info: TransparentSortingInfo3d::Sorted {
                    mesh_center: blending.world_position.into(),
                    depth_bias: first.sort_bias - part.setback,
                },
                distance: 0.0,
                pipeline: pipeline.id,
                entity: (number, Entity::PLACEHOLDER.into()),
                draw_function,
                batch_range: 0..1,
                extra_index: PhaseItemExtraIndex::None,
                indexed: true,
            });
        }
    }
}
