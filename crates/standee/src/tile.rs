//! A map's place in a host's depth texture.

use glam::I64Vec2;

use crate::Map;

/// Where and how a host keeps a map's depths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    /// The layer of the depth texture.
    pub layer: u32,
    /// The map's top left texel in that layer.
    pub corner: [u32; 2],
    /// Moves the near plane this many times further out: 1 where the GPU clamps depth, or the map
    /// [clips its casters](Map::clips_casters). Reversed floating-point depth lets the plane go far out at no loss.
    pub depth_stretch: f32,
}

impl Tile {
    /// What to add to a fragment's coordinates, so that the pattern of thin painted parts stays
    /// fixed to the world.
    #[doc(hidden)]
    pub fn dither_offset(&self, map: &Map) -> [u32; 2] {
        let corner = I64Vec2::from(self.corner.map(i64::from));
        let offset = (map.corner - corner).rem_euclid(I64Vec2::splat(3));
        offset.as_uvec2().into()
    }
}
