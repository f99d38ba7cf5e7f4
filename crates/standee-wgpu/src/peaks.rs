//! A coarse picture of the highest casters, which lets most pixels skip the search for blockers.

use standee::Plan;
use standee::gpu::Tile;

use crate::bindings::{Layouts, PEAK_DEPTH_WGSL};
use crate::depth_texture::{DepthTexture, draw_from_source, source_pipeline};

/// The side of a cell, in the maps' texels.
pub(crate) const CELL: u32 = 16;
/// Spreading peaks over more cells than this would cost more than it saves.
const MOST_CELLS: i32 = 16;

#[derive(Debug)]
pub(crate) struct Peaks {
    /// The greatest depth in each cell of the maps' texture.
    cells: DepthTexture,
    /// The greatest within a search's reach of each cell.
    pub spread: DepthTexture,
    pipeline: wgpu::RenderPipeline,
}

/// The cells of a layer that searches start from, and how many cells they may reach.
#[derive(Clone, Copy)]
struct Searched {
    least: [u32; 2],
    most: [u32; 2],
    reach: i32,
}

impl Peaks {
    pub fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let [cells, spread] = textures(device, layouts, 1, 1);
        let pipeline = source_pipeline(device, layouts, PEAK_DEPTH_WGSL);
        Self {
            cells,
            spread,
            pipeline,
        }
    }

    /// Follows the maps' texture.
    pub fn resize(&mut self, device: &wgpu::Device, layouts: &Layouts, side: u32, layers: u32) {
        [self.cells, self.spread] = textures(device, layouts, side, layers);
    }

    pub fn bytes(&self) -> u64 {
        self.cells.bytes() + self.spread.bytes()
    }

    /// Finds the peaks of every PCSS map. Returns whether there was any, and so a pass for `end`.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        maps: &DepthTexture,
        plan: &Plan,
        tiles: &[Tile],
        mut end: Option<wgpu::RenderPassTimestampWrites>,
    ) -> bool {
        let layers = (0..plan.maps().len() as u32)
            .filter_map(|layer| Some((layer, searched(plan, tiles, layer)?)));
        let Some((last_layer, _)) = layers.clone().next_back() else {
            return false;
        };
        // All of one texture before the other, so that the GPU waits between them only once.
        for (source, target, scale) in [
            (maps, &self.cells, CELL as i32),
            (&self.cells, &self.spread, 1),
        ] {
            for (layer, Searched { least, most, reach }) in layers.clone() {
                let end = end.take_if(|_| scale == 1 && layer == last_layer);
                let mut pass = target.begin_pass(encoder, layer, true, end);
                pass.set_scissor_rect(least[0], least[1], most[0] - least[0], most[1] - least[1]);
                let margin = match reach {
                    _ if scale > 1 => 0,
                    ..=MOST_CELLS => reach,
                    _ => -1,
                };
                draw_from_source(&mut pass, &self.pipeline, (source, layer), [scale, margin]);
            }
        }
        true
    }
}

fn textures(device: &wgpu::Device, layouts: &Layouts, side: u32, layers: u32) -> [DepthTexture; 2] {
    std::array::from_fn(|_| {
        DepthTexture::new(
            device,
            layouts,
            "standee peaks",
            side.div_ceil(CELL),
            layers,
        )
    })
}

fn searched(plan: &Plan, tiles: &[Tile], layer: u32) -> Option<Searched> {
    let in_layer = (plan.maps().iter().zip(tiles)).filter(|(_, tile)| tile.layer == layer);
    let each = in_layer.filter_map(|(map, tile)| {
        Some(Searched {
            least: tile.corner.map(|texel| texel / CELL),
            most: tile
                .corner
                .map(|texel| (texel + map.resolution()).div_ceil(CELL)),
            reach: (map.search_reach(plan.sun())? / CELL as f32).ceil() as i32,
        })
    });
    each.reduce(|a, b| Searched {
        least: [0, 1].map(|axis| a.least[axis].min(b.least[axis])),
        most: [0, 1].map(|axis| a.most[axis].max(b.most[axis])),
        reach: a.reach.max(b.reach),
    })
}
