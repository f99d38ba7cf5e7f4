//! A batch's sprites, styles or frames on the GPU. They are textures, which any device can read in
//! a vertex shader.

use std::marker::PhantomData;
use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::Pod;
use standee::gpu::{Table, changed_slots};

use crate::sprites::PAGE;

pub(super) struct List<T> {
    pub view: TextureView,
    /// How many entries it has room for.
    pub room: usize,
    texture: Texture,
    entries: PhantomData<T>,
}

pub(super) fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}

impl<T: Pod> List<T> {
    /// It starts with `entries`, and zeros after them.
    pub fn new(device: &RenderDevice, queue: &RenderQueue, entries: &[T], room: usize) -> Self {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some("standee_sprites"),
            size: extent(Table::<T>::size(room)),
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba32Uint,
            usage: TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let list =
            Self { view: texture.create_view(&default()), room, texture, entries: PhantomData };
        list.write(queue, entries, 0..entries.len());
        list
    }

    /// Sends the pages of `entries` that have changed.
    pub fn write_pages(&self, queue: &RenderQueue, entries: &[T], changed: &[bool]) {
        for part in changed_slots(changed, PAGE, entries.len()) {
            self.write(queue, entries, part);
        }
    }

    fn write(&self, queue: &RenderQueue, entries: &[T], part: Range<usize>) {
        for patch in Table::<T>::patches(entries, part) {
            let [x, y] = patch.corner;
            let target = TexelCopyTextureInfo {
                origin: Origin3d { x, y, z: 0 },
                ..self.texture.as_image_copy()
            };
            let layout =
                TexelCopyBufferLayout { bytes_per_row: Some(patch.bytes_per_row()), ..default() };
            queue.write_texture(target, patch.bytes, layout, extent(patch.size));
        }
    }

    /// Copies it to `copy`, which it makes if there is none.
    pub fn keep_in(
        &self,
        copy: &mut Option<Self>,
        device: &RenderDevice,
        queue: &RenderQueue,
        encoder: &mut CommandEncoder,
    ) {
        let copy = copy.get_or_insert_with(|| Self::new(device, queue, &[], self.room));
        let [from, to] = [self, copy].map(|list| list.texture.as_image_copy());
        encoder.copy_texture_to_texture(from, to, self.texture.size());
    }
}
