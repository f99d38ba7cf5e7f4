//! How an Aseprite file's layers combine, and the shape of its pixels.

use crate::{aseprite_files::*, fixtures::*};

const ORANGE: [u8; 4] = [200, 100, 50, 255];
const AZURE: [u8; 4] = [40, 80, 220, 255];

/// In the file format's order, by Aseprite's formulas: `AZURE` over `ORANGE`, and a half-clear
/// pink over a half-clear green.
const MODES: [(&str, [u8; 3], [u8; 3]); 19] = [
    ("normal", [40, 80, 220], [219, 36, 124]),
    ("multiply", [31, 31, 43], [48, 36, 42]),
    ("screen", [209, 149, 227], [219, 207, 133]),
    ("overlay", [162, 63, 86], [48, 207, 52]),
    ("darken", [40, 80, 50], [48, 36, 51]),
    ("lighten", [200, 100, 220], [219, 207, 124]),
    ("colour dodge", [237, 146, 255], [48, 207, 75]),
    ("colour burn", [0, 0, 17], [48, 207, 31]),
    ("hard light", [63, 63, 199], [219, 36, 65]),
    ("soft light", [170, 77, 96], [48, 207, 54]),
    ("difference", [160, 20, 170], [219, 207, 104]),
    ("exclusion", [178, 118, 184], [219, 207, 123]),
    ("hue", [88, 121, 238], [219, 100, 153]),
    ("saturation", [215, 95, 35], [48, 207, 51]),
    ("colour", [83, 121, 255], [219, 100, 153]),
    ("luminosity", [158, 58, 8], [48, 138, 42]),
    ("addition", [240, 180, 255], [219, 207, 144]),
    ("subtract", [160, 20, 0], [48, 207, 31]),
    ("divide", [255, 255, 58], [48, 207, 67]),
];
const MULTIPLY: u8 = 1;
const LUMINOSITY: u8 = 15;

fn dot(layer: u16, color: [u8; 4]) -> Vec<u8> {
    compressed_cel(layer, [1, 1], &color)
}

/// The one pixel of a file.
#[track_caller]
fn flattened(flags: u8, chunks: &[Vec<u8>]) -> [u8; 4] {
    pixels(&open("a.ase", with_flags(file_of(RGBA, [1, 1], &[chunks]), flags), &[]), 0)[0]
}

/// Aseprite works in whole numbers, and rounds at each step.
#[track_caller]
fn assert_color(actual: [u8; 4], expected: [u8; 4], context: &str) {
    let is_near = actual.iter().zip(expected).all(|(own, other)| own.abs_diff(other) <= 1);
    assert!(is_near, "{context}: {actual:?} isn't {expected:?}");
}

#[test]
fn every_blend_mode_is_aseprites() {
    for (mode, (name, solid, half_clear)) in (0..).zip(MODES) {
        let over = |back, front| {
            let layers = [layer(1, 0, 0), blended(layer(1, 0, 0), mode, 255)];
            flattened(HAS_OPACITY, &[layers, [dot(0, back), dot(1, front)]].concat())
        };
        let with_alpha = |[red, green, blue]: [u8; 3], alpha| [red, green, blue, alpha];
        assert_color(over(ORANGE, AZURE), with_alpha(solid, 255), name);
        let mixed = over([0, 255, 30, 150], [255, 0, 140, 200]);
        assert_color(mixed, with_alpha(half_clear, 232), name);
        assert_eq!([over(CLEAR, AZURE), over(ORANGE, CLEAR)], [AZURE, ORANGE], "{name}");
        for back in [[0, 0, 0, 255], [255; 4]] {
            assert!([back, [90, 90, 90, 255]].iter().all(|&front| over(back, front)[3] == 255));
        }
    }
}

#[test]
fn a_grey_file_has_no_modes_of_colour() {
    for mode in 12..=LUMINOSITY {
        let layers = [layer(1, 0, 0), blended(layer(1, 0, 0), mode, 255)];
        let cels = [compressed_cel(0, [1, 1], &[200, 255]), compressed_cel(1, [1, 1], &[70, 255])];
        let sheet = open("a.ase", file_of(GREY, [1, 1], &[&[layers, cels].concat()]), &[]);
        assert_eq!(pixels(&sheet, 0), [[70, 70, 70, 255]]);
    }
}

#[test]
fn opacity_counts_only_where_the_header_says_that_it_is_valid() {
    let chunks = [blended(layer(1, 0, 0), 0, 0), dot(0, AZURE)];
    assert_eq!([0, HAS_OPACITY].map(|flags| flattened(flags, &chunks)[3]), [255, 0]);
}

#[test]
fn a_group_is_drawn_by_itself_and_then_blended() {
    const BOTH: u8 = HAS_OPACITY | HAS_GROUP_BLENDING;
    let grouped = |flags, [group_mode, opacity]: [u8; 2], top_mode| {
        let group = blended(layer(1, 1, 0), group_mode, opacity);
        let top = blended(layer(1, 0, 1), top_mode, 255);
        let hidden_by_top = (top_mode == 0).then(|| dot(2, GREEN));
        let mut chunks = vec![layer(1, 0, 0), group, layer(1, 0, 1), top];
        chunks.extend([dot(0, ORANGE), dot(3, AZURE)].into_iter().chain(hidden_by_top));
        flattened(flags, &chunks)
    };
    assert_color(grouped(BOTH, [0, 64], 0), [160, 95, 93, 255], "a faint group");
    assert_color(grouped(BOTH, [MULTIPLY, 255], 0), [31, 31, 43, 255], "a group's mode");
    assert_eq!(grouped(BOTH, [0, 255], MULTIPLY), AZURE);
    // Without the flag, groups are saved with an opacity of zero, and only hold their layers.
    assert_color(grouped(HAS_OPACITY, [0, 0], MULTIPLY), [31, 31, 43, 255], "an older group");

    let half = |level| blended(layer(1, 1, level), 0, 128);
    let nested = [half(0), half(1), layer(1, 0, 2), layer(1, 0, 0), dot(2, AZURE)];
    assert_eq!(flattened(BOTH, &nested), [40, 80, 220, 64]);
    assert_eq!(flattened(BOTH, &[&nested[..], &[dot(3, RED)]].concat()), RED);
}

#[test]
fn groups_may_nest_up_to_a_limit() {
    let nested = |depth: u16| {
        let mut chunks: Vec<_> = (0..depth).map(|level| layer(1, 1, level)).collect();
        chunks.extend([layer(1, 0, depth), dot(depth, RED)]);
        with_flags(file_of(RGBA, [1, 1], &[&chunks]), HAS_OPACITY | HAS_GROUP_BLENDING)
    };
    assert_eq!(pixels(&open("a.ase", nested(256), &[]), 0), [RED]);
    assert_refused("a.ase", nested(257), &[], &["levels of groups", "limit"]);
}

#[test]
fn a_background_layer_is_solid_and_behind_all_else() {
    const BACKGROUND: u16 = 8;
    let top_row = |visible| {
        let layers = [blended(layer(visible | BACKGROUND, 0, 0), 0, 0), layer(1, 0, 0)];
        let cels = [compressed_cel(0, [3, 1], &[2, 2, 0]), cel(1, 0, 255, -5, 1)];
        pixels(&open("a.ase", file(&[&[layers, cels].concat()]), &[]), 0)[..3].to_vec()
    };
    assert_eq!(top_row(1), [RED, GREEN, [9, 9, 9, 255]]);
    assert_eq!(top_row(0), [RED, CLEAR, CLEAR]);
}

#[test]
fn wide_and_tall_pixels_keep_their_shape() {
    let square = open("a.ase", walker(), &[]);
    for (ratio, [across, down]) in
        [([2, 1], [2, 1]), ([1, 2], [1, 2]), ([6, 4], [3, 2]), ([2, 2], [1, 1]), ([2, 0], [1, 1])]
    {
        let sheet = open("a.ase", with_pixel_ratio(walker(), ratio), &[]);
        for (index, frame) in square.frames.iter().enumerate() {
            let art = cell(&square, index);
            let (width, height) = (art.width() * across, art.height() * down);
            let expected =
                image::RgbaImage::from_fn(width, height, |x, y| art[(x / across, y / down)]);
            assert_eq!(cell(&sheet, index), expected, "{ratio:?}");
            let [x, y] = frame.pivot;
            assert_eq!(sheet.frames[index].pivot, [x * across as f32, y * down as f32]);
        }
    }
}
