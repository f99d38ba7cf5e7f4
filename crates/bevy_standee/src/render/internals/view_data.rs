//! How the lookup's data reaches every shader that Bevy lights. Its view bindings can't be added to,
//! so the data rides in two of them, and `view_data.wgsl` reads it.
//!
//! A sun's data is a list of matrices: its [`head`], its `StanceData`, two tiles' places and its maps.
//! Whole numbers go as floats of the same value, since a GPU may flush a float with their bits.
//!
//! A lone sun's go in the lights' uniform, as the cascades' matrices of the unused lights, from the
//! last light back. That serves most games, and is the fastest to read.
//!
//! Further suns, blobs and the maps that the uniform has no room for need the camera's storage buffer
//! of clusters. It has a 32-byte record for each, and nothing reads past the last, so we append:
//!
//! 1. an empty record, which a camera with no clusters reads as its first;
//! 2. for each sun, its matrices and its `BlobData`s;
//! 3. an [`Entry`] for each directional light that Bevy allows, from the last to the first.
//!
//! Where Bevy has no such buffer, the same records go in [`lamp_records`](super::lamp_records).

use bevy::pbr::{
    GpuDirectionalCascade, GpuDirectionalLight, LightMeta, MAX_DIRECTIONAL_LIGHTS,
    ViewClusterBindings, ViewLightsUniformOffset,
};
use bevy::prelude::*;
use bevy::render::render_resource::{BindingResource, ShaderType};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use standee::gpu::{BlobData, StanceData, SunData, Tile};
use standee::{Features, Role};

use super::lamp_records::LampRecords;
use super::recompiling::Compiled;
use crate::ShadowDebugView;
use crate::render::frame::{CameraShadows, PlacedMap, Shadows, SunShadows};

pub(super) const RECORD_BYTES: usize = 32;
/// The WGSL has this too.
const MATRICES_BEFORE_MAPS: usize = 5;
/// A light has one for each cascade.
const MATRICES_PER_LIGHT: usize = 4;

const _: () = assert!(size_of::<Entry>() == RECORD_BYTES && size_of::<BlobData>() <= RECORD_BYTES);

/// The WGSL's `StandeeEntry`. Bevy leaves an unused light's matrices as identities, in whose third
/// column the first two fields read as 0.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    first_record: f32,
    debug_view: f32,
    light_id: f32,
    first_blob_record: f32,
    mesh_map_count: f32,
    keeps_cascades: f32,
    _padding: [f32; 2],
}

type Matrix = [f32; 16];
type Words = [f32; 32];

fn whole_numbers_as_floats(words: &mut [f32]) {
    for word in words {
        *word = word.to_bits().cast_signed() as f32;
    }
}

/// A sun's `SunData`, and then its entry.
fn head(sun: Option<&SunShadows>, entry: Entry) -> Words {
    let data: [f32; 24] = sun.map_or([0.0; 24], |sun| bytemuck::cast(SunData::new(&sun.plan)));
    let mut words: Words = bytemuck::pod_read_unaligned(
        &[bytemuck::bytes_of(&data), bytemuck::bytes_of(&entry)].concat(),
    );
    // The counts of maps and blobs.
    whole_numbers_as_floats(&mut words[18..20]);
    words
}

fn map_words(placed: &PlacedMap) -> Words {
    let mut words: Words = bytemuck::cast(placed.data());
    // From `tile_corner` to `dither_offset`, and then `cascade` and `outside`.
    whole_numbers_as_floats(&mut words[20..26]);
    whole_numbers_as_floats(&mut words[30..]);
    words
}

fn matrices_of(camera: &CameraShadows, sun: &SunShadows, entry: Entry) -> Vec<Matrix> {
    let mut stance = Words::default();
    stance[..28].copy_from_slice(&bytemuck::cast::<_, [f32; 28]>(StanceData::new(&sun.plan)));
    let cookie = sun.cookie.as_ref().map(|cookie| {
        let ([x, y], size) = (cookie.tile.corner, cookie.size);
        [x, y, size.x, size.y, cookie.tile.layer, 0, 0, 0]
    });
    let highest_depths = camera.highest_depths.as_ref().map(|placed| {
        let (Tile { corner, layer, .. }, side) = (placed.tile, placed.block_side);
        [corner[0], corner[1], placed.columns, side, layer, 0, 0, 0]
    });
    let tiles = [cookie, highest_depths].map(|tile| tile.unwrap_or_default().map(|it| it as f32));

    let mut matrices = bytemuck::cast_slice(&[head(Some(sun), entry), stance]).to_vec();
    matrices.push(bytemuck::cast(tiles));
    let maps = sun.maps.iter().map(map_words);
    matrices.extend(maps.flat_map(bytemuck::cast::<Words, [Matrix; 2]>));
    matrices
}

/// How many matrices the lights' uniform has room for.
fn uniform_room(camera: &CameraShadows) -> usize {
    MAX_DIRECTIONAL_LIGHTS.saturating_sub(camera.light_count) * MATRICES_PER_LIGHT
}

/// Whether the lights' uniform can hold all of a camera's suns, as far as their first maps.
pub(super) fn fits_uniform(camera: &CameraShadows) -> bool {
    camera.suns.len() <= 1 && uniform_room(camera) >= MATRICES_BEFORE_MAPS + 2
}

/// How many records a sun's matrices take.
fn matrix_records(sun: &SunShadows) -> usize {
    (MATRICES_BEFORE_MAPS + 2 * sun.maps.len()) * size_of::<Matrix>() / RECORD_BYTES
}

/// How many records [`pack`] makes.
pub(super) fn record_count(camera: &CameraShadows) -> usize {
    let of_sun = |sun: &SunShadows| matrix_records(sun) + sun.plan.blobs().len();
    1 + camera.suns.iter().map(of_sun).sum::<usize>() + MAX_DIRECTIONAL_LIGHTS
}

fn push_records<T: Pod>(bytes: &mut Vec<u8>, values: &[T]) {
    for value in values {
        bytes.extend(bytemuck::bytes_of(value));
        bytes.resize(bytes.len().next_multiple_of(RECORD_BYTES), 0);
    }
}

/// Fills `bytes` with the records from `first_record` on, and returns the last sun's matrices.
fn pack(camera: &CameraShadows, first_record: usize, bytes: &mut Vec<u8>) -> Vec<Matrix> {
    let debug_view = camera.debug_view as u32 as f32;
    // The check sees only the first sun. For every other light, its view has the next number.
    let unused = Entry {
        debug_view: debug_view + f32::from(camera.debug_view == ShadowDebugView::Check),
        ..default()
    };
    let mut entries = [unused; MAX_DIRECTIONAL_LIGHTS];
    let mut matrices = bytemuck::cast_slice(&head(None, unused)).to_vec();
    bytes.clear();
    push_records(bytes, &[Entry::zeroed()]);
    for (sun, light_id) in (camera.suns.iter()).filter_map(|sun| Some((sun, sun.light_id?))) {
        let for_meshes = sun.maps.iter().filter(|placed| {
            placed.casters.is_some() && !matches!(placed.map.role(), Role::Outside { .. })
        });
        let own_record = first_record + bytes.len() / RECORD_BYTES;
        entries[light_id] = Entry {
            first_record: own_record as f32,
            light_id: light_id as f32,
            first_blob_record: (own_record + matrix_records(sun)) as f32,
            mesh_map_count: for_meshes.count() as f32,
            keeps_cascades: f32::from(!sun.replaces_cascades),
            debug_view: if sun.light == camera.suns[0].light {
                debug_view
            } else {
                unused.debug_view
            },
            ..unused
        };
        matrices = matrices_of(camera, sun, entries[light_id]);
        push_records(bytes, &matrices);
        (sun.plan.blobs().iter()).for_each(|blob| push_records(bytes, &[BlobData::new(blob)]));
    }
    entries.reverse();
    push_records(bytes, &entries);
    matrices
}

/// Fills `bytes` with the last lights of the uniform, and returns where they start.
fn pack_lights(matrices: &[Matrix], bytes: &mut Vec<u8>) -> u64 {
    let light_bytes = GpuDirectionalLight::min_size().get() as usize;
    let cascade_bytes = GpuDirectionalCascade::min_size().get() as usize;
    bytes.clear();
    for in_light in matrices.chunks(MATRICES_PER_LIGHT).rev() {
        let start = bytes.len();
        for (index, matrix) in in_light.iter().enumerate() {
            bytes.resize(start + index * cascade_bytes, 0);
            bytes.extend(bytemuck::bytes_of(matrix));
        }
        bytes.resize(start + light_bytes, 0);
    }
    (MAX_DIRECTIONAL_LIGHTS * light_bytes - bytes.len()) as u64
}

pub(in crate::render) fn write_view_data(
    (shadows, compiled, lights): (Res<Shadows>, Res<Compiled>, Res<LightMeta>),
    mut cameras: Query<(&mut ViewClusterBindings, &ViewLightsUniformOffset)>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut lamp_records: ResMut<LampRecords>,
    mut bytes: Local<Vec<u8>>,
) {
    let uses_uniform = !compiled.has(Features::MANY_SUNS);
    for camera in &shadows.cameras {
        let has_data = !camera.suns.is_empty() || camera.debug_view != ShadowDebugView::Off;
        let Some((mut clusters, own_lights)) =
            cameras.get_mut(camera.entity).ok().filter(|_| has_data)
        else {
            continue;
        };
        let mut matrices = pack(camera, 0, &mut bytes);
        let has_blobs = (camera.suns.iter()).any(|sun| !sun.plan.blobs().is_empty());
        let needs_records = !uses_uniform || has_blobs || matrices.len() > uniform_room(camera);
        if needs_records && !shadows.limits.has_cluster_storage {
            matrices = pack(camera, LampRecords::first_of(bytes.len()), &mut bytes);
            lamp_records.push(camera.entity, &bytes);
        } else if needs_records {
            // Where the records start is known only once the buffer has grown by their count.
            clusters.reserve_clusters(bytes.len() / RECORD_BYTES);
            clusters.write_buffers(&device, &queue);
            if let Some(BindingResource::Buffer(binding)) = clusters.offsets_and_counts_binding()
                && let Some(size) = binding.size
            {
                let start = size.get() - bytes.len() as u64;
                matrices = pack(camera, start as usize / RECORD_BYTES, &mut bytes);
                queue.write_buffer(binding.buffer, start, &bytes);
            }
        }
        if let Some(buffer) = lights.view_gpu_lights.buffer().filter(|_| uses_uniform) {
            matrices.truncate(uniform_room(camera));
            let start = pack_lights(&matrices, &mut bytes);
            queue.write_buffer(buffer, u64::from(own_lights.offset) + start, &bytes);
        }
    }
    lamp_records.upload(&device, &queue);
}
