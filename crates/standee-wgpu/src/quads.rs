//! An index buffer that picks sprites out of their batches.

use std::ops::Range;

use standee::gpu::{Quad, index_range, quad_of};

use crate::bindings;

/// GPUs fill their vertex batches badly from instances of four vertices, so each holds many cards.
pub(crate) const SPRITES_PER_INSTANCE: usize = 64;

#[derive(Debug)]
pub(crate) struct Quads {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffer: Option<wgpu::Buffer>,
    unsent: Vec<Quad>,
}

impl Quads {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), buffer: None, unsent: Vec::new() }
    }

    /// Returns the indices that draw these slots, once they are sent.
    pub fn push(&mut self, slots: impl Iterator<Item = u32>) -> Range<u32> {
        let start = self.unsent.len() as u32;
        self.unsent.extend(slots.map(quad_of));
        index_range(start..self.unsent.len() as u32)
    }

    /// Replaces the buffer's quads with those pushed since it was last called.
    pub fn send(&mut self) {
        let bytes: &[u8] = bytemuck::cast_slice(&self.unsent);
        if !bytes.is_empty() {
            self.buffer.take_if(|held| held.size() < bytes.len() as u64);
            let room = bytes.len().next_power_of_two();
            let make = || bindings::buffer(&self.device, room, wgpu::BufferUsages::INDEX);
            let buffer = self.buffer.get_or_insert_with(make);
            self.queue.write_buffer(buffer, 0, bytes);
        }
        self.unsent.clear();
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, indices: Range<u32>) {
        if let Some(buffer) = self.buffer.as_ref().filter(|_| !indices.is_empty()) {
            pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}
