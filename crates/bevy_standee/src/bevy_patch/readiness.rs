//! Whether Bevy will really draw a mesh. It skips one that isn't ready, and doesn't say so.

use bevy::pbr::{
    PreprocessBindGroups, PreprocessPipelines, SpecializedShadowMaterialPipelineCache,
};
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy::render::view::ExtractedView;

use super::back_faces::BackFacePipelines;
use crate::maps::MeshList;

/// Whether each of a shadow view's meshes has all that it needs to be drawn.
pub(crate) fn can_draw_all(world: &World, view: Entity, meshes: &MeshList) -> bool {
    let pipelines = world.resource::<PipelineCache>();
    let specialized = world.resource::<SpecializedShadowMaterialPipelineCache>();
    let extracted = world.get::<ExtractedView>(view);
    let specialized = extracted.and_then(|view| specialized.get(&view.retained_view_entity));
    let back_faces = world.resource::<BackFacePipelines>();
    let has_pipeline = |mesh| {
        let pipeline = specialized.and_then(|specialized| specialized.get(mesh));
        pipeline.is_some_and(|&(id, ..)| pipelines.get_render_pipeline(id).is_some())
            && !back_faces.is_waiting(mesh)
    };
    meshes.is_empty()
        || has_preprocessed(world, view) && meshes.iter().all(|(_, mesh)| has_pipeline(mesh))
}

/// Where the GPU builds meshes' uniforms, Bevy draws no mesh until a dozen compute pipelines have
/// compiled. Which ones is private, so this waits for every compute pipeline.
fn has_preprocessed(world: &World, view: Entity) -> bool {
    let pipelines = world.resource::<PipelineCache>();
    let is_compute = |id| {
        let descriptor = pipelines.pipelines().nth(id).map(|own| &own.descriptor);
        matches!(descriptor, Some(PipelineDescriptor::ComputePipelineDescriptor(_)))
    };
    !world.contains_resource::<PreprocessPipelines>()
        || world.get::<PreprocessBindGroups>(view).is_some()
            && !pipelines.waiting_pipelines().any(is_compute)
}
