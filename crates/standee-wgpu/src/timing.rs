//! Timing the passes on the GPU, without waiting for it.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use standee::{MAX_MAPS, Plan, Role};

/// Each map's start and end, and then the end of any passes that follow the maps.
const QUERIES: u32 = 2 * MAX_MAPS as u32 + 1;
const QUERY_BYTES: u64 = wgpu::QUERY_SIZE as u64;
/// Frames whose timestamps can be on their way back at once. Further frames go untimed.
const READBACKS: usize = 4;

/// How long the GPU took over one frame's maps.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Timings {
    /// From the first pass's start to the last one's end.
    pub total_ms: f32,
    /// Each map's role and time, in the plan's order.
    pub map_ms: Vec<(Role, f32)>,
}

/// A readback's index, and whether its mapping worked.
type Mapped = (usize, bool);

#[derive(Debug)]
struct Readback {
    buffer: wgpu::Buffer,
    roles: Vec<Role>,
    query_count: usize,
    is_pending: bool,
}

#[derive(Debug)]
pub(crate) struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readbacks: [Readback; READBACKS],
    // The lock only makes the timer `Sync`.
    mapped: (Sender<Mapped>, Mutex<Receiver<Mapped>>),
    ms_per_tick: f32,
    latest: Option<Timings>,
}

impl Timer {
    /// `None` if the device has no timestamps.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Self> {
        let buffer =
            |usage| crate::bindings::buffer(device, QUERIES as usize * QUERY_BYTES as usize, usage);
        let (sender, receiver) = channel();
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("standee timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: QUERIES,
            }),
            resolved: buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC),
            readbacks: std::array::from_fn(|_| Readback {
                buffer: buffer(wgpu::BufferUsages::MAP_READ),
                roles: Vec::new(),
                query_count: 0,
                is_pending: false,
            }),
            mapped: (sender, receiver.into()),
            ms_per_tick: queue.get_timestamp_period() / 1e6,
            latest: None,
        })
    }

    /// For a pass that starts a map, ends it, or both.
    pub fn writes(
        &self,
        map_index: usize,
        starts: bool,
        ends: bool,
    ) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: starts.then_some(2 * map_index as u32),
            end_of_pass_write_index: ends.then_some(2 * map_index as u32 + 1),
        }
    }

    /// Marks a map's start or its end between passes. Only a pass can write a timestamp everywhere.
    pub fn stamp(&self, encoder: &mut wgpu::CommandEncoder, map_index: usize, is_end: bool) {
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("standee timestamp"),
            timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                query_set: &self.queries,
                beginning_of_pass_write_index: Some(2 * map_index as u32 + u32::from(is_end)),
                end_of_pass_write_index: None,
            }),
        });
    }

    /// For the last of the passes that follow a plan's maps.
    pub fn frame_end(&self, plan: &Plan) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: None,
            end_of_pass_write_index: Some(2 * plan.maps().len() as u32),
        }
    }

    /// Has this frame's timestamps sent back once the encoder is submitted.
    pub fn resolve(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        has_frame_end: bool,
    ) {
        self.collect();
        let count = 2 * plan.maps().len() as u32 + u32::from(has_frame_end);
        if count == 0 {
            self.latest = Some(Timings::default());
            return;
        }
        let Some(index) = self.readbacks.iter().position(|readback| !readback.is_pending) else {
            return;
        };
        let readback = &mut self.readbacks[index];
        (readback.is_pending, readback.query_count) = (true, count as usize);
        readback.roles.clear();
        readback.roles.extend(plan.maps().iter().map(|map| map.role()));
        encoder.resolve_query_set(&self.queries, 0..count, &self.resolved, 0);
        let bytes = u64::from(count) * QUERY_BYTES;
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &readback.buffer, 0, bytes);
        let sender = self.mapped.0.clone();
        encoder.map_buffer_on_submit(&readback.buffer, wgpu::MapMode::Read, .., move |result| {
            // The timer may be gone by now, and then nobody is waiting.
            sender.send((index, result.is_ok())).ok();
        });
    }

    /// The newest frame that has come back.
    pub fn latest(&mut self) -> Option<&Timings> {
        self.collect();
        self.latest.as_ref()
    }

    fn collect(&mut self) {
        for (index, is_mapped) in self.mapped.1.get_mut().into_iter().flat_map(|r| r.try_iter()) {
            let readback = &mut self.readbacks[index];
            readback.is_pending = false;
            if !is_mapped {
                continue;
            }
            if let Ok(bytes) = readback.buffer.get_mapped_range(..) {
                let tick = |query: usize| u64::from_ne_bytes(bytes.as_chunks().0[query]);
                let ms =
                    |start, end| tick(end).saturating_sub(tick(start)) as f32 * self.ms_per_tick;
                let timings = self.latest.get_or_insert_default();
                timings.total_ms = ms(0, readback.query_count - 1);
                timings.map_ms.clear();
                let map_ms = |(map, &role)| (role, ms(2 * map, 2 * map + 1));
                timings.map_ms.extend(readback.roles.iter().enumerate().map(map_ms));
            }
            readback.buffer.unmap();
        }
    }
}
