//! A list of sprites, frames or styles on the GPU. It is a texture, which any device can read in a
//! vertex shader.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;
use standee::gpu::Table;

#[derive(Debug)]
pub(crate) struct List<T>(wgpu::TextureView, PhantomData<T>);

pub(crate) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

impl<T: Pod> List<T> {
    /// All zeros. It has room for at least one entry, since a binding can't be empty.
    pub fn new(device: &wgpu::Device, len: usize) -> Self {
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
        Self(texture.create_view(&Default::default()), PhantomData)
    }

    /// The most entries that the device can hold in one.
    pub fn max_len(device: &wgpu::Device) -> usize {
        Table::<T>::max_len(device.limits().max_texture_dimension_2d)
    }

    pub fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(&self.0)
    }

    /// Sends a part of `entries`.
    pub fn write(&self, queue: &wgpu::Queue, entries: &[T], part: Range<usize>) {
        for patch in Table::patches(entries, part) {
            let [x, y] = patch.corner;
            let target = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x, y, z: 0 },
                ..self.0.texture().as_image_copy()
            };
            let layout = wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(patch.bytes_per_row()),
                ..Default::default()
            };
            queue.write_texture(target, patch.bytes, layout, extent(patch.size));
        }
    }
}
