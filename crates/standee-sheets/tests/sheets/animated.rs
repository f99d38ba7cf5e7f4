//! Images, still and animated.

use image::{ImageFormat, Rgba, RgbaImage};
use png::{BlendOp, DisposeOp};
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

/// Its first frame fills the canvas, as it must.
pub fn apng([width, height]: [u16; 2], steps: &[Step]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(steps.len() as u32, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for (index, &(left, color, milliseconds, is_cleared)) in steps.iter().enumerate() {
        let mut art = RgbaImage::from_pixel(1, 1, Rgba(color));
        if index == 0 {
            art = RgbaImage::new(width.into(), height.into());
            art[(left.into(), 0)].0 = color;
        } else {
            writer.set_frame_dimension(1, 1).unwrap();
            writer.set_frame_position(left.into(), 0).unwrap();
        }
        writer.set_frame_delay(milliseconds, 1000).unwrap();
        let dispose = if is_cleared { DisposeOp::Background } else { DisposeOp::None };
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&art).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

/// With a thumbnail, which has an end marker of its own.
pub fn jpeg() -> Vec<u8> {
    let mut plain = std::io::Cursor::new(Vec::new());
    let art = image::DynamicImage::from(gradient(24, 16)).into_rgb8();
    art.write_to(&mut plain, ImageFormat::Jpeg).unwrap();
    let (start, rest) = plain.get_ref().split_at(2);
    [start, &[0xff, 0xe1, 0, 6, 0xff, 0xd8, 0xff, 0xd9], rest].concat()
}

#[test]
fn an_animation_gives_whole_frames_and_plays_at_its_own_pace() {
    for (name, bytes) in [
        ("a.GIF", gif([5, 1], &STEPS)),
        ("a.webp", webp([5, 1], &STEPS)),
        ("a.png", apng([5, 1], &STEPS)),
        ("a.apng", apng([5, 1], &STEPS)),
    ] {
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

/// In 16-bit grey, after a still picture that is no part of the animation.
#[test]
fn an_apng_blends_and_takes_back_its_frames() {
    let steps = [
        ([100, 255], BlendOp::Source, DisposeOp::None, [100, 255]),
        ([200, 51], BlendOp::Over, DisposeOp::Previous, [120, 255]),
        ([0, 0], BlendOp::Over, DisposeOp::Background, [100, 255]),
        ([50, 51], BlendOp::Over, DisposeOp::Previous, [50, 51]),
        ([0, 0], BlendOp::Over, DisposeOp::None, [0, 0]),
    ];
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(png::ColorType::GrayscaleAlpha);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(steps.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(true).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[255; 4]).unwrap();
    for ([grey, alpha], blend, dispose, _) in steps {
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&[grey, grey, alpha, alpha]).unwrap();
    }
    writer.finish().unwrap();
    let sheet = open("a.png", bytes, &[]);
    let shown: Vec<_> = (0..sheet.frames.len()).map(|frame| pixels(&sheet, frame)[0]).collect();
    assert_eq!(shown, steps.map(|(.., [grey, alpha])| [grey, grey, grey, alpha]));
}

#[test]
fn an_apng_of_too_many_frames_is_its_still_picture() {
    let sheet = open("a.png", apng([8192, 1], &vec![(0, RED, 50, false); 8193]), &[]);
    assert_eq!((sheet.frames.len(), sheet.image[(0, 0)].0), (1, RED));
    assert!(sheet.warnings.concat().contains("over the limit"), "{:?}", sheet.warnings);
}

#[test]
fn a_jpeg_must_have_its_end_and_may_have_more() {
    let whole = jpeg();
    assert_refused("a.jpg", &whole[..whole.len() - 20], &[], &["cut off"]);
    assert_eq!(open("a.jpg", [&whole[..], b"\xff\xe1 video"].concat(), &[]).frames.len(), 1);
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
