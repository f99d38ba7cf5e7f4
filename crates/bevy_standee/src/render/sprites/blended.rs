//! See-through sprites. Each is sorted among Bevy's transparent things, and then neighbours of one
//! batch are joined into one draw.

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::pbr::ViewKeyCache;
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::sync_world::MainEntityHashMap;
use bevy::render::view::ExtractedView;

use super::buffers::{GpuBatches, quad_indices};
use super::draw::DrawBlendedSprites;
use super::pipelines::{Specializer, Target};
use super::queue::SpriteViews;

#[derive(Resource, Default)]
pub(super) struct BlendedSprites {
    /// The batch and slot of each.
    pub places: MainEntityHashMap<(u64, u32)>,
}

pub(super) fn queue_blended(
    mut blended: ResMut<BlendedSprites>,
    (sprite_views, gpu, view_keys): (Res<SpriteViews>, Res<GpuBatches>, Res<ViewKeyCache>),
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
    blended.places.clear();
    let draw_function = draw_functions.read().id::<DrawBlendedSprites>();
    for (entity, view, layers, frustum) in &cameras {
        let retained = &view.retained_view_entity;
        let (Some(phase), Some(&key)) = (phases.get_mut(retained), view_keys.get(retained)) else {
            continue;
        };
        let has_sprites = sprite_views.views.contains_key(&entity);
        for (&id, batch) in gpu.batches.iter().filter(|_| has_sprites) {
            if !(batch.key.render_layers).intersects(layers.unwrap_or_default()) {
                continue;
            }
            let mut pipelines = [None; 2];
            let seen = batch
                .fading
                .first()
                .and_then(|_| batch.seen_slots(frustum, 0.0));
            let seen: Option<Vec<_>> = seen.map(Iterator::collect);
            let is_seen = |slot| {
                seen.as_ref()
                    .is_none_or(|seen| seen.binary_search(slot).is_ok())
            };
            for &(slot, fading) in batch.fading.iter().filter(|(slot, _)| is_seen(slot)) {
                blended.places.insert(fading.entity.into(), (id, slot));
                for draw in fading.blending.draws(slot) {
                    // A phase tells its items apart by their entities.
                    let (target, render_entity) = match draw.is_cover {
                        true => (Target::Cover(key), entity),
                        false => (Target::Blended(key), Entity::PLACEHOLDER),
                    };
                    let pipeline = pipelines[usize::from(draw.is_cover)]
                        .get_or_insert_with(|| specializer.for_batch(batch, [target])[0]);
                    phase.add_transient(Transparent3d {
                        sorting_info: TransparentSortingInfo3d::Sorted {
                            mesh_center: fading.world_position,
                            depth_bias: draw.sort_bias,
                        },
                        distance: 0.0,
                        pipeline: *pipeline,
                        entity: (render_entity, fading.entity.into()),
                        draw_function,
                        batch_range: 0..1,
                        extra_index: PhaseItemExtraIndex::None,
                        indexed: true,
                    });
                }
            }
        }
    }
}

/// Bevy draws an item and skips as many more as its batch range is long. That range counts quads.
pub(super) fn join_blended(
    (blended, mut views): (Res<BlendedSprites>, ResMut<SpriteViews>),
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    draw_functions: Res<DrawFunctions<Transparent3d>>,
) {
    let (places, quads) = (&blended.places, &mut views.quads);
    let ours = draw_functions.read().id::<DrawBlendedSprites>();
    for phase in phases.values_mut().filter(|_| !places.is_empty()) {
        let mut run: Option<(u64, &mut Transparent3d)> = None;
        for item in phase.items.values_mut() {
            let place = places
                .get(&item.entity.1)
                .filter(|_| item.draw_function == ours);
            let Some(&(batch, slot)) = place else {
                run = None;
                continue;
            };
            let index = quads.push(quad_indices(slot)) as u32;
            match &mut run {
                Some((own, first)) if *own == batch && first.pipeline == item.pipeline => {
                    first.batch_range.end += 1
                }
                _ => {
                    item.batch_range = index..index + 1;
                    run = Some((batch, item));
                }
            }
        }
    }
}
