//! Packing square maps of many sizes into the layers of one texture.

use crate::tile::Tile;

/// A layer is cut into at most this many squares along each side.
const SQUARES_ACROSS: u32 = 32;
const SQUARES: u32 = SQUARES_ACROSS * SQUARES_ACROSS;

/// Gives each map the least half, quarter or so of a layer's side that holds it, along a Z-order
/// curve. Maps that come largest first leave no gaps.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Packer {
    layer_side: u32,
    squares_used: u32,
}

impl Packer {
    /// Leaves the layers before `first_layer` alone.
    pub fn new(layer_side: u32, first_layer: u32) -> Self {
        Self { layer_side, squares_used: first_layer * SQUARES }
    }

    /// The layer and the top left texel for a map no larger than a layer.
    pub fn place(&mut self, resolution: u32) -> (u32, [u32; 2]) {
        let halvings = (self.layer_side / resolution).min(SQUARES_ACROSS).ilog2();
        let count = SQUARES >> (2 * halvings);
        let first = self.squares_used.next_multiple_of(count);
        self.squares_used = first + count;
        let corner =
            [first, first >> 1].map(|bits| even_bits(bits) * self.layer_side / SQUARES_ACROSS);
        (first / SQUARES, corner)
    }

    /// The side of each layer.
    pub fn layer_side(&self) -> u32 {
        self.layer_side
    }

    /// A tile's layer, row and column, in five bits for each of the last two.
    pub(crate) fn square_of(tile: Tile, layer_side: u32) -> u32 {
        let [column, row] = tile.corner.map(|at| (at * SQUARES_ACROSS).div_ceil(layer_side));
        tile.layer * SQUARES + row * SQUARES_ACROSS + column
    }

    /// The first layer that holds nothing.
    pub fn end_layer(&self) -> u32 {
        self.squares_used.div_ceil(SQUARES)
    }
}

fn even_bits(bits: u32) -> u32 {
    (0..SQUARES_ACROSS.ilog2()).fold(0, |packed, bit| packed | (bits >> (2 * bit) & 1) << bit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn halves_share_a_layer() {
        let mut packer = Packer::new(2048, 3);
        let layers = [2048, 1024, 1024, 1024, 1024].map(|side| packer.place(side).0);
        assert_eq!((layers, packer.end_layer()), ([3, 4, 4, 4, 4], 5));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn maps_stay_inside_and_apart(sides in prop::collection::vec(crate::RESOLUTIONS, 1..=crate::MAX_MAPS)) {
            let layer_side = sides.iter().copied().fold(0, u32::max);
            let mut packer = Packer::new(layer_side, 0);
            let places: Vec<_> = sides.iter().map(|&side| packer.place(side)).collect();
            for (index, (&side, &(layer, corner))) in sides.iter().zip(&places).enumerate() {
                prop_assert!(layer < packer.end_layer() && corner.iter().all(|at| at + side <= layer_side));
                for (&other_side, &(other_layer, other)) in sides[..index].iter().zip(&places) {
                    let apart = |axis: usize| {
                        corner[axis] + side <= other[axis] || other[axis] + other_side <= corner[axis]
                    };
                    prop_assert!(layer != other_layer || apart(0) || apart(1));
                }
            }
        }
    }
}
