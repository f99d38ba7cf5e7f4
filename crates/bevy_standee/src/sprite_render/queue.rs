//! Putting sprites in each camera's phases.

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::AlphaMask3d;
use bevy::core_pipeline::prepass::{
    AlphaMask3dPrepass, OpaqueNoLightmap3dBatchSetKey, OpaqueNoLightmap3dBinKey,
};
use bevy::ecs::system::SystemParam;
use bevy::pbr::{ViewKeyCache, ViewKeyPrepassCache};
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::*;
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, RetainedViewEntity};

use super::buffers::GpuBatches;
use super::draw::{DrawSpriteDepth, DrawSprites};
use super::pipelines::Target;
use super::skipped::SkippedSprites;
use super::specializer::Specializer;
use super::views::{BatchDraw, Draws, SpriteViews, ViewUniform, uniform_with};
use crate::maps::Shadows;

/// One kind of phase, in every view.
#[derive(SystemParam)]
pub(super) struct Binned<'w, P: BinnedPhaseItem> {
    phases: ResMut<'w, ViewBinnedRenderPhases<P>>,
    draw_functions: Res<'w, DrawFunctions<P>>,
}

impl<P: BinnedPhaseItem> Binned<'_, P> {
    /// Adds or removes the item that draws all sprites. Returns whether the phase has it. The item
    /// names no pipeline, so it never needs replacing.
    fn set_item<Draw: 'static>(
        &mut self,
        view: RetainedViewEntity,
        is_wanted: bool,
        keys: impl Fn(DrawFunctionId) -> (P::BatchSetKey, P::BinKey),
    ) -> bool {
        let Some(phase) = self.phases.get_mut(&view) else {
            return false;
        };
        let item = (Entity::PLACEHOLDER, MainEntity::from(Entity::PLACEHOLDER));
        if is_wanted {
            let (batch_set, bin) = keys(self.draw_functions.read().id::<Draw>());
            phase.add(batch_set, bin, item, default(), BinnedRenderPhaseType::NonMesh);
        } else {
            phase.remove(item.1);
        }
        is_wanted
    }
}

fn camera_keys(
    draw_function: DrawFunctionId,
) -> (OpaqueNoLightmap3dBatchSetKey, OpaqueNoLightmap3dBinKey) {
    let batch_set = OpaqueNoLightmap3dBatchSetKey {
        pipeline: CachedRenderPipelineId::INVALID,
        draw_function,
        material_bind_group_index: None,
        slabs: default(),
    };
    let asset_id = AssetId::<Mesh>::default().untyped();
    (batch_set, OpaqueNoLightmap3dBinKey { asset_id })
}

pub(super) fn queue_in_cameras(
    mut sprite_views: ResMut<SpriteViews>,
    shadows: Res<Shadows>,
    gpu: Res<GpuBatches>,
    time: Res<Time>,
    mut specializer: Specializer,
    skipped: Res<SkippedSprites>,
    view_keys: Res<ViewKeyCache>,
    prepass_keys: Res<ViewKeyPrepassCache>,
    mut cut_outs: Binned<AlphaMask3d>,
    mut prepass: Binned<AlphaMask3dPrepass>,
    cameras: Query<
        (Entity, &ExtractedView, Option<&RenderLayers>, Option<&Frustum>),
        With<Camera3d>,
    >,
) {
    let previous_stances = sprite_views.begin_frame();
    for (entity, view, layers, frustum) in &cameras {
        let retained = view.retained_view_entity;
        let camera = shadows.camera(entity).filter(|_| !gpu.batches.is_empty());
        let stance = camera.and_then(|camera| camera.sprite_facing);
        let has_prepass =
            prepass.set_item::<DrawSpriteDepth>(retained, stance.is_some(), camera_keys);
        cut_outs.set_item::<DrawSprites>(retained, stance.is_some(), camera_keys);
        let (Some(camera), Some((stance, light)), Some(&key)) =
            (camera, stance, view_keys.get(&retained))
        else {
            continue;
        };
        let sun = camera.suns.iter().find(|sun| Some(sun.main_light) == light);
        let uniform = ViewUniform {
            previous_stance: *previous_stances.get(&entity).unwrap_or(&stance),
            light_id: sun.and_then(|sun| sun.light_id).map_or(u32::MAX, |id| id as u32),
            ..uniform_with(stance)
        };
        sprite_views.stances.insert(entity, stance);
        let prepass_key = prepass_keys.get(&retained).filter(|_| has_prepass);
        let depth = prepass_key.map_or(Target::ScreenDepth(key), |&key| Target::Prepass(key));
        let (mut depth_draws, mut color_draws) = (Draws::new(), Draws::new());
        for (batch, own) in gpu.seen_by(layers) {
            let skipped = skipped.slots(retained.main_entity, batch);
            let seen = own.seen_slots(frustum, 0.0, skipped).map(|slots| sprite_views.pick(slots));
            let [depth, color] = specializer.for_batch(own, [depth, Target::Screen(key)]);
            depth_draws.push(BatchDraw { batch, pipeline: depth, seen: seen.clone() });
            color_draws.push(BatchDraw { batch, pipeline: color, seen });
        }
        let (blended, cover) = (Target::Blended(key), Target::Cover(key));
        specializer.prepare(&[
            depth,
            Target::Screen(key),
            blended,
            cover,
            Target::Map,
            Target::Veil,
        ]);
        let own = sprite_views.add(entity, uniform, &time);
        own.screen_draws[1] = color_draws;
        match prepass_key {
            Some(_) => own.depth_draws = depth_draws,
            None => own.screen_draws[0] = depth_draws,
        }
    }
}
