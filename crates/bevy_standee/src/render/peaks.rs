//! The peaks that end PCSS's search for blockers early. They lie in a tile of the depth texture,
//! with a block of cells for each layer of maps.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::{sampler, texture_2d_array};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use standee::gpu::{PeakCells, Tile};

use super::depth_writer::DepthWriter;
use super::extract::SunShadows;
use super::layers::Layers;
use super::tiles::{Shelves, begin_depth_pass, draw_within, whole_layer};

/// One camera's peaks.
pub(super) struct PlacedPeaks {
    pub tile: Tile,
    /// Blocks along each side of the tile.
    pub columns: u32,
    /// Cells along each side of a block.
    pub block_side: u32,
    /// By layer.
    searched: Vec<(u32, PeakCells)>,
}

#[derive(Resource)]
pub(super) struct Peaks {
    pipeline: DepthWriter,
    sampler: Sampler,
    /// The first pass's results, laid out as the tile is, and their side.
    cells: Option<(u32, TextureView, BindGroup)>,
}

impl FromWorld for Peaks {
    fn from_world(world: &mut World) -> Self {
        let texture = texture_2d_array(TextureSampleType::Float { filterable: false });
        let entries = (texture, sampler(SamplerBindingType::NonFiltering));
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
        let shader = crate::shaders::load_peaks(world.resource());
        Self {
            pipeline: DepthWriter::new("standee_peaks", shader, &entries),
            sampler: world.resource::<RenderDevice>().create_sampler(&default()),
            cells: None,
        }
    }
}

impl Peaks {
    /// Finds room after the maps on `shelves`. `None` if no map is searched, or until the peaks can
    /// be drawn.
    pub fn place(
        &mut self,
        gpu: (&RenderDevice, &PipelineCache),
        suns: &[SunShadows],
        layer_side: u32,
        shelves: &mut Shelves,
    ) -> Option<PlacedPeaks> {
        let maps = suns.iter().flat_map(|sun| {
            (sun.maps.iter()).map(|placed| (&placed.map, &placed.tile, sun.plan.sun()))
        });
        let layers = 0..shelves.end_layer();
        let searched =
            layers.filter_map(|layer| Some((layer, PeakCells::of(layer, maps.clone())?)));
        let searched: Vec<_> = searched.collect();
        let columns = searched.last()?.0.isqrt() + 1;
        let block_side = layer_side.div_ceil(PeakCells::SIDE);
        let side = Some(columns * block_side).filter(|&side| side <= layer_side)?;
        self.pipeline.request(gpu.1)?;
        if self.cells.as_ref().is_none_or(|cells| cells.0 < side) {
            self.make_cells(gpu, side);
        }
        Some(PlacedPeaks {
            tile: shelves.place(side),
            columns,
            block_side,
            searched,
        })
    }

    /// Follows the passes that draw the maps.
    pub fn draw(
        &self,
        context: &mut RenderContext,
        cache: &PipelineCache,
        layers: &Layers,
        placed: &PlacedPeaks,
    ) {
        let (Some(pipeline), Some((_, cells_target, cells)), Some(maps)) =
            (self.pipeline.get(cache), &self.cells, layers.array())
        else {
            return;
        };
        let maps = self.bind((context.render_device(), cache), maps);
        let peaks_target = &layers.views[placed.tile.layer as usize];
        for (source, target, is_first) in
            [(&maps, cells_target, true), (cells, peaks_target, false)]
        {
            let mut pass = begin_depth_pass(context, target, is_first);
            pass.set_render_pipeline(pipeline);
            pass.set_bind_group(0, source, &[]);
            for &(layer, searched) in &placed.searched {
                let block =
                    placed.block_side * uvec2(layer % placed.columns, layer / placed.columns);
                let tile_corner = UVec2::from(placed.tile.corner);
                let (corner, origin, [layer, scale, margin]) = match is_first {
                    true => (block, block, [layer, PeakCells::SIDE, 1]),
                    false => (
                        tile_corner + block,
                        tile_corner,
                        [0, 1, (searched.margin + 1) as u32],
                    ),
                };
                let corner = (corner + UVec2::from(searched.corner)).into();
                draw_within(
                    &mut pass,
                    Tile {
                        corner,
                        ..whole_layer(0)
                    },
                    searched.size.into(),
                );
                let vertex = 3 * (layer | scale << 8 | margin << 16);
                let instance = origin.x | origin.y << 16;
                pass.draw(vertex..vertex + 3, instance..instance + 1);
            }
        }
    }

    fn make_cells(&mut self, gpu: (&RenderDevice, &PipelineCache), side: u32) {
        let texture = gpu.0.create_texture(&TextureDescriptor {
            label: Some("standee_peaks"),
            size: Extent3d {
                width: side,
                height: side,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: CORE_3D_DEPTH_FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let array = texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2Array),
            ..default()
        });
        self.cells = Some((
            side,
            texture.create_view(&default()),
            self.bind(gpu, &array),
        ));
    }

    fn bind(&self, gpu: (&RenderDevice, &PipelineCache), source: &TextureView) -> BindGroup {
        (self.pipeline).bind(gpu, &BindGroupEntries::sequential((source, &self.sampler)))
    }
}
