//! Bevy 0.19.

use bevy::camera::primitives::{Aabb, MeshAabb};
use bevy::ecs::system::{SystemParam, SystemParamItem};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroup, PipelineCache, PipelineDescriptor, TextureView,
};
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::render::texture::DepthAttachment;
use bevy::render::view::{
    RenderShadowMapVisibleEntities, RenderVisibleEntities, RetainedViewEntity,
};

#[cfg(feature = "picking")]
pub(crate) use bevy::math::bounding::{Aabb3d, RayCast3d};
pub(crate) use bevy::math::primitives::ViewFrustum;
pub(crate) use bevy::render::view::ViewDepthTexture;

/// Whether drawing one camera or lamp zeroes the counts of instances for all of them.
pub(crate) const ZEROES_ALL_INDIRECT_DRAWS: bool = true;

/// Says whose indirect draws are built together.
#[derive(SystemParam)]
pub(crate) struct IndirectBuilds;

impl IndirectBuilds {
    /// Bevy builds those of all views at once already.
    pub fn build_with(&mut self, _camera: RetainedViewEntity, _shadow: RetainedViewEntity) {}
}

/// For the sprites' shader: where a cluster's point and spot lights end.
pub(crate) const LAMPS_END_WGSL: &str = "
fn lamps_end(ranges: clustered_forward::ClusterableObjectIndexRanges) -> u32 {
    return ranges.first_reflection_probe_index_offset;
}
";

/// For the lookup: 2 × 2 depths, by a sampler that every view has.
pub(crate) const FASTEST_DEPTHS_WGSL: &str = "
#ifndef STND_COMPARES
fn stnd_fastest_depths(layer: u32, texel: vec2f) -> vec4f {
    return stnd_gathered_depths(layer, texel, bevy_pbr::mesh_view_bindings::view_transmission_sampler);
}
#endif
";

/// In `pbr_prepass_functions`: the statement by which `in`, `flags` and `output_color` are known.
pub(crate) const PREPASS_ALPHA_TEST: &str = "let alpha_mode = flags &";

/// For a caster's fragment shader: what a `StandardMaterial`'s own does.
pub(crate) const READ_MATERIAL_WGSL: &str = "
#ifdef STND_READS_MATERIAL
#import bevy_pbr::pbr_prepass_functions
fn read_material(in: VertexOutput) {
    pbr_prepass_functions::prepass_alpha_discard(in);
}
#endif
";

/// The import path of one of `bevy_pbr`'s modules.
pub fn pbr_module(name: &str) -> String {
    format!("bevy_pbr::{name}")
}

/// A shader, from text in our dialect.
pub fn shader(source: &str, path: &str) -> Shader {
    Shader::from_wgsl(source.to_owned(), path)
}

/// A game's hooks, ready to join text in our dialect.
pub(crate) fn hooks(source: &str) -> String {
    source.to_owned()
}

/// The meshes that one view of a light has.
pub fn subview(
    lists: &mut RenderShadowMapVisibleEntities,
    view: RetainedViewEntity,
) -> &mut RenderVisibleEntities {
    lists.subviews.entry(view).or_default()
}

/// A layer of depths that its first pass clears.
pub fn cleared_depths(layer: TextureView) -> DepthAttachment {
    DepthAttachment::new(layer, Some(0.0))
}

/// One that compiles in the background.
pub(crate) fn empty_pipeline_cache(render_world: &World) -> PipelineCache {
    let adapter = render_world.resource::<RenderAdapter>().clone();
    PipelineCache::new(render_world.resource::<RenderDevice>().clone(), adapter, false)
}

pub(crate) fn queue_pipeline(cache: &PipelineCache, descriptor: &PipelineDescriptor) {
    match descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(own) => {
            _ = cache.queue_render_pipeline((**own).clone())
        }
        PipelineDescriptor::ComputePipelineDescriptor(own) => {
            _ = cache.queue_compute_pipeline((**own).clone())
        }
    }
}

pub(crate) fn mesh_bounds(mesh: &Mesh) -> Option<Aabb> {
    mesh.compute_aabb()
}

/// For `Query::iter_many`: the entities that match, and nothing of those that don't.
pub(crate) trait Found<T>: Iterator + Sized {
    fn found(self) -> impl Iterator<Item = T>;
}

impl<I: Iterator> Found<I::Item> for I {
    fn found(self) -> impl Iterator<Item = I::Item> {
        self
    }
}

/// What Bevy needs to make any material's bind group.
#[derive(SystemParam)]
pub(crate) struct MaterialBinder<'w> {
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
}

impl MaterialBinder<'_> {
    pub fn bind<M: AsBindGroup>(
        &self,
        material: &M,
        own: &mut SystemParamItem<M::Param>,
    ) -> Result<BindGroup, AsBindGroupError> {
        let layout = M::bind_group_layout_descriptor(&self.device);
        let bound = material.as_bind_group(&layout, &self.device, &self.cache, own)?;
        Ok(bound.bind_group)
    }
}

pub(crate) fn depth_texture(depth: &ViewDepthTexture) -> &bevy::render::render_resource::Texture {
    &depth.texture
}
