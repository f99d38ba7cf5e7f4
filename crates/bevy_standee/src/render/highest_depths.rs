//! The highest depth near each texel, its peak, which ends PCSS's search for blockers early.

use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, TextureView};
use bevy::render::renderer::{RenderContext, RenderDevice};
use standee::gpu::{DepthPass, Packer, PeakCells};

use super::depth_passes::{DepthPasses, DepthSquare, begin_depth_pass, draw_within};
use super::frame::{PlacedHighestDepths, SunShadows, tile_at};

/// The first pass's results, laid out as the tile is.
#[derive(Resource, Default)]
pub(super) struct HighestDepths(Option<DepthSquare>);

impl HighestDepths {
    /// Finds room after the maps. `None` if no map is searched, or until they can be drawn.
    pub fn place(
        &mut self,
        gpu: (&RenderDevice, &PipelineCache),
        passes: &mut DepthPasses,
        suns: &[SunShadows],
        layer_side: u32,
        packer: &mut Packer,
    ) -> Option<PlacedHighestDepths> {
        let maps = suns.iter().flat_map(|sun| {
            (sun.maps.iter()).map(|placed| (&placed.map, &placed.tile, sun.plan.sun()))
        });
        let layers = 0..packer.end_layer();
        let searched =
            layers.filter_map(|layer| Some((layer, PeakCells::of(layer, maps.clone())?)));
        let searched: Vec<_> = searched.collect();
        let columns = searched.last()?.0.isqrt() + 1;
        let block_side = layer_side.div_ceil(PeakCells::SIDE);
        let side = Some(columns * block_side).filter(|&side| side <= layer_side)?;
        passes.highest.request(gpu.1)?;
        if self.0.as_ref().is_none_or(|cells| cells.side < side) {
            self.0 = Some(passes.square(gpu, side));
        }
        Some(PlacedHighestDepths {
            tile: tile_at(packer.place(side)),
            columns,
            block_side,
            searched,
        })
    }

    /// Follows the passes that draw `maps`. `target` is the layer that holds the tile.
    pub fn draw(
        &self,
        context: &mut RenderContext,
        (pipelines, passes): (&PipelineCache, &DepthPasses),
        [maps, target]: [&TextureView; 2],
        placed: &PlacedHighestDepths,
    ) {
        let Some(cells) = &self.0 else {
            return;
        };
        let maps = passes.source((context.render_device(), pipelines), maps);
        let tile_corner = UVec2::from(placed.tile.corner);
        for (source, target, is_first) in
            [(&maps, &cells.target, true), (&cells.source, target, false)]
        {
            let mut pass = begin_depth_pass(context, target, is_first);
            for (layer, searched) in &placed.searched {
                let block =
                    placed.block_side * uvec2(layer % placed.columns, layer / placed.columns);
                let from =
                    |layer, origin: UVec2| DepthPass::new(layer, (-origin.as_ivec2()).into());
                let (corner, draw) = match is_first {
                    true => (block, from(*layer, block).over_cells()),
                    false => (
                        tile_corner + block,
                        from(0, tile_corner).spreading(searched),
                    ),
                };
                let corner = corner + UVec2::from(searched.corner);
                draw_within(&mut pass, tile_at((0, corner.into())), searched.size.into());
                passes.highest.draw(pipelines, &mut pass, source, draw);
            }
        }
    }
}
