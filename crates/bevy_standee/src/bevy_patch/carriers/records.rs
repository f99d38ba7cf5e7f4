//! A camera's suns, as matrices and as records of half a matrix.
//!
//! A sun is a list of matrices: its `SunData` and [`Entry`], its `StanceData`, its [`Tiles`], and
//! then its own maps. If characters have any, all of its plan's follow, for the shaders that read
//! those. A camera's records are:
//!
//! 1. an empty one, which a camera with no clusters reads as its first;
//! 2. its `BlobData`s, and then for each sun any `BandData` and its matrices;
//! 3. for each lamp that [`Lamps`] spans, its first `MapData` and each face's overlays;
//! 4. the `MapData` of each of its characters' maps under a lamp;
//! 5. [`Lamps`];
//! 6. an [`Entry`] for each directional light that Bevy allows, from the last to the first.

use bevy::pbr::MAX_DIRECTIONAL_LIGHTS;
use bytemuck::Zeroable;
use standee::Features;
use standee::gpu::{BandData, BlobData, MapData, Shared, StanceData, SunData};

use super::floats::{floats, wgsl_reader, wgsl_struct};
use crate::maps::{CameraShadows, LampShadows, PlacedMap, SunShadows};
use crate::plan::ShadowDebugView;

pub(super) const RECORD_FLOATS: usize = 8;
pub(super) const MATRIX_FLOATS: usize = 16;
/// A light has one for each cascade.
pub(super) const MATRICES_PER_LIGHT: usize = 4;

/// Where each part of a sun's data starts, in matrices from its first.
const STANCE_AT: usize = 2;
const TILES_AT: usize = 4;
const MAPS_AT: usize = 5;
const MATRICES_PER_MAP: usize = 3;
/// Where a map isn't kept to whole matrices.
const MAP_RECORDS: usize = 5;
const BAND_RECORDS: usize = size_of::<BandData>() / size_of::<[f32; RECORD_FLOATS]>();
const LAMP_RECORDS: usize = MAP_RECORDS + 2;

const _: () = assert!(
    size_of::<SunData>() == size_of::<[f32; 3 * RECORD_FLOATS]>()
        && size_of::<Entry>() == size_of::<[f32; RECORD_FLOATS]>()
        && size_of::<BlobData>() <= size_of::<[f32; RECORD_FLOATS]>()
        && size_of::<StanceData>() <= size_of::<[f32; 2 * MATRIX_FLOATS]>()
        && size_of::<MapData>() == size_of::<[f32; MAP_RECORDS * RECORD_FLOATS]>()
);

standee::shared_struct! {
    /// Where one light's data lies. Bevy leaves an unused light's matrices as identities, in whose
    /// third column the first two fields read as 0.
    struct Entry as StndCarriedEntry {
        first_record: u32,
        debug_view: u32,
        light_id: u32,
        first_blob_record: u32,
        blob_count: u32,
        is_sunless: u32,
        keeps_cascades: u32,
        first_band_record: u32,
    }
}

standee::shared_struct! {
    /// Where a sun's cookie and peaks lie in the depth texture, and its maps among its matrices. A tile
    /// that it lacks is all zeros.
    struct Tiles as StndTiles {
        cookie_corner: [u32; 2],
        cookie_size: [f32; 2],
        peak_corner: [u32; 2],
        peak_columns: u32,
        peak_block_side: u32,
        cookie_layer: u32,
        peak_layer: u32,
        own_map_count: u32,
        plans_maps_at: u32,
    }
}

standee::shared_struct! {
    /// The lamps that have records: a run of point lights' indices, and one of spots'.
    struct Lamps as StndLamps {
        first_ids: [u32; 2],
        counts: [u32; 2],
        first_record: u32,
        first_close_up_record: u32,
        close_up_count: u32,
    }
}

impl Lamps {
    /// It spans those with overlays.
    fn of(lamps: &[LampShadows], first_record: usize) -> Self {
        let [points, spots] = [true, false].map(|is_point| {
            let own = lamps.iter().filter(|own| own.is_point() == is_point && has_overlays(own));
            let mut ids = own.map(|own| own.light_id);
            ids.next().map_or(0..0, |first| first..ids.next_back().unwrap_or(first) + 1)
        });
        Self {
            first_ids: [points.start, spots.start],
            counts: [points.len() as u32, spots.len() as u32],
            first_record: first_record as u32,
            ..Self::zeroed()
        }
    }

    fn light_ids(self) -> impl Iterator<Item = u32> {
        (0..2).flat_map(move |run| (self.first_ids[run]..).take(self.counts[run] as usize))
    }
}

pub(super) fn has_overlays(lamp: &LampShadows) -> bool {
    lamp.maps.iter().any(|placed| placed.overlays.bare.is_some())
}

fn push_lamps(
    records: &mut Vec<f32>,
    camera: &CameraShadows,
    lamps: &[LampShadows],
    first_record: usize,
) {
    let mut spanned = Lamps::of(lamps, first_record + records.len() / RECORD_FLOATS);
    for light_id in spanned.light_ids() {
        let end = records.len() + LAMP_RECORDS * RECORD_FLOATS;
        if let Ok(index) = lamps.binary_search_by_key(&light_id, |own| own.light_id) {
            records.extend(floats(&lamps[index].maps[0].data()));
            let codes = lamps[index].maps.iter().flat_map(|placed| placed.overlays.codes());
            records.extend(codes.map(|code| code as f32));
        }
        records.resize(end, 0.0);
    }
    spanned.first_close_up_record = (first_record + records.len() / RECORD_FLOATS) as u32;
    spanned.close_up_count = camera.under_lamps.len() as u32;
    for own in &camera.under_lamps {
        push(records, &own.placed.data().with_lamp(own.light_id), RECORD_FLOATS);
    }
    push(records, &spanned, RECORD_FLOATS);
}

pub(super) fn wgsl() -> String {
    [
        include_str!("records.wgsl").into(),
        format!("const STND_LIGHT_SLOTS = {MAX_DIRECTIONAL_LIGHTS}u;\n"),
        format!("const STND_STANCE_AT = {STANCE_AT}u;\n"),
        format!("const STND_TILES_AT = {TILES_AT}u;\n"),
        format!("const STND_MAPS_AT = {MAPS_AT}u;\n"),
        format!("const STND_LAMP_RECORDS = {LAMP_RECORDS}u;\n"),
        format!("const STND_MAP_RECORDS = {MAP_RECORDS}u;\n"),
        format!("const STND_MATRICES_PER_MAP = {MATRICES_PER_MAP}u;\n"),
        wgsl_struct::<Lamps>(),
        wgsl_reader::<Lamps>("stnd_read_lamps"),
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

fn own_maps(sun: &SunShadows) -> impl Iterator<Item = &PlacedMap> {
    sun.maps.iter().filter(|own| own.map.role().is_suns())
}

fn listed_maps(sun: &SunShadows) -> impl Iterator<Item = &PlacedMap> {
    let has_characters = own_maps(sun).count() < sun.maps.len();
    own_maps(sun).chain(sun.maps.iter().filter(move |_| has_characters))
}

fn tiles_of(camera: &CameraShadows, sun: &SunShadows) -> Tiles {
    let mut tiles = Tiles::zeroed();
    tiles.own_map_count = own_maps(sun).count() as u32;
    tiles.plans_maps_at =
        (MAPS_AT + MATRICES_PER_MAP * (listed_maps(sun).count() - sun.maps.len())) as u32;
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
    for placed in listed_maps(sun) {
        push(&mut all, &placed.data(), MATRIX_FLOATS);
    }
    all
}

/// How many matrices the lights' uniform has room for.
pub(super) fn uniform_room(camera: &CameraShadows) -> usize {
    MAX_DIRECTIONAL_LIGHTS.saturating_sub(camera.light_count) * MATRICES_PER_LIGHT
}

/// What the lookup needs to find a camera's suns, if each has so many maps.
pub(crate) fn features_to_read(camera: &CameraShadows, map_count: usize) -> Features {
    let has_room_for = |count| uniform_room(camera) >= MAPS_AT + MATRICES_PER_MAP * count;
    match (camera.suns.len() <= 1 && has_room_for(1), has_room_for(map_count)) {
        (false, _) => Features::MANY_SUNS,
        (true, false) if !camera.suns.is_empty() => Features::MANY_LIGHTS,
        (true, _) => Features::empty(),
    }
}

/// How many records a sun's bands and matrices take.
fn sun_records(sun: &SunShadows) -> usize {
    let matrices = MAPS_AT + MATRICES_PER_MAP * listed_maps(sun).count();
    sun.bands.map_or(0, |_| BAND_RECORDS) + matrices * MATRIX_FLOATS / RECORD_FLOATS
}

/// How many records [`pack`] makes.
pub(super) fn record_count(camera: &CameraShadows, lamps: &[LampShadows]) -> usize {
    let of_lamps = LAMP_RECORDS * Lamps::of(lamps, 0).light_ids().count()
        + MAP_RECORDS * camera.under_lamps.len()
        + 1;
    1 + camera.blobs.len()
        + camera.suns.iter().map(sun_records).sum::<usize>()
        + of_lamps
        + MAX_DIRECTIONAL_LIGHTS
}

/// Fills `records` with a camera's, the first of which will have the index `first_record`. Returns
/// the last sun's matrices.
pub(super) fn pack(
    camera: &CameraShadows,
    lamps: &[LampShadows],
    first_record: usize,
    records: &mut Vec<f32>,
) -> Vec<f32> {
    let debug_view = camera.debug_view as u32;
    // The check sees only the first sun. For every other light, its view has the next number.
    let unused = Entry {
        debug_view: debug_view + u32::from(camera.debug_view == ShadowDebugView::Check),
        first_blob_record: first_record as u32 + 1,
        blob_count: camera.blobs.len() as u32,
        is_sunless: camera.suns.is_empty().into(),
        ..Entry::zeroed()
    };
    let mut entries = [unused; MAX_DIRECTIONAL_LIGHTS];
    let mut matrices = head(&SunData::zeroed(), &unused);
    records.clear();
    records.resize(RECORD_FLOATS, 0.0);
    for blob in &camera.blobs {
        push(records, &BlobData::new(blob), RECORD_FLOATS);
    }
    for (index, sun) in camera.suns.iter().enumerate() {
        let Some(light_id) = sun.light_id else {
            continue;
        };
        let band_record = sun.bands.map(|bands| {
            records.extend(bytemuck::cast_slice::<_, f32>(&[bands]));
            first_record + records.len() / RECORD_FLOATS - BAND_RECORDS
        });
        let own_record = first_record + records.len() / RECORD_FLOATS;
        entries[light_id] = Entry {
            first_record: own_record as u32,
            debug_view: if index == 0 { debug_view } else { unused.debug_view },
            light_id: light_id as u32,
            keeps_cascades: u32::from(!sun.replaces_cascades),
            first_band_record: band_record.unwrap_or(0) as u32,
            ..unused
        };
        matrices = matrices_of(camera, sun, &entries[light_id]);
        records.extend(&matrices);
    }
    push_lamps(records, camera, lamps, first_record);
    records.extend(entries.iter().rev().flat_map(floats));
    matrices
}
