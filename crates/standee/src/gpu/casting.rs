//! What casters' shaders are given.

use super::maps::MapData;
use crate::Map;
use crate::overlays::Overlays;
use crate::tile::Tile;

/// Brings a map's whole depth within the range of a 16-bit float.
const VEIL_SCALE: f32 = 16384.0;

/// One pass into a map, as its casters need it.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct CastingData {
    map: MapData,
    dither_offset: [u32; 2],
    scratch_corner: [u32; 2],
    bare_corner: [u32; 2],
    veil_corner: [u32; 2],
    veil_scale: f32,
    pull: f32,
    is_second: u32,
    takes_half_clear: u32,
    clips: u32,
    _padding: [u32; 3],
}

impl CastingData {
    /// For the meshes and the first cards of a map that is kept in `tile`.
    pub fn new(map: &Map, tile: Tile, overlays: &Overlays) -> Self {
        let corner_of = |tile: Option<Tile>| tile.map_or([0; 2], |tile| tile.corner);
        Self {
            map: MapData::new(map, tile, overlays),
            dither_offset: tile.dither_offset(map),
            scratch_corner: map.scratch_corner(),
            bare_corner: corner_of(overlays.bare),
            veil_corner: corner_of(overlays.veil),
            veil_scale: VEIL_SCALE * tile.depth_stretch,
            pull: 0.0,
            is_second: 0,
            takes_half_clear: overlays.veil.is_none().into(),
            clips: map.clips_casters().into(),
            _padding: [0; 3],
        }
    }

    /// For a lamp whose lookup moves every receiver `pull` metres toward it.
    #[must_use]
    pub fn pulled(self, pull: f32) -> Self {
        Self { pull, ..self }
    }

    /// Itself, and the same for the second cards of casters that are changing.
    pub fn with_second(self) -> [Self; 2] {
        [self, Self { is_second: 1, ..self }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wgsl::tests::assert_layout;

    #[test]
    fn the_layout_matches_the_shaders() {
        assert_layout!(CastingData, "StndCasting": map dither_offset scratch_corner bare_corner
            veil_corner veil_scale pull is_second takes_half_clear clips);
    }
}
