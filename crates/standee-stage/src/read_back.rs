//! Bytes and pictures on their way from the GPU.

use std::sync::mpsc::Receiver;

use image::RgbaImage;

use crate::{Error, Gpu};

type Mapping = Result<(), wgpu::BufferAsyncError>;

pub(crate) struct ReadBack {
    gpu: Gpu,
    buffer: wgpu::Buffer,
    mapped: Receiver<Mapping>,
}

impl ReadBack {
    /// Submits `copy`, which puts bytes in a buffer for the CPU to read.
    pub fn new(
        gpu: &Gpu,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Self {
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read back"),
            size,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &buffer);
        let (sender, mapped) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).ok();
        });
        gpu.queue.submit([encoder.finish()]);
        Self { gpu: gpu.clone(), buffer, mapped }
    }

    pub fn wait(&self) -> Result<Vec<u8>, Error> {
        self.gpu.wait()?;
        // Another thread's poll may be the one that runs the callback.
        self.bytes(self.mapped.recv().map_err(Error::device)?)
    }

    fn take_if_ready(&self) -> Result<Option<Vec<u8>>, Error> {
        self.gpu.device.poll(wgpu::PollType::Poll).map_err(Error::device)?;
        let mapping = self.mapped.try_recv().ok();
        mapping.map(|mapping| self.bytes(mapping)).transpose()
    }

    fn bytes(&self, mapping: Mapping) -> Result<Vec<u8>, Error> {
        mapping.map_err(Error::device)?;
        let bytes = self.buffer.get_mapped_range(..).map_err(Error::device)?;
        Ok(bytes.to_vec())
    }
}

/// A picture that the GPU may still be drawing: see [`Stage::order_picture`](crate::Stage::order_picture).
pub struct PendingPicture {
    pub(crate) bytes: ReadBack,
    pub(crate) size: [u32; 2],
}

impl PendingPicture {
    /// Gives the picture once, when it has come. It never waits, which a browser wouldn't allow.
    pub fn take_if_ready(&mut self) -> Result<Option<RgbaImage>, Error> {
        Ok(self.bytes.take_if_ready()?.map(|bytes| self.without_padding(&bytes)))
    }

    pub(crate) fn wait(self) -> Result<RgbaImage, Error> {
        Ok(self.without_padding(&self.bytes.wait()?))
    }

    fn without_padding(&self, bytes: &[u8]) -> RgbaImage {
        let [width, height] = self.size;
        let mut picture = RgbaImage::new(width, height);
        let padded_rows = bytes.chunks(bytes.len() / height as usize);
        for (row, padded) in picture.chunks_mut(4 * width as usize).zip(padded_rows) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        picture
    }
}
