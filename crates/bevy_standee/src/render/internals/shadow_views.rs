//! A shadow view for each map, which Bevy fills with meshes as it does its own cascades.
//!
//! Bevy queues meshes for any view with a `LightEntity`, and draws only those with a `ShadowView`.

use std::any::TypeId;

use bevy::camera::primitives::Frustum;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{
    LightEntity, LightKeyCache, MeshPipelineKey, Shadow, ShadowView,
    SpecializedShadowMaterialPipelineCache, SpecializedShadowMaterialViewPipelineCache,
    ViewLightEntities,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport};
use bevy::render::render_phase::{BinnedRenderPhase, ViewBinnedRenderPhases};
use bevy::render::view::{
    ExtractedView, NoIndirectDrawing, RenderShadowMapVisibleEntities, RetainedViewEntity,
};
use standee::gpu::Tile;
use standee::{MAX_CASCADES, Map, Plan, Role};

use super::grading::map_as_grading;
use crate::render::frame::{CasterList, Shadows};
use crate::version::{self, Found, ViewFrustum};

/// Past the subviews of a light's own cascades.
const FIRST_STILL_SUBVIEW: u32 = 64;
const FIRST_SUBVIEW: u32 = FIRST_STILL_SUBVIEW + MAX_CASCADES as u32;

/// What Bevy keeps for a shadow view from frame to frame.
#[derive(Default)]
struct Retained {
    phase: Option<BinnedRenderPhase<Shadow>>,
    key: Option<MeshPipelineKey>,
    pipelines: Option<SpecializedShadowMaterialViewPipelineCache>,
}

#[derive(SystemParam)]
pub(in crate::render) struct Phases<'w> {
    phases: ResMut<'w, ViewBinnedRenderPhases<Shadow>>,
    keys: ResMut<'w, LightKeyCache>,
    pipelines: ResMut<'w, SpecializedShadowMaterialPipelineCache>,
}

impl Phases<'_> {
    fn take(&mut self, view: RetainedViewEntity) -> Retained {
        Retained {
            phase: self.phases.remove(&view),
            key: self.keys.remove(&view),
            pipelines: self.pipelines.remove(&view),
        }
    }

    fn restore(&mut self, view: RetainedViewEntity, retained: Retained) {
        self.phases
            .extend(retained.phase.map(|phase| (view, phase)));
        self.keys.extend(retained.key.map(|key| (view, key)));
        (self.pipelines).extend(retained.pipelines.map(|pipelines| (view, pipelines)));
    }
}

#[derive(Resource, Default)]
pub(in crate::render) struct MapViews(HashMap<RetainedViewEntity, MapView>);

struct MapView {
    entity: Entity,
    /// Held here while `prepare_lights` runs.
    sheltered: Option<Retained>,
}

/// `prepare_lights` drops what is kept for any view that it didn't make.
pub(in crate::render) fn shelter_phases(mut views: ResMut<MapViews>, mut phases: Phases) {
    for (&key, view) in &mut views.0 {
        view.sheltered = Some(phases.take(key));
    }
}

/// Keeps Bevy from filling and drawing the cascades that our maps replace.
pub(in crate::render) fn retire_replaced_cascades(
    mut commands: Commands,
    shadows: Res<Shadows>,
    mut phases: Phases,
    (mut cameras, views): (
        Query<&mut ViewLightEntities>,
        Query<(Entity, &ExtractedView)>,
    ),
) {
    for camera in &shadows.cameras {
        if let Ok(mut own) = cameras.get_mut(camera.entity) {
            own.lights
                .retain(|view| !camera.replaced_views.contains(view));
        }
        for (view, extracted) in views.iter_many(&camera.replaced_views).found() {
            phases.take(extracted.retained_view_entity);
            (commands.entity(view)).remove::<(LightEntity, ShadowView, ExtractedView)>();
        }
    }
}

/// Keeps our views from frame to frame.
#[derive(SystemParam)]
pub(in crate::render) struct ViewKeeper<'w, 's> {
    commands: Commands<'w, 's>,
    views: ResMut<'w, MapViews>,
    phases: Phases<'w>,
    preprocessing: Res<'w, GpuPreprocessingSupport>,
    cameras: Query<'w, 's, &'static mut ViewLightEntities>,
    caster_lists: Query<'w, 's, &'static mut RenderShadowMapVisibleEntities>,
}

impl ViewKeeper<'_, '_> {
    /// Has Bevy queue `meshes` for one of a camera's views in this frame.
    fn queue(
        &mut self,
        camera: Entity,
        (view, frustum): (ExtractedView, Frustum),
        layers: &RenderLayers,
        meshes: &CasterList,
    ) -> Entity {
        let key = view.retained_view_entity;
        let own = self.views.0.entry(key).or_insert_with(|| MapView {
            entity: self.commands.spawn_empty().id(),
            sheltered: None,
        });
        (self.phases).restore(key, own.sheltered.take().unwrap_or_default());
        // The meshes are already culled, so the GPU need not cull them again.
        let mode = (self.preprocessing).min(GpuPreprocessingMode::PreprocessingOnly);
        self.phases.phases.prepare_for_new_frame(key, mode);

        let mut entity = self.commands.entity(own.entity);
        entity.insert((view, frustum, layers.clone()));
        if let Ok(mut lists) = self.caster_lists.get_mut(own.entity) {
            list_casters(&mut lists, key, meshes);
        } else {
            let mut lists = RenderShadowMapVisibleEntities::default();
            list_casters(&mut lists, key, meshes);
            // Bevy asks the light for a view's casters, so the view is its own light.
            let light = LightEntity::Directional {
                light_entity: own.entity,
                cascade_index: 0,
            };
            entity.insert((lists, light, NoIndirectDrawing));
        }
        // Bevy then prepares its meshes, but with no `ShadowView` leaves the pass to us.
        if let Ok(mut camera_views) = self.cameras.get_mut(camera) {
            camera_views.lights.push(own.entity);
        }
        own.entity
    }
}

pub(in crate::render) fn update_views(
    mut shadows: ResMut<Shadows>,
    mut keeper: ViewKeeper,
    render_layers: Query<&RenderLayers>,
) {
    for camera in &mut shadows.cameras {
        let key =
            |light, subview| RetainedViewEntity::new(light, Some(camera.main_entity), subview);
        for sun in &mut camera.suns {
            let mut other_slots = MAX_CASCADES as u32..;
            for placed in &mut sun.maps {
                let Some(casters) = &placed.casters else {
                    continue;
                };
                // A cascade keeps its view, and so its queued meshes, as characters come and go.
                let slot = match placed.map.role() {
                    Role::Sun { cascade } => cascade,
                    _ => other_slots.next().unwrap_or_default(),
                };
                let mut view_with = |subview, casters| {
                    let view = view_of(
                        (&placed.map, placed.tile),
                        &sun.plan,
                        key(sun.main_light, subview),
                    );
                    keeper.queue(camera.entity, view, &sun.light_layers, casters)
                };
                placed.view = Some(view_with(FIRST_SUBVIEW + slot, casters));
                if let Some(still) = &mut placed.still {
                    still.view = Some(view_with(FIRST_STILL_SUBVIEW + slot, &still.casters));
                }
            }
        }
        let early = &mut camera.early_depth;
        let any_map = (camera.suns.iter()).find_map(|sun| Some((sun.maps.first()?, &sun.plan)));
        if let Some((placed, plan)) = any_map.filter(|_| !early.meshes.is_empty()) {
            // Nothing reads its projection. Its pipelines suit one count of samples, and so does its key.
            let view = view_of(
                (&placed.map, placed.tile),
                plan,
                key(camera.main_entity, early.sample_count),
            );
            let layers = render_layers.get(camera.entity).ok().unwrap_or_default();
            early.view = Some(keeper.queue(camera.entity, view, layers, &early.meshes));
        }
    }
    for (_, unused) in keeper
        .views
        .0
        .extract_if(|_, view| view.sheltered.is_some())
    {
        keeper.commands.entity(unused.entity).despawn();
    }
}

fn list_casters(
    lists: &mut RenderShadowMapVisibleEntities,
    view: RetainedViewEntity,
    casters: &CasterList,
) {
    let classes = &mut version::subview(lists, view).classes;
    let meshes = classes.entry(TypeId::of::<Mesh3d>()).or_default();
    // Bevy adds meshes with `NoCpuCulling` to every list, but `casters` has those that matter.
    meshes.entities_gpu_culling.clear();
    meshes.prepare_for_new_frame();
    meshes.update_cpu_culled_entities(casters);
}

fn view_of(
    (map, tile): (&Map, Tile),
    plan: &Plan,
    retained_view_entity: RetainedViewEntity,
) -> (ExtractedView, Frustum) {
    let clip_from_world = Mat4::from_cols_array_2d(&map.clip_from_world());
    let world_from_clip = clip_from_world.as_dmat4().inverse();
    let [right, up, back] = [0, 1, 2].map(|axis| world_from_clip.col(axis).normalize().as_vec4());
    let near_middle = (world_from_clip.z_axis + world_from_clip.w_axis).as_vec4();
    let world_from_view = Mat4::from_cols(right, up, back, near_middle);
    let view = ExtractedView {
        retained_view_entity,
        clip_from_view: clip_from_world * world_from_view,
        world_from_view: world_from_view.into(),
        clip_from_world: Some(clip_from_world),
        target_format: CORE_3D_DEPTH_FORMAT,
        viewport: uvec4(0, 0, map.resolution(), map.resolution()),
        color_grading: map_as_grading(plan, map, tile),
        invert_culling: false,
    };
    (
        view,
        Frustum(ViewFrustum::from_clip_from_world(&clip_from_world)),
    )
}
