//! The polygon that a frame was packed by. The rest of its rectangle may hold its neighbours.

use glam::{I64Vec2, UVec2, Vec2};
use image::RgbaImage;

use crate::{error::Cause, limits::Budget};

/// Corners are kept in this many steps to a pixel, so that triangles meet exactly.
const STEPS: i64 = 16;

/// Triangles, from the corner of a frame's pixels as they are stored.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Outline(Vec<[I64Vec2; 3]>);

impl Outline {
    /// `None` if there is no triangle, or one has a corner that isn't listed.
    pub fn new(corners: &[Vec2], triangles: impl Iterator<Item = [u32; 3]>) -> Option<Self> {
        let furthest = Vec2::splat(f32::from(u16::MAX));
        let corner = |index: u32| {
            let pixels = corners.get(index as usize)?.clamp(-furthest, furthest);
            Some((pixels * STEPS as f32).round().as_i64vec2())
        };
        let triangles = triangles.map(|[a, b, c]| Some([corner(a)?, corner(b)?, corner(c)?]));
        triangles.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty()).map(Self)
    }

    /// The pixels whose centres are within it.
    pub fn cut(&self, art: &RgbaImage, drawn: &mut Budget) -> Result<RgbaImage, Cause> {
        let size = UVec2::from(art.dimensions());
        let mut kept = RgbaImage::new(size.x, size.y);
        for &[a, b, c] in self.0.iter().filter(|&&[a, b, c]| (b - a).perp_dot(c - a) != 0) {
            let [start, end] = [a.min(b).min(c) / STEPS, a.max(b).max(c) / STEPS + 1]
                .map(|pixel| pixel.clamp(I64Vec2::ZERO, size.as_i64vec2()).as_uvec2());
            drawn.spend((end - start).element_product() as usize)?;
            for (x, y) in (start.y..end.y).flat_map(|y| (start.x..end.x).map(move |x| (x, y))) {
                let center = UVec2::new(x, y).as_i64vec2() * STEPS + STEPS / 2;
                let sides =
                    [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(center - from));
                if sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0) {
                    kept[(x, y)] = art[(x, y)];
                }
            }
        }
        Ok(kept)
    }
}
