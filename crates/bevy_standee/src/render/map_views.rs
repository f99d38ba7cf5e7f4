//! A shadow view for each map, which Bevy fills with meshes as it does its own cascades.

use std::any::TypeId;

use bevy::camera::primitives::Frustum;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::system::SystemParam;
use bevy::math::primitives::ViewFrustum;
use bevy::pbr::{
    LightEntity, LightKeyCache, MeshPipelineKey, Shadow, SpecializedShadowMaterialPipelineCache,
    SpecializedShadowMaterialViewPipelineCache, ViewLightEntities,
};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport};
use bevy::render::render_phase::{BinnedRenderPhase, ViewBinnedRenderPhases};
use bevy::render::sync_world::MainEntity;
use bevy::render::view::{
    ExtractedView, NoIndirectDrawing, RenderShadowMapVisibleEntities, RetainedViewEntity,
};
use standee::{MAX_CASCADES, Map, Role};

use super::extract::Shadows;

/// Past the subviews of a light's own cascades.
const FIRST_SUBVIEW: u32 = 64;

/// What Bevy keeps for a shadow view from frame to frame.
#[derive(Default)]
pub(super) struct Retained {
    phase: Option<BinnedRenderPhase<Shadow>>,
    key: Option<MeshPipelineKey>,
    pipelines: Option<SpecializedShadowMaterialViewPipelineCache>,
}

#[derive(SystemParam)]
pub(super) struct Phases<'w> {
    phases: ResMut<'w, ViewBinnedRenderPhases<Shadow>>,
    keys: ResMut<'w, LightKeyCache>,
    pipelines: ResMut<'w, SpecializedShadowMaterialPipelineCache>,
}

impl Phases<'_> {
    pub fn take(&mut self, view: RetainedViewEntity) -> Retained {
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
pub(super) struct MapViews(HashMap<RetainedViewEntity, MapView>);

struct MapView {
    entity: Entity,
    /// Held here while `prepare_lights` runs.
    sheltered: Option<Retained>,
}

/// `prepare_lights` drops what is kept for any view that it didn't make.
pub(super) fn shelter_phases(mut views: ResMut<MapViews>, mut phases: Phases) {
    for (&key, view) in &mut views.0 {
        view.sheltered = Some(phases.take(key));
    }
}

pub(super) fn update_views(
    mut commands: Commands,
    mut shadows: ResMut<Shadows>,
    mut views: ResMut<MapViews>,
    mut phases: Phases,
    preprocessing: Res<GpuPreprocessingSupport>,
    mut cameras: Query<&mut ViewLightEntities>,
    mut caster_lists: Query<&mut RenderShadowMapVisibleEntities>,
) {
    for camera in &mut shadows.cameras {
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
                let subview = FIRST_SUBVIEW + slot;
                let key =
                    RetainedViewEntity::new(sun.main_light, Some(camera.main_entity), subview);
                let view = views.0.entry(key).or_insert_with(|| MapView {
                    entity: commands.spawn_empty().id(),
                    sheltered: None,
                });
                phases.restore(key, view.sheltered.take().unwrap_or_default());
                // The casters are already culled, so the GPU need not cull them again.
                let mode = preprocessing.min(GpuPreprocessingMode::PreprocessingOnly);
                phases.phases.prepare_for_new_frame(key, mode);

                let mut entity = commands.entity(view.entity);
                entity.insert((view_of(&placed.map, key), sun.light_layers.clone()));
                if let Ok(mut lists) = caster_lists.get_mut(view.entity) {
                    list_casters(&mut lists, key, casters);
                } else {
                    let mut lists = RenderShadowMapVisibleEntities::default();
                    list_casters(&mut lists, key, casters);
                    // Bevy asks the light for a view's casters, so the view is its own light.
                    let light = LightEntity::Directional {
                        light_entity: view.entity,
                        cascade_index: 0,
                    };
                    entity.insert((lists, light, NoIndirectDrawing));
                }
                placed.view = Some(view.entity);
                // Bevy then prepares its meshes, but with no `ShadowView` leaves the pass to us.
                if let Ok(mut camera_views) = cameras.get_mut(camera.entity) {
                    camera_views.lights.push(view.entity);
                }
            }
        }
    }
    for (_, unused) in views.0.extract_if(|_, view| view.sheltered.is_some()) {
        commands.entity(unused.entity).despawn();
    }
}

fn list_casters(
    lists: &mut RenderShadowMapVisibleEntities,
    view: RetainedViewEntity,
    casters: &[(Entity, MainEntity)],
) {
    let classes = &mut lists.subviews.entry(view).or_default().classes;
    let meshes = classes.entry(TypeId::of::<Mesh3d>()).or_default();
    // Bevy adds meshes with `NoCpuCulling` to every list, but `casters` has those that matter.
    meshes.entities_gpu_culling.clear();
    meshes.prepare_for_new_frame();
    meshes.update_cpu_culled_entities(casters);
}

fn view_of(map: &Map, retained_view_entity: RetainedViewEntity) -> (ExtractedView, Frustum) {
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
        color_grading: default(),
        invert_culling: false,
    };
    (
        view,
        Frustum(ViewFrustum::from_clip_from_world(&clip_from_world)),
    )
}
