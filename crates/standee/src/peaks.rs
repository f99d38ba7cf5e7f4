//! A coarse picture of the highest casters, which lets most pixels skip the search for blockers.

use glam::UVec2;

use crate::tile::Tile;
use crate::{Filter, Map};

/// Spreading peaks over more cells than this would cost more than it saves.
const MOST_CELLS: u32 = 16;

/// The cells of one layer of maps that searches for blockers start from.
///
/// A host draws their peaks in two passes: the greatest depth in each cell, and then the greatest
/// within a search's reach of each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeakCells {
    /// The first cell.
    pub corner: [u32; 2],
    /// How many there are along x and y.
    pub size: [u32; 2],
    /// The second pass's margin: how many cells a search may reach, or -1 if too many.
    pub margin: i32,
}

impl PeakCells {
    /// The side of a cell, in the maps' texels.
    pub const SIDE: u32 = 16;
    /// The texels of the widest penumbra whose map still has peaks.
    pub(crate) const WIDEST_RADIUS: f32 = (MOST_CELLS * Self::SIDE - 5) as f32 / 1.5;

    /// `None` if none of the maps under the sun in `layer` has [`Filter::Pcss`] or is a character's.
    pub fn of<'a>(layer: u32, maps: impl IntoIterator<Item = (&'a Map, &'a Tile)>) -> Option<Self> {
        let searched = maps.into_iter().filter(|(map, tile)| {
            let needs_peaks = map.filter == Filter::Pcss || !map.role.is_suns();
            tile.layer == layer && needs_peaks && map.role.lamp().is_none()
        });
        let each = searched.map(|(map, tile)| {
            let corner = UVec2::from(tile.corner);
            (corner, corner + map.resolution(), (1.5 * map.widest_radius + 4.0).max(map.fringe))
        });
        let (least, most, reach) =
            each.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2.max(b.2)))?;
        let corner = least / Self::SIDE;
        Some(Self {
            corner: corner.into(),
            size: (most.map(|texel| texel.div_ceil(Self::SIDE)) - corner).into(),
            margin: match (reach / Self::SIDE as f32).ceil() as u32 {
                cells @ ..=MOST_CELLS => cells as i32,
                _ => -1,
            },
        })
    }
}
