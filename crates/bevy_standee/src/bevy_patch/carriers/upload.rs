//! Writing each camera's [records](super::records) into the bindings that carry them.
//!
//! A lone sun's matrices go in the lights' uniform, as the cascades' matrices of the unused lights,
//! from the last light back. That serves most games, and is the fastest to read.
//!
//! Further suns, blobs, characters' maps, lamps' overlays and the maps that the uniform has no room for
//! need the camera's storage buffer of clusters. Nothing reads past its last cluster, so the records follow that. Where Bevy
//! has no such buffer, they go in the [lamps' slots](super::lamp_slots).

use bevy::pbr::{
    GpuDirectionalCascade, GpuDirectionalLight, LightMeta, MAX_DIRECTIONAL_LIGHTS,
    ViewClusterBindings, ViewLightsUniformOffset,
};
use bevy::prelude::*;
use bevy::render::render_resource::{BindingResource, ShaderType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use standee::Features;

use super::lamp_slots::LampSlots;
use super::records::{
    MATRICES_PER_LIGHT, MATRIX_FLOATS, RECORD_FLOATS, has_overlays, pack, record_count,
    uniform_room,
};
use crate::maps::Shadows;
use crate::plan::ShadowDebugView;

const RECORD_BYTES: usize = size_of::<[f32; RECORD_FLOATS]>();

/// The last lights of the uniform, and where they start.
fn as_lights(matrices: &[f32]) -> (Vec<u8>, u64) {
    let light_bytes = GpuDirectionalLight::min_size().get() as usize;
    let cascade_bytes = GpuDirectionalCascade::min_size().get() as usize;
    let mut bytes = Vec::new();
    for in_light in matrices.chunks(MATRICES_PER_LIGHT * MATRIX_FLOATS).rev() {
        let start = bytes.len();
        for (index, matrix) in in_light.chunks(MATRIX_FLOATS).enumerate() {
            bytes.resize(start + index * cascade_bytes, 0);
            bytes.extend(bytemuck::cast_slice::<_, u8>(matrix));
        }
        bytes.resize(start + light_bytes, 0);
    }
    let start = MAX_DIRECTIONAL_LIGHTS * light_bytes - bytes.len();
    (bytes, start as u64)
}

pub(super) fn write_records(
    shadows: Res<Shadows>,
    lights: Res<LightMeta>,
    mut cameras: Query<(&mut ViewClusterBindings, &ViewLightsUniformOffset)>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut lamp_slots: ResMut<LampSlots>,
    mut records: Local<Vec<f32>>,
) {
    let uses_uniform = !shadows.features.contains(Features::MANY_SUNS);
    let always_reads_records =
        shadows.features.intersects(Features::MANY_SUNS | Features::OUTSIDE_MAPS);
    let lamps = &shadows.lamps;
    for camera in &shadows.cameras {
        let has_lamps = lamps.iter().any(has_overlays) || !camera.under_lamps.is_empty();
        let has_blobs = !camera.blobs.is_empty();
        if camera.suns.is_empty()
            && !has_lamps
            && !has_blobs
            && camera.debug_view == ShadowDebugView::Off
        {
            continue;
        }
        let Ok((mut clusters, own_lights)) = cameras.get_mut(camera.entity) else {
            continue;
        };
        let room = uniform_room(camera) * MATRIX_FLOATS;
        let count = record_count(camera, lamps);
        let mut matrices = pack(camera, lamps, 0, &mut records);
        let needs_records = always_reads_records || has_blobs || has_lamps || matrices.len() > room;
        if needs_records && !shadows.limits.has_cluster_storage {
            matrices = pack(camera, lamps, LampSlots::first_record(count), &mut records);
            lamp_slots.push(camera.entity, &records);
        } else if needs_records {
            // Where the records start is known only once the buffer has grown by their count.
            clusters.reserve_clusters(count);
            clusters.write_buffers(&device, &queue);
            if let Some(BindingResource::Buffer(binding)) = clusters.offsets_and_counts_binding()
                && let Some(size) = binding.size
            {
                let start = size.get() - (count * RECORD_BYTES) as u64;
                matrices = pack(camera, lamps, start as usize / RECORD_BYTES, &mut records);
                queue.write_buffer(binding.buffer, start, bytemuck::cast_slice(&records));
            }
        }
        if let Some(buffer) = lights.view_gpu_lights.buffer().filter(|_| uses_uniform) {
            matrices.truncate(room);
            let (bytes, start) = as_lights(&matrices);
            queue.write_buffer(buffer, u64::from(own_lights.offset) + start, &bytes);
        }
    }
    lamp_slots.upload(&device, &queue);
}
