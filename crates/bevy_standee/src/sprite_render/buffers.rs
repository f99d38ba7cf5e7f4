//! Each batch on the GPU.

use std::any::TypeId;
use std::collections::BTreeMap;

use bevy::camera::primitives::{Aabb as LocalAabb, Frustum};
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::MotionVectorPrepass;
use bevy::math::Affine3A;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use standee::gpu::{Overlaid, Spread, SpriteChunks, SpriteData, index_range, quad_of};
use standee::{Aabb, Blending};

use super::tables::{Tables, extent};
use crate::maps::Shadows;
use crate::sprites::{Batch, BatchKey, Batches};

/// A batch with more sprites isn't worth measuring: it is taken to cast into every map.
const MOST_MEASURED: usize = 1024;

/// Which shaders a batch needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Variant {
    Plain,
    Styled,
    Material(TypeId),
}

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
    pub fading: Vec<(u32, Blending)>,
    chunks: SpriteChunks,
    /// Of all its sprites, if they are few.
    spread: Spread,
    /// Whether any has had a caster that may have a second card in the sun's maps.
    pub may_cast_twice: bool,
    /// Whether it was drawn before any of its sprites had a style.
    pub was_plain: bool,
    pub tables: Tables,
    /// The last frame's, while a camera wants motion vectors.
    pub previous_tables: Option<Tables>,
    pub mips: Option<TextureView>,
    /// `None` while the image is loading.
    pub bound: Option<Bound>,
}

/// A batch's bind groups.
pub(super) struct Bound {
    /// What is in them.
    pub ids: (BufferId, [TextureViewId; 6]),
    pub own: BindGroup,
    pub previous: BindGroup,
}

impl GpuBatches {
    /// With their ids.
    pub fn seen_by<'a>(
        &'a self,
        layers: Option<&'a RenderLayers>,
    ) -> impl Iterator<Item = (u64, &'a GpuBatch)> {
        let all = self.batches.iter().map(|(&id, batch)| (id, batch));
        all.filter(move |(_, batch)| batch.key.render_layers.intersects(layers.unwrap_or_default()))
    }
}

impl GpuBatch {
    /// The slots that a view may see, in order, or `None` if it should draw them all. Casters lean
    /// by up to `min_length`.
    pub fn seen_slots(
        &self,
        frustum: Option<&Frustum>,
        min_length: f32,
        skipped: Option<&HashSet<u32>>,
    ) -> Option<impl Iterator<Item = u32>> {
        let in_frustum = frustum.and_then(|frustum| {
            self.chunks.seen(min_length, |bounds| {
                let bounds = LocalAabb::from_min_max(bounds.min.into(), bounds.max.into());
                // A sun's casters may be nearer than its near plane.
                frustum.intersects_obb(&bounds, &Affine3A::IDENTITY, false, false)
            })
        });
        let all = match in_frustum {
            Some(_) => 0..0,
            None => skipped.map(|_| 0..self.slot_count)?,
        };
        let slots = in_frustum.into_iter().flatten().chain(all);
        Some(slots.filter(move |slot| skipped.is_none_or(|own| !own.contains(slot))))
    }

    /// Follows the sprites that have changed, and returns what they all cast into maps.
    fn measure(&mut self, batch: &Batch, is_new: bool, min_length: f32) -> Overlaid {
        let is_measured = batch.sprites.len() <= MOST_MEASURED;
        let spread_of = |slots: &mut dyn Iterator<Item = usize>| {
            let mut all = Spread::EMPTY;
            slots.filter_map(|slot| batch.spread_of(slot)).for_each(|own| all.include(own));
            all
        };
        if is_new || batch.changed_pages.contains(&true) {
            self.may_cast_twice = batch.sprites.iter().any(SpriteData::may_cast_twice);
            self.spread = spread_of(&mut (0..batch.sprites.len()).take_while(|_| is_measured));
        }
        let casting = self.fading.iter().filter(|(.., blending)| blending.casts());
        let half_clear = spread_of(&mut casting.map(|&(slot, ..)| slot as usize));
        // Hooks may move a sprite anywhere.
        let [cards, half_clear] =
            [self.spread, half_clear].map(|own| match own.world_bounds(min_length) {
                Some(_) if batch.key.material.is_some() => Overlaid::ANYWHERE,
                bounds => bounds.unwrap_or(Aabb::EMPTY),
            });
        Overlaid { cards: if is_measured { cards } else { Overlaid::ANYWHERE }, half_clear }
    }

    pub fn variant(&self) -> Variant {
        match self.key.material {
            Some(material) => Variant::Material(material.type_id()),
            None if self.tables.has_styles() => Variant::Styled,
            None => Variant::Plain,
        }
    }
}

pub(super) fn filled_buffer(device: &RenderDevice, usage: BufferUsages, contents: &[u8]) -> Buffer {
    device.create_buffer_with_data(&BufferInitDescriptor {
        label: Some("standee_sprites"),
        contents,
        usage,
    })
}

fn mips_texture(device: &RenderDevice, queue: &RenderQueue, batch: &Batch) -> Option<TextureView> {
    let mips = batch.mips.as_ref()?;
    let descriptor = TextureDescriptor {
        label: Some("standee_mips"),
        size: extent(mips.size()),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format: TextureFormat::Rgba8UnormSrgb,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = device.create_texture_with_data(queue, &descriptor, default(), mips.bytes());
    Some(texture.create_view(&default()))
}

/// Writes straight from the main world's batches, which saves copying them first.
pub(super) fn upload_batches(
    gpu: Option<ResMut<GpuBatches>>,
    mut shadows: ResMut<Shadows>,
    batches: Extract<Res<Batches>>,
    motion_cameras: Extract<Query<(), With<MotionVectorPrepass>>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let Some(gpu) = gpu.map(ResMut::into_inner) else {
        return;
    };
    let max_slots = Tables::max_slots(&device);
    let stances = shadows.cameras.iter().filter_map(|camera| camera.sprite_facing);
    let min_length = stances.map(|own| own.0.min_length()).fold(0.0, f32::max);
    let mut older = std::mem::take(&mut gpu.batches);
    let wants_motion = !motion_cameras.is_empty();
    if wants_motion && !older.is_empty() {
        keep_previous(&mut older, &device, &queue);
    }
    for batch in batches.iter().filter(|batch| !batch.frames.is_empty()) {
        if batch.sprites.len() > max_slots {
            warn_once!("This device draws only {max_slots} sprites of one atlas.");
        }
        let slot_count = batch.sprites.len().min(max_slots);
        let room = slot_count.next_power_of_two().min(max_slots);
        let new_tables = || Tables::new(&device, &queue, batch, room);
        let is_new = !older.contains_key(&batch.id);
        let mut own = match older.remove(&batch.id) {
            Some(own) if own.tables.suits(batch, room) => {
                own.tables.write_changes(&queue, batch);
                own
            }
            Some(own) => GpuBatch { tables: new_tables(), previous_tables: None, ..own },
            None => GpuBatch {
                key: batch.key.clone(),
                slot_count: 0,
                fading: Vec::new(),
                chunks: default(),
                spread: Spread::EMPTY,
                may_cast_twice: false,
                was_plain: batch.styles.is_empty(),
                tables: new_tables(),
                previous_tables: None,
                mips: None,
                bound: None,
            },
        };
        if batch.frames_changed || own.mips.is_none() {
            own.mips = mips_texture(&device, &queue, batch);
        }
        own.previous_tables.take_if(|_| !wants_motion);
        own.slot_count = slot_count as u32;
        // Hooks may move a sprite anywhere.
        if batch.key.material.is_none() {
            own.chunks.update(slot_count, batch.changed_slots(), |slot| batch.spread_of(slot));
        }
        own.fading.clear();
        own.fading.extend(batch.fading().take_while(|&(slot, ..)| slot < own.slot_count));
        let overlaid = own.measure(batch, is_new, min_length);
        shadows.overlaid.push((overlaid, batch.key.render_layers.clone()));
        gpu.batches.insert(batch.id, own);
    }

    let most_slots = gpu.batches.values().map(|batch| batch.slot_count).max();
    gpu.indices = most_slots.map(|slot_count| {
        let size = u64::from(index_range(0..slot_count).end) * size_of::<u32>() as u64;
        gpu.indices.take().filter(|indices| indices.size() >= size).unwrap_or_else(|| {
            let indices: Vec<_> = (0..slot_count.next_power_of_two()).map(quad_of).collect();
            filled_buffer(&device, BufferUsages::INDEX, bytemuck::cast_slice(&indices))
        })
    });
}

fn keep_previous(
    batches: &mut BTreeMap<u64, GpuBatch>,
    device: &RenderDevice,
    queue: &RenderQueue,
) {
    let mut encoder = device.create_command_encoder(&default());
    for batch in batches.values_mut() {
        batch.tables.keep_in(&mut batch.previous_tables, device, &mut encoder);
    }
    // Submitted now, or this frame's writes would come first.
    queue.submit([encoder.finish()]);
}
