//! A list with an entry for each sprite, of which only what has changed is sent.

use std::ops::Range;

use bytemuck::Pod;

use crate::list::List;

#[derive(Debug)]
pub(crate) struct Slots<T> {
    pub list: List<T>,
    /// What the list holds, once `unsent` has gone.
    held: Vec<T>,
    unsent: Range<usize>,
    bytes_sent: usize,
}

impl<T: Pod> Slots<T> {
    /// All zeros.
    pub fn new(device: &wgpu::Device, len: usize) -> Self {
        Self {
            list: List::new(device, len),
            held: vec![T::zeroed(); len],
            unsent: 0..0,
            bytes_sent: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.held.len()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.held[..]) as u64
    }

    /// Sets the entries from `start` on. Calls that follow on from one another are sent together.
    /// Returns whether any has changed.
    pub fn write(&mut self, queue: &wgpu::Queue, start: usize, entries: &[T]) -> bool {
        let range = start..start + entries.len();
        let held = &mut self.held[range.clone()];
        let has_changed =
            bytemuck::cast_slice::<_, u8>(held) != bytemuck::cast_slice::<_, u8>(entries);
        if has_changed {
            held.copy_from_slice(entries);
            if self.unsent.end != range.start {
                self.send(queue);
                self.unsent.start = range.start;
            }
            self.unsent.end = range.end;
        }
        has_changed
    }

    /// Sends the rest, and returns the bytes sent since it was last called.
    pub fn finish(&mut self, queue: &wgpu::Queue) -> usize {
        self.send(queue);
        std::mem::take(&mut self.bytes_sent)
    }

    fn send(&mut self, queue: &wgpu::Queue) {
        let unsent = std::mem::take(&mut self.unsent);
        self.bytes_sent += unsent.len() * size_of::<T>();
        self.list.write(queue, unsent.start, &self.held[unsent]);
    }
}
