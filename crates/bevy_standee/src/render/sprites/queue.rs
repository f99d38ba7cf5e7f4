//! Putting sprites in each view's phases, and what each view needs to draw them.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::{AlphaMask3d, Transparent3d, TransparentSortingInfo3d};
use bevy::core_pipeline::prepass::{
    AlphaMask3dPrepass, OpaqueNoLightmap3dBatchSetKey, OpaqueNoLightmap3dBinKey,
};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{
    LightEntity, Shadow, ShadowBatchSetKey, ShadowBinKey, ViewKeyCache, ViewKeyPrepassCache,
};
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::view::{ExtractedView, RetainedViewEntity};
use bytemuck::{Pod, Zeroable};
use standee::gpu::{MapData, StanceData};

use super::buffers::GpuBatches;
use super::draw::{DrawFadingSprite, DrawSpriteDepth, DrawSprites};
use super::pipelines::{SpritePipelines, Target};
use crate::render::extract::Shadows;

/// The greatest alignment that a device may ask of a uniform's offset.
const UNIFORM_ALIGNMENT: usize = 256;
/// Metres by which each layer of a fading character is sorted before the one below it.
const LAYER_SORT_STEP: f32 = 1e-3;

/// The WGSL's `SpriteView`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ViewUniform {
    stance: StanceData,
    previous_stance: StanceData,
    map: MapData,
    light_id: u32,
    _padding: [u32; 3],
}

/// How one view draws sprites.
pub(super) struct SpriteView {
    pub uniform_offset: u32,
    pub render_layers: RenderLayers,
    /// For its main pass: depth, unless a prepass has laid it, and then colour.
    pub screen_pipelines: [Option<CachedRenderPipelineId>; 2],
    /// For its prepass or shadow map.
    pub depth_pipeline: Option<CachedRenderPipelineId>,
}

#[derive(Resource)]
pub(super) struct SpriteViews {
    pub views: EntityHashMap<SpriteView>,
    /// The batch and slot of each fading sprite.
    pub fading: MainEntityHashMap<(u64, u32)>,
    pub bind_group: Option<BindGroup>,
    uniforms: RawBufferVec<u8>,
    /// By camera.
    stances: EntityHashMap<StanceData>,
}

impl Default for SpriteViews {
    fn default() -> Self {
        Self {
            views: default(),
            fading: default(),
            bind_group: None,
            uniforms: RawBufferVec::new(BufferUsages::UNIFORM),
            stances: default(),
        }
    }
}

impl SpriteViews {
    fn add(
        &mut self,
        view: Entity,
        layers: Option<&RenderLayers>,
        uniform: ViewUniform,
    ) -> &mut SpriteView {
        let bytes = self.uniforms.values_mut();
        let own = SpriteView {
            uniform_offset: bytes.len() as u32,
            render_layers: layers.cloned().unwrap_or_default(),
            screen_pipelines: [None; 2],
            depth_pipeline: None,
        };
        bytes.extend(bytemuck::bytes_of(&uniform));
        bytes.resize(bytes.len().next_multiple_of(UNIFORM_ALIGNMENT), 0);
        self.views.entry(view).insert(own).into_mut()
    }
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
        let item = (Entity::PLACEHOLDER, MainEntity::from(Entity::PLACEHOLDER));
        if is_wanted {
            let (batch_set, bin) = keys(self.draw_functions.read().id::<Draw>());
            phase.add(
                batch_set,
                bin,
                item,
                default(),
                BinnedRenderPhaseType::NonMesh,
            );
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
    let asset_id = AssetId::<Mesh>::invalid().untyped();
    (batch_set, OpaqueNoLightmap3dBinKey { asset_id })
}

fn shadow_keys(draw_function: DrawFunctionId) -> (ShadowBatchSetKey, ShadowBinKey) {
    let batch_set = ShadowBatchSetKey {
        pipeline: CachedRenderPipelineId::INVALID,
        draw_function,
        material_bind_group_index: None,
        slabs: default(),
    };
    let asset_id = AssetId::<Mesh>::invalid().untyped();
    (batch_set, ShadowBinKey { asset_id })
}

#[derive(SystemParam)]
pub(super) struct Specializer<'w> {
    cache: Res<'w, PipelineCache>,
    pipelines: Res<'w, SpritePipelines>,
    specialized: ResMut<'w, SpecializedRenderPipelines<SpritePipelines>>,
}

impl Specializer<'_> {
    fn pipeline(&mut self, target: Target) -> CachedRenderPipelineId {
        (self.specialized).specialize(&self.cache, &self.pipelines, target)
    }
}

fn uniform_with(stance: StanceData) -> ViewUniform {
    ViewUniform {
        stance,
        ..ViewUniform::zeroed()
    }
}

pub(super) fn queue_in_cameras(
    mut sprite_views: ResMut<SpriteViews>,
    (shadows, gpu): (Res<Shadows>, Res<GpuBatches>),
    mut specializer: Specializer,
    (view_keys, prepass_keys): (Res<ViewKeyCache>, Res<ViewKeyPrepassCache>),
    (mut cut_outs, mut prepass): (Binned<AlphaMask3d>, Binned<AlphaMask3dPrepass>),
    mut transparent: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    transparent_draws: Res<DrawFunctions<Transparent3d>>,
    cameras: Query<(Entity, &ExtractedView, Option<&RenderLayers>), With<Camera3d>>,
) {
    let previous_stances = std::mem::take(&mut sprite_views.stances);
    sprite_views.views.clear();
    sprite_views.fading.clear();
    sprite_views.uniforms.clear();
    for (entity, view, layers) in &cameras {
        let retained = view.retained_view_entity;
        let camera = shadows.camera(entity).filter(|_| !gpu.batches.is_empty());
        let stance = camera.and_then(|camera| camera.stance);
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
            light_id: (sun.and_then(|sun| sun.light_id)).map_or(u32::MAX, |id| id as u32),
            ..uniform_with(stance)
        };
        sprite_views.stances.insert(entity, stance);
        let own = sprite_views.add(entity, layers, uniform);
        let prepass_key = prepass_keys.get(&retained).filter(|_| has_prepass);
        own.depth_pipeline = prepass_key.map(|&key| specializer.pipeline(Target::Prepass(key)));
        let depth = prepass_key.is_none().then_some(Target::ScreenDepth(key));
        own.screen_pipelines = [depth, Some(Target::Screen(key))]
            .map(|target| target.map(|target| specializer.pipeline(target)));

        let Some(phase) = transparent.get_mut(&retained) else {
            continue;
        };
        let seen = (gpu.batches.iter()).filter(|(_, batch)| {
            batch
                .key
                .render_layers
                .intersects(layers.unwrap_or_default())
        });
        for (&id, batch) in seen.filter(|(_, batch)| !batch.fading.is_empty()) {
            let pipeline = specializer.pipeline(Target::Blended(key));
            let draw_function = transparent_draws.read().id::<DrawFadingSprite>();
            for &(slot, fading) in &batch.fading {
                sprite_views.fading.insert(fading.entity.into(), (id, slot));
                phase.add_transient(Transparent3d {
                    sorting_info: TransparentSortingInfo3d::Sorted {
                        mesh_center: fading.world_position,
                        depth_bias: -LAYER_SORT_STEP * f32::from(fading.layer),
                    },
                    distance: 0.0,
                    pipeline,
                    entity: (Entity::PLACEHOLDER, fading.entity.into()),
                    draw_function,
                    batch_range: 0..1,
                    extra_index: PhaseItemExtraIndex::None,
                    indexed: true,
                });
            }
        }
    }
}

pub(super) fn queue_in_shadow_maps(
    mut sprite_views: ResMut<SpriteViews>,
    (shadows, gpu): (Res<Shadows>, Res<GpuBatches>),
    mut specializer: Specializer,
    mut phases: Binned<Shadow>,
    views: Query<(Entity, &ExtractedView, &LightEntity, Option<&RenderLayers>)>,
) {
    let mut maps = EntityHashMap::default();
    for sun in shadows.cameras.iter().flat_map(|camera| &camera.suns) {
        let with_view = sun
            .maps
            .iter()
            .filter_map(|placed| Some((placed.view?, (sun, placed))));
        maps.extend(with_view);
    }
    // All cameras share a lamp's map, so its billboards follow the first.
    let lamp_stance = shadows.cameras.iter().find_map(|camera| camera.stance);
    for (entity, view, light, layers) in &views {
        let draw = match light {
            _ if gpu.batches.is_empty() => None,
            LightEntity::Directional { .. } => maps.get(&entity).map(|(sun, placed)| {
                let uniform = ViewUniform {
                    map: placed.data(),
                    ..uniform_with(StanceData::new(&sun.plan))
                };
                (Target::Map, uniform)
            }),
            _ => lamp_stance.map(|(stance, _)| (Target::Lamp, uniform_with(stance))),
        };
        phases.set_item::<DrawSpriteDepth>(view.retained_view_entity, draw.is_some(), shadow_keys);
        if let Some((target, uniform)) = draw {
            let pipeline = specializer.pipeline(target);
            sprite_views.add(entity, layers, uniform).depth_pipeline = Some(pipeline);
        }
    }
}

pub(super) fn bind_views(
    mut views: ResMut<SpriteViews>,
    (pipelines, cache): (Res<SpritePipelines>, Res<PipelineCache>),
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    views.uniforms.write_buffer(&device, &queue);
    let buffer = views.uniforms.buffer().filter(|_| !views.views.is_empty());
    views.bind_group = buffer.map(|buffer| {
        let binding = BufferBinding {
            buffer,
            offset: 0,
            size: BufferSize::new(size_of::<ViewUniform>() as u64),
        };
        let layout = cache.get_bind_group_layout(&pipelines.view_layout);
        device.create_bind_group(
            "standee_sprite_view",
            &layout,
            &BindGroupEntries::single(binding),
        )
    });
}
