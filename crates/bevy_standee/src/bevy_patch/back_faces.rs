//! Having one-sided meshes cast from behind too.
//!
//! Bevy culls a material's faces in shadow maps as it does on screen. So once it has chosen such a
//! mesh's pipeline for a light's view, a copy that culls nothing takes that one's place.

use std::any::TypeId;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::pbr::{LightEntity, PendingShadowQueues, SpecializedShadowMaterialPipelineCache};
use bevy::prelude::*;
use bevy::render::camera::DirtySpecializations;
use bevy::render::render_resource::{CachedRenderPipelineId, Face, PipelineCache};
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use bevy::render::view::{ExtractedView, RenderShadowMapVisibleEntities, RetainedViewEntity};
use bevy::render::{GpuResourceAppExt, Render, RenderSystems};

use super::carriers::CarriedCards;
use super::half_clear::HalfClearMeshes;
use super::pipeline_copies::{PipelineCopies, descriptor_of};
use crate::base::{ChooseSides, Compiling, version};
use crate::maps::Shadows;

/// The meshes that cast from both sides. A feature keeps it up to date in `ExtractStep::Features`.
#[derive(Resource, Default)]
pub(crate) struct BackFaces {
    /// The face that each one's material culls.
    culled: EntityHashMap<Face>,
    /// The lights that keep Bevy's ways.
    spared_lights: EntityHashSet,
    /// The meshes and the lights that have changed in this frame.
    changed_meshes: Vec<Entity>,
    changed_lights: Vec<Entity>,
}

impl BackFaces {
    /// With `None`, the mesh casts as Bevy has it.
    pub fn set(&mut self, mesh: Entity, culled: Option<Face>) {
        match culled {
            Some(face) => self.culled.insert(mesh, face),
            None => self.culled.remove(&mesh),
        };
        self.changed_meshes.push(mesh);
    }

    pub fn spare(&mut self, lights: EntityHashSet) {
        self.changed_lights.extend(self.spared_lights.symmetric_difference(&lights));
        self.spared_lights = lights;
    }
}

#[derive(Resource, Default)]
pub(super) struct BackFacePipelines {
    copies: PipelineCopies<()>,
    /// The meshes that still cast from one side, each with the copy that has yet to compile.
    waiting: MainEntityHashMap<CachedRenderPipelineId>,
}

impl BackFacePipelines {
    pub fn is_waiting(&self, mesh: &MainEntity) -> bool {
        self.waiting.contains_key(mesh)
    }
}

pub(super) fn build(render_app: &mut SubApp) {
    let has_any = |faces: Res<BackFaces>| !faces.culled.is_empty();
    render_app.init_resource::<BackFaces>().init_gpu_resource::<BackFacePipelines>().add_systems(
        Render,
        (
            requeue.in_set(RenderSystems::PrepareMeshes),
            swap_pipelines.in_set(ChooseSides).run_if(has_any),
        ),
    );
}

fn requeue(
    mut faces: ResMut<BackFaces>,
    mut pipelines: ResMut<BackFacePipelines>,
    mut dirty: ResMut<DirtySpecializations>,
    cache: Res<PipelineCache>,
    specialized: Res<SpecializedShadowMaterialPipelineCache>,
) {
    let ready = pipelines.waiting.extract_if(|_, &mut id| cache.get_render_pipeline(id).is_some());
    dirty.changed_renderables.extend(ready.map(|(mesh, _)| mesh));
    dirty.changed_renderables.extend(faces.changed_meshes.drain(..).map(MainEntity::from));
    for light in faces.changed_lights.drain(..) {
        dirty.views.extend(specialized.keys().filter(|view| view.main_entity.id() == light));
    }
}

/// It visits only the meshes that Bevy has just visited.
fn swap_pipelines(
    faces: Res<BackFaces>,
    mut pipelines: ResMut<BackFacePipelines>,
    mut cache: ResMut<PipelineCache>,
    mut specialized: ResMut<SpecializedShadowMaterialPipelineCache>,
    dirty: Res<DirtySpecializations>,
    pending: Res<PendingShadowQueues>,
    views: Query<(&LightEntity, &ExtractedView)>,
    mut lists: Query<&mut RenderShadowMapVisibleEntities>,
    shadows: Res<Shadows>,
    cards: Res<CarriedCards>,
    half_clear: Res<HalfClearMeshes>,
    compiling: Res<Compiling>,
) {
    for (light, view) in &views {
        let view = view.retained_view_entity;
        // A camera's early depth is queued as a shadow view too.
        let is_cameras = shadows.cameras.iter().any(|own| own.main_entity == view.main_entity);
        if is_cameras || faces.spared_lights.contains(&view.main_entity.id()) {
            continue;
        }
        let (LightEntity::Directional { light_entity, .. }
        | LightEntity::Point { light_entity, .. }
        | LightEntity::Spot { light_entity }) = *light;
        let (Ok(mut lists), Some(chosen), Some(pending)) =
            (lists.get_mut(light_entity), specialized.get_mut(&view), pending.get(&view))
        else {
            continue;
        };
        let key = list_key(&lists, light, view);
        let list = key.map(|key| version::subview(lists.bypass_change_detection(), key));
        let Some(meshes) = list.and_then(|list| list.classes.get(&TypeId::of::<Mesh3d>())) else {
            continue;
        };
        for (_, &mesh) in dirty.iter_to_specialize(view, meshes, &pending.prev_frame) {
            if let Some(&culled) = faces.culled.get(&mesh.id())
                && let Some((id, ..)) = chosen.get_mut(&mesh)
                && descriptor_of(*id, &mut cache).primitive.cull_mode == Some(culled)
            {
                let mut copy = *id;
                pipelines.copies.swap(&mut copy, (), &mut cache, |descriptor, ()| {
                    descriptor.primitive.cull_mode = None;
                });
                // For these, waiting would only put off the wait for the next copy.
                let is_copied_again = cards.holds(mesh.id()) || half_clear.0.contains_key(&mesh);
                let may_wait = *compiling == Compiling::InBackground && !is_copied_again;
                let is_ready = |id| cache.get_render_pipeline(id).is_some();
                if may_wait && is_ready(*id) && !is_ready(copy) {
                    pipelines.waiting.insert(mesh, copy);
                } else {
                    *id = copy;
                }
            }
        }
    }
}

/// Under which key a light lists a view's meshes. A lamp has one list for all cameras.
fn list_key(
    lists: &RenderShadowMapVisibleEntities,
    light: &LightEntity,
    view: RetainedViewEntity,
) -> Option<RetainedViewEntity> {
    lists.subviews.keys().copied().find(|key| match *light {
        LightEntity::Directional { .. } => *key == view,
        LightEntity::Point { face_index, .. } => key.subview_index as usize == face_index,
        LightEntity::Spot { .. } => key.subview_index == 0,
    })
}
