//! A camera's suns, as matrices and as records of half a matrix.
//!
//! A sun is a list of matrices: its `SunData` and [`Entry`], its `StanceData`, its [`Tiles`], and
//! then its maps. A camera's records are:
//!
//! 1. an empty one, which a camera with no clusters reads as its first;
//! 2. for each sun, its matrices and its `BlobData`s;
//! 3. an [`Entry`] for each directional light that Bevy allows, from the last to the first.

use bevy::pbr::MAX_DIRECTIONAL_LIGHTS;
use bytemuck::Zeroable;
use standee::Role;
use standee::gpu::{BlobData, MapData, Shared, StanceData, SunData};

use super::floats::{floats, wgsl_reader, wgsl_struct};
use crate::maps::{CameraShadows, SunShadows};
use crate::plan::ShadowDebugView;

pub(super) const RECORD_FLOATS: usize = 8;
pub(super) const MATRIX_FLOATS: usize = 16;
/// A light has one for each cascade.
pub(super) const MATRICES_PER_LIGHT: usize = 4;

/// Where each part of a sun's data starts, in matrices from its first.
const STANCE_AT: usize = 2;
const TILES_AT: usize = 4;
const MAPS_AT: usize = 5;
const MATRICES_PER_MAP: usize = 2;

const _: () = assert!(
    size_of::<SunData>() == size_of::<[f32; 3 * RECORD_FLOATS]>()
        && size_of::<Entry>() == size_of::<[f32; RECORD_FLOATS]>()
        && size_of::<BlobData>() <= size_of::<[f32; RECORD_FLOATS]>()
        && size_of::<StanceData>() <= size_of::<[f32; 2 * MATRIX_FLOATS]>()
        && size_of::<MapData>() == size_of::<[f32; MATRICES_PER_MAP * MATRIX_FLOATS]>()
);

standee::shared_struct! {
    /// Where one light's data lies. Bevy leaves an unused light's matrices as identities, in whose
    /// third column the first two fields read as 0.
    struct Entry as StndCarriedEntry {
        first_record: u32,
        debug_view: u32,
        light_id: u32,
        first_blob_record: u32,
        mesh_map_count: u32,
        keeps_cascades: u32,
        _padding: [f32; 2],
    }
}

standee::shared_struct! {
    /// Where a sun's cookie and peaks lie in the depth texture. One that it lacks is all zeros.
    struct Tiles as StndTiles {
        cookie_corner: [u32; 2],
        cookie_size: [f32; 2],
        peak_corner: [u32; 2],
        peak_columns: u32,
        peak_block_side: u32,
        cookie_layer: u32,
        peak_layer: u32,
    }
}

pub(super) fn wgsl() -> String {
    [
        include_str!("records.wgsl").into(),
        format!("const STND_LIGHT_SLOTS = {MAX_DIRECTIONAL_LIGHTS}u;\n"),
        format!("const STND_STANCE_AT = {STANCE_AT}u;\n"),
        format!("const STND_TILES_AT = {TILES_AT}u;\n"),
        format!("const STND_MAPS_AT = {MAPS_AT}u;\n"),
        wgsl_struct::<Entry>(),
        wgsl_struct::<Tiles>(),
        wgsl_reader::<Entry>("stnd_read_entry"),
        wgsl_reader::<Tiles>("stnd_read_tiles"),
        wgsl_reader::<SunData>("stnd_read_sun"),
        wgsl_reader::<StanceData>("stnd_read_stance"),
        wgsl_reader::<MapData>("stnd_read_map"),
        wgsl_reader::<BlobData>("stnd_read_blob"),
    ]
    .concat()
}

/// Appends a value, and zeros up to a multiple of `alignment` floats.
fn push(all: &mut Vec<f32>, value: &impl Shared, alignment: usize) {
    all.extend(floats(value));
    all.resize(all.len().next_multiple_of(alignment), 0.0);
}

fn tiles_of(camera: &CameraShadows, sun: &SunShadows) -> Tiles {
    let mut tiles = Tiles::zeroed();
    if let Some(cookie) = &sun.cookie {
        tiles.cookie_corner = cookie.tile.corner;
        tiles.cookie_layer = cookie.tile.layer;
        tiles.cookie_size = cookie.size.as_vec2().into();
    }
    if let Some(peaks) = &camera.peaks {
        tiles.peak_corner = peaks.tile.corner;
        tiles.peak_layer = peaks.tile.layer;
        tiles.peak_columns = peaks.columns;
        tiles.peak_block_side = peaks.block_side;
    }
    tiles
}

fn head(sun: &SunData, entry: &Entry) -> Vec<f32> {
    floats(sun).chain(floats(entry)).collect()
}

fn matrices_of(camera: &CameraShadows, sun: &SunShadows, entry: &Entry) -> Vec<f32> {
    let mut all = head(&SunData::new(&sun.plan), entry);
    push(&mut all, &StanceData::new(&sun.plan), MATRIX_FLOATS);
    push(&mut all, &tiles_of(camera, sun), MATRIX_FLOATS);
    for placed in &sun.maps {
        push(&mut all, &placed.data(), MATRIX_FLOATS);
    }
    all
}

/// How many matrices the lights' uniform has room for.
pub(super) fn uniform_room(camera: &CameraShadows) -> usize {
    MAX_DIRECTIONAL_LIGHTS.saturating_sub(camera.light_count) * MATRICES_PER_LIGHT
}

/// Whether the lights' uniform can hold all of a camera's suns, as far as their first maps.
pub(crate) fn fits_uniform(camera: &CameraShadows) -> bool {
    camera.suns.len() <= 1 && uniform_room(camera) >= MAPS_AT + MATRICES_PER_MAP
}

/// How many records a sun's matrices take.
fn matrix_records(sun: &SunShadows) -> usize {
    (MAPS_AT + MATRICES_PER_MAP * sun.maps.len()) * MATRIX_FLOATS / RECORD_FLOATS
}

/// How many records [`pack`] makes.
pub(super) fn record_count(camera: &CameraShadows) -> usize {
    let of_sun = |sun: &SunShadows| matrix_records(sun) + sun.plan.blobs().len();
    1 + camera.suns.iter().map(of_sun).sum::<usize>() + MAX_DIRECTIONAL_LIGHTS
}

/// Fills `records` with a camera's, the first of which will have the index `first_record`. Returns
/// the last sun's matrices.
pub(super) fn pack(
    camera: &CameraShadows,
    first_record: usize,
    records: &mut Vec<f32>,
) -> Vec<f32> {
    let debug_view = camera.debug_view as u32;
    // The check sees only the first sun. For every other light, its view has the next number.
    let unused = Entry {
        debug_view: debug_view + u32::from(camera.debug_view == ShadowDebugView::Check),
        ..Entry::zeroed()
    };
    let mut entries = [unused; MAX_DIRECTIONAL_LIGHTS];
    let mut matrices = head(&SunData::zeroed(), &unused);
    records.clear();
    records.resize(RECORD_FLOATS, 0.0);
    for (index, sun) in camera.suns.iter().enumerate() {
        let Some(light_id) = sun.light_id else {
            continue;
        };
        let for_meshes = sun.maps.iter().filter(|placed| {
            placed.meshes.is_some() && !matches!(placed.map.role(), Role::Outside { .. })
        });
        let own_record = first_record + records.len() / RECORD_FLOATS;
        entries[light_id] = Entry {
            first_record: own_record as u32,
            debug_view: if index == 0 { debug_view } else { unused.debug_view },
            light_id: light_id as u32,
            first_blob_record: (own_record + matrix_records(sun)) as u32,
            mesh_map_count: for_meshes.count() as u32,
            keeps_cascades: u32::from(!sun.replaces_cascades),
            ..unused
        };
        matrices = matrices_of(camera, sun, &entries[light_id]);
        records.extend(&matrices);
        for blob in sun.plan.blobs() {
            push(records, &BlobData::new(blob), RECORD_FLOATS);
        }
    }
    records.extend(entries.iter().rev().flat_map(floats));
    matrices
}
