//! Drawing sprites into the maps, after the meshes.

use bevy::camera::visibility::RenderLayers;
use bevy::pbr::{SetPrepassViewBindGroup, Shadow, ShadowBatchSetKey, ShadowBinKey};
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::CachedRenderPipelineId;
use bevy::render::sync_world::MainEntity;
use standee::gpu::StanceData;
use standee::veil_runs;

use super::buffers::GpuBatches;
use super::draw::draw_batch;
use super::pipelines::Target;
use super::skipped::SkippedSprites;
use super::specializer::Specializer;
use super::views::{BatchDraw, SpriteViews, uniform_with};
use crate::bevy_patch::run_commands;
use crate::maps::{CastingPass, PlacedMap, Shadows};

/// Hooks may read the view.
pub(super) type SetView = SetPrepassViewBindGroup<0>;

pub(super) fn queue_in_maps(
    mut sprite_views: ResMut<SpriteViews>,
    shadows: Res<Shadows>,
    gpu: Res<GpuBatches>,
    time: Res<Time>,
    mut specializer: Specializer,
    skipped: Res<SkippedSprites>,
) {
    let mut queue = |placed: &PlacedMap, stance: StanceData, layers: &RenderLayers, viewer| {
        let Some(view) = placed.view.filter(|_| placed.overlaid.all().is_valid()) else {
            return;
        };
        let may_hold = placed.map.may_hold();
        let (mut solid, mut half_clear) = (Vec::new(), Vec::new());
        for (batch, own) in gpu.seen_by(Some(layers)) {
            let skipped = skipped.slots(viewer, batch);
            let seen = own.seen_slots(&may_hold, stance.min_length(), skipped);
            let [pipeline] = specializer.for_batch(own, [Target::Map]);
            solid.push(BatchDraw { batch, pipeline, seen: seen.map(|all| sprite_views.pick(all)) });
            let fading = own.fading.iter().filter(|(slot, blending)| {
                placed.overlays.veil.is_some()
                    && blending.casts()
                    && skipped.is_none_or(|skipped| !skipped.contains(slot))
            });
            half_clear.extend(fading.map(|&(slot, blending)| (batch, slot, blending)));
        }
        let runs = veil_runs(&mut half_clear).map(|run| {
            let batch = run[0].0;
            let [pipeline] = specializer.for_batch(&gpu.batches[&batch], [Target::Veil]);
            BatchDraw {
                batch,
                pipeline,
                seen: Some(sprite_views.pick(run.iter().map(|own| own.1))),
            }
        });
        let veil_draws = runs.collect();
        let own = sprite_views.add(view, uniform_with(stance), &time);
        (own.depth_draws, own.veil_draws) = (solid, veil_draws);
    };
    for camera in shadows.cameras.iter().filter(|_| !gpu.batches.is_empty()) {
        for sun in &camera.suns {
            for placed in &sun.maps {
                queue(placed, StanceData::new(&sun.plan), &sun.light_layers, camera.main_entity);
            }
        }
        for (own, stance) in
            camera.under_lamps.iter().filter_map(|own| Some((own, shadows.lamp_stance()?)))
        {
            queue(&own.placed, stance, &own.light_layers, own.main_light);
        }
    }
    if let Some(stance) = shadows.lamp_stance().filter(|_| !gpu.batches.is_empty()) {
        for lamp in &shadows.lamps {
            for placed in &lamp.maps {
                queue(placed, stance, &lamp.light_layers, lamp.main_light);
            }
        }
    }
}

pub(super) fn draw_in_map<'w>(
    world: &'w World,
    pass: &mut TrackedRenderPass<'w>,
    casting: &CastingPass<'w>,
) {
    let all =
        (world.resource::<SpriteViews>(), world.resource(), world.resource(), world.resource());
    let Some(view) = all.0.views.get(&casting.view) else {
        return;
    };
    run_commands::<SetView, _>(world, pass, casting.view, &any_item());
    for draw in if casting.is_veil { &view.veil_draws } else { &view.depth_draws } {
        let batch = world.resource::<GpuBatches>().batches.get(&draw.batch);
        let casts_twice = casting.all_cast_twice || batch.is_some_and(|own| own.may_cast_twice);
        let offset = view.uniform_offset;
        casting.draw_cards(pass, casts_twice, |pass| _ = draw_batch(pass, offset, draw, all));
    }
}

/// For a command that doesn't read its item.
pub(super) fn any_item() -> Shadow {
    let batch_set = ShadowBatchSetKey {
        pipeline: CachedRenderPipelineId::INVALID,
        draw_function: DrawFunctionId(0),
        material_bind_group_index: None,
        slabs: default(),
    };
    let bin = ShadowBinKey { asset_id: AssetId::<Mesh>::default().untyped() };
    let entities = (Entity::PLACEHOLDER, MainEntity::from(Entity::PLACEHOLDER));
    Shadow::new(batch_set, bin, entities, 0..1, PhaseItemExtraIndex::None)
}
