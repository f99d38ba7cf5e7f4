//! Bevy 0.20.

mod wesl;

use bevy::camera::primitives::{Aabb, MeshAabb};
use bevy::ecs::query::QueryEntityError;
use bevy::ecs::system::{SystemParam, SystemParamItem};
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::BuildIndirectParametersMetadata;
use bevy::render::material_bind_groups::FallbackBuffer;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroup, PipelineCache, PipelineDescriptor, TextureView,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::storage::GpuShaderBuffer;
use bevy::render::texture::{DepthStencilViewAttachment, DepthStencilViews};
use bevy::render::view::{
    RenderShadowMapVisibleEntities, RenderVisibleEntities, RetainedViewEntity,
};

pub use wesl::pbr_module;

pub(crate) use bevy::render::view::ViewDepthStencilTexture as ViewDepthTexture;
pub(crate) use bevy::shape::ViewFrustum;
#[cfg(feature = "picking")]
pub(crate) use bevy::shape::{Aabb3d, RayCast3d};

/// Whether drawing one camera or lamp zeroes the counts of instances for all of them.
pub(crate) const ZEROES_ALL_INDIRECT_DRAWS: bool = false;

/// Says whose indirect draws are built together.
#[derive(SystemParam)]
pub(crate) struct IndirectBuilds<'w>(Option<ResMut<'w, BuildIndirectParametersMetadata>>);

impl IndirectBuilds<'_> {
    /// Has a shadow view's draws built again with a camera's, for this frame.
    pub fn build_with(&mut self, camera: RetainedViewEntity, shadow: RetainedViewEntity) {
        let phase = std::any::TypeId::of::<bevy::pbr::Shadow>();
        if let Some(all) = &mut self.0
            && let Some(own) = all.get(&shadow).and_then(|view| view.get(&phase)).cloned()
        {
            let cameras = all.entry(camera).or_default().entry(phase).or_default();
            cameras.indexed.extend(own.indexed);
            cameras.non_indexed.extend(own.non_indexed);
        }
    }
}

/// For the sprites' shader: where a cluster's point and spot lights end.
pub(crate) const LAMPS_END_WGSL: &str = "
fn lamps_end(ranges: clustered_forward::ClusterableObjectIndexRanges) -> u32 {
    return ranges.first_rect_light_index_offset;
}
";

/// For the lookup: 2 × 2 depths, by a sampler if the view has one. Bevy declares the tone map's twice,
/// and a shader may use only one of those.
pub(crate) const FASTEST_DEPTHS_WGSL: &str = "
@if(!STND_COMPARES)
fn stnd_fastest_depths(layer: u32, texel: vec2f) -> vec4f {
    @if(TONEMAP_IN_SHADER)
    return stnd_gathered_depths(layer, texel, bevy_core_pipeline::tonemapping::lut_bindings::dt_lut_sampler);
    @elif(VIEW_TRANSMISSION_TEXTURE)
    return stnd_gathered_depths(layer, texel, bevy_pbr::render::mesh_view_bindings::view_transmission_sampler);
    @else
    return stnd_loaded_depths(layer, texel);
}
";

/// In `pbr_prepass_functions`: the statement by which `in`, `flags` and `output_color` are known.
pub(crate) const PREPASS_ALPHA_TEST: &str = "prepass_alpha_discard(flags, alpha_cutoff,";

/// For a caster's fragment shader: what a `StandardMaterial`'s own does.
pub(crate) const READ_MATERIAL_WGSL: &str = "
#ifdef STND_READS_MATERIAL
#import bevy_pbr::pbr_prepass_functions
fn read_material(in: VertexOutput) {
    pbr_prepass_functions::prepass_sample_color_and_alpha_discard(in);
}
#endif
";

/// A shader, from text in our dialect. Lines that are WESL already stay as they are.
pub fn shader(source: &str, path: &str) -> Shader {
    let translated = wesl::translate(source);
    // Bevy names a module after its path.
    let module_path = |name: &str| format!("embedded://{}.wesl", name.replace("::", "/"));
    Shader::from_wesl(translated.text, translated.module.map_or(path.into(), module_path))
}

/// A game's hooks, ready to join text in our dialect.
pub(crate) fn hooks(source: &str) -> String {
    wesl::mark_imports(source)
}

/// The meshes that one view of a light has.
pub fn subview(
    lists: &mut RenderShadowMapVisibleEntities,
    view: RetainedViewEntity,
) -> &mut RenderVisibleEntities {
    &mut lists.subviews.entry(view).or_default().1
}

/// A layer of depths that its first pass clears.
pub fn cleared_depths(layer: TextureView) -> DepthStencilViewAttachment {
    DepthStencilViewAttachment::new(
        DepthStencilViews::DepthOnly { depth_view: layer },
        Some(0.0),
        None,
    )
}

/// One that compiles in the background.
pub(crate) fn empty_pipeline_cache(render_world: &World) -> PipelineCache {
    PipelineCache::new(render_world.resource::<RenderDevice>().clone(), false)
}

pub(crate) fn queue_pipeline(cache: &PipelineCache, descriptor: &PipelineDescriptor) {
    match descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(own) => {
            _ = cache.queue_render_pipeline((**own).clone())
        }
        PipelineDescriptor::ComputePipelineDescriptor(own) => {
            _ = cache.queue_compute_pipeline((**own).clone())
        }
        PipelineDescriptor::MeshPipelineDescriptor(own) => {
            _ = cache.queue_mesh_pipeline((**own).clone())
        }
    }
}

pub(crate) fn mesh_bounds(mesh: &Mesh) -> Option<Aabb> {
    mesh.get_aabb()
}

/// For `Query::iter_many`: the entities that match, and nothing of those that don't.
pub(crate) trait Found<T>: Iterator + Sized {
    fn found(self) -> impl Iterator<Item = T>;
}

impl<T, I: Iterator<Item = Result<T, QueryEntityError>>> Found<T> for I {
    fn found(self) -> impl Iterator<Item = T> {
        self.flatten()
    }
}

/// What Bevy needs to make any material's bind group.
#[derive(SystemParam)]
pub(crate) struct MaterialBinder<'w> {
    device: Res<'w, RenderDevice>,
    cache: Res<'w, PipelineCache>,
    fallback: Res<'w, FallbackBuffer>,
    buffers: Res<'w, RenderAssets<GpuShaderBuffer>>,
}

impl MaterialBinder<'_> {
    pub fn bind<M: AsBindGroup>(
        &self,
        material: &M,
        own: &mut SystemParamItem<M::Param>,
    ) -> Result<BindGroup, AsBindGroupError> {
        let layout = M::bind_group_layout_descriptor(&self.device);
        let bound = material.as_bind_group(
            &layout,
            &self.device,
            &self.cache,
            &self.fallback,
            &self.buffers,
            own,
        )?;
        Ok(bound.bind_group)
    }
}

pub(crate) fn depth_texture(depth: &ViewDepthTexture) -> &bevy::render::render_resource::Texture {
    depth.texture()
}
