//! The sprites that one view may see.

use std::ops::Range;

use standee::Aabb;

use crate::quads::Quads;
use crate::{Shadows, SpriteBatch};

/// Leaves out of each large batch the groups of sprites that are out of view. A batch with hooks is
/// drawn whole, since they may move its sprites anywhere.
#[derive(Debug)]
pub struct SeenSprites {
    quads: Quads,
    /// For each batch, unless it is drawn whole.
    indices: Vec<Option<Range<u32>>>,
}

impl SeenSprites {
    /// Make one for each camera.
    pub fn new(shadows: &Shadows) -> Self {
        Self { quads: Quads::new(&shadows.device, &shadows.queue), indices: Vec::new() }
    }

    /// `may_see` tests world bounds, as [`Camera::may_see`](standee::Camera::may_see) does. Call it
    /// once in a frame, after the batches are set.
    pub fn cull<'b>(
        &mut self,
        batches: impl IntoIterator<Item = &'b SpriteBatch>,
        may_see: impl Fn(&Aabb) -> bool,
    ) {
        self.indices.clear();
        for batch in batches {
            self.indices.push(batch.pick(&mut self.quads, 0.0, &may_see));
        }
        self.quads.send();
    }

    /// Takes the place of [`SpriteBatch::draw`]. `index` is the batch's place among those culled.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, index: usize, batch: &SpriteBatch, group: u32) {
        let indices = self.indices.get(index).cloned().flatten();
        batch.draw_picked(pass, group, &self.quads, indices);
    }
}
