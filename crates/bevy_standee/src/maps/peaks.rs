//! The highest depth near each texel, its peak, which ends PCSS's search for blockers early.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, TextureView};
use bevy::render::renderer::RenderContext;
use bevy::render::{GpuResourceAppExt, RenderApp};
use standee::gpu::{DepthPass, Packer, PeakCells};

use super::depth_passes::{DepthReader, DepthSquare, Gpu, begin_depth_pass, draw_within};
use super::frame::{PlacedPeaks, SunShadows, tile_at};
use crate::base::assets::add_wgsl;

const SHADER: Handle<Shader> = uuid_handle!("a7e14f52-0c98-4d63-8b27-59f3d1c6e04a");

pub(super) fn plugin(app: &mut App) {
    add_wgsl(app, &SHADER, "peaks_pass", DepthPass::PEAKS_WGSL);
    app.sub_app_mut(RenderApp).init_gpu_resource::<Peaks>();
}

#[derive(Resource)]
pub(super) struct Peaks {
    reader: DepthReader,
    /// The first pass's results, laid out as the tile is.
    cells: Option<DepthSquare>,
}

impl FromWorld for Peaks {
    fn from_world(world: &mut World) -> Self {
        Self { reader: DepthReader::new(world.resource(), "standee_peaks", SHADER), cells: None }
    }
}

impl Peaks {
    /// Finds room after the maps. `None` if no map is searched, or until they can be drawn.
    pub fn place(
        &mut self,
        gpu: &Gpu,
        suns: &[SunShadows],
        layer_side: u32,
        packer: &mut Packer,
    ) -> Option<PlacedPeaks> {
        let maps =
            suns.iter().flat_map(|sun| sun.maps.iter().map(|placed| (&placed.map, &placed.tile)));
        let layers = 0..packer.end_layer();
        let searched =
            layers.filter_map(|layer| Some((layer, PeakCells::of(layer, maps.clone())?)));
        let searched: Vec<_> = searched.collect();
        let columns = searched.last()?.0.isqrt() + 1;
        let block_side = layer_side.div_ceil(PeakCells::SIDE);
        let side = Some(columns * block_side).filter(|&side| side <= layer_side)?;
        self.reader.request(&gpu.pipelines)?;
        if self.cells.as_ref().is_none_or(|cells| cells.side < side) {
            self.cells = Some(self.reader.square(gpu, side));
        }
        Some(PlacedPeaks { tile: tile_at(packer.place(side)), columns, block_side, searched })
    }

    /// Follows the passes that draw `maps`. `target` is the layer that holds the tile.
    pub fn draw(
        &self,
        context: &mut RenderContext,
        pipelines: &PipelineCache,
        maps: &TextureView,
        target: &TextureView,
        placed: &PlacedPeaks,
    ) {
        let Some(cells) = &self.cells else {
            return;
        };
        let maps = self.reader.source(context.render_device(), pipelines, maps);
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
                    false => (tile_corner + block, from(0, tile_corner).spreading(searched)),
                };
                let corner = corner + UVec2::from(searched.corner);
                draw_within(&mut pass, tile_at((0, corner.into())), searched.size.into());
                self.reader.draw(pipelines, &mut pass, source, draw);
            }
        }
    }
}
