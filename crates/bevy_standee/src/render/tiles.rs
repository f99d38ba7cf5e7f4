//! Packing square maps into the layers of a depth texture.

use bevy::math::UVec2;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderContext;
use standee::gpu::Tile;

pub(super) fn whole_layer(layer: u32) -> Tile {
    Tile {
        layer,
        corner: [0; 2],
        // Bevy clamps its meshes' depth, with or without the hardware's help.
        depth_stretch: 1.0,
    }
}

/// Lays maps in rows, largest first.
pub(super) struct Shelves {
    layer_side: u32,
    next: Tile,
    row_height: u32,
}

impl Shelves {
    pub fn new(layer_side: u32, first_layer: u32) -> Self {
        Self {
            layer_side,
            next: whole_layer(first_layer),
            row_height: 0,
        }
    }

    pub fn place(&mut self, resolution: u32) -> Tile {
        let [x, y] = self.next.corner;
        if x + resolution > self.layer_side {
            self.next.corner = [0, y + std::mem::take(&mut self.row_height)];
        }
        if self.next.corner[1] + resolution > self.layer_side {
            self.next = whole_layer(self.next.layer + 1);
        }
        let tile = self.next;
        self.next.corner[0] += resolution;
        self.row_height = self.row_height.max(resolution);
        tile
    }

    /// The first layer that holds nothing.
    pub fn end_layer(&self) -> u32 {
        self.next.layer + u32::from(self.row_height > 0)
    }
}

pub(super) fn begin_depth_pass<'c>(
    context: &'c mut RenderContext,
    view: &TextureView,
    clears: bool,
) -> TrackedRenderPass<'c> {
    context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("standee_maps"),
        depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(Operations {
                load: if clears {
                    LoadOp::Clear(0.0)
                } else {
                    LoadOp::Load
                },
                store: StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

/// Keeps a pass's draws to a tile.
pub(super) fn draw_within(pass: &mut TrackedRenderPass, tile: Tile, size: UVec2) {
    let [x, y] = tile.corner;
    pass.set_viewport(x as f32, y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    pass.set_scissor_rect(x, y, size.x, size.y);
}
