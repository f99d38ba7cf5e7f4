//! Where a camera's [records](super::records) go on a device with no storage buffers.
//!
//! Bevy's point and spot lights are then a uniform of fixed length, and we take its last slots, two
//! records to each. All cameras share that uniform, so each copies its own in before it is drawn.

use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::{
    GlobalClusterableObjectMeta, GpuClusteredLight, MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS as SLOTS,
};
use bevy::prelude::*;
use bevy::render::render_resource::{BindingResource, BufferUsages, RawBufferVec};
use bevy::render::renderer::{CurrentView, RenderContext, RenderDevice, RenderQueue};
use bevy::render::{GpuResourceAppExt, Render};

use super::records::{RECORD_FLOATS, record_count};
use crate::base::RenderStep;
use crate::maps::Shadows;

const SLOT_BYTES: usize = size_of::<GpuClusteredLight>();
const RECORDS_PER_SLOT: usize = 2;

/// The floats of Bevy's `ClusteredLight` that hold a slot's records, each with its index in the
/// struct. The one that is left out has the light's flags.
const CARRYING_FLOATS: [(&str, usize); RECORDS_PER_SLOT * RECORD_FLOATS] = [
    ("light_custom_data.x", 0),
    ("light_custom_data.y", 1),
    ("light_custom_data.z", 2),
    ("light_custom_data.w", 3),
    ("color_inverse_square_range.x", 4),
    ("color_inverse_square_range.y", 5),
    ("color_inverse_square_range.z", 6),
    ("color_inverse_square_range.w", 7),
    ("position_radius.x", 8),
    ("position_radius.y", 9),
    ("position_radius.z", 10),
    ("position_radius.w", 11),
    ("shadow_depth_bias", 13),
    ("shadow_normal_bias", 14),
    ("spot_light_tan_angle", 15),
    ("soft_shadow_size", 16),
];

type Slot = [f32; SLOT_BYTES / size_of::<f32>()];

/// `stnd_read_lamp_slot`, which gives a slot's two records.
pub(super) fn wgsl() -> String {
    let floats = CARRYING_FLOATS.map(|(name, _)| format!("lamp.{name}")).join(", ");
    format!(
        "const STND_LAMP_SLOTS = {SLOTS}u;
        fn stnd_read_lamp_slot(slot: u32) -> mat4x4f {{
            let lamp = clustered_lights.data[slot];
            return mat4x4f({floats});
        }}\n"
    )
}

#[derive(Resource)]
pub(super) struct LampSlots {
    /// Zeros for a camera with no records, and then each other camera's slots.
    slots: RawBufferVec<Slot>,
    /// Where its slots start.
    by_camera: EntityHashMap<usize>,
    /// How many slots each camera gets. The first is always a dark lamp.
    slot_count: usize,
}

impl Default for LampSlots {
    fn default() -> Self {
        Self {
            slots: RawBufferVec::new(BufferUsages::COPY_SRC),
            by_camera: default(),
            slot_count: 0,
        }
    }
}

impl LampSlots {
    /// The index that the first of a camera's records will have.
    pub(super) fn first_record(record_count: usize) -> usize {
        (RECORDS_PER_SLOT * SLOTS).saturating_sub(record_count)
    }

    /// A camera whose records would fill more than the whole uniform gets none.
    pub(super) fn push(&mut self, camera: Entity, records: &[f32]) {
        let room = self.slot_count * CARRYING_FLOATS.len();
        let Some(padding) = room.checked_sub(records.len()) else {
            return;
        };
        self.by_camera.insert(camera, self.slots.len());
        let padded = [&vec![0.0; padding], records].concat();
        for floats in padded.chunks(CARRYING_FLOATS.len()) {
            let mut slot = Slot::default();
            for (&(_, index), &float) in CARRYING_FLOATS.iter().zip(floats) {
                slot[index] = float;
            }
            self.slots.push(slot);
        }
    }

    pub(super) fn upload(&mut self, device: &RenderDevice, queue: &RenderQueue) {
        self.slots.write_buffer(device, queue);
    }
}

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<LampSlots>()
        .add_systems(Render, take_slots.in_set(RenderStep::BindTexture))
        .add_systems(Core3d, copy_records.before(Core3dSystems::MainPass));
}

/// Takes the slots that this frame needs, and points any lamp in them at the dark one.
fn take_slots(
    shadows: Res<Shadows>,
    mut records: ResMut<LampSlots>,
    mut lamps: ResMut<GlobalClusterableObjectMeta>,
) {
    if shadows.limits.has_cluster_storage {
        return;
    }
    let most_records = shadows.cameras.iter().map(|own| record_count(own, &shadows.lamps)).max();
    let needed = most_records.map_or(0, |count| (count.div_ceil(RECORDS_PER_SLOT) + 1).min(SLOTS));
    // Shaders that have once looked for entries there go on doing so.
    let count = needed.max(records.slot_count);
    records.slot_count = count;
    records.by_camera.clear();
    records.slots.clear();
    records.slots.extend(std::iter::repeat_n(Slot::default(), count));
    let dark_slot = SLOTS - count;
    for slot in lamps.entity_to_index.values_mut().filter(|slot| **slot >= dark_slot) {
        *slot = dark_slot;
        warn_once!("On this device Standee leaves room for {dark_slot} lamps. Any more stay dark.");
    }
}

fn copy_records(
    camera: Res<CurrentView>,
    records: Res<LampSlots>,
    lamps: Res<GlobalClusterableObjectMeta>,
    mut context: RenderContext,
) {
    let source = records.slots.buffer().filter(|_| !records.slots.is_empty());
    let (Some(source), Some(BindingResource::Buffer(target))) =
        (source, lamps.gpu_clustered_lights.binding())
    else {
        return;
    };
    let start = records.by_camera.get(&camera.0).map_or(0, |&start| start);
    let count = records.slot_count;
    let [from, to, size] = [start, SLOTS - count, count].map(|slots| (slots * SLOT_BYTES) as u64);
    context.command_encoder().copy_buffer_to_buffer(source, from, target.buffer, to, size);
}
