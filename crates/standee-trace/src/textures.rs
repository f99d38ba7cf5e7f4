//! Reading images as a GPU's sampler does.

use glam::{DVec2, UVec2};
use image::RgbaImage;
use standee_pose::Wrap;

pub(crate) const RED: usize = 0;
pub(crate) const ALPHA: usize = 3;

/// One channel, from 0 to 1.
pub(crate) fn sample(
    image: &RgbaImage,
    channel: usize,
    uv: DVec2,
    wrap: [Wrap; 2],
    nearest: bool,
) -> f64 {
    let size = UVec2::from(image.dimensions()).as_dvec2();
    let texel = |place: DVec2| {
        let [x, y] = [0, 1].map(|axis| wrapped(place[axis], size[axis], wrap[axis]));
        f64::from(image[(x, y)][channel]) / 255.0
    };
    if nearest {
        return texel((uv * size).floor());
    }
    bilinear(uv * size, texel)
}

/// Between the four texels whose middles are around a point. Each is asked for by its corner.
pub(crate) fn bilinear(point: DVec2, texel: impl Fn(DVec2) -> f64) -> f64 {
    let place = point - 0.5;
    let (corner, share) = (place.floor(), place.fract_gl());
    let row = |start: DVec2| texel(start) * (1.0 - share.x) + texel(start + DVec2::X) * share.x;
    row(corner) * (1.0 - share.y) + row(corner + DVec2::Y) * share.y
}

fn wrapped(texel: f64, size: f64, wrap: Wrap) -> u32 {
    let inside = match wrap {
        Wrap::Repeat => texel.rem_euclid(size),
        Wrap::Mirror => size - 0.5 - (texel.rem_euclid(2.0 * size) - size + 0.5).abs(),
        Wrap::Clamp => texel,
    };
    inside.clamp(0.0, size - 1.0) as u32
}
