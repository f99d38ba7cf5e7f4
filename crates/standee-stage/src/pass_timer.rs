//! Timing one pass, for benchmarks.

use crate::read_back::ReadBack;
use crate::{Error, Gpu};

/// The timestamps around a pass. Reading them waits for the GPU.
#[derive(Clone, Debug)]
pub struct PassTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
}

impl PassTimer {
    /// `None` if the device has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: gpu.buffer(
                &[0_u64; 2],
                wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC,
            ),
        })
    }

    pub(crate) fn writes(&self) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        }
    }

    /// How long the pass last took.
    pub fn read_ms(&self, gpu: &Gpu) -> Result<f32, Error> {
        let bytes = ReadBack::new(gpu, self.resolved.size(), |encoder, buffer| {
            encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, buffer, 0, None);
        });
        let bytes = bytes.wait()?;
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&bytes);
        Ok(end.saturating_sub(start) as f32 * gpu.queue.get_timestamp_period() / 1e6)
    }
}
