//! Measuring a shadow view against the ray tracer's.

use image::{DynamicImage, GrayImage, RgbaImage};
use standee_scene::Pose;
use standee_trace::Tracer;

/// A pixel is judged where the traced picture is even for this many pixels around it.
const EDGE_PIXELS: u32 = 2;
/// The grey levels by which a judged pixel may be off.
const TOLERANCE: u8 = 24;

pub fn traced(pose: &Pose) -> GrayImage {
    Tracer::new(pose, crate::game::SIZE).picture(|| ())
}

/// The pixels that show an object.
pub fn pixels_of(pose: &Pose, object: usize) -> Vec<(u32, u32)> {
    let [width, _] = crate::game::SIZE;
    let surfaces = Tracer::new(pose, crate::game::SIZE).surfaces();
    let own = (0..).zip(surfaces).filter(|(_, hit)| hit.is_some_and(|hit| hit.0 == object));
    own.map(|(index, _)| (index % width, index / width)).collect()
}

/// The pixels clear of any edge.
pub fn clear_pixels(picture: &GrayImage) -> impl Iterator<Item = (u32, u32)> {
    let inner = |side: u32| EDGE_PIXELS..side - EDGE_PIXELS;
    let around = |middle: u32| middle - EDGE_PIXELS..=middle + EDGE_PIXELS;
    let pixels =
        inner(picture.height()).flat_map(move |y| inner(picture.width()).map(move |x| (x, y)));
    pixels.filter(move |&(x, y)| {
        around(y).all(|row| {
            around(x).all(|column| picture[(column, row)][0].abs_diff(picture[(x, y)][0]) < 8)
        })
    })
}

/// The pixels clear of edges that are wrong, as a share of those in shade.
pub fn error_share(rendered: &GrayImage, expected: &GrayImage) -> f32 {
    let (mut wrong, mut shaded) = (0, 0);
    for pixel in clear_pixels(expected) {
        wrong += u32::from(rendered[pixel][0].abs_diff(expected[pixel][0]) > TOLERANCE);
        shaded += u32::from(expected[pixel][0] < 200);
    }
    assert!(shaded > 100, "the scene has too little shade to judge by: {shaded} pixels");
    wrong as f32 / shaded as f32
}

#[track_caller]
pub fn assert_close(rendered: &GrayImage, expected: &GrayImage, what: &str) {
    let share = error_share(rendered, expected);
    if share >= 0.01 {
        let path = save(rendered.clone().into(), expected.clone().into(), what);
        panic!("{what}: wrong pixels are {:.1}% of the shade; see {path}", 100.0 * share);
    }
}

#[track_caller]
pub fn assert_traced(rendered: &GrayImage, pose: &Pose, what: &str) {
    assert_close(rendered, &traced(pose), what);
}

#[track_caller]
pub fn assert_same(rendered: &RgbaImage, expected: &RgbaImage, what: &str) {
    assert_within(rendered, expected, 0, what);
}

/// How many pixels have a channel that is off by more than `levels`.
pub fn count_off_by_more(rendered: &RgbaImage, expected: &RgbaImage, levels: u8) -> usize {
    let pairs = rendered.pixels().zip(expected.pixels());
    pairs.filter(|(a, b)| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > levels)).count()
}

/// No channel of any pixel may be off by more than `levels`.
#[track_caller]
pub fn assert_within(rendered: &RgbaImage, expected: &RgbaImage, levels: u8, what: &str) {
    let count = count_off_by_more(rendered, expected, levels);
    if count > 0 {
        let path = save(rendered.clone().into(), expected.clone().into(), what);
        panic!("{what}: {count} pixels differ; see {path}");
    }
}

/// Writes both for a person to look at, and returns the first one's path.
pub fn save(rendered: DynamicImage, expected: DynamicImage, what: &str) -> String {
    let stem = format!("{}/{}", env!("CARGO_TARGET_TMPDIR"), what.replace(' ', "-"));
    rendered.save(format!("{stem}.png")).unwrap();
    expected.save(format!("{stem}-expected.png")).unwrap();
    stem + ".png"
}

/// How many pixels differ at all.
pub fn difference<P: image::Pixel + PartialEq>(
    one: &image::ImageBuffer<P, Vec<P::Subpixel>>,
    other: &image::ImageBuffer<P, Vec<P::Subpixel>>,
) -> usize {
    one.pixels().zip(other.pixels()).filter(|(a, b)| a != b).count()
}

pub fn mean(picture: &GrayImage, pixels: &[(u32, u32)]) -> f32 {
    pixels.iter().map(|&pixel| f32::from(picture[pixel][0])).sum::<f32>() / pixels.len() as f32
}
