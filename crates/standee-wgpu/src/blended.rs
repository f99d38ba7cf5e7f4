//! See-through sprites, sorted for one camera.

use std::ops::Range;

use standee::Camera;

use crate::quads::Quads;
use crate::{Shadows, SpriteBatch};

/// The sprites that fade, blend or add, furthest first. Neighbours of one batch share a draw.
#[derive(Debug)]
pub struct BlendedSprites {
    quads: Quads,
    sorted: Vec<Sorted>,
    runs: Vec<BlendedRun>,
}

#[derive(Clone, Copy, Debug)]
struct Sorted {
    view_depth: f32,
    batch: usize,
    slot: u32,
    is_cover: bool,
}

/// Sprites that one draw shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendedRun {
    /// Its batch's place among those that were sorted.
    pub batch: usize,
    /// Whether it is of [covers](standee::BlendedDraw::is_cover). Their pipeline writes depth and no
    /// colour, and discards paint whose alpha is under `STANDEE_COVER_ALPHA`.
    pub is_cover: bool,
    /// Its furthest sprite's. Draw your own transparent things that are further than this first.
    pub view_depth: f32,
    indices: Range<u32>,
}

impl BlendedSprites {
    /// None yet. Make one for each camera.
    pub fn new(shadows: &Shadows) -> Self {
        Self {
            quads: Quads::new(&shadows.device, &shadows.queue),
            sorted: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// Sorts the batches' sprites. `own_depths` are the view depths of your own transparent things,
    /// furthest first; no run straddles one.
    pub fn sort<'b>(
        &mut self,
        camera: &Camera,
        batches: impl IntoIterator<Item = &'b SpriteBatch>,
        own_depths: &[f32],
    ) {
        let (eye, forward) = (camera.position(), camera.axes()[2]);
        self.sorted.clear();
        for (batch, sprites) in batches.into_iter().enumerate() {
            self.sorted
                .extend(sprites.blended.iter().flat_map(|sprite| {
                    let along =
                        (0..3).map(|axis| (sprite.position[axis] - eye[axis]) * forward[axis]);
                    let pivot_depth: f32 = along.sum();
                    sprite.blending.draws(sprite.slot).map(move |draw| Sorted {
                        view_depth: pivot_depth - draw.sort_bias,
                        batch,
                        slot: sprite.slot,
                        is_cover: draw.is_cover,
                    })
                }));
        }
        (self.sorted).sort_by(|a, b| b.view_depth.total_cmp(&a.view_depth));

        self.runs.clear();
        let behind = |depth: f32| own_depths.partition_point(|&own| own > depth);
        let run_of = |one: &Sorted| (one.batch, one.is_cover, behind(one.view_depth));
        for run in self.sorted.chunk_by(|a, b| run_of(a) == run_of(b)) {
            self.runs.push(BlendedRun {
                batch: run[0].batch,
                is_cover: run[0].is_cover,
                view_depth: run[0].view_depth,
                indices: self.quads.push(run.iter().map(|sprite| sprite.slot)),
            });
        }
        self.quads.send();
    }

    /// In the order to draw them.
    pub fn runs(&self) -> &[BlendedRun] {
        &self.runs
    }

    /// Draws a run of `batch`, with its bindings at `group`, as [`SpriteBatch::draw`] does. The
    /// pipeline takes `STANDEE_PASS_BLENDED` vertices, tests depth with `GreaterEqual`, and blends
    /// premultiplied colours.
    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        run: &BlendedRun,
        batch: &SpriteBatch,
        group: u32,
    ) {
        batch.draw_picked(pass, group, &self.quads, Some(run.indices.clone()));
    }
}
