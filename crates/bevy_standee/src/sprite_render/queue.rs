//! Putting sprites in each camera's phases.

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::AlphaMask3d;
use bevy::core_pipeline::prepass::{
    AlphaMask3dPrepass, OpaqueNoLightmap3dBatchSetKey, OpaqueNoLightmap3dBinKey,
};
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::light::VolumetricFog;
use bevy::pbr::{ViewKeyCache, ViewKeyPrepassCache};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_phase::*;
use bevy::render::render_resource::*;
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{ExtractedView, RetainedViewEntity};

use super::buffers::{GpuBatches, in_frustum};
use super::draw::{DrawSpriteDepth, DrawSprites};
use super::pipelines::Target;
use super::skipped::SkippedSprites;
use super::specializer::Specializer;
use super::views::{BatchDraw, Draws, SpriteViews, ViewUniform, uniform_with};
use crate::maps::Shadows;
use crate::sprites::OverheadView;

/// Those of the item that draws all sprites.
pub(super) fn no_entities() -> (Entity, MainEntity) {
    (Entity::PLACEHOLDER, Entity::PLACEHOLDER.into())
}

/// The main world's cameras that have an [`OverheadView`].
#[derive(Resource, Default)]
pub(super) struct OverheadViews(EntityHashSet);

pub(super) fn find_overhead_views(
    mut views: ResMut<OverheadViews>,
    cameras: Extract<Query<Entity, With<OverheadView>>>,
) {
    views.0.clear();
    views.0.extend(cameras.iter());
}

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
        let item = no_entities();
        if is_wanted {
            let (batch_set, bin) = keys(self.draw_functions.read().id::<Draw>());
            phase.add(batch_set, bin, item, default(), BinnedRenderPhaseType::NonMesh);
        } else {
            phase.remove(item.1);
        }
        is_wanted
    }
}

pub(super) fn camera_keys(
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
    overhead: Res<OverheadViews>,
    view_keys: Res<ViewKeyCache>,
    prepass_keys: Res<ViewKeyPrepassCache>,
    mut cut_outs: Binned<AlphaMask3d>,
    mut prepass: Binned<AlphaMask3dPrepass>,
    foggy: Query<(), With<VolumetricFog>>,
    cameras: Query<(Entity, &ExtractedView, &Camera3d, Option<&RenderLayers>, Option<&Frustum>)>,
) {
    let previous_stances = sprite_views.begin_frame();
    for (entity, view, settings, layers, frustum) in &cameras {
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
            is_overhead: overhead.0.contains(&retained.main_entity.id()).into(),
            ..uniform_with(stance)
        };
        sprite_views.stances.insert(entity, stance);
        let prepass_key = prepass_keys.get(&retained).filter(|_| has_prepass);
        let depth = prepass_key.map_or(Target::ScreenDepth(key), |&key| Target::Prepass(key));
        let [mut depth_draws, mut color_draws, mut silhouettes] = <[Draws; 3]>::default();
        let usages = TextureUsages::from(settings.depth_texture_usages);
        // Fog asks to read the depths only after this.
        let is_read = usages.contains(TextureUsages::TEXTURE_BINDING) || foggy.contains(entity);
        let late = (is_read && !shadows.limits.is_basic)
            .then_some(Target::FadingDepth(*prepass_key.unwrap_or(&key)));
        let mut late_draws = Draws::new();
        for (batch, own) in gpu.seen_by(layers) {
            let skipped = skipped.slots(retained.main_entity, batch);
            let seen = own.seen_slots(in_frustum(frustum), 0.0, skipped);
            let seen = seen.map(|slots| sprite_views.pick(slots));
            let [depth, color] = specializer.for_batch(own, [depth, Target::Screen(key)]);
            depth_draws.push(BatchDraw { batch, pipeline: depth, seen: seen.clone() });
            if own.key.has_silhouettes {
                let [pipeline] = specializer.for_batch(own, [Target::Silhouette(key)]);
                silhouettes.push(BatchDraw { batch, pipeline, seen: seen.clone() });
            }
            if let Some(late) = late.filter(|_| !own.fading.is_empty()) {
                let hiding =
                    super::blended::seen(own, frustum, skipped).filter(|own| own.1.hides());
                let seen = Some(sprite_views.pick(hiding.map(|own| own.0)));
                let [pipeline] = specializer.for_batch(own, [late]);
                late_draws.push(BatchDraw { batch, pipeline, seen });
            }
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
        specializer.prepare(late.as_slice());
        own.late_draws = late.map(|_| late_draws);
        [own.screen_draws[1], own.screen_draws[2]] = [color_draws, silhouettes];
        match prepass_key {
            Some(_) => own.depth_draws = depth_draws,
            None => own.screen_draws[0] = depth_draws,
        }
    }
}
