//! A list of sprites, frames or styles on the GPU.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use standee::gpu::Table;

use crate::{bindings, portable};

#[derive(Debug)]
enum Memory {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
}

#[derive(Debug)]
pub(crate) struct List<T>(Memory, PhantomData<T>);

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: 1,
    }
}

impl<T: Pod> List<T> {
    /// All zeros. It has room for at least one entry, since a binding can't be empty.
    pub fn new(device: &wgpu::Device, len: usize) -> Self {
        if !portable::is_needed_by(device) {
            let size = len.max(1) * size_of::<T>();
            let buffer = bindings::buffer(device, size, wgpu::BufferUsages::STORAGE);
            return Self(Memory::Buffer(buffer), PhantomData);
        }
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("standee"),
            size: extent(Table::<T>::size(len)),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        Self(Memory::Texture(view), PhantomData)
    }

    /// The most entries that the device can hold in one.
    pub fn max_len(device: &wgpu::Device) -> usize {
        match portable::is_needed_by(device) {
            true => Table::<T>::max_len(device.limits().max_texture_dimension_2d),
            false => device.limits().max_storage_buffer_binding_size as usize / size_of::<T>(),
        }
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        match &self.0 {
            Memory::Buffer(buffer) => buffer.as_entire_binding(),
            Memory::Texture(view) => wgpu::BindingResource::TextureView(view),
        }
    }

    /// Sends a part of `entries`.
    pub fn write(&self, queue: &wgpu::Queue, entries: &[T], part: Range<usize>) {
        match &self.0 {
            Memory::Buffer(_) if part.is_empty() => (),
            Memory::Buffer(buffer) => {
                let offset = (part.start * size_of::<T>()) as u64;
                queue.write_buffer(buffer, offset, bytemuck::cast_slice(&entries[part]));
            }
            Memory::Texture(view) => {
                for patch in Table::<T>::patches(entries, part) {
                    let [x, y] = patch.corner;
                    let target = wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x, y, z: 0 },
                        ..view.texture().as_image_copy()
                    };
                    let layout = wgpu::TexelCopyBufferLayout {
                        bytes_per_row: Some(patch.bytes_per_row()),
                        ..Default::default()
                    };
                    queue.write_texture(target, patch.bytes, layout, extent(patch.size));
                }
            }
        }
    }
}
