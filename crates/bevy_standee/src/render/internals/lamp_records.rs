//! Where a camera's [records](super::view_data) go on a device with no storage buffers.
//!
//! Bevy's point and spot lights are then a uniform of fixed length, and we take its last slots, two
//! records to each. All cameras share that uniform, so each copies its own in before it is drawn.

use std::ops::Range;

use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::{
    GlobalClusterableObjectMeta, GpuClusteredLight, MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS as SLOTS,
};
use bevy::prelude::*;
use bevy::render::GpuResourceAppExt;
use bevy::render::render_resource::{BindingResource, BufferUsages, RawBufferVec};
use bevy::render::renderer::{CurrentView, RenderContext, RenderDevice, RenderQueue};

use super::view_data::{RECORD_BYTES, record_count};
use crate::render::frame::Shadows;

const SLOT_BYTES: usize = size_of::<GpuClusteredLight>();
/// The floats of a slot that hold its records. Between them are a light's flags.
const FLOATS: [Range<usize>; 2] = [0..48, 52..68];

type Slot = [u8; SLOT_BYTES];

#[derive(Resource)]
pub(in crate::render) struct LampRecords {
    /// Zeros for a camera with no records, and then each other camera's slots.
    slots: RawBufferVec<Slot>,
    /// Where its slots start.
    by_camera: EntityHashMap<usize>,
    /// How many slots each camera gets. The first is always a dark lamp.
    slot_count: usize,
}

impl Default for LampRecords {
    fn default() -> Self {
        Self {
            slots: RawBufferVec::new(BufferUsages::COPY_SRC),
            by_camera: default(),
            slot_count: 0,
        }
    }
}

impl LampRecords {
    /// The index that the first of so many bytes of records will have.
    pub(super) fn first_of(byte_count: usize) -> usize {
        (2 * SLOTS).saturating_sub(byte_count / RECORD_BYTES)
    }

    /// A camera whose records would fill more than the whole uniform gets none.
    pub(super) fn push(&mut self, camera: Entity, records: &[u8]) {
        let Some(padding) = (self.slot_count * 2 * RECORD_BYTES).checked_sub(records.len()) else {
            return;
        };
        self.by_camera.insert(camera, self.slots.len());
        for pair in [&vec![0; padding], records]
            .concat()
            .chunks(2 * RECORD_BYTES)
        {
            let mut slot = [0; SLOT_BYTES];
            (FLOATS.into_iter().flatten().zip(pair)).for_each(|(at, &byte)| slot[at] = byte);
            self.slots.push(slot);
        }
    }

    pub(super) fn upload(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        self.slots.write_buffer(device, queue);
    }
}

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<LampRecords>()
        .add_systems(Core3d, copy_records.before(Core3dSystems::MainPass));
}

/// Takes the slots that this frame needs, and points any lamp in them at the dark one.
pub(in crate::render) fn take_slots(
    shadows: Res<Shadows>,
    mut records: ResMut<LampRecords>,
    mut lamps: ResMut<GlobalClusterableObjectMeta>,
) {
    if shadows.limits.has_cluster_storage {
        return;
    }
    let most_records = shadows.cameras.iter().map(record_count).max();
    let needed = most_records.map_or(0, |count| (count.div_ceil(2) + 1).min(SLOTS));
    // Shaders that have once looked for entries there go on doing so.
    let count = needed.max(records.slot_count);
    records.slot_count = count;
    records.by_camera.clear();
    records.slots.clear();
    records
        .slots
        .extend(std::iter::repeat_n([0; SLOT_BYTES], count));
    let dark_slot = SLOTS - count;
    for slot in lamps
        .entity_to_index
        .values_mut()
        .filter(|slot| **slot >= dark_slot)
    {
        *slot = dark_slot;
        warn_once!("On this device Standee leaves room for {dark_slot} lamps. Any more stay dark.");
    }
}

fn copy_records(
    (camera, records): (Res<CurrentView>, Res<LampRecords>),
    lamps: Res<GlobalClusterableObjectMeta>,
    mut context: RenderContext,
) {
    let source = records.slots.buffer().filter(|_| !records.slots.is_empty());
    let (Some(source), Some(BindingResource::Buffer(target))) =
        (source, lamps.gpu_clustered_lights.binding())
    else {
        return;
    };
    let (start, count) = (
        records.by_camera.get(&camera.0).map_or(0, |&start| start),
        records.slot_count,
    );
    let [from, to, size] = [start, SLOTS - count, count].map(|slots| (slots * SLOT_BYTES) as u64);
    (context.command_encoder()).copy_buffer_to_buffer(source, from, target.buffer, to, size);
}
