//! Where a frame's maps lie, and what its passes share.

use standee::gpu::{Overlaid, Overlays, Texels, Tile};
use standee::{Map, Plan};

use crate::{SpriteBatch, View};

/// One of a frame's maps, and where all of it is kept.
pub(crate) struct Placed<'a> {
    pub index: usize,
    pub map: &'a Map,
    pub tile: Tile,
    pub overlays: Overlays,
    pub overlaid: Overlaid,
}

/// What all of a frame's passes share.
pub(crate) struct Frame<'a> {
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub plan: &'a Plan,
    pub batches: Vec<&'a SpriteBatch>,
    pub draw_meshes: &'a mut dyn FnMut(&mut wgpu::RenderPass, &View),
    /// For each layer of the maps' texture, whether a pass has cleared it.
    pub is_cleared: Vec<bool>,
}

impl Frame<'_> {
    /// Whether a pass into a tile is the first into its layer.
    pub fn must_clear(&mut self, tile: Tile) -> bool {
        !std::mem::replace(&mut self.is_cleared[tile.layer as usize], true)
    }
}

pub(crate) fn draw_within_map(pass: &mut wgpu::RenderPass, placed: &Placed) {
    let ([x, y], side) = (placed.tile.corner, placed.map.resolution());
    pass.set_viewport(x as f32, y as f32, side as f32, side as f32, 0.0, 1.0);
    pass.set_scissor_rect(x, y, side, side);
}

pub(crate) fn draw_only(pass: &mut wgpu::RenderPass, Texels { corner, size }: Texels) {
    pass.set_scissor_rect(corner[0], corner[1], size[0], size[1]);
}
