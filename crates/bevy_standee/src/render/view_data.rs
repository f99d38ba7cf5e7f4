//! How the lookup's data reaches every shader that Bevy lights.
//!
//! Bevy's view bindings can't be added to. But each camera has a storage buffer with one 32-byte
//! cell for each cluster of lights, and nothing reads past the last cluster. We append:
//!
//! 1. an empty cell, which a camera with no clusters reads as its first;
//! 2. for each sun, the peaks' place, its cookie's, `SunData`, `StanceData`, `MapData`s and `BlobData`s;
//! 3. an [`Entry`] for each directional light that Bevy allows, from the last to the first.
//!
//! `shaders/view_data.wgsl` finds the entries from the buffer's length.

use bevy::pbr::{MAX_DIRECTIONAL_LIGHTS, ViewClusterBindings};
use bevy::prelude::*;
use bevy::render::render_resource::BindingResource;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bytemuck::{Pod, Zeroable};
use standee::Role;
use standee::gpu::{BlobData, MapData, StanceData, SunData};

use super::extract::{CameraShadows, Shadows};
use crate::ShadowDebugView;
use crate::shaders::CELL_BYTES;

const _: () = assert!(size_of::<Entry>() == CELL_BYTES && size_of::<BlobData>() <= CELL_BYTES);

/// The WGSL's `StandeeEntry`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    sun_cell: u32,
    stance_cell: u32,
    maps_cell: u32,
    blobs_cell: u32,
    cells_per_map: u32,
    mesh_map_count: u32,
    keeps_cascades: u32,
    debug_view: u32,
}

struct Cells<'a> {
    first: u32,
    bytes: &'a mut Vec<u8>,
}

impl Cells<'_> {
    /// Starts each value on a cell, and returns the first one's.
    fn push<T: Pod>(&mut self, values: impl IntoIterator<Item = T>) -> u32 {
        let cell = self.first + (self.bytes.len() / CELL_BYTES) as u32;
        for value in values {
            self.bytes.extend(bytemuck::bytes_of(&value));
            (self.bytes).resize(self.bytes.len().next_multiple_of(CELL_BYTES), 0);
        }
        cell
    }
}

fn pack(camera: &CameraShadows, mut cells: Cells) {
    let unused = Entry {
        debug_view: camera.debug_view as u32,
        ..Entry::zeroed()
    };
    let mut entries = [unused; MAX_DIRECTIONAL_LIGHTS];
    cells.push([Entry::zeroed()]);
    for sun in &camera.suns {
        let Some(light_id) = sun.light_id else {
            continue;
        };
        let for_meshes = sun.maps.iter().filter(|placed| {
            placed.casters.is_some() && !matches!(placed.map.role(), Role::Outside { .. })
        });
        let cookie = sun.cookie.as_ref().map(|cookie| {
            let ([x, y], size) = (cookie.tile.corner, cookie.size);
            [x, y, size.x, size.y, cookie.tile.layer]
        });
        let peaks = camera.peaks.as_ref().map(|peaks| {
            let [x, y] = peaks.tile.corner;
            [x, y, peaks.columns, peaks.block_side, peaks.tile.layer]
        });
        cells.push([peaks, cookie].map(Option::unwrap_or_default));
        entries[light_id] = Entry {
            sun_cell: cells.push([SunData::new(&sun.plan)]),
            stance_cell: cells.push([StanceData::new(&sun.plan)]),
            maps_cell: cells.push(sun.maps.iter().map(|placed| placed.data())),
            blobs_cell: cells.push(sun.plan.blobs().iter().map(BlobData::new)),
            cells_per_map: size_of::<MapData>().div_ceil(CELL_BYTES) as u32,
            mesh_map_count: for_meshes.count() as u32,
            keeps_cascades: u32::from(!sun.replaces_cascades),
            ..unused
        };
    }
    cells.push(entries.into_iter().rev());
}

pub(super) fn append_view_data(
    shadows: Res<Shadows>,
    mut clusters: Query<&mut ViewClusterBindings>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut bytes: Local<Vec<u8>>,
) {
    for camera in &shadows.cameras {
        let has_data = !camera.suns.is_empty() || camera.debug_view != ShadowDebugView::Off;
        let Some(mut clusters) = clusters.get_mut(camera.entity).ok().filter(|_| has_data) else {
            continue;
        };
        let mut pack_from = |first| {
            bytes.clear();
            pack(
                camera,
                Cells {
                    first,
                    bytes: &mut bytes,
                },
            );
            bytes.len()
        };
        // Where the cells start is known only once the buffer has grown by their count.
        let byte_count = pack_from(0);
        clusters.reserve_clusters(byte_count / CELL_BYTES);
        clusters.write_buffers(&device, &queue);
        if let Some(BindingResource::Buffer(binding)) = clusters.offsets_and_counts_binding()
            && let Some(size) = binding.size
        {
            let start = size.get() - byte_count as u64;
            pack_from((start / CELL_BYTES as u64) as u32);
            queue.write_buffer(binding.buffer, start, &bytes);
        }
    }
}
