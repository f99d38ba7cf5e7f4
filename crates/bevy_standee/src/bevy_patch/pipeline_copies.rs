//! Drawing some of Bevy's meshes with an altered copy of the pipeline that it chose for them.
//!
//! Between `RenderSystems::Specialize` and `RenderSystems::Queue`, Bevy holds each view's pipelines
//! in a table by mesh, and it keeps an entry until the mesh or its material changes.

use std::hash::Hash;

use bevy::platform::collections::HashMap;
use bevy::render::render_resource::{
    CachedRenderPipelineId, PipelineCache, RenderPipelineDescriptor,
};

/// The copy of each pipeline, for each kind of alteration. A copy is its own copy.
pub(crate) struct PipelineCopies<Kind>(
    HashMap<(CachedRenderPipelineId, Kind), CachedRenderPipelineId>,
);

impl<Kind> Default for PipelineCopies<Kind> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<Kind: Copy + Eq + Hash> PipelineCopies<Kind> {
    /// Replaces `id` with its copy's. `alter` makes the copy, the first time.
    pub fn swap(
        &mut self,
        id: &mut CachedRenderPipelineId,
        kind: Kind,
        cache: &mut PipelineCache,
        alter: fn(&mut RenderPipelineDescriptor, Kind),
    ) {
        if !self.0.contains_key(&(*id, kind)) {
            let mut descriptor = descriptor_of(*id, cache).clone();
            alter(&mut descriptor, kind);
            let copy = cache.queue_render_pipeline(descriptor);
            self.0.extend([((*id, kind), copy), ((copy, kind), copy)]);
        }
        *id = self.0[&(*id, kind)];
    }
}

pub(super) fn descriptor_of(
    id: CachedRenderPipelineId,
    cache: &mut PipelineCache,
) -> &RenderPipelineDescriptor {
    // One that was queued in this frame has none yet.
    if cache.pipelines().nth(id.id()).is_none() {
        cache.process_queue();
    }
    cache.get_render_pipeline_descriptor(id)
}
