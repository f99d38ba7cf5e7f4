//! A list with an entry for each sprite, of which only the pages that have changed are sent.

use std::ops::Range;

use bytemuck::Pod;
use standee::gpu::changed_slots;

use crate::list::List;
use crate::quads::SPRITES_PER_INSTANCE;

/// The slots in a page. Instances are drawn whole, so the last page's spare slots must be cleared.
pub(crate) const PAGE: usize = SPRITES_PER_INSTANCE;

#[derive(Debug)]
pub(crate) struct Slots<T> {
    pub list: List<T>,
    /// What the list holds, once the changed pages are sent.
    pub held: Vec<T>,
    changed_pages: Vec<bool>,
}

impl<T: Pod> Slots<T> {
    /// All zeros.
    pub fn new(device: &wgpu::Device, len: usize) -> Self {
        Self {
            list: List::new(device, len),
            held: vec![T::zeroed(); len],
            changed_pages: vec![false; len.div_ceil(PAGE)],
        }
    }

    pub fn len(&self) -> usize {
        self.held.len()
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.held[..]) as u64
    }

    pub fn write_page(&mut self, page: usize, entries: &[T]) {
        let held = &mut self.held[page * PAGE..][..entries.len()];
        if bytemuck::cast_slice::<_, u8>(held) != bytemuck::cast_slice::<_, u8>(entries) {
            held.copy_from_slice(entries);
            self.changed_pages[page] = true;
        }
    }

    /// Those of the first `slot_count` that are waiting to be sent.
    pub fn changed(&self, slot_count: usize) -> impl Iterator<Item = Range<usize>> {
        changed_slots(&self.changed_pages, PAGE, slot_count)
    }

    /// Returns the bytes sent.
    pub fn send(&mut self, queue: &wgpu::Queue) -> usize {
        let mut bytes = 0;
        for slots in self.changed(self.len()) {
            bytes += slots.len() * size_of::<T>();
            self.list.write(queue, &self.held, slots);
        }
        self.changed_pages.fill(false);
        bytes
    }
}
