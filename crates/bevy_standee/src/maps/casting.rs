//! What cards and half-clear meshes bind as they cast.

use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::binding_types::{texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use standee::gpu::{CastingData, Overlays, StanceData};

use super::cuts::CutTexture;
use super::depth_passes::Gpu;
use super::frame::Shadows;
use super::scratch::Scratch;

/// Its place in their pipelines, where Bevy's own have an empty group.
pub(crate) const CASTING_GROUP: usize = 1;
/// The room for each pass in the uniform: a multiple of any device's alignment.
const STRIDE: usize = 512;
const BOUND_BYTES: usize = size_of::<CastingData>() + size_of::<StanceData>();

pub(crate) fn casting_layout() -> BindGroupLayoutDescriptor {
    let words = texture_2d(TextureSampleType::Uint);
    let floats = texture_2d(TextureSampleType::Float { filterable: false });
    let entries = BindGroupLayoutEntries::with_indices(
        ShaderStages::VERTEX_FRAGMENT,
        ((0, uniform_buffer_sized(true, None)), (2, words), (3, words), (4, floats), (5, floats)),
    );
    BindGroupLayoutDescriptor::new("standee_casting", &entries)
}

/// It is there only while something is [overlaid](Shadows::overlaid).
#[derive(Resource, Default)]
pub(super) struct Casting(pub Option<Bindings>);

pub(super) struct Bindings {
    pub scratch: Scratch,
    /// For each map, its first cards' data and then its second cards'.
    uniforms: RawBufferVec<u8>,
    /// With the results of a veil's first pass, and with those of its second.
    pub bind_groups: Vec<BindGroup>,
}

/// One pass of cards or half-clear casters into a map.
pub(crate) struct CastingPass<'w> {
    pub view: Entity,
    pub is_veil: bool,
    /// Whether what is half clear casts among the solid cards, for want of a veil.
    pub takes_half_clear: bool,
    /// Whether every caster that turns to the light may have a second card.
    pub all_cast_twice: bool,
    pub(super) bind_group: &'w BindGroup,
    pub(super) offset: u32,
}

impl<'w> CastingPass<'w> {
    /// Calls `draw` for the first cards and, if there may be any, for the second.
    pub fn draw_cards(
        &self,
        pass: &mut TrackedRenderPass<'w>,
        has_second_cards: bool,
        mut draw: impl FnMut(&mut TrackedRenderPass<'w>),
    ) {
        for index in 0..=u32::from(has_second_cards) {
            pass.set_bind_group(
                CASTING_GROUP,
                self.bind_group,
                &[self.offset + index * STRIDE as u32],
            );
            draw(pass);
        }
    }
}

pub(super) fn bind_casting(
    mut casting: ResMut<Casting>,
    mut shadows: ResMut<Shadows>,
    cuts: Res<CutTexture>,
    gpu: Gpu,
    queue: Res<RenderQueue>,
) {
    if shadows.overlaid.is_empty() {
        casting.0 = None;
        return;
    }
    let own = casting.0.get_or_insert_with(|| Bindings::new(&gpu.device));
    let maps = shadows.maps().map(|placed| (&placed.map, &placed.overlays));
    let sizes = Overlays::scratch_sizes(own.scratch.sizes, maps);
    if sizes != own.scratch.sizes {
        own.scratch = Scratch::new(&gpu.device, sizes);
    }
    own.uniforms.clear();
    let bytes = own.uniforms.values_mut();
    for (placed, stance, pull) in shadows.maps_with_stances() {
        placed.casting_offset = bytes.len() as u32;
        let data = CastingData::new(&placed.map, placed.tile, &placed.overlays).pulled(pull);
        for data in data.with_second().iter().filter(|_| placed.overlaid.all().is_valid()) {
            bytes.extend([bytemuck::bytes_of(data), bytemuck::bytes_of(&stance)].concat());
            bytes.resize(bytes.len().next_multiple_of(STRIDE), 0);
        }
    }
    own.uniforms.write_buffer(&gpu.device, &queue);
    own.bind(&gpu, &cuts.view);
}

impl Bindings {
    fn new(device: &RenderDevice) -> Self {
        Self {
            scratch: Scratch::new(device, ([1; 2], 1)),
            uniforms: RawBufferVec::new(BufferUsages::UNIFORM),
            bind_groups: Vec::new(),
        }
    }

    fn bind(&mut self, gpu: &Gpu, cuts: &TextureView) {
        let layout = gpu.pipelines.get_bind_group_layout(&casting_layout());
        let bind = |[front, back]: &[TextureView; 2]| {
            let size = BufferSize::new(BOUND_BYTES as u64);
            let bound = BufferBinding { buffer: self.uniforms.buffer()?, offset: 0, size };
            let entries = ((0, bound), (2, cuts), (3, &self.scratch.bare), (4, front), (5, back));
            let entries = BindGroupEntries::with_indices(entries);
            Some(gpu.device.create_bind_group("standee_casting", &layout, &entries))
        };
        self.bind_groups = self.scratch.veils.iter().filter_map(bind).collect();
    }
}
