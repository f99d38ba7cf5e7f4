//! The stage's render pipelines, each made when it is first needed.

use std::cell::RefCell;
use std::collections::HashMap;

use standee::{Features, MAX_LAMPS};
use standee_wgpu::{Casters, Shadows};
use wgpu::CompareFunction;

use crate::mesh_input::VERTEX_LAYOUTS;
use crate::target::DEPTH_FORMAT;
use crate::{Gpu, Show};

/// The bind group of a sprite batch. That of its normal and glow maps is the next.
pub(crate) const SPRITE_GROUP: u32 = 2;

/// What a pipeline draws, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Job {
    /// Meshes of one kind, in a map.
    Caster(Casters),
    /// Lays down the meshes' depth, so that each pixel looks up its shadow once.
    Prepass(Show),
    Meshes(Show),
    /// What the prepass has left of the meshes that blend.
    BlendedMeshes,
    Sprites {
        pass: SpritePass,
        is_styled: bool,
    },
    Background(Show),
}

/// What else a mesh's pipeline depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MeshKind {
    pub is_card: bool,
    pub is_cut_out: bool,
    pub blends: bool,
    pub is_toon: bool,
    pub is_spared: bool,
    /// In a map, the faces that don't cast.
    pub culled: Option<wgpu::Face>,
}

/// A pass over sprites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpritePass {
    Depth(Show),
    Color(Show),
    Cover,
    Blended,
    Silhouette,
}

impl Job {
    /// The view that it draws, unless it draws a map.
    pub fn show(self) -> Option<Show> {
        match self {
            Self::Caster(_) => None,
            Self::BlendedMeshes => Some(Show::Color),
            Self::Prepass(show) | Self::Meshes(show) | Self::Background(show) => Some(show),
            Self::Sprites { pass, .. } => match pass {
                SpritePass::Depth(show) | SpritePass::Color(show) => Some(show),
                _ => Some(Show::Color),
            },
        }
    }

    fn sprite_pass(self) -> Option<SpritePass> {
        match self {
            Self::Sprites { pass, .. } => Some(pass),
            _ => None,
        }
    }
}

/// The source of the mesh casters, of the meshes and background, and of plain and styled
/// sprites. WebGL 2 has no way to mask samples.
pub(crate) fn shader_sources(features: Features, masks_samples: bool) -> [String; 4] {
    let limits = format!("const MAX_LAMPS = {MAX_LAMPS};\n");
    let mesh_input = include_str!("wgsl/mesh_input.wgsl");
    let shading =
        standee_wgpu::lookup_wgsl_with(0, features) + &limits + include_str!("wgsl/shading.wgsl");
    let plain = standee_wgpu::sprite_wgsl(SPRITE_GROUP);
    let styled = standee_wgpu::styled_sprite_wgsl(SPRITE_GROUP, &Default::default());
    let sprites = include_str!("wgsl/sprites.wgsl");
    let coverage = match masks_samples {
        true => include_str!("wgsl/masked_samples.wgsl"),
        false => include_str!("wgsl/whole_pixels.wgsl"),
    };
    [
        standee_wgpu::caster_wgsl()
            + &standee_wgpu::mesh_card_caster_wgsl()
            + mesh_input
            + include_str!("wgsl/caster.wgsl"),
        shading.clone()
            + &standee_wgpu::mesh_card_wgsl(0)
            + mesh_input
            + include_str!("wgsl/meshes.wgsl"),
        shading.clone() + &plain + sprites + coverage + include_str!("wgsl/plain_sprites.wgsl"),
        shading + &styled + sprites + coverage + include_str!("wgsl/styled_sprites.wgsl"),
    ]
}

struct Program {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

pub(crate) struct Pipelines {
    /// Those that its lookup is compiled with.
    pub features: Features,
    device: wgpu::Device,
    casters: Program,
    meshes: Program,
    background: Program,
    /// Plain, and styled.
    sprites: [Program; 2],
    caster_states: (wgpu::PrimitiveState, wgpu::DepthStencilState),
    half_clear_states: ([Option<wgpu::ColorTargetState>; 2], wgpu::DepthStencilState),
    made: RefCell<HashMap<(Job, MeshKind), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        shadows: &Shadows,
        [frame, material, sprite_maps]: [&wgpu::BindGroupLayout; 3],
        features: Features,
    ) -> Self {
        let device = gpu.device.clone();
        // WebGL 2 has no sample masks, and wgpu's GLSL for them doesn't compile on any other GL.
        let masks_samples = device.limits().max_storage_buffers_per_shader_stage > 0
            && device.adapter_info().backend != wgpu::Backend::Gl;
        let sources = shader_sources(features, masks_samples);
        let [casters, meshes, sprites @ ..] = sources.map(|source| {
            let source = wgpu::ShaderSource::Wgsl(shadows.fit_wgsl(&source).into());
            device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("stage"), source })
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
            casters: program(casters, &[shadows.caster_layout(), frame, material]),
            background: program(meshes.clone(), &[lookup, frame]),
            meshes: program(meshes, &[lookup, frame, material]),
            sprites: sprites.map(|module| {
                program(module, &[lookup, frame, shadows.sprite_layout(), sprite_maps])
            }),
            caster_states: (shadows.caster_primitive_state(), shadows.caster_depth_state()),
            half_clear_states: (shadows.half_clear_targets(), shadows.half_clear_depth_state()),
            made: RefCell::default(),
            features,
            device,
        }
    }

    pub fn get(&self, job: Job) -> wgpu::RenderPipeline {
        self.for_meshes(job, MeshKind::default())
    }

    pub fn for_meshes(&self, job: Job, kind: MeshKind) -> wgpu::RenderPipeline {
        self.made.borrow_mut().entry((job, kind)).or_insert_with(|| self.make(job, kind)).clone()
    }

    fn make(&self, job: Job, kind: MeshKind) -> wgpu::RenderPipeline {
        let (program, vertex, fragment) = match job {
            Job::Caster(Casters::Solid | Casters::Sparing) => {
                (&self.casters, "vertex", kind.is_cut_out.then_some("cut_out"))
            }
            Job::Caster(Casters::Cards) => (&self.casters, "vertex", Some("cut_out")),
            Job::Caster(_) => (&self.casters, "vertex", Some("half_clear")),
            Job::Prepass(_) => (&self.meshes, "vertex", Some("prepass")),
            Job::Meshes(_) => (&self.meshes, "vertex", Some("fragment")),
            Job::BlendedMeshes => (&self.meshes, "vertex", Some("blended")),
            Job::Background(_) => (&self.background, "background_vertex", Some("background")),
            Job::Sprites { pass, is_styled } => {
                let program = &self.sprites[usize::from(is_styled)];
                match pass {
                    SpritePass::Depth(_) => (program, "vertex", Some("prepass")),
                    SpritePass::Cover => (program, "vertex", Some("cover")),
                    SpritePass::Silhouette => (program, "vertex", Some("silhouette")),
                    _ => (program, "vertex", Some("fragment")),
                }
            }
        };
        let (show, sprite_pass) = (job.show(), job.sprite_pass());
        let is_half_clear = fragment == Some("half_clear");
        let on_screen = |writes, compare| (Default::default(), depth(writes, compare));
        let (mut primitive, depth_stencil) = match (job, sprite_pass) {
            _ if is_half_clear => (self.caster_states.0, self.half_clear_states.1.clone()),
            (Job::Caster(_), _) => self.caster_states.clone(),
            (Job::BlendedMeshes, _) => on_screen(false, CompareFunction::Greater),
            (Job::Meshes(_) | Job::Background(_), _) => on_screen(false, CompareFunction::Equal),
            (_, Some(SpritePass::Color(_) | SpritePass::Blended)) => {
                on_screen(false, CompareFunction::GreaterEqual)
            }
            (_, Some(SpritePass::Silhouette)) => on_screen(false, CompareFunction::Less),
            _ => on_screen(true, CompareFunction::Greater),
        };
        primitive.cull_mode = kind.culled;
        let blends = matches!(sprite_pass, Some(SpritePass::Blended | SpritePass::Silhouette))
            || job == Job::BlendedMeshes;
        let target = show.map(|show| wgpu::ColorTargetState {
            format: show.format(),
            blend: blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: match (job, sprite_pass) {
                (Job::Prepass(_), _) | (_, Some(SpritePass::Depth(_) | SpritePass::Cover)) => {
                    wgpu::ColorWrites::empty()
                }
                _ => wgpu::ColorWrites::COLOR,
            },
        });
        let targets: Vec<_> = match is_half_clear {
            true => self.half_clear_states.0.to_vec(),
            false => target.into_iter().map(Some).collect(),
        };
        // The WGSL's `STANDEE_PASS_` constants.
        let pass_kind = match sprite_pass {
            None => 0.0,
            Some(SpritePass::Depth(_)) => 1.0,
            Some(SpritePass::Color(_)) => 2.0,
            Some(SpritePass::Cover | SpritePass::Blended) => 3.0,
            Some(SpritePass::Silhouette) => 4.0,
        };
        let mut constants = show.map_or(vec![], |show| {
            vec![("SHOW", f64::from(show as u8)), ("SPRITE_PASS", pass_kind)]
        });
        let switches = [
            ("IS_CARD", kind.is_card),
            ("BLENDS", kind.blends),
            ("IS_TOON", kind.is_toon),
            ("IS_SPARED", kind.is_spared),
        ];
        constants.extend(switches.iter().filter(|own| own.1).map(|own| (own.0, 1.0)));
        let compilation_options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let takes_vertices = !matches!(job, Job::Sprites { .. } | Job::Background(_));
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{job:?}")),
            layout: Some(&program.layout),
            vertex: wgpu::VertexState {
                module: &program.module,
                entry_point: Some(vertex),
                compilation_options: compilation_options.clone(),
                buffers: if takes_vertices { &VERTEX_LAYOUTS } else { &[] },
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
