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
use bevy::render::{Render, RenderSystems};
use standee::{MAX_MAPS, MAX_SUN_MAPS};

use crate::base::RenderStep;
use crate::base::version::{self, Found, ViewFrustum};
use crate::maps::{CameraShadows, MeshList, PlacedMap, Shadows, SunShadows};

/// Past the subviews of a light's own cascades.
const FIRST_SUBVIEW: u32 = 64;
/// The subviews from here on are for features to use.
pub(crate) const FIRST_FREE_SUBVIEW: u32 = FIRST_SUBVIEW + 2 * (MAX_SUN_MAPS + MAX_MAPS) as u32;

pub(super) fn build(render_app: &mut SubApp) {
    render_app.init_resource::<MapViews>().add_systems(
        Render,
        (
            shelter_phases.in_set(RenderStep::BeforeLights),
            (retire_replaced_cascades, queue_map_views).in_set(RenderStep::QueueViews),
            drop_unused_views.in_set(RenderStep::Finish),
            (pass_for_cascades, shelter_undrawn).in_set(RenderSystems::PhaseSort),
        ),
    );
}

/// What Bevy keeps for a shadow view from frame to frame.
#[derive(Default)]
struct Retained {
    phase: Option<BinnedRenderPhase<Shadow>>,
    key: Option<MeshPipelineKey>,
    pipelines: Option<SpecializedShadowMaterialViewPipelineCache>,
}

#[derive(SystemParam)]
pub(crate) struct Phases<'w> {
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
        self.phases.extend(retained.phase.map(|phase| (view, phase)));
        self.keys.extend(retained.key.map(|key| (view, key)));
        self.pipelines.extend(retained.pipelines.map(|pipelines| (view, pipelines)));
    }
}

#[derive(Resource, Default)]
pub(crate) struct MapViews(HashMap<RetainedViewEntity, MapView>);

struct MapView {
    entity: Entity,
    /// Held here while `prepare_lights` runs.
    sheltered: Option<Retained>,
    is_drawn: bool,
}

/// `prepare_lights` drops what is kept for any view that it didn't make.
fn shelter_phases(mut views: ResMut<MapViews>, mut phases: Phases) {
    for (&key, view) in &mut views.0 {
        view.sheltered.get_or_insert_with(|| phases.take(key));
    }
}

/// Bevy would make each of their meshes ready to draw, one by one.
fn shelter_undrawn(mut views: ResMut<MapViews>, mut phases: Phases) {
    for (&key, view) in views.0.iter_mut().filter(|(_, view)| !view.is_drawn) {
        view.sheltered = Some(phases.take(key));
    }
}

/// Keeps Bevy from filling and drawing the cascades that our maps replace.
fn retire_replaced_cascades(
    mut commands: Commands,
    shadows: Res<Shadows>,
    mut phases: Phases,
    mut cameras: Query<&mut ViewLightEntities>,
    views: Query<(Entity, &ExtractedView)>,
) {
    for camera in &shadows.cameras {
        if let Ok(mut own) = cameras.get_mut(camera.entity) {
            own.lights.retain(|view| !camera.replaced_views.contains(view));
        }
        for (view, extracted) in views.iter_many(&camera.replaced_views).found() {
            phases.take(extracted.retained_view_entity);
            commands.entity(view).remove::<(LightEntity, ShadowView, ExtractedView)>();
        }
    }
}

/// Keeps our views from frame to frame.
#[derive(SystemParam)]
pub(crate) struct ViewKeeper<'w, 's> {
    commands: Commands<'w, 's>,
    views: ResMut<'w, MapViews>,
    phases: Phases<'w>,
    preprocessing: Res<'w, GpuPreprocessingSupport>,
    cameras: Query<'w, 's, &'static mut ViewLightEntities>,
    caster_lists: Query<'w, 's, &'static mut RenderShadowMapVisibleEntities>,
}

impl ViewKeeper<'_, '_> {
    /// Has Bevy queue `meshes` for a view of one of a sun's maps in this frame. A view that keeps
    /// its `subview` keeps its queued meshes.
    pub fn queue_for_map(
        &mut self,
        camera: &CameraShadows,
        sun: &SunShadows,
        placed: &PlacedMap,
        subview: u32,
        meshes: &MeshList,
    ) -> Entity {
        let key = RetainedViewEntity::new(sun.main_light, Some(camera.main_entity), subview);
        let view = view_of(placed, key);
        self.queue_clipping(
            camera.entity,
            view,
            &sun.light_layers,
            meshes,
            placed.map.clips_casters(),
        )
    }

    /// The same for any view.
    pub fn queue(
        &mut self,
        camera: Entity,
        view: ExtractedView,
        layers: &RenderLayers,
        meshes: &MeshList,
    ) -> Entity {
        self.queue_clipping(camera, view, layers, meshes, false)
    }

    /// Keeps a view's meshes queued, though this frame won't draw them.
    pub fn leave_undrawn(&mut self, view: Entity) {
        for own in self.views.0.values_mut().filter(|own| own.entity == view) {
            own.is_drawn = false;
        }
    }

    /// Bevy presses a directional light's casters onto its near plane, and clips a spot light's. So
    /// a view that `clips` passes for a spot's until it is queued, and its key must never be used for one that doesn't.
    fn queue_clipping(
        &mut self,
        camera: Entity,
        view: ExtractedView,
        layers: &RenderLayers,
        meshes: &MeshList,
        clips: bool,
    ) -> Entity {
        let key = view.retained_view_entity;
        let list_key = if clips { RetainedViewEntity::new(key.main_entity, None, 0) } else { key };
        let clip_from_world = view.clip_from_world.unwrap_or_default();
        let frustum = Frustum(ViewFrustum::from_clip_from_world(&clip_from_world));
        let own = self.views.0.entry(key).or_insert_with(|| MapView {
            entity: self.commands.spawn_empty().id(),
            sheltered: None,
            is_drawn: true,
        });
        own.is_drawn = true;
        self.phases.restore(key, own.sheltered.take().unwrap_or_default());
        // The meshes are already culled, so the GPU need not cull them again.
        let mode = self.preprocessing.min(GpuPreprocessingMode::PreprocessingOnly);
        self.phases.phases.prepare_for_new_frame(key, mode);

        // Bevy asks the light for a view's casters, so the view is its own light.
        let light = match clips {
            true => LightEntity::Spot { light_entity: own.entity },
            false => as_cascade(own.entity),
        };
        let mut entity = self.commands.entity(own.entity);
        entity.insert((view, frustum, layers.clone(), light));
        if let Ok(mut lists) = self.caster_lists.get_mut(own.entity) {
            list_casters(&mut lists, list_key, meshes);
        } else {
            let mut lists = RenderShadowMapVisibleEntities::default();
            list_casters(&mut lists, list_key, meshes);
            entity.insert((lists, NoIndirectDrawing));
        }
        // Bevy then prepares its meshes, but with no `ShadowView` leaves the pass to us.
        if let Ok(mut camera_views) = self.cameras.get_mut(camera) {
            camera_views.lights.push(own.entity);
        }
        own.entity
    }
}

fn queue_map_views(mut shadows: ResMut<Shadows>, mut keeper: ViewKeeper) {
    for camera in &mut shadows.cameras {
        for sun_index in 0..camera.suns.len() {
            let mut other_slots = MAX_SUN_MAPS as u32..;
            for map_index in 0..camera.suns[sun_index].maps.len() {
                let sun = &camera.suns[sun_index];
                let placed = &sun.maps[map_index];
                let Some(meshes) = &placed.meshes else {
                    continue;
                };
                // A cascade keeps its view as characters come and go.
                let slot = placed.cascade().or_else(|| other_slots.next());
                let subview = FIRST_SUBVIEW
                    + 2 * slot.unwrap_or_default()
                    + u32::from(placed.map.clips_casters());
                let view = keeper.queue_for_map(camera, sun, placed, subview, meshes);
                camera.suns[sun_index].maps[map_index].view = Some(view);
            }
        }
        for (subview, own) in (FIRST_SUBVIEW..).zip(&mut camera.under_lamps) {
            let view = view_of(
                &own.placed,
                RetainedViewEntity::new(own.main_light, Some(camera.main_entity), subview),
            );
            let meshes = own.placed.meshes.as_ref();
            own.placed.view = meshes.map(|meshes| {
                keeper.queue_clipping(camera.entity, view, &own.light_layers, meshes, true)
            });
        }
    }
}

fn as_cascade(view: Entity) -> LightEntity {
    LightEntity::Directional { light_entity: view, cascade_index: 0 }
}

/// Of a camera's shadow views, Bevy prepares the meshes of the directional ones only.
fn pass_for_cascades(views: Res<MapViews>, mut lights: Query<&mut LightEntity>) {
    for view in views.0.values() {
        if let Ok(mut light) = lights.get_mut(view.entity) {
            *light = as_cascade(view.entity);
        }
    }
}

/// A view that was queued in this frame has left its shelter.
fn drop_unused_views(mut commands: Commands, mut views: ResMut<MapViews>) {
    for (_, unused) in views.0.extract_if(|_, view| view.sheltered.is_some()) {
        commands.entity(unused.entity).despawn();
    }
}

fn list_casters(
    lists: &mut RenderShadowMapVisibleEntities,
    view: RetainedViewEntity,
    casters: &MeshList,
) {
    let classes = &mut version::subview(lists, view).classes;
    let meshes = classes.entry(TypeId::of::<Mesh3d>()).or_default();
    // Bevy adds meshes with `NoCpuCulling` to every list, but `casters` has those that matter.
    meshes.entities_gpu_culling.clear();
    meshes.prepare_for_new_frame();
    if meshes.entities_cpu_culling != *casters {
        meshes.update_cpu_culled_entities(casters);
    }
}

/// A view along the light through a map.
pub(crate) fn view_of(
    placed: &PlacedMap,
    retained_view_entity: RetainedViewEntity,
) -> ExtractedView {
    let map = &placed.map;
    let clip_from_world = Mat4::from_cols_array_2d(&map.clip_from_world());
    let world_from_view = match map.lamp_position() {
        Some(position) => {
            let [right, up, forward] =
                [0, 1, 3].map(|row| clip_from_world.row(row).with_w(0.0).normalize());
            Mat4::from_cols(right, up, -forward, Vec3::from(position).extend(1.0))
        }
        None => {
            let world_from_clip = clip_from_world.as_dmat4().inverse();
            let [right, up, back] =
                [0, 1, 2].map(|axis| world_from_clip.col(axis).normalize().as_vec4());
            Mat4::from_cols(
                right,
                up,
                back,
                (world_from_clip.z_axis + world_from_clip.w_axis).as_vec4(),
            )
        }
    };
    ExtractedView {
        retained_view_entity,
        clip_from_view: clip_from_world * world_from_view,
        world_from_view: world_from_view.into(),
        clip_from_world: Some(clip_from_world),
        target_format: CORE_3D_DEPTH_FORMAT,
        viewport: uvec4(0, 0, map.resolution(), map.resolution()),
        color_grading: default(),
        invert_culling: false,
    }
}
