//! Packing square maps of many sizes into the layers of one texture.

use standee::MAX_MAPS;

/// A layer is cut into at most this many cells along each side.
const CELLS_ACROSS: u32 = 32;
const CELLS: u32 = CELLS_ACROSS * CELLS_ACROSS;

/// Where each map lies.
pub(crate) struct Atlas {
    /// A layer's side: the largest map's.
    pub side: u32,
    pub layers: u32,
    /// For each map, its layer and its top left texel.
    pub places: [(u32, [u32; 2]); MAX_MAPS],
}

impl Atlas {
    /// Gives each map the least half, quarter or so of a layer's side that holds it. Taken largest
    /// first along a Z-order curve, such squares leave no gaps.
    pub fn pack(resolutions: impl Iterator<Item = u32>) -> Self {
        let mut maps = [(0, 0); MAX_MAPS];
        for (index, (slot, resolution)) in maps.iter_mut().zip(resolutions).enumerate() {
            *slot = (resolution, index);
        }
        maps.sort_unstable_by_key(|&(resolution, index)| (std::cmp::Reverse(resolution), index));
        let side = maps[0].0;
        let mut places = [(0, [0; 2]); MAX_MAPS];
        let mut cells_used = 0;
        for &(resolution, index) in maps.iter().take_while(|map| map.0 > 0) {
            let cell = cells_used % CELLS;
            let corner = [cell, cell >> 1].map(|bits| even_bits(bits) * side / CELLS_ACROSS);
            places[index] = (cells_used / CELLS, corner);
            let halvings = (side / resolution).min(CELLS_ACROSS).ilog2();
            cells_used += CELLS >> (2 * halvings);
        }
        Self {
            side,
            layers: cells_used.div_ceil(CELLS),
            places,
        }
    }
}

fn even_bits(bits: u32) -> u32 {
    (0..CELLS_ACROSS.ilog2()).fold(0, |packed, bit| packed | (bits >> (2 * bit) & 1) << bit)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn halves_share_a_layer() {
        let atlas = Atlas::pack([1024, 2048, 1024, 1024, 1024].into_iter());
        assert_eq!((atlas.side, atlas.layers), (2048, 2));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn maps_stay_inside_and_apart(sides in prop::collection::vec(standee::RESOLUTIONS, 1..=MAX_MAPS)) {
            let atlas = Atlas::pack(sides.iter().copied());
            for (index, (&side, (layer, corner))) in sides.iter().zip(atlas.places).enumerate() {
                prop_assert!(layer < atlas.layers && corner.iter().all(|at| at + side <= atlas.side));
                for (&other_side, (other_layer, other)) in sides[..index].iter().zip(atlas.places) {
                    let apart = |axis: usize| {
                        corner[axis] + side <= other[axis] || other[axis] + other_side <= corner[axis]
                    };
                    prop_assert!(layer != other_layer || apart(0) || apart(1));
                }
            }
        }
    }
}
