//! Which of the characters' maps lie near each point, so that a pixel needn't try them all.
//!
//! Seen along the sunlight, every map is a square. That view is cut into columns and into rows, and
//! each of those bands lists the maps that reach it. A point's maps are those in both of its lists.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};

use crate::{Map, Plan};

/// Along each axis. The first and the last go on for ever, and list only the sun's maps.
pub(crate) const BANDS: usize = 32;
/// The share of a band by which rounding may misplace a point.
const SLACK: f32 = 0.05;

/// A plan's bands.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct BandData {
    /// Each takes a world position to its band.
    axes: [Vec4; 2],
    /// A bit for each of the plan's maps that doesn't reach a band, so that zeros leave none out. The
    /// columns come first.
    misses: [[u64; BANDS]; 2],
}

impl BandData {
    /// `None` for a plan with no characters' maps under the sun.
    pub fn new(plan: &Plan) -> Option<Self> {
        let maps = || plan.maps.iter().take_while(|map| map.role.lamp().is_none());
        let characters = || maps().filter(|map| !map.role.is_suns());
        let basis = characters().next()?.grid.basis;
        let mut bands = Self::zeroed();
        for (index, axis) in [basis.right, basis.down].into_iter().enumerate() {
            let spans = characters().map(|map| span_along(map, axis));
            let [least, most] = spans.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
            let scale = (BANDS as f32 - 2.0 - 4.0 * SLACK) / (most - least);
            let offset = 1.0 + 2.0 * SLACK - least * scale;
            bands.axes[index] = (axis * scale).extend(offset);
            for (bit, map) in maps().enumerate() {
                let [start, end] = span_along(map, axis).map(|end| end * scale + offset);
                let reached = (start - SLACK) as usize..=(end + SLACK) as usize;
                for (band, misses) in bands.misses[index].iter_mut().enumerate() {
                    *misses |= u64::from(!map.role.is_suns() && !reached.contains(&band)) << bit;
                }
            }
        }
        Some(bands)
    }
}

/// Where a character's map starts and ends, along an axis across the sunlight.
fn span_along(map: &Map, axis: Vec3) -> [f32; 2] {
    let basis = map.grid.basis;
    // Its centre is up to a texel from its middle.
    let half_side = (map.resolution as f32 / 2.0 + 2.0) * map.texel_size();
    let reach = half_side * (axis.dot(basis.right).abs() + axis.dot(basis.down).abs());
    [-reach, reach].map(|end| map.center.dot(axis) + end)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Aabb, Camera, Character, Filter, Focus, Lens, Planner, Shot, Sun};

    #[test]
    fn a_point_gets_every_map_that_holds_it_and_few_more() {
        let at =
            |index: u32, step: f32| Vec3::new((index % 4) as f32, 0.0, (index / 4) as f32) * step;
        let characters = Vec::from_iter((0..16).map(|index| {
            let feet = at(index, 4.0);
            let bounds =
                Aabb::new(feet - Vec3::new(0.4, 0.0, 0.4), feet + Vec3::new(0.4, 1.8, 0.4));
            let mut character =
                Character::new(index.into(), Focus::Bounds(bounds), Default::default());
            character.shadow.filter = [Filter::Pcss, Filter::Hard][index as usize % 2];
            character
        }));
        let lens = Lens::Perspective { fov_y: 0.8 };
        let camera = Camera::looking_at([6.0, 8.0, 22.0], [6.0, 0.0, 6.0], lens, 1.8);
        let mut sun = Sun::new([0.3, 0.8, 0.5]);
        sun.shadow.distance = Some(500.0);
        let mut planner = Planner::default();
        let plan = planner.plan(Shot::new(&camera, &sun).characters(&characters));
        let bands = BandData::new(plan).unwrap();
        assert!(plan.maps.len() > 30, "{}", plan.maps.len());
        for index in 0..10_000 {
            let point = Vec3::new((index % 100) as f32, 5.0, (index / 100) as f32) * 0.2 - 4.0;
            let [column, row] = [0, 1].map(|axis| {
                let band = (bands.axes[axis].dot(point.extend(1.0)) as usize).min(BANDS - 1);
                !bands.misses[axis][band] & ((1 << plan.maps.len()) - 1)
            });
            assert!((column & row).count_ones() <= 9, "{point}");
            for (bit, map) in plan.maps.iter().enumerate() {
                let texel = map.texel_of(point);
                let is_within =
                    texel.min_element() >= 0.0 && texel.max_element() <= map.resolution.into();
                assert!(!is_within || (column & row) >> bit & 1 == 1, "{point} in {bit}");
            }
        }
    }
}
