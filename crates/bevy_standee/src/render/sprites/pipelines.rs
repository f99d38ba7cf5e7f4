//! The pipelines that draw sprites.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::core_pipeline::prepass::prepass_target_descriptors;
use bevy::mesh::{MeshVertexBufferLayoutRef, MeshVertexBufferLayouts};
use bevy::pbr::{MeshPipeline, MeshPipelineKey, PrepassPipeline};
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderDefVal;

use crate::shaders::SpriteShaders;

/// What sprites are drawn into. A key is Bevy's for the view.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Target {
    /// The screen, where their depth already is.
    Screen(MeshPipelineKey),
    /// The screen's depth, for a camera with no prepass.
    ScreenDepth(MeshPipelineKey),
    /// The screen, for a fading sprite.
    Blended(MeshPipelineKey),
    Prepass(MeshPipelineKey),
    /// A sun's or a character's map, or one of Bevy's cascades.
    Map,
    /// A point or spot light's map.
    Lamp,
}

#[derive(Resource)]
pub(super) struct SpritePipelines {
    pub view_layout: BindGroupLayoutDescriptor,
    pub batch_layout: BindGroupLayoutDescriptor,
    shaders: SpriteShaders,
    mesh_pipeline: MeshPipeline,
    prepass_pipeline: PrepassPipeline,
    mesh_layout: MeshVertexBufferLayoutRef,
}

pub(super) fn init_pipelines(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mesh_pipeline: Res<MeshPipeline>,
    prepass_pipeline: Res<PrepassPipeline>,
) {
    let stages = ShaderStages::VERTEX_FRAGMENT;
    let storage = storage_buffer_read_only_sized(false, None);
    let texture = texture_2d(TextureSampleType::Float { filterable: false });
    let batch_entries = (
        storage,
        storage.visibility(ShaderStages::VERTEX),
        storage,
        uniform_buffer_sized(false, None),
        texture,
        texture,
    );
    let any_mesh = Mesh::from(Rectangle::default());
    commands.insert_resource(SpritePipelines {
        view_layout: BindGroupLayoutDescriptor::new(
            "standee_sprite_view",
            &BindGroupLayoutEntries::single(stages, uniform_buffer_sized(true, None)),
        ),
        batch_layout: BindGroupLayoutDescriptor::new(
            "standee_sprite_batch",
            &BindGroupLayoutEntries::sequential(stages, batch_entries),
        ),
        shaders: SpriteShaders::load(&assets),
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
        let mut pipeline = (self
            .mesh_pipeline
            .specialize(key | triangles, &self.mesh_layout))
        .expect("a rectangle has every attribute that its layout names");
        pipeline.layout.truncate(2);
        pipeline.vertex.buffers.clear();
        pipeline.primitive.cull_mode = None;
        pipeline
    }

    fn depth_only(&self, view_layout: &BindGroupLayoutDescriptor) -> RenderPipelineDescriptor {
        RenderPipelineDescriptor {
            layout: vec![
                view_layout.clone(),
                self.prepass_pipeline.empty_layout.clone(),
            ],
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
            defs.push("MOTION_VECTOR_PREPASS".into());
            self.depth_only(&self.prepass_pipeline.view_layout_motion_vectors)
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
        if target == Target::Lamp {
            defs.push("SPRITE_UNDER_LAMP".into());
        } else if self.prepass_pipeline.depth_clip_control_supported {
            pipeline.primitive.unclipped_depth = true;
        } else {
            defs.push("SPRITE_CLAMPS_DEPTH".into());
        }
        pipeline
    }
}

fn color_targets(
    pipeline: &mut RenderPipelineDescriptor,
) -> impl Iterator<Item = &mut ColorTargetState> {
    (pipeline.fragment.iter_mut()).flat_map(|stage| stage.targets.iter_mut().flatten())
}

impl SpecializedRenderPipeline for SpritePipelines {
    type Key = Target;

    fn specialize(&self, target: Target) -> RenderPipelineDescriptor {
        let mut defs = Vec::new();
        let (mut pipeline, shader) = match target {
            Target::Screen(key) => {
                // Only visible pixels run it. If it wrote depth, its discard would make the hidden
                // ones run it too. The depths are equal because positions are `@invariant`.
                let mut pipeline = self.on_screen(key);
                if let Some(depth) = &mut pipeline.depth_stencil {
                    depth.depth_write_enabled = Some(false);
                    depth.depth_compare = Some(CompareFunction::Equal);
                }
                (pipeline, &self.shaders.drawn)
            }
            Target::ScreenDepth(key) => {
                let mut pipeline = self.on_screen(key);
                color_targets(&mut pipeline)
                    .for_each(|color| color.write_mask = ColorWrites::empty());
                (pipeline, &self.shaders.prepass)
            }
            Target::Blended(key) => {
                defs.push("SPRITE_BLENDS".into());
                // It writes depth, so that a layer hides the one below instead of blending with it.
                let mut pipeline = self.on_screen(key);
                color_targets(&mut pipeline)
                    .for_each(|color| color.blend = Some(BlendState::ALPHA_BLENDING));
                (pipeline, &self.shaders.drawn)
            }
            Target::Prepass(key) => (self.in_prepass(key, &mut defs), &self.shaders.prepass),
            Target::Map | Target::Lamp => {
                (self.in_shadow_map(target, &mut defs), &self.shaders.caster)
            }
        };
        pipeline.label = Some("standee_sprites".into());
        (pipeline.layout).extend([self.view_layout.clone(), self.batch_layout.clone()]);
        pipeline.vertex.shader = shader.clone();
        pipeline.vertex.shader_defs.extend(defs);
        let fragment = pipeline.fragment.get_or_insert_default();
        fragment.shader = shader.clone();
        fragment.shader_defs = pipeline.vertex.shader_defs.clone();
        pipeline
    }
}
