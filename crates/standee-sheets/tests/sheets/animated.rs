//! GIF and WebP, still and animated.

use image::{ImageFormat, Rgba, RgbaImage};
use standee_sheets::{ALL_FRAMES, SheetFile, clear_color};

use crate::fixtures::*;

/// One pixel in the top row: its column, its colour, its milliseconds, and whether it is cleared afterward.
pub type Step = (u16, [u8; 4], u16, bool);

pub const STEPS: [Step; 3] = [(0, RED, 50, false), (2, GREEN, 200, true), (4, BLUE, 0, false)];

pub fn gif([width, height]: [u16; 2], steps: &[Step]) -> Vec<u8> {
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).unwrap();
    for &(left, color, milliseconds, is_cleared) in steps {
        let mut frame = gif::Frame::from_palette_pixels(1, 1, [0], &color[..3], None);
        (frame.left, frame.delay) = (left, milliseconds / 10);
        frame.dispose = match is_cleared {
            true => gif::DisposalMethod::Background,
            false => gif::DisposalMethod::Keep,
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

/// As the WebP container's specification lays it out. The encoder writes only stills.
pub fn webp([width, height]: [u16; 2], steps: &[Step]) -> Vec<u8> {
    const STILL_HEADER: usize = 12;
    const ALPHA_AND_ANIMATION: [u8; 4] = [0x12, 0, 0, 0];
    const WHITE_BACKGROUND: [u8; 6] = [255, 255, 255, 255, 0, 0];
    const DONT_BLEND: u8 = 2;
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let triples = |numbers: &[u16]| -> Vec<u8> {
        numbers.iter().flat_map(|number| [*number as u8, (number >> 8) as u8, 0]).collect()
    };
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(
        b"VP8X",
        &[&ALPHA_AND_ANIMATION[..], &triples(&[width - 1, height - 1])].concat(),
    ));
    body.extend(chunk(b"ANIM", &WHITE_BACKGROUND));
    for &(left, color, milliseconds, is_cleared) in steps {
        let still = encoded(&RgbaImage::from_pixel(1, 1, Rgba(color)), ImageFormat::WebP);
        let place = triples(&[left / 2, 0, 0, 0, milliseconds]);
        let flags = [DONT_BLEND | u8::from(is_cleared)];
        body.extend(chunk(b"ANMF", &[&place[..], &flags, &still[STILL_HEADER..]].concat()));
    }
    chunk(b"RIFF", &body)
}

#[test]
fn an_animation_gives_whole_frames_and_plays_at_its_own_pace() {
    for (name, bytes) in [("a.GIF", gif([5, 1], &STEPS)), ("a.webp", webp([5, 1], &STEPS))] {
        let sheet = open(name, bytes, &[]);
        let shown = [0, 1, 2].map(|frame| [0, 2, 4].map(|x| pixels(&sheet, frame)[x]));
        let expected = [[RED, CLEAR, CLEAR], [RED, GREEN, CLEAR], [RED, CLEAR, BLUE]];
        assert_eq!(shown, expected, "{name}");
        assert_eq!(tags(&sheet), [(ALL_FRAMES, vec![0, 1, 2])]);
        // The last frame has no delay, and so lasts a tenth of a second.
        let frames =
            [0.04, 0.06, 0.24, 0.26, 0.34, 0.36].map(|time| sheet.tags[0].1.frame_at(time));
        assert_eq!(frames, [0, 1, 1, 2, 2, 0], "{name}");
    }
}

#[test]
fn a_still_is_one_frame_whatever_its_format_or_name() {
    let art = gradient(4, 3);
    for (name, format) in [
        ("a.gif", ImageFormat::Gif),
        ("a.webp", ImageFormat::WebP),
        ("a.png", ImageFormat::WebP),
        ("a.bytes", ImageFormat::Png),
    ] {
        let bytes = encoded(&art, format);
        let file = SheetFile::parse(name.as_ref(), &bytes).unwrap();
        assert!(!file.lists_frames());
        let sheet = file.into_sheet().unwrap();
        assert_eq!((sheet.frames.len(), cell(&sheet, 0)), (1, art.clone()));
    }
}

#[test]
fn an_unknown_format_lists_those_that_are_read() {
    assert_refused("a.psd", b"8BPS\0\x01", &[], &[".aseprite", ".gif", ".xml", ".atlas"]);
    assert_refused("a.png", b"BM\0\0\0\0", &[], &["PNG, JPEG, GIF or WebP"]);
}

#[test]
fn a_colour_key_clears_that_colour_alone() {
    let colors = [[255, 0, 255, 255], [254, 0, 255, 255], RED];
    let mut image = RgbaImage::from_vec(3, 1, colors.concat()).unwrap();
    clear_color(&mut image, [255, 0, 255]);
    assert_eq!(image.into_raw(), [CLEAR, colors[1], RED].concat());
}
