//! The pipelines that draw sprites.

use std::any::TypeId;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::prepass_target_descriptors;
use bevy::mesh::{MeshVertexBufferLayoutRef, MeshVertexBufferLayouts};
use bevy::pbr::{MeshPipeline, MeshPipelineKey, PrepassPipeline};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderAdapter, RenderDevice};
use bevy::shader::ShaderDefVal;

use super::buffers::Variant;
use super::shaders::SpriteShaders;
use crate::base::Limits;
use crate::maps::{CASTING_GROUP, casting_layout, draw_into_veil};

/// The bind groups of a batch's last frame, of the batch and of its material.
pub(super) const PREVIOUS_GROUP: usize = 1;
pub(super) const BATCH_GROUP: usize = 2;
pub(super) const MATERIAL_GROUP: usize = 3;
/// That of a camera's depths from before anything transparent.
pub(super) const KEPT_GROUP: usize = 1;

/// What sprites are drawn into. A key is Bevy's for the view.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// The screen, where their depth already is.
    Screen(MeshPipelineKey),
    /// The screen's depth, for a camera with no prepass.
    ScreenDepth(MeshPipelineKey),
    /// The screen, for see-through sprites.
    Blended(MeshPipelineKey),
    /// The screen's depth, for the layers of a fading character.
    Cover(MeshPipelineKey),
    /// The screen, where something hides them.
    Silhouette(MeshPipelineKey),
    /// The screen's depth, for see-through sprites once all is drawn.
    FadingDepth(MeshPipelineKey),
    Prepass(MeshPipelineKey),
    /// Any light's map.
    Map,
    /// Its veil.
    Veil,
}

impl Target {
    /// Whether it reads where sprites were a frame ago.
    pub fn writes_motion(self) -> bool {
        matches!(self, Self::Prepass(key) if key.contains(MeshPipelineKey::MOTION_VECTOR_PREPASS))
    }
}

#[derive(Resource)]
pub(super) struct SpritePipelines {
    pub batch_layout: BindGroupLayoutDescriptor,
    pub previous_layout: BindGroupLayoutDescriptor,
    /// By the material's type.
    pub materials: HashMap<TypeId, (SpriteShaders, BindGroupLayoutDescriptor)>,
    pub limits: Limits,
    shaders: SpriteShaders,
    mesh_pipeline: MeshPipeline,
    prepass_pipeline: PrepassPipeline,
    mesh_layout: MeshVertexBufferLayoutRef,
}

pub(super) fn init_pipelines(
    mut commands: Commands,
    shaders: Res<SpriteShaders>,
    mesh_pipeline: Res<MeshPipeline>,
    prepass_pipeline: Res<PrepassPipeline>,
    device: Res<RenderDevice>,
    adapter: Res<RenderAdapter>,
) {
    let stages = ShaderStages::VERTEX_FRAGMENT;
    let tables = texture_2d(TextureSampleType::Uint);
    let texture = texture_2d(TextureSampleType::Float { filterable: false });
    let [view, look] = [true, false].map(|is_dynamic| uniform_buffer_sized(is_dynamic, None));
    let batch_entries = (view, look, tables, texture, texture, texture, texture);
    let any_mesh = Mesh::from(Rectangle::default());
    commands.insert_resource(SpritePipelines {
        batch_layout: BindGroupLayoutDescriptor::new(
            "standee_sprite_batch",
            &BindGroupLayoutEntries::sequential(stages, batch_entries),
        ),
        previous_layout: BindGroupLayoutDescriptor::new(
            "standee_previous_sprites",
            &BindGroupLayoutEntries::single(ShaderStages::VERTEX, tables),
        ),
        shaders: shaders.clone(),
        materials: default(),
        limits: Limits::of_device(&device, &adapter),
        mesh_pipeline: mesh_pipeline.clone(),
        prepass_pipeline: prepass_pipeline.clone(),
        mesh_layout: any_mesh
            .get_mesh_vertex_buffer_layout(&mut MeshVertexBufferLayouts::default()),
    });
}

impl SpritePipelines {
    /// Bevy's pipeline for a mesh has the view's layouts, targets and shader definitions.
    fn on_screen(&self, key: MeshPipelineKey) -> RenderPipelineDescriptor {
        let triangles = MeshPipelineKey::from_primitive_topology_and_strip_index(default(), None);
        let mut pipeline = self
            .mesh_pipeline
            .specialize(key | triangles, &self.mesh_layout)
            .expect("a rectangle has every attribute that its layout names");
        pipeline.vertex.shader_defs.push("STND_SPRITE".into());
        pipeline.layout.truncate(2);
        pipeline.vertex.buffers.clear();
        pipeline.primitive.cull_mode = None;
        pipeline
    }

    fn depth_only(&self, view_layout: &BindGroupLayoutDescriptor) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            layout: vec![view_layout.clone(), self.prepass_pipeline.empty_layout.clone()],
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            ..default()
        }
    }

    fn in_prepass(
        &self,
        key: MeshPipelineKey,
        defs: &mut Vec<ShaderDefVal>,
    ) -> RenderPipelineDescriptor {
        let has_normals = key.contains(MeshPipelineKey::NORMAL_PREPASS);
        let has_motion = key.contains(MeshPipelineKey::MOTION_VECTOR_PREPASS);
        let mut pipeline = if has_motion {
            // Not Bevy's own definition, which the pipelines of its main pass have too.
            defs.push("SPRITE_WRITES_MOTION".into());
            let mut pipeline = self.depth_only(&self.prepass_pipeline.view_layout_motion_vectors);
            pipeline.layout[PREVIOUS_GROUP] = self.previous_layout.clone();
            pipeline
        } else {
            self.depth_only(&self.prepass_pipeline.view_layout_no_motion_vectors)
        };
        if has_normals || has_motion {
            let targets = prepass_target_descriptors(has_normals, has_motion, false);
            pipeline.fragment.get_or_insert_default().targets = targets;
        }
        pipeline.multisample.count = key.msaa_samples();
        pipeline
    }

    fn in_shadow_map(
        &self,
        target: Target,
        defs: &mut Vec<ShaderDefVal>,
    ) -> RenderPipelineDescriptor {
        let mut pipeline = self.depth_only(&self.prepass_pipeline.view_layout_no_motion_vectors);
        pipeline.layout[CASTING_GROUP] = casting_layout();
        defs.push("STND_CASTING".into());
        if target == Target::Veil {
            defs.push("STND_IN_VEIL".into());
            draw_into_veil(&mut pipeline);
        }
        if self.prepass_pipeline.depth_clip_control_supported {
            pipeline.primitive.unclipped_depth = true;
        } else {
            defs.push("SPRITE_CLAMPS_DEPTH".into());
        }
        pipeline
    }
}

pub(super) fn depths_layout(sample_count: u32) -> BindGroupLayoutDescriptor {
    let texture = if sample_count > 1 { texture_2d_multisampled } else { texture_2d };
    let entry = texture(TextureSampleType::Float { filterable: false });
    let entries = BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, entry);
    BindGroupLayoutDescriptor::new("standee_kept_depths", &entries)
}

fn color_targets(
    pipeline: &mut RenderPipelineDescriptor,
) -> impl Iterator<Item = &mut ColorTargetState> {
    pipeline.fragment.iter_mut().flat_map(|stage| stage.targets.iter_mut().flatten())
}

impl SpritePipelines {
    pub fn descriptor(&self, target: Target, variant: Variant) -> RenderPipelineDescriptor {
        let material = match variant {
            Variant::Material(material) => self.materials.get(&material),
            Variant::Plain | Variant::Styled => None,
        };
        let shaders = material.map_or(&self.shaders, |(shaders, _)| shaders);
        let mut defs = Vec::new();
        let mut after_depth = |key| {
            defs.push("SPRITE_ONLY_TESTS_DEPTH".into());
            let mut pipeline = self.on_screen(key);
            if let Some(depth) = &mut pipeline.depth_stencil {
                depth.depth_write_enabled = Some(false);
            }
            pipeline
        };
        let (mut pipeline, shader) = match target {
            // Only visible pixels run it. If it wrote depth, its discard would make the hidden ones
            // run it too.
            Target::Screen(key) => (after_depth(key), &shaders.drawn),
            Target::ScreenDepth(key) | Target::Cover(key) => {
                defs.extend((target == Target::Cover(key)).then(|| "SPRITE_BLENDS".into()));
                let mut pipeline = self.on_screen(key);
                color_targets(&mut pipeline)
                    .for_each(|color| color.write_mask = ColorWrites::empty());
                (pipeline, &shaders.prepass)
            }
            Target::FadingDepth(key) => {
                defs.extend(["SPRITE_BLENDS".into(), "SPRITE_SOFTENS_DEPTH".into()]);
                let views = &self.prepass_pipeline;
                let mut pipeline =
                    self.depth_only(match key.contains(MeshPipelineKey::MOTION_VECTOR_PREPASS) {
                        true => &views.view_layout_motion_vectors,
                        false => &views.view_layout_no_motion_vectors,
                    });
                pipeline.layout[KEPT_GROUP] = depths_layout(1);
                pipeline.multisample.count = key.msaa_samples();
                (pipeline, &shaders.prepass)
            }
            Target::Blended(key) | Target::Silhouette(key) => {
                let mut pipeline = after_depth(key);
                if let (Target::Silhouette(_), Some(depth)) = (target, &mut pipeline.depth_stencil)
                {
                    depth.depth_compare = Some(CompareFunction::Less);
                    defs.push("SPRITE_SILHOUETTE".into());
                }
                defs.push("SPRITE_BLENDS".into());
                if color_targets(&mut pipeline)
                    .all(|color| color.format != TextureFormat::Rgba16Float)
                {
                    defs.push("SPRITE_TARGET_CLAMPS".into());
                }
                color_targets(&mut pipeline)
                    .for_each(|color| color.blend = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));
                (pipeline, &shaders.drawn)
            }
            Target::Prepass(key) => (self.in_prepass(key, &mut defs), &shaders.prepass),
            Target::Map | Target::Veil => (self.in_shadow_map(target, &mut defs), &shaders.caster),
        };
        let samples = if self.limits.is_basic { 1 } else { pipeline.multisample.count };
        if variant != Variant::Plain {
            defs.push("SPRITE_STYLED".into());
            // A mask may cost a GPU its early depth test, and only a cut-out under MSAA needs one.
            if samples > 1 && !defs.contains(&"SPRITE_BLENDS".into()) {
                defs.push("SPRITE_MASKS_SAMPLES".into());
            }
        }
        defs.extend([
            ShaderDefVal::UInt("SPRITE_SAMPLES".into(), samples),
            ShaderDefVal::UInt("MATERIAL_BIND_GROUP".into(), MATERIAL_GROUP as u32),
        ]);
        pipeline.label = Some("standee_sprites".into());
        pipeline.layout.push(self.batch_layout.clone());
        pipeline.layout.extend(material.map(|(_, layout)| layout.clone()));
        pipeline.vertex.shader = shader.clone();
        pipeline.vertex.shader_defs.extend(defs);
        let fragment = pipeline.fragment.get_or_insert_default();
        fragment.shader = shader.clone();
        fragment.shader_defs = pipeline.vertex.shader_defs.clone();
        pipeline
    }
}
