//! Writes Aseprite files, as its `ase-file-specs.md` lays them out.

use std::io::Write;

use crate::fixtures::*;

/// Bits in a pixel.
pub const INDEXED: u16 = 8;
pub const GREY: u16 = 16;
pub const RGBA: u16 = 32;

/// The header's flags.
pub const HAS_OPACITY: u8 = 1;
pub const HAS_GROUP_BLENDING: u8 = 2;

/// A tilemap entry's flips.
pub const FLIP_X: u32 = 1 << 31;
pub const FLIP_Y: u32 = 1 << 30;
pub const FLIP_DIAGONAL: u32 = 1 << 29;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn longs(longs: &[u32]) -> Vec<u8> {
    longs.iter().flat_map(|long| long.to_le_bytes()).collect()
}

/// The file, its frames and their chunks all start with their own size.
fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [longs(&[body.len() as u32 + 4]), body].concat()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

pub fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    sized(&[&words(&[0x2004, flags, kind, level, 0, 0, 0, 255, 0]), &string("layer"), &[0; 4]])
}

/// Gives a layer a blend mode and an opacity.
pub fn blended(mut layer: Vec<u8>, mode: u8, opacity: u8) -> Vec<u8> {
    [layer[16], layer[18]] = [mode, opacity];
    layer
}

pub fn with_flags(mut file: Vec<u8>, flags: u8) -> Vec<u8> {
    file[14] = flags;
    file
}

pub fn with_pixel_ratio(mut file: Vec<u8>, width_and_height: [u8; 2]) -> Vec<u8> {
    [file[34], file[35]] = width_and_height;
    file
}

/// One pixel of a palette's colour, in the top row.
pub fn cel(layer: u16, x: u16, opacity: u8, z_index: i16, color: u8) -> Vec<u8> {
    sized(&[
        &words(&[0x2005, layer, x, 0]),
        &[opacity],
        &words(&[0, z_index.cast_unsigned()]),
        &[0; 5],
        &words(&[1, 1]),
        &[color],
    ])
}

pub fn slice(name: &str) -> Vec<u8> {
    sized(&[&words(&[0x2022]), &longs(&[1, 2, 0]), &string(name), &longs(&[0, 1, 0, 2, 2, 1, 1])])
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn plain_cel(layer: u16, x: i16, kind: u16, content: &[&[u8]]) -> Vec<u8> {
    let start = words(&[0x2005, layer, x.cast_unsigned(), 0]);
    sized(&[&start, &[255], &words(&[kind]), &[0; 7], &content.concat()])
}

pub fn compressed_cel(layer: u16, size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    plain_cel(layer, 0, 2, &[&words(&size), &deflated(pixels)])
}

pub fn linked_cel(layer: u16, x: i16, frame: u16) -> Vec<u8> {
    plain_cel(layer, x, 1, &[&words(&[frame])])
}

/// One row of tiles.
pub fn tilemap_cel(layer: u16, x: i16, entries: &[u32]) -> Vec<u8> {
    let shape = words(&[entries.len() as u16, 1, 32]);
    let masks = longs(&[FLIP_DIAGONAL - 1, FLIP_X, FLIP_Y, FLIP_DIAGONAL]);
    plain_cel(layer, x, 3, &[&shape, &masks, &[0; 10], &deflated(&longs(entries))])
}

/// Tileset 0, of tiles of 2 × 2 pixels. With no pixels, it is in another file.
pub fn tileset(count: u32, pixels: Option<&[u8]>) -> Vec<u8> {
    let (flags, content) = match pixels.map(deflated) {
        Some(tiles) => (2, [longs(&[tiles.len() as u32]), tiles].concat()),
        None => (1, longs(&[0, 0])),
    };
    let start = [words(&[0x2023]), longs(&[0, flags, count]), words(&[2, 2, 1])].concat();
    sized(&[&start, &[0; 14], &string("tiles"), &content])
}

/// Sets the entries from `first` on, of a palette that has `size`.
pub fn palette(size: u32, first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let range = longs(&[size, first, first + colors.len() as u32 - 1, 0, 0]);
    let entries = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat());
    sized(&[&words(&[0x2019]), &range, &entries.collect::<Vec<_>>()])
}

/// Sets entry 1 in one of the two older forms.
pub fn old_palette(kind: u16, color: [u8; 3]) -> Vec<u8> {
    sized(&[&words(&[kind, 1]), &[1, 1], &color])
}

/// Frame n lasts n + 1 tenths of a second, up to the 600th.
pub fn file_of(depth: u16, [width, height]: [u16; 2], frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, width, height, depth, 1]);
    header.resize(124, 0);
    let frame = |(chunks, tenths): (&&[Vec<u8>], u16)| {
        let start = words(&[0xf1fa, chunks.len() as u16, 100 * tenths, 0, 0, 0]);
        sized(&[&start, &chunks.concat()])
    };
    let frames = frames.iter().zip((1..=600).cycle()).flat_map(frame);
    sized(&[&header, &frames.collect::<Vec<_>>()])
}

/// An indexed file of 4 × 2 pixels, whose colours are clear, red, green and blue.
pub fn file(frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let first = [&[palette(4, 0, &[[9, 9, 9, 255], RED, GREEN, BLUE])], frames[0]].concat();
    file_of(INDEXED, [4, 2], &[&[&first[..]], &frames[1..]].concat())
}

/// Two frames, a tag that plays them backward, and a slice with a pivot.
pub fn walker() -> Vec<u8> {
    let tag =
        sized(&[&words(&[0x2018, 1]), &[0; 8], &words(&[0, 1]), &[1], &[0; 12], &string("back")]);
    file(&[&[layer(1, 0, 0), tag, slice("body"), cel(0, 1, 255, 0, 1)], &[cel(0, 2, 255, 0, 2)]])
}

/// Two frames of a tilemap layer. Its one tile is red and green above blue and clear.
pub fn tiled(entries: &[u32]) -> Vec<u8> {
    let tiles = tileset(2, Some(&[0, 0, 0, 0, 1, 2, 3, 0]));
    file(&[&[tiles, layer(1, 2, 0), tilemap_cel(0, 0, entries)], &[linked_cel(0, -1, 0)]])
}
