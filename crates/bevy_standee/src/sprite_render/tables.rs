//! A batch's sprites, styles and frames on the GPU. They are in a texture, which any device can read
//! in a vertex shader. They share one, because WebGL 2 has few slots for textures.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::Pod;
use standee::gpu::{FrameData, SpriteData, StyleData, Table, changed_slots};

use crate::sprites::{Batch, Collage, PAGE};

/// The sprites' rows come first, then the styles', and then the frames'.
pub(super) struct Tables {
    pub view: TextureView,
    texture: Texture,
    /// How many sprites it has room for.
    room: usize,
    frame_room: usize,
    styles_row: u32,
    frames_row: u32,
}

pub(super) fn extent([width, height]: [u32; 2]) -> Extent3d {
    Extent3d { width, height, depth_or_array_layers: 1 }
}

fn table_texture(device: &RenderDevice, size: Extent3d) -> Texture {
    device.create_texture(&TextureDescriptor {
        label: Some("standee_sprites"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba32Uint,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST,
        view_formats: &[],
    })
}

impl Tables {
    /// The most sprites that a batch can have. Their styles take twice their rows, and frames the rest.
    pub fn max_slots(device: &RenderDevice) -> usize {
        Table::<SpriteData>::max_len(device.limits().max_texture_dimension_2d / 4)
    }

    /// With a collage's frames, and as many of a batch's sprites as there is `room` for.
    pub fn new(
        device: &RenderDevice,
        queue: &RenderQueue,
        batch: &Batch,
        collage: &Collage,
        room: usize,
    ) -> Self {
        let frames = &collage.frame_data;
        let frame_room = frames.len().next_power_of_two();
        let sizes = [
            Table::<SpriteData>::size(room),
            if batch.styles.is_empty() { [0; 2] } else { Table::<StyleData>::size(room) },
            Table::<FrameData>::size(frame_room),
        ];
        let width = sizes.iter().fold(0, |widest, size| size[0].max(widest));
        let [styles_row, frames_row] = [sizes[0][1], sizes[0][1] + sizes[1][1]];
        let texture = table_texture(device, extent([width, frames_row + sizes[2][1]]));
        let view = texture.create_view(&default());
        let tables = Self { view, texture, room, frame_room, styles_row, frames_row };
        tables.write(queue, frames_row, frames, 0..frames.len());
        tables.write_slots(queue, batch, 0..batch.sprites.len().min(room));
        tables
    }

    pub fn has_styles(&self) -> bool {
        self.frames_row > self.styles_row
    }

    /// Whether it can go on holding a batch, with enough `room` and not far more.
    pub fn suits(&self, batch: &Batch, collage: &Collage, room: usize) -> bool {
        (room..=4 * room).contains(&self.room)
            && self.has_styles() != batch.styles.is_empty()
            && collage.frames.len() <= self.frame_room
    }

    /// What shaders add to the index of a style, and of a frame.
    pub fn first_indices(&self) -> [u32; 2] {
        [
            Table::<StyleData>::index_of_row(self.styles_row),
            Table::<FrameData>::index_of_row(self.frames_row),
        ]
    }

    /// Sends the pages and the frames that have changed in this frame.
    pub fn write_changes(&self, queue: &RenderQueue, batch: &Batch, collage: &Collage) {
        let frames = collage.changed_frames.clone().unwrap_or_default();
        self.write(queue, self.frames_row, &collage.frame_data, frames);
        for slots in changed_slots(&batch.changed_pages, PAGE, batch.sprites.len().min(self.room)) {
            self.write_slots(queue, batch, slots);
        }
    }

    fn write_slots(&self, queue: &RenderQueue, batch: &Batch, slots: Range<usize>) {
        self.write(queue, 0, &batch.sprites, slots.clone());
        if self.has_styles() {
            self.write(queue, self.styles_row, &batch.styles, slots);
        }
    }

    fn write<T: Pod>(&self, queue: &RenderQueue, row: u32, entries: &[T], part: Range<usize>) {
        for patch in Table::<T>::patches(entries, part) {
            let [x, y] = patch.corner;
            let target = TexelCopyTextureInfo {
                origin: Origin3d { x, y: row + y, z: 0 },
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
        encoder: &mut CommandEncoder,
    ) {
        let copy = copy.get_or_insert_with(|| {
            let texture = table_texture(device, self.texture.size());
            Self { view: texture.create_view(&default()), texture, ..*self }
        });
        let [from, to] = [self, copy].map(|tables| tables.texture.as_image_copy());
        encoder.copy_texture_to_texture(from, to, self.texture.size());
    }
}
