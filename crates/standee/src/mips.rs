//! Reduced copies of an atlas's frames, for sprites that are far away.

use glam::{UVec2, Vec3, Vec4};

use crate::Frame;

/// Shaders read this many pixels past a level's right and bottom edges, and give them no weight.
const FILTER_REACH: u32 = 2;

/// Every frame of an atlas at half its size, a quarter and so on, in one sRGB image with straight
/// alpha. Each frame is reduced alone, so no neighbour bleeds in, and clear pixels add no colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Mips {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
    corners: Vec<UVec2>,
}

impl Mips {
    /// `pixel_at` reads the atlas. With `least_solid_alpha`, from
    /// [`Style::least_solid_alpha`](crate::Style::least_solid_alpha), the art is cut out first, so
    /// that thin parts keep their share of each pixel.
    ///
    /// `None` if the image would be more than `max_side` pixels either way.
    pub fn new(
        frames: &[Frame],
        least_solid_alpha: Option<u8>,
        max_side: u32,
        pixel_at: impl Fn([u32; 2]) -> [u8; 4],
    ) -> Option<Self> {
        let (filled, corners) = shelve(frames, max_side.checked_sub(FILTER_REACH)?)?;
        let size = filled + FILTER_REACH;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        let linear: [f32; 256] = std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0));
        for (frame, corner) in frames.iter().zip(&corners) {
            let premultiplied = |upright: UVec2| {
                let [red, green, blue, alpha] = pixel_at(frame.atlas_pixel(upright).into());
                let alpha = least_solid_alpha
                    .map_or(f32::from(alpha) / 255.0, |least| f32::from(alpha >= least));
                let color = Vec3::from([red, green, blue].map(|byte| linear[usize::from(byte)]));
                color.extend(1.0) * alpha
            };
            let mut level = Level::half_of(frame.size.into(), premultiplied);
            for index in 1..=level_count(frame) {
                let start = *corner + UVec2::X * level_start(frame.size[0], index);
                for (y, row) in (start.y..).zip(level.pixels.chunks(level.size.x as usize)) {
                    let targets = &mut pixels[(y * size.x + start.x) as usize..];
                    for (target, &color) in targets.iter_mut().zip(row) {
                        *target = stored(color);
                    }
                }
                let at = |pixel: UVec2| level.pixels[(pixel.y * level.size.x + pixel.x) as usize];
                level = Level::half_of(level.size, at);
            }
        }
        Some(Self { size, pixels, corners })
    }

    /// The image's width and height, which are at least 1.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The image's rows, from the top, at four bytes a pixel.
    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// Where a frame's levels start. They lie side by side, largest first.
    pub(crate) fn corner(&self, frame: usize) -> Option<UVec2> {
        self.corners.get(frame).copied()
    }
}

/// Premultiplied linear colours.
struct Level {
    size: UVec2,
    pixels: Vec<Vec4>,
}

impl Level {
    /// Each pixel is the mean of four, of which those past the edge are clear.
    fn half_of(size: UVec2, pixel_at: impl Fn(UVec2) -> Vec4) -> Self {
        let half = (size + 1) / 2;
        let mean = |pixel: UVec2| {
            let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|step| 2 * pixel + step);
            let inside = four.into_iter().filter(|source| source.cmplt(size).all());
            inside.map(&pixel_at).sum::<Vec4>() / 4.0
        };
        let pixels = (0..half.y).flat_map(|y| (0..half.x).map(move |x| UVec2::new(x, y)));
        Self { size: half, pixels: pixels.map(mean).collect() }
    }
}

/// Down to one pixel.
fn level_count(frame: &Frame) -> u32 {
    let size = UVec2::from(frame.size);
    match size.min_element() {
        0 => 0,
        _ => size.max_element().next_power_of_two().ilog2(),
    }
}

/// How far right of the frame's corner a level starts. `stnd_level_start` is its twin.
fn level_start(width: u32, level: u32) -> u32 {
    width - (width >> (level - 1)) + level - 1
}

/// Lays the frames' strips of levels out in rows. Returns the size that they fill, and their corners.
fn shelve(frames: &[Frame], max_side: u32) -> Option<(UVec2, Vec<UVec2>)> {
    let fits = |frame: &Frame| UVec2::from(frame.size).max_element() <= max_side;
    if !frames.iter().all(fits) {
        return None;
    }
    let strip =
        |frame: &Frame| UVec2::new(frame.size[0] + level_count(frame), frame.size[1].div_ceil(2));
    let strips = || frames.iter().map(strip);
    let area: u64 = strips().map(|strip| strip.as_u64vec2().element_product()).sum();
    let row_width = (area.isqrt() * 3 / 2).min(max_side.into()) as u32;
    let (mut size, mut next) = (UVec2::ONE, UVec2::ZERO);
    let mut corners = Vec::with_capacity(frames.len());
    for strip in strips() {
        if next.x > 0 && next.x + strip.x > row_width {
            next = UVec2::new(0, size.y);
        }
        corners.push(next);
        size = size.max(next + strip);
        next.x += strip.x;
        if size.max_element() > max_side {
            return None;
        }
    }
    Some((size, corners))
}

fn stored(premultiplied: Vec4) -> [u8; 4] {
    let color = premultiplied.truncate() / premultiplied.w.max(f32::MIN_POSITIVE);
    let encoded = color.map(srgb_from_linear).extend(premultiplied.w);
    encoded.to_array().map(|unit| (unit * 255.0 + 0.5) as u8)
}

fn linear_from_srgb(encoded: f32) -> f32 {
    match encoded {
        ..=0.04045 => encoded / 12.92,
        _ => ((encoded + 0.055) / 1.055).powf(2.4),
    }
}

fn srgb_from_linear(linear: f32) -> f32 {
    match linear {
        ..=0.003_130_8 => linear * 12.92,
        _ => 1.055 * linear.powf(1.0 / 2.4) - 0.055,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_level_of_each_frame_keeps_its_own_colour_and_area() {
        for size in (1..40).map(|width| [width, 41 - width]) {
            let frames = Frame::grid(size, 3, 1);
            let color_of = |frame: u32| [80 * frame as u8, 200, 10, 255];
            let mips = Mips::new(&frames, None, 256, |[x, _]| color_of(x / size[0])).unwrap();
            for (index, frame) in frames.iter().enumerate() {
                for level in 1..=level_count(frame) {
                    let start = mips.corners[index] + UVec2::X * level_start(size[0], level);
                    let [width, height] = size.map(|side| side.div_ceil(1 << level));
                    let mut area = 0.0;
                    for step in (0..width * height).map(|at| UVec2::new(at % width, at / width)) {
                        let at = start + step;
                        let pixel = mips.pixels[(at.y * mips.size.x + at.x) as usize];
                        assert_eq!(pixel[..3], color_of(index as u32)[..3]);
                        area += f32::from(pixel[3]) / 255.0;
                    }
                    let expected = (size[0] * size[1]) as f32 / 4_f32.powi(level as i32);
                    assert!((area - expected).abs() <= (width * height) as f32 / 255.0);
                }
            }
        }
    }

    #[test]
    fn frames_that_need_too_large_an_image_get_none() {
        let copies = vec![Frame::new([0; 2], [200; 2]); 3];
        assert_eq!(Mips::new(&copies, None, 256, |_| [0; 4]), None);
    }
}
