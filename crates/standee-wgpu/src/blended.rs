//! See-through sprites, sorted for one camera.

use std::ops::Range;

use standee::{Aabb, BlendedDraw, Blending, Camera, blended_runs};

use crate::quads::Quads;
use crate::{Shadows, SpriteBatch};

/// The sprites that fade, blend or add, furthest first. Neighbours of one batch share a draw.
#[derive(Debug)]
pub struct BlendedSprites {
    quads: Quads,
    draws: Vec<BlendedDraw<usize>>,
    runs: Vec<BlendedRun>,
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
            draws: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// The view depth at which to sort a transparent mesh of yours, given its `own_depth`. A pond then
    /// [stays behind](Blending::depth_behind) a character who fades in it.
    pub fn depth_behind<'b>(
        camera: &Camera,
        batches: impl IntoIterator<Item = &'b SpriteBatch>,
        world_bounds: &Aabb,
        own_depth: f32,
    ) -> f32 {
        let sprites = batches.into_iter().flat_map(|batch| &batch.blended);
        let sprites = sprites.map(|&(_, own)| (own, view_depth(camera, own.world_position)));
        Blending::depth_behind(sprites, camera.position(), world_bounds, own_depth)
    }

    /// Sorts the batches' sprites. `own_depths` are the view depths of your own transparent things,
    /// furthest first; no run straddles one.
    pub fn sort<'b>(
        &mut self,
        camera: &Camera,
        batches: impl IntoIterator<Item = &'b SpriteBatch>,
        own_depths: &[f32],
    ) {
        self.draws.clear();
        for (index, batch) in batches.into_iter().enumerate() {
            for &(slot, blending) in &batch.blended {
                let depth = view_depth(camera, blending.world_position);
                self.draws.extend(blending.draws(index, slot, depth));
            }
        }
        self.runs.clear();
        for run in blended_runs(&mut self.draws, own_depths) {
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

fn view_depth(camera: &Camera, point: [f32; 3]) -> f32 {
    let (eye, forward) = (camera.position(), camera.axes()[2]);
    (0..3).map(|axis| (point[axis] - eye[axis]) * forward[axis]).sum()
}
