//! The highest depth near each texel, its peak, which ends PCSS's search for blockers early.

use standee::Plan;
use standee::gpu::{DepthPass, PeakCells, Tile};

use crate::bindings::Layouts;
use crate::depth_texture::{DepthTexture, draw_from_source};
use crate::program::{Output, Program};

#[derive(Debug)]
pub(crate) struct HighestDepths {
    /// The greatest depth in each cell of the maps' texture.
    cells: DepthTexture,
    /// The greatest within a search's reach of each cell.
    pub spread: DepthTexture,
    pipeline: wgpu::RenderPipeline,
}

impl HighestDepths {
    pub fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let [cells, spread] = textures(device, layouts, 1, 1);
        let pipeline = Program::new(device, DepthPass::PEAKS_WGSL, &[&layouts.source])
            .pass_pipeline(Output::Depth);
        Self { cells, spread, pipeline }
    }

    /// Follows the maps' texture.
    pub fn resize(&mut self, device: &wgpu::Device, layouts: &Layouts, side: u32, layers: u32) {
        [self.cells, self.spread] = textures(device, layouts, side, layers);
    }

    pub fn bytes(&self) -> u64 {
        self.cells.bytes() + self.spread.bytes()
    }

    /// Finds the peaks of every map that needs them. Returns whether there was any, and so a pass for `end`.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        maps: &DepthTexture,
        plan: &Plan,
        tiles: &[Tile],
        mut end: Option<wgpu::RenderPassTimestampWrites>,
    ) -> bool {
        let placed = plan.maps().iter().zip(tiles);
        let layers = (0..maps.layer_count() as u32)
            .filter_map(|layer| Some((layer, PeakCells::of(layer, placed.clone())?)));
        let Some((last_layer, _)) = layers.clone().next_back() else {
            return false;
        };
        // All of one texture before the other, so that the GPU waits between them only once.
        for (source, target, is_first) in
            [(maps, &self.cells, true), (&self.cells, &self.spread, false)]
        {
            for (layer, cells) in layers.clone() {
                let end = end.take_if(|_| !is_first && layer == last_layer);
                let mut pass = target.begin_pass(encoder, layer, true, end);
                pass.set_scissor_rect(
                    cells.corner[0],
                    cells.corner[1],
                    cells.size[0],
                    cells.size[1],
                );
                let draw = DepthPass::new(layer, [0; 2]);
                let draw = if is_first { draw.over_cells() } else { draw.spreading(&cells) };
                draw_from_source(&mut pass, &self.pipeline, source, draw);
            }
        }
        true
    }
}

fn textures(device: &wgpu::Device, layouts: &Layouts, side: u32, layers: u32) -> [DepthTexture; 2] {
    std::array::from_fn(|_| {
        DepthTexture::new(device, layouts, "standee peaks", side.div_ceil(PeakCells::SIDE), layers)
    })
}
