//! Aseprite's own files, written here as its `ase-file-specs.md` lays them out.

use standee_scene::SpriteObject;

use crate::fixtures::*;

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

fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    sized(&[
        &words(&[0x2004, flags, kind, level, 0, 0, 0, 255, 0]),
        &string("layer"),
        &[0; 4],
    ])
}

/// One pixel of a palette's colour, in the top row.
fn cel(layer: u16, x: u16, opacity: u8, z_index: i16, color: u8) -> Vec<u8> {
    sized(&[
        &words(&[0x2005, layer, x, 0]),
        &[opacity],
        &words(&[0, z_index.cast_unsigned()]),
        &[0; 5],
        &words(&[1, 1]),
        &[color],
    ])
}

fn slice(name: &str) -> Vec<u8> {
    sized(&[
        &words(&[0x2022]),
        &longs(&[1, 2, 0]),
        &string(name),
        &longs(&[0, 1, 0, 2, 2, 1, 1]),
    ])
}

/// An indexed file of 4 × 2 pixels, whose colours are clear, red and green. Frame n lasts n + 1 tenths of a second.
fn file(frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 4, 2, 8, 1]);
    header.resize(124, 0);
    let colors = [
        [0, 0, 9, 9, 9, 255],
        [0, 0, 255, 0, 0, 255],
        [0, 0, 0, 255, 0, 255],
    ];
    let palette = sized(&[
        &words(&[0x2019]),
        &longs(&[3, 0, 2, 0, 0]),
        colors.as_flattened(),
    ]);
    let frame = |(chunks, tenths): (&&[Vec<u8>], u16)| {
        sized(&[
            &words(&[0xf1fa, chunks.len() as u16 + 1, 100 * tenths, 0, 0, 0]),
            &palette,
            &chunks.concat(),
        ])
    };
    sized(&[
        &header,
        &frames.iter().zip(1..).flat_map(frame).collect::<Vec<_>>(),
    ])
}

/// Two frames, a tag that plays them backward, and a slice with a pivot.
pub fn walker() -> Vec<u8> {
    let tag = sized(&[
        &words(&[0x2018, 1]),
        &[0; 8],
        &words(&[0, 1]),
        &[1],
        &[0; 12],
        &string("back"),
    ]);
    file(&[
        &[layer(1, 0, 0), tag, slice("body"), cel(0, 1, 255, 0, 1)],
        &[cel(0, 2, 255, 0, 2)],
    ])
}

fn open(bytes: &[u8], keys: &str) -> Result<SpriteObject, String> {
    let folder = Folder::new();
    folder.write("art.ASE", bytes);
    let scene = folder.open(&format!("[[sprite]]\nimage = 'art.ASE'\n{keys}"), &[]);
    scene
        .map(|mut scene| scene.sprites.remove(0))
        .map_err(|error| error.to_string())
}

fn top_row(chunks: &[Vec<u8>]) -> [[u8; 4]; 4] {
    let sprite = open(&file(&[chunks]), "").unwrap();
    [0, 1, 2, 3].map(|x| sprite.sheet.image[(x, 0)].0)
}

#[test]
fn frames_tags_and_durations_are_read() {
    let sprite = open(&walker(), "animation = 'back'").unwrap();
    let [x, y] = sprite.sheet.frames[1].atlas_position;
    assert_eq!(sprite.sheet.image[(x + 2, y)].0, [0, 255, 0, 255]);
    let animation = sprite.animation.unwrap();
    assert_eq!(
        [0.0, 0.15, 0.25, 0.35].map(|seconds| animation.frame_at(seconds)),
        [1, 1, 0, 1]
    );
}

#[test]
fn a_slice_is_a_frame_and_an_only_slice_gives_the_pivot() {
    let sprite = open(&walker(), "frame = 'body'").unwrap();
    let body = sprite.sheet.frames[sprite.frame as usize];
    assert_eq!(
        (body.atlas_position, body.size, body.pivot),
        ([1, 0], [2, 2], [1.0, 1.0])
    );
    assert_eq!(sprite.sheet.frames[1].pivot, [2.0, 1.0]);
    let two_slices = open(&file(&[&[slice("a"), slice("b")]]), "").unwrap();
    assert_eq!(two_slices.sheet.frames[0].pivot, [2.0, 2.0]);
}

#[test]
fn hidden_layers_groups_and_references_are_left_out() {
    let layers = [
        layer(0, 0, 0),
        layer(0, 1, 0),
        layer(1, 0, 1),
        layer(1 | 64, 0, 0),
        layer(1, 0, 0),
    ];
    let cels = [
        cel(0, 0, 255, 0, 1),
        cel(2, 1, 255, 0, 1),
        cel(3, 2, 255, 0, 1),
        cel(4, 3, 255, 0, 1),
    ];
    assert_eq!(
        top_row(&[&layers[..], &cels].concat()).map(|pixel| pixel[3]),
        [0, 0, 0, 255]
    );
}

#[test]
fn cels_keep_their_opacity_order_and_clear_colour() {
    let layers = [0; 4].map(|level| layer(1, 0, level));
    let cels = [
        cel(0, 0, 255, 1, 1),
        cel(1, 0, 255, 0, 2),
        cel(2, 1, 100, 0, 2),
        cel(3, 2, 255, 0, 0),
    ];
    let row = top_row(&[layers, cels].concat());
    assert_eq!(
        (row[0], row[1], row[2][3]),
        ([255, 0, 0, 255], [0, 255, 0, 100], 0)
    );
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let error = |chunks: &[Vec<u8>]| open(&file(&[chunks]), "").unwrap_err();
    assert_mentions(&error(&[layer(1, 2, 0)]), &["art.ASE", "tilemap"]);
    assert_mentions(
        &error(&[layer(1, 0, 0), cel(1, 0, 255, 0, 1)]),
        &["layer 1 is out of range"],
    );
}

#[test]
fn a_file_cut_between_frames_is_refused() {
    let (one, two) = (file(&[&[]]), file(&[&[], &[]]));
    assert!(open(&two, "").is_ok());
    assert_mentions(&open(&two[..one.len()], "").unwrap_err(), &["cut off"]);
}
