//! What each view needs to draw sprites.

use std::ops::Range;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use standee::gpu::{Quad, StanceData, quad_of};

use super::specializer::Chosen;

/// The greatest alignment that a device may ask of a uniform's offset.
const UNIFORM_ALIGNMENT: usize = 256;

pub(super) const ALL_HEIGHTS: [f32; 2] = [f32::MIN, f32::MAX];

/// The WGSL's `SpriteView`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    pub stance: StanceData,
    pub previous_stance: StanceData,
    pub light_id: u32,
    pub time: f32,
    pub previous_time: f32,
    pub is_overhead: u32,
    pub drawn_heights: [f32; 2],
    pub sky_depth: f32,
    pub _padding: u32,
}

/// How one view draws sprites.
pub(super) struct SpriteView {
    uniform: ViewUniform,
    pub uniform_offset: u32,
    /// For its main pass: depth, unless a prepass has laid it, then colour, and then silhouettes.
    pub screen_draws: [Draws; 3],
    /// For see-through sprites' depth, if anything may read that.
    pub late_draws: Option<Draws>,
    /// For its prepass or shadow map.
    pub depth_draws: Draws,
    /// For that map's veil.
    pub veil_draws: Draws,
}

pub(super) type Draws = Vec<BatchDraw>;

#[derive(Clone)]
pub(super) struct BatchDraw {
    pub batch: u64,
    pub pipeline: Chosen,
    /// Its part of [`SpriteViews::quads`], or `None` for the whole batch.
    pub seen: Option<Range<u32>>,
}

#[derive(Resource)]
pub(super) struct SpriteViews {
    pub views: EntityHashMap<SpriteView>,
    /// The sprites that views pick out of batches: those that they see, and those that they sort.
    pub quads: RawBufferVec<Quad>,
    uniforms: RawBufferVec<u8>,
    /// By camera.
    pub stances: EntityHashMap<StanceData>,
}

/// Each see-through run and the offset of its uniform, at the index of its item's entity.
#[derive(Resource, Default)]
pub(super) struct BlendedRuns(pub Vec<(BatchDraw, u32)>);

impl Default for SpriteViews {
    fn default() -> Self {
        Self {
            views: default(),
            quads: RawBufferVec::new(BufferUsages::INDEX),
            uniforms: RawBufferVec::new(BufferUsages::UNIFORM),
            stances: default(),
        }
    }
}

impl SpriteViews {
    /// Returns the last frame's stances.
    pub fn begin_frame(&mut self) -> EntityHashMap<StanceData> {
        self.views.clear();
        self.uniforms.clear();
        self.quads.clear();
        std::mem::take(&mut self.stances)
    }

    /// One view's uniform, once there is any.
    pub fn uniform_binding(&self) -> Option<(BufferId, BufferBinding<'_>)> {
        let buffer = self.uniforms.buffer()?;
        let binding = BufferBinding {
            buffer,
            offset: 0,
            size: BufferSize::new(size_of::<ViewUniform>() as u64),
        };
        Some((buffer.id(), binding))
    }

    /// Adds sprites to `quads`, and returns their part of it.
    pub fn pick(&mut self, slots: impl Iterator<Item = u32>) -> Range<u32> {
        let start = self.quads.len() as u32;
        self.quads.extend(slots.map(quad_of));
        start..self.quads.len() as u32
    }

    pub fn add(&mut self, view: Entity, mut uniform: ViewUniform, time: &Time) -> &mut SpriteView {
        uniform.time = time.elapsed_secs_wrapped();
        uniform.previous_time = uniform.time - time.delta_secs();
        let own = SpriteView {
            uniform,
            uniform_offset: self.push_uniform(&uniform),
            screen_draws: default(),
            late_draws: None,
            depth_draws: default(),
            veil_draws: default(),
        };
        self.views.entry(view).insert(own).into_mut()
    }

    /// Adds an altered copy of a view's uniform, and returns its offset.
    pub fn alter(&mut self, view: Entity, alter: impl FnOnce(&mut ViewUniform)) -> u32 {
        let mut uniform = self.views[&view].uniform;
        alter(&mut uniform);
        self.push_uniform(&uniform)
    }

    fn push_uniform(&mut self, uniform: &ViewUniform) -> u32 {
        let bytes = self.uniforms.values_mut();
        let offset = bytes.len() as u32;
        bytes.extend(bytemuck::bytes_of(uniform));
        bytes.resize(bytes.len().next_multiple_of(UNIFORM_ALIGNMENT), 0);
        offset
    }
}

pub(super) fn uniform_with(stance: StanceData) -> ViewUniform {
    ViewUniform { stance, drawn_heights: ALL_HEIGHTS, ..ViewUniform::zeroed() }
}

pub(super) fn upload_views(
    mut views: ResMut<SpriteViews>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    views.uniforms.write_buffer(&device, &queue);
    views.quads.write_buffer(&device, &queue);
}
