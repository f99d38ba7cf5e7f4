//! What a casting shader binds.

use standee::gpu::{CastingData, CutData};
use standee::{MAX_MAPS, TurningCard, Walls};
use wgpu::BindingResource::{Buffer, TextureView};

use crate::bindings;
use crate::list::List;
use crate::scratch::Scratch;

/// The room for each pass in the uniform: WebGPU's greatest offset alignment.
const STRIDE: usize = 256;

#[derive(Debug)]
pub(crate) struct Casting {
    pub scratch: Scratch,
    /// Where walls cut casters.
    pub cuts: List<CutData>,
    /// For each map, its first cards' data and then its second cards'.
    buffer: wgpu::Buffer,
    stance: wgpu::Buffer,
    layout: wgpu::BindGroupLayout,
    /// With the results of a veil's first pass, and with those of its second.
    bind_groups: Vec<wgpu::BindGroup>,
}

/// The walls that cut casters.
#[derive(Debug, Default)]
pub(crate) struct Cutting {
    pub walls: Walls,
    /// For each of a shot's lamps, the walls that its light passes through.
    pub ignored_by_lamps: Vec<Vec<u64>>,
    /// These two tell whether the cards are those of the last frame.
    pub batch_versions: Vec<u64>,
    pub mesh_cards: Vec<TurningCard>,
}

/// The pipelines that make a bare copy, and that fill the overlays' tiles.
#[derive(Debug)]
pub(crate) struct OverlayPipelines {
    pub bare: wgpu::RenderPipeline,
    pub tiles: wgpu::RenderPipeline,
}

/// Which of a map's bindings a pass takes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    pub map_index: usize,
    pub is_for_second_cards: bool,
    pub is_veils_second_pass: bool,
}

impl Casting {
    pub fn new(
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        stance: &wgpu::Buffer,
    ) -> Self {
        let mut casting = Self {
            scratch: Scratch::new(device, [1; 2], 1),
            cuts: List::new(device, 1),
            buffer: bindings::buffer(device, 2 * MAX_MAPS * STRIDE, wgpu::BufferUsages::UNIFORM),
            stance: stance.clone(),
            layout: layout.clone(),
            bind_groups: Vec::new(),
        };
        casting.rebind(device);
        casting
    }

    /// Binds again, after a texture has been replaced.
    pub fn rebind(&mut self, device: &wgpu::Device) {
        let bind = |[front, back]: &[wgpu::TextureView; 2]| {
            let size = wgpu::BufferSize::new(size_of::<CastingData>() as u64);
            let resources = [
                Buffer(wgpu::BufferBinding { buffer: &self.buffer, offset: 0, size }),
                self.stance.as_entire_binding(),
                self.cuts.binding(),
                TextureView(&self.scratch.bare),
                TextureView(front),
                TextureView(back),
            ];
            bindings::bind_group(device, &self.layout, resources)
        };
        self.bind_groups = self.scratch.veils.iter().map(bind).collect();
    }

    /// Uploads each map's data, in the plan's order.
    pub fn write(&self, queue: &wgpu::Queue, maps: impl Iterator<Item = CastingData>) {
        let mut bytes = Vec::new();
        for data in maps.flat_map(CastingData::with_second) {
            bytes.extend(bytemuck::bytes_of(&data));
            bytes.resize(bytes.len().next_multiple_of(STRIDE), 0);
        }
        queue.write_buffer(&self.buffer, 0, &bytes);
    }

    /// Sets group 0.
    pub fn bind(&self, pass: &mut wgpu::RenderPass, turn: Turn) {
        let offset = (2 * turn.map_index + usize::from(turn.is_for_second_cards)) * STRIDE;
        let bind_group = &self.bind_groups[usize::from(!turn.is_veils_second_pass)];
        pass.set_bind_group(0, bind_group, &[offset as u32]);
    }
}
