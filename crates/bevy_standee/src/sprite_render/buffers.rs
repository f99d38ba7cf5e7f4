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

use super::collages::GpuCollages;
use super::tables::Tables;
use crate::maps::Shadows;
use crate::sprites::{Batch, BatchKey, Batches};

/// A batch with more sprites isn't worth measuring: it is taken to cast into every map.
const MOST_MEASURED: u32 = 4096;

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
    pub collages: GpuCollages,
    /// Quads enough for the largest batch. Instances as small as a quad would leave a GPU idle.
    pub indices: Option<Buffer>,
}

pub(super) struct GpuBatch {
    pub key: BatchKey,
    pub slot_count: u32,
    pub fading: Vec<(u32, Blending)>,
    chunks: SpriteChunks,
    /// Whether any has had a caster that may have a second card in the sun's maps.
    pub may_cast_twice: bool,
    /// Whether it was drawn before any of its sprites had a style.
    pub was_plain: bool,
    pub tables: Tables,
    /// The last frame's, while a camera wants motion vectors.
    pub previous_tables: Option<Tables>,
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
        may_see: impl Fn(&Aabb) -> bool,
        min_length: f32,
        skipped: Option<&HashSet<u32>>,
    ) -> Option<impl Iterator<Item = u32>> {
        let in_view = self.chunks.seen(min_length, may_see);
        let all = match in_view {
            Some(_) => 0..0,
            None => skipped.map(|_| 0..self.slot_count)?,
        };
        let slots = in_view.into_iter().flatten().chain(all);
        Some(slots.filter(move |slot| skipped.is_none_or(|own| !own.contains(slot))))
    }

    /// What its sprites cast into maps.
    fn overlaid(&self, batch: &Batch, min_length: f32) -> impl Iterator<Item = Overlaid> {
        let mut half_clear = Spread::EMPTY;
        let casting = self.fading.iter().filter(|(_, blending)| blending.casts());
        let spreads = casting.filter_map(|&(slot, _)| batch.spread_of(slot as usize));
        spreads.for_each(|own| half_clear.include(own));
        // Hooks may move a sprite anywhere.
        let has_hooks = batch.key.material.is_some();
        let is_measured = !has_hooks && self.slot_count <= MOST_MEASURED;
        let whole = Overlaid {
            cards: if is_measured { Aabb::EMPTY } else { Overlaid::ANYWHERE },
            half_clear: match half_clear.world_bounds(min_length) {
                Some(_) if has_hooks => Overlaid::ANYWHERE,
                bounds => bounds.unwrap_or(Aabb::EMPTY),
            },
        };
        let chunks = self.chunks.spreads().take_while(move |_| is_measured);
        let cards = chunks.filter_map(move |spread| spread.world_bounds(min_length));
        cards.map(|cards| Overlaid { cards, ..Overlaid::EMPTY }).chain([whole])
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

/// A test that passes every box that a camera may see.
pub(super) fn in_frustum(frustum: Option<&Frustum>) -> impl Fn(&Aabb) -> bool {
    move |bounds| {
        let bounds = LocalAabb::from_min_max(bounds.min.into(), bounds.max.into());
        frustum.is_none_or(|own| own.intersects_obb(&bounds, &Affine3A::IDENTITY, false, false))
    }
}

/// Writes straight from the main world's batches, which saves copying them first.
pub(super) fn upload_batches(
    gpu: Option<ResMut<GpuBatches>>,
    mut shadows: ResMut<Shadows>,
    batches: Extract<Res<Batches>>,
    images: Extract<Res<Assets<Image>>>,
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
    gpu.collages.update(&batches.gallery, &images, &device, &queue);
    for batch in batches.iter() {
        let collage = &batches.gallery.collages[&batch.key.collage];
        if collage.frames.is_empty() {
            continue;
        }
        if batch.sprites.len() > max_slots {
            warn_once!("This device draws only {max_slots} sprites of one atlas.");
        }
        let slot_count = batch.sprites.len().min(max_slots);
        let room = slot_count.next_power_of_two().min(max_slots);
        let new_tables = || Tables::new(&device, &queue, batch, collage, room);
        let mut own = match older.remove(&batch.id) {
            Some(own) if own.tables.suits(batch, collage, room) => {
                own.tables.write_changes(&queue, batch, collage);
                own
            }
            Some(own) => GpuBatch { tables: new_tables(), previous_tables: None, ..own },
            None => GpuBatch {
                key: batch.key.clone(),
                slot_count: 0,
                fading: Vec::new(),
                chunks: default(),
                may_cast_twice: false,
                was_plain: batch.styles.is_empty(),
                tables: new_tables(),
                previous_tables: None,
                bound: None,
            },
        };
        own.previous_tables.take_if(|_| !wants_motion);
        let old_count = std::mem::replace(&mut own.slot_count, slot_count as u32);
        if batch.changed_pages.contains(&true) || own.slot_count != old_count {
            // Hooks may move a sprite anywhere, and a marker may be of any size.
            if batch.key.material.is_none() && !batch.key.has_markers {
                own.chunks.update(slot_count, batch.changed_slots(), |slot| batch.spread_of(slot));
            }
            own.may_cast_twice = batch.sprites.iter().any(SpriteData::may_cast_twice);
            own.fading.clear();
            own.fading.extend(batch.fading().take_while(|&(slot, _)| slot < own.slot_count));
        }
        let layers = &batch.key.render_layers;
        shadows.overlaid.extend(own.overlaid(batch, min_length).map(|own| (own, layers.clone())));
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
