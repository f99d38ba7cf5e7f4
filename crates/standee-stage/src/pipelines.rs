//! The stage's render pipelines, each made when it is first needed.

use std::cell::RefCell;
use std::collections::HashMap;

use standee_wgpu::Shadows;
use wgpu::CompareFunction;

use crate::crowds::SPRITE_GROUP;
use crate::lamps::{MAX_FACES, MAX_LAMPS};
use crate::target::{COLOR_FORMAT, DEPTH_FORMAT};
use crate::{Gpu, Show};

/// What a pipeline draws, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    SunCaster {
        cut_out: bool,
    },
    LampCaster,
    LampSpriteCaster,
    /// Lays down the meshes' depth, so that each pixel looks up its shadow once.
    Prepass(Show),
    Meshes(Show),
    SpritePrepass(Show),
    Sprites(Show),
    FadingSprites,
    Background(Show),
}

impl Show {
    pub(crate) fn samples(self) -> u32 {
        if self == Self::Color { 4 } else { 1 }
    }
}

/// The source of the sun's mesh casters, of the meshes and background, and of the sprites.
pub(crate) fn shader_sources() -> [String; 3] {
    let limits = format!("const MAX_LAMPS = {MAX_LAMPS};\nconst MAX_FACES = {MAX_FACES};\n");
    let mesh_input = include_str!("wgsl/mesh_input.wgsl");
    let shading = standee_wgpu::lookup_wgsl(0) + &limits + include_str!("wgsl/shading.wgsl");
    [
        standee_wgpu::caster_wgsl() + mesh_input + include_str!("wgsl/sun_caster.wgsl"),
        shading.clone() + mesh_input + include_str!("wgsl/meshes.wgsl"),
        shading + &standee_wgpu::sprite_wgsl(SPRITE_GROUP) + include_str!("wgsl/sprites.wgsl"),
    ]
}

struct Program {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    sun_casters: Program,
    meshes: Program,
    background: Program,
    sprites: Program,
    caster_states: (wgpu::PrimitiveState, wgpu::DepthStencilState),
    made: RefCell<HashMap<Job, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        shadows: &Shadows,
        [frame, material, normal_map]: [&wgpu::BindGroupLayout; 3],
    ) -> Self {
        let device = gpu.device.clone();
        let [sun_casters, meshes, sprites] = shader_sources().map(|source| {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: Some("stage"),
                source,
            })
        });
        let program = |module, groups: &[&wgpu::BindGroupLayout]| Program {
            module,
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
                ..Default::default()
            }),
        };
        let lookup = shadows.lookup_layout();
        Self {
            sun_casters: program(sun_casters, &[shadows.caster_layout(), frame, material]),
            background: program(meshes.clone(), &[lookup, frame]),
            meshes: program(meshes, &[lookup, frame, material]),
            sprites: program(
                sprites,
                &[lookup, frame, shadows.sprite_layout(), normal_map],
            ),
            caster_states: (
                shadows.caster_primitive_state(),
                shadows.caster_depth_state(),
            ),
            made: RefCell::default(),
            device,
        }
    }

    pub fn get(&self, job: Job) -> wgpu::RenderPipeline {
        self.made
            .borrow_mut()
            .entry(job)
            .or_insert_with(|| self.make(job))
            .clone()
    }

    fn make(&self, job: Job) -> wgpu::RenderPipeline {
        let (program, vertex, fragment) = match job {
            Job::SunCaster { cut_out } => {
                (&self.sun_casters, "vertex", cut_out.then_some("cut_out"))
            }
            Job::LampCaster => (&self.meshes, "vertex", Some("lamp_depth")),
            Job::Prepass(_) => (&self.meshes, "vertex", Some("prepass")),
            Job::Meshes(_) => (&self.meshes, "vertex", Some("fragment")),
            Job::Background(_) => (&self.background, "background_vertex", Some("background")),
            Job::SpritePrepass(_) => (&self.sprites, "vertex", Some("prepass")),
            Job::LampSpriteCaster => (&self.sprites, "lamp_vertex", Some("lamp_depth")),
            Job::Sprites(_) | Job::FadingSprites => (&self.sprites, "vertex", Some("fragment")),
        };
        let show = match job {
            Job::SunCaster { .. } | Job::LampCaster | Job::LampSpriteCaster => None,
            Job::Prepass(show)
            | Job::SpritePrepass(show)
            | Job::Meshes(show)
            | Job::Sprites(show)
            | Job::Background(show) => Some(show),
            Job::FadingSprites => Some(Show::Color),
        };
        let (primitive, depth_stencil) = match job {
            Job::SunCaster { .. } => self.caster_states.clone(),
            Job::Meshes(_) | Job::Sprites(_) | Job::Background(_) => {
                (Default::default(), depth(false, CompareFunction::Equal))
            }
            Job::FadingSprites => (Default::default(), depth(false, CompareFunction::Greater)),
            _ => (Default::default(), depth(true, CompareFunction::Greater)),
        };
        let target = show.map(|_| wgpu::ColorTargetState {
            format: COLOR_FORMAT,
            blend: (job == Job::FadingSprites).then_some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: match job {
                Job::Prepass(_) | Job::SpritePrepass(_) => wgpu::ColorWrites::empty(),
                _ => wgpu::ColorWrites::COLOR,
            },
        });
        let targets: Vec<_> = target.into_iter().map(Some).collect();
        let fading = f64::from(job == Job::FadingSprites);
        let constants = show.map_or(vec![], |show| {
            vec![("SHOW", f64::from(show as u8)), ("FADING", fading)]
        });
        let compilation_options = wgpu::PipelineCompilationOptions {
            constants: &constants,
            ..Default::default()
        };
        let mesh_vertices = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<standee_scene::Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
        })];
        let takes_vertices = matches!(
            job,
            Job::SunCaster { .. } | Job::LampCaster | Job::Prepass(_) | Job::Meshes(_)
        );
        self.device
            .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(&format!("{job:?}")),
                layout: Some(&program.layout),
                vertex: wgpu::VertexState {
                    module: &program.module,
                    entry_point: Some(vertex),
                    compilation_options: compilation_options.clone(),
                    buffers: if takes_vertices { &mesh_vertices } else { &[] },
                },
                fragment: fragment.map(|entry_point| wgpu::FragmentState {
                    module: &program.module,
                    entry_point: Some(entry_point),
                    compilation_options,
                    targets: &targets,
                }),
                primitive,
                depth_stencil: Some(depth_stencil),
                multisample: wgpu::MultisampleState {
                    count: show.map_or(1, Show::samples),
                    ..Default::default()
                },
                multiview_mask: None,
                cache: None,
            })
    }
}

fn depth(writes: bool, compare: CompareFunction) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
