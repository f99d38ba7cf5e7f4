//! The indices that draw sprites. A shader finds a vertex's slot and corner from its index.

use std::ops::Range;

/// The indices of a card's two triangles.
pub type Quad = [u32; 6];

const FIRST_QUAD: Quad = [0, 2, 1, 1, 2, 3];
const CORNERS: u32 = 4;

/// Those that draw the sprite in one slot.
#[inline]
pub fn quad_of(slot: u32) -> Quad {
    FIRST_QUAD.map(|corner| CORNERS * slot + corner)
}

/// Where some quads lie in an index buffer of them.
pub fn index_range(quads: Range<u32>) -> Range<u32> {
    let indices_each = FIRST_QUAD.len() as u32;
    quads.start * indices_each..quads.end * indices_each
}
