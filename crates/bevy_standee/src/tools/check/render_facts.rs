//! What only the render world knows: whether its pipelines are ready, and what a game's own
//! materials do.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::{
    MaterialVertexShader, PreparedMaterial, PrepassVertexShader, RenderMaterialInstances,
    SpecializedMaterialPipelineCache, SpecializedShadowMaterialPipelineCache,
};
use bevy::prelude::*;
use bevy::render::erased_render_asset::ErasedRenderAssets;
use bevy::render::render_resource::{CachedPipelineState, Face, PipelineCache};
use bevy::render::{Render, RenderApp, RenderSystems};

use crate::maps::Shadows;

/// Frames with no new pipeline, after which a new camera's meshes and assets have all arrived.
const SETTLING_FRAMES: u32 = 4;
/// The same while some pipeline waits for a shader, which may never come.
const STALLED_FRAMES: u32 = 60;

/// A material that is no `StandardMaterial`.
#[derive(Clone, Copy)]
pub(super) struct CustomMaterial {
    pub moves_vertices: bool,
    pub is_opaque: bool,
    pub casts: bool,
    pub cull_mode: Option<Face>,
}

#[derive(Default)]
struct Facts {
    is_wanted: bool,
    calm_frames: u32,
    /// Of all pipelines, and of those that are ready.
    counts: [usize; 2],
    custom_materials: EntityHashMap<CustomMaterial>,
}

/// Both worlds have it.
#[derive(Resource, Clone, Default)]
pub(super) struct RenderFacts(Arc<Mutex<Facts>>);

impl RenderFacts {
    fn lock(&self) -> MutexGuard<'_, Facts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn start(&self) {
        *self.lock() = Facts { is_wanted: true, ..default() };
    }

    pub fn stop(&self) {
        *self.lock() = default();
    }

    pub fn has_settled(&self) -> bool {
        let Facts { calm_frames, counts: [all, ready], .. } = *self.lock();
        calm_frames >= if ready == all { SETTLING_FRAMES } else { STALLED_FRAMES }
    }

    /// By mesh.
    pub fn custom_materials(&self) -> EntityHashMap<CustomMaterial> {
        self.lock().custom_materials.clone()
    }
}

pub(super) fn build(app: &mut App) {
    let facts = RenderFacts::default();
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let is_wanted = |facts: Res<RenderFacts>| facts.lock().is_wanted;
        render_app
            .insert_resource(facts.clone())
            .add_systems(Render, gather.in_set(RenderSystems::Cleanup).run_if(is_wanted));
        app.insert_resource(facts);
    }
}

fn gather(
    facts: Res<RenderFacts>,
    cache: Res<PipelineCache>,
    planned: Res<Shadows>,
    instances: Res<RenderMaterialInstances>,
    materials: Res<ErasedRenderAssets<PreparedMaterial>>,
    pictures: Res<SpecializedMaterialPipelineCache>,
    shadows: Res<SpecializedShadowMaterialPipelineCache>,
) {
    let states = || cache.pipelines().map(|pipeline| &pipeline.state);
    let is_compiling = states().any(|state| matches!(state, CachedPipelineState::Creating(_)));
    let counts = [
        states().count(),
        states().filter(|state| matches!(state, CachedPipelineState::Ok(_))).count(),
    ];
    let custom = instances.instances.iter().filter_map(|(mesh, instance)| {
        let id =
            Some(instance.asset_id).filter(|id| id.try_typed::<StandardMaterial>().is_err())?;
        let own = &materials.get(id)?.properties;
        let in_pictures = pictures.values().filter_map(|view| view.get(mesh).copied());
        let in_shadows = shadows.values().filter_map(|view| Some(view.get(mesh)?.0));
        let pipeline = in_pictures.chain(in_shadows).find(|id| id.id() < counts[0]);
        let material = CustomMaterial {
            moves_vertices: own
                .get_shader(MaterialVertexShader)
                .or(own.get_shader(PrepassVertexShader))
                .is_some(),
            is_opaque: own.alpha_mode == AlphaMode::Opaque,
            casts: own.shadows_enabled,
            cull_mode: pipeline.map_or(Some(Face::Back), |id| {
                cache.get_render_pipeline_descriptor(id).primitive.cull_mode
            }),
        };
        Some((mesh.id(), material))
    });
    let custom_materials = custom.collect();
    let mut facts = facts.lock();
    let is_calm = !is_compiling && !planned.is_waiting && counts == facts.counts;
    facts.calm_frames = if is_calm { facts.calm_frames + 1 } else { 0 };
    (facts.counts, facts.custom_materials) = (counts, custom_materials);
}
