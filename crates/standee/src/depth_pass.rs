//! Passes that make depths from another texture's.

use std::ops::Range;

use glam::IVec2;

use crate::Map;
use crate::peaks::PeakCells;
use crate::tile::Tile;

/// As in the WGSL. A shift is smaller than this.
const SHIFT_BIAS: i32 = 0x4000;

/// One draw of any of its shaders. Each reads a texture array and a sampler that doesn't filter, at group 0.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct DepthPass {
    layer: u32,
    shift: [i32; 2],
    scale: u32,
    margin: i32,
}

impl DepthPass {
    pub const COPY_WGSL: &str = concat!(
        include_str!("wgsl/gather.wgsl"),
        include_str!("wgsl/depth_pass.wgsl"),
        include_str!("wgsl/copy_pass.wgsl")
    );
    pub const PEAKS_WGSL: &str = concat!(
        include_str!("wgsl/gather.wgsl"),
        include_str!("wgsl/peaks.wgsl"),
        include_str!("wgsl/depth_pass.wgsl"),
        include_str!("wgsl/peak_pass.wgsl")
    );
    /// It draws to an `R32Uint` target.
    pub const BARE_WGSL: &str = concat!(
        include_str!("wgsl/gather.wgsl"),
        include_str!("wgsl/depth_pass.wgsl"),
        include_str!("wgsl/bare_pass.wgsl")
    );

    /// Halves a map that is kept in `tile`, into its place in the scratch texture.
    pub fn baring(map: &Map, tile: Tile) -> Self {
        let from = IVec2::from(tile.corner.map(u32::cast_signed));
        let to = IVec2::from(map.scratch_corner().map(u32::cast_signed));
        Self::new(tile.layer, (from - 2 * to).into())
    }

    /// Reads the source's `layer`, `shift` texels on from each of the target's.
    pub fn new(layer: u32, shift: [i32; 2]) -> Self {
        Self { layer, shift, scale: 1, margin: 0 }
    }

    /// The peaks' first pass: the greatest depth in each cell.
    #[must_use]
    pub fn over_cells(self) -> Self {
        Self { scale: PeakCells::SIDE, ..self }
    }

    /// Their second: the greatest within a search's reach of each cell.
    #[must_use]
    pub fn spreading(self, cells: &PeakCells) -> Self {
        Self { margin: cells.margin, ..self }
    }

    /// The vertices and the instances to draw.
    pub fn ranges(self) -> (Range<u32>, Range<u32>) {
        let vertex = 3 * (self.layer | self.scale << 8 | ((self.margin + 1) as u32) << 16);
        let [x, y] = self.shift.map(|texels| (texels + SHIFT_BIAS) as u32);
        let instance = x | y << 15;
        (vertex..vertex + 3, instance..instance + 1)
    }
}
