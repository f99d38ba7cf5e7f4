//! Each batch's buffers on the GPU.

use std::collections::BTreeMap;

use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;
use standee::gpu::{FrameData, SpriteData};

use super::pipelines::SpritePipelines;
use crate::batch::{Batch, BatchKey, Fading, PAGE};
use crate::limits::Limits;
use crate::packing::Batches;
use crate::render::images::plain_picture;

const SPRITE_BYTES: usize = size_of::<SpriteData>();
const QUAD_CORNERS: [u32; 6] = [0, 2, 1, 1, 2, 3];

#[derive(Resource, Default)]
pub(super) struct GpuBatches {
    /// By id, which is the order that they are drawn in.
    pub batches: BTreeMap<u64, GpuBatch>,
    /// Quads enough for the largest batch. Instances as small as a quad would leave a GPU idle.
    pub indices: Option<Buffer>,
}

pub(super) struct GpuBatch {
    pub key: BatchKey,
    pub slot_count: u32,
    pub fading: Vec<(u32, Fading)>,
    /// `None` while the image is loading.
    pub bind_group: Option<BindGroup>,
    bound_textures: Option<[TextureViewId; 2]>,
    sprites: Buffer,
    /// Last frame's sprites, while a camera wants motion vectors.
    previous: Option<Buffer>,
    frames: Buffer,
}

/// The indices that draw a run of slots.
pub(super) fn index_range(slots: std::ops::Range<u32>) -> std::ops::Range<u32> {
    slots.start * QUAD_CORNERS.len() as u32..slots.end * QUAD_CORNERS.len() as u32
}

fn sprite_buffer(device: &RenderDevice, size: u64) -> Buffer {
    device.create_buffer(&BufferDescriptor {
        label: Some("standee_sprites"),
        size,
        usage: BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn filled_buffer(device: &RenderDevice, usage: BufferUsages, contents: &[u8]) -> Buffer {
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("standee_sprites"),
        contents,
        usage,
    })
}

fn frame_buffer(device: &RenderDevice, batch: &Batch) -> Buffer {
    let frames: Vec<_> = batch.frames.iter().map(FrameData::new).collect();
    filled_buffer(device, BufferUsages::STORAGE, bytemuck::cast_slice(&frames))
}

/// Writes straight from the main world's batches, which saves copying them first.
pub(super) fn upload_batches(
    gpu: Option<ResMut<GpuBatches>>,
    batches: Extract<Res<Batches>>,
    limits: Extract<Res<Limits>>,
    motion_cameras: Extract<Query<(), With<MotionVectorPrepass>>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let Some(gpu) = gpu
        .filter(|_| limits.has_storage_buffers)
        .map(ResMut::into_inner)
    else {
        return;
    };
    let mut older = std::mem::take(&mut gpu.batches);
    let wants_motion = !motion_cameras.is_empty();
    if wants_motion && !older.is_empty() {
        keep_previous(&mut older, &device, &queue);
    }
    let max_slots = device.limits().max_storage_buffer_binding_size as usize / SPRITE_BYTES;
    for batch in batches.iter().filter(|batch| !batch.frames.is_empty()) {
        if batch.sprites.len() > max_slots {
            warn_once!("This device draws only {max_slots} sprites of one atlas.");
        }
        let sprites = &batch.sprites[..batch.sprites.len().min(max_slots)];
        let size = (sprites.len().next_power_of_two().min(max_slots) * SPRITE_BYTES) as u64;
        let fits = |own: &GpuBatch| (size..=4 * size).contains(&own.sprites.size());
        let mut own = match older.remove(&batch.id).filter(fits) {
            Some(own) => {
                write_changed_pages(&queue, &own.sprites, sprites, &batch.changed_pages);
                own
            }
            None => {
                let buffer = sprite_buffer(&device, size);
                queue.write_buffer(&buffer, 0, bytemuck::cast_slice(sprites));
                GpuBatch {
                    key: batch.key.clone(),
                    slot_count: 0,
                    fading: Vec::new(),
                    bind_group: None,
                    bound_textures: None,
                    sprites: buffer,
                    previous: None,
                    frames: frame_buffer(&device, batch),
                }
            }
        };
        if batch.frames_changed {
            (own.frames, own.bound_textures) = (frame_buffer(&device, batch), None);
        }
        if !wants_motion && own.previous.take().is_some() {
            own.bound_textures = None;
        }
        own.slot_count = sprites.len() as u32;
        let fading = batch.fading.range(..own.slot_count);
        own.fading.clear();
        (own.fading).extend(fading.map(|(&slot, &fading)| (slot, fading)));
        gpu.batches.insert(batch.id, own);
    }

    let most_slots = gpu.batches.values().map(|batch| batch.slot_count).max();
    gpu.indices = most_slots.map(|slot_count| {
        let size = u64::from(index_range(0..slot_count).end) * size_of::<u32>() as u64;
        (gpu.indices.take().filter(|indices| indices.size() >= size)).unwrap_or_else(|| {
            let quad = |slot| QUAD_CORNERS.map(|corner| 4 * slot + corner);
            let indices: Vec<_> = (0..slot_count.next_power_of_two()).map(quad).collect();
            filled_buffer(&device, BufferUsages::INDEX, bytemuck::cast_slice(&indices))
        })
    });
}

fn write_changed_pages(
    queue: &RenderQueue,
    buffer: &Buffer,
    sprites: &[SpriteData],
    changed: &[bool],
) {
    let mut start = 0;
    for run in changed.chunk_by(|a, b| a == b) {
        let end = (start + run.len() * PAGE).min(sprites.len());
        if run[0] && start < end {
            let offset = (start * SPRITE_BYTES) as u64;
            queue.write_buffer(buffer, offset, bytemuck::cast_slice(&sprites[start..end]));
        }
        start = end;
    }
}

fn keep_previous(
    batches: &mut BTreeMap<u64, GpuBatch>,
    device: &RenderDevice,
    queue: &RenderQueue,
) {
    let mut encoder = device.create_command_encoder(&default());
    for batch in batches.values_mut() {
        let previous = batch.previous.get_or_insert_with(|| {
            batch.bound_textures = None;
            sprite_buffer(device, batch.sprites.size())
        });
        encoder.copy_buffer_to_buffer(&batch.sprites, 0, previous, 0, None);
    }
    // Submitted now, or this frame's writes would come first.
    queue.submit([encoder.finish()]);
}

pub(super) fn bind_batches(
    mut gpu: ResMut<GpuBatches>,
    images: Res<RenderAssets<GpuImage>>,
    (pipelines, cache, device): (Res<SpritePipelines>, Res<PipelineCache>, Res<RenderDevice>),
) {
    let view = |id| Some(&plain_picture(&images, id)?.texture_view);
    for batch in gpu.batches.values_mut() {
        let Some(art) = view(batch.key.image) else {
            (batch.bind_group, batch.bound_textures) = (None, None);
            continue;
        };
        let normal_map = batch.key.normal_map.and_then(view);
        let textures = Some([art.id(), normal_map.unwrap_or(art).id()]);
        if std::mem::replace(&mut batch.bound_textures, textures) == textures {
            continue;
        }
        // The WGSL's `SpriteLook`.
        let look = [
            normal_map.is_some(),
            batch.key.is_lit,
            batch.key.receives_shadows,
            false,
        ];
        let look = filled_buffer(
            &device,
            BufferUsages::UNIFORM,
            bytemuck::bytes_of(&look.map(u32::from)),
        );
        batch.bind_group = Some(device.create_bind_group(
            "standee_sprites",
            &cache.get_bind_group_layout(&pipelines.batch_layout),
            &BindGroupEntries::sequential((
                batch.sprites.as_entire_binding(),
                (batch.previous.as_ref().unwrap_or(&batch.sprites)).as_entire_binding(),
                batch.frames.as_entire_binding(),
                look.as_entire_binding(),
                art,
                normal_map.unwrap_or(art),
            )),
        ));
    }
}
