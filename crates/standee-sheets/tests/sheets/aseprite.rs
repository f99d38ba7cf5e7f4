//! Aseprite's own files.

use standee_sheets::Sheet;

use crate::{aseprite_files::*, fixtures::*};

#[track_caller]
fn sheet(bytes: &[u8]) -> Sheet {
    open("art.ASE", bytes, &[])
}

fn top_row(chunks: &[Vec<u8>]) -> [[u8; 4]; 4] {
    let sheet = sheet(&file(&[chunks]));
    [0, 1, 2, 3].map(|x| sheet.image[(x, 0)].0)
}

#[test]
fn frames_tags_and_durations_are_read() {
    let sheet = sheet(&walker());
    assert_eq!(pixels(&sheet, 1)[2], GREEN);
    let (name, animation) = &sheet.tags[0];
    assert_eq!(name, "back");
    assert_eq!([0.0, 0.15, 0.25, 0.35].map(|seconds| animation.frame_at(seconds)), [1, 1, 0, 1]);
}

#[test]
fn a_frame_with_no_duration_has_the_files_speed() {
    let (speed, duration) = (18, 136);
    let mut bytes = walker();
    [bytes[speed], bytes[duration]] = [50, 0];
    assert_eq!(sheet(&bytes).tags[0].1.seconds(), 0.25);
}

#[test]
fn a_slice_is_a_frame_and_an_only_slice_gives_the_pivot() {
    let walker = sheet(&walker());
    assert_eq!(walker.names, [("body".into(), 2)]);
    let body = walker.frames[2];
    assert_eq!((body.atlas_position, body.size, body.pivot), ([1, 0], [2, 2], [1.0, 1.0]));
    assert_eq!(walker.frames[1].pivot, [2.0, 1.0]);
    let two_slices = sheet(&file(&[&[slice("a"), slice("b")]]));
    assert_eq!(two_slices.frames[0].pivot, [2.0, 2.0]);
}

#[test]
fn hidden_layers_groups_and_references_are_left_out() {
    let layers =
        [layer(0, 0, 0), layer(0, 1, 0), layer(1, 0, 1), layer(1 | 64, 0, 0), layer(1, 0, 0)];
    let cels =
        [cel(0, 0, 255, 0, 1), cel(2, 1, 255, 0, 1), cel(3, 2, 255, 0, 1), cel(4, 3, 255, 0, 1)];
    assert_eq!(top_row(&[&layers[..], &cels].concat()).map(|pixel| pixel[3]), [0, 0, 0, 255]);
}

#[test]
fn cels_keep_their_opacity_order_and_clear_colour() {
    let layers = [0; 4].map(|level| layer(1, 0, level));
    let cels =
        [cel(0, 0, 255, 1, 1), cel(1, 0, 255, 0, 2), cel(2, 1, 100, 0, 2), cel(3, 2, 255, 0, 0)];
    let row = top_row(&[layers, cels].concat());
    assert_eq!((row[0], row[1], row[2][3]), ([255, 0, 0, 255], [0, 255, 0, 100], 0));
}

#[test]
fn a_palette_may_be_longer_than_a_pixel_can_index() {
    let colors = palette(300, 0, &[BLUE; 300]);
    for (depth, stored, expected) in
        [(RGBA, &RED[..], RED), (GREY, &[70, 200], [70, 70, 70, 200]), (INDEXED, &[255], BLUE)]
    {
        let chunks = [colors.clone(), layer(1, 0, 0), compressed_cel(0, [1, 1], stored)];
        assert_eq!(pixels(&sheet(&file_of(depth, [1, 1], &[&chunks])), 0), [expected]);
    }
}

#[test]
fn a_palette_holds_from_its_frame_on_in_each_of_its_forms() {
    let forms = [
        [palette(2, 0, &[CLEAR, RED]), palette(2, 1, &[BLUE])],
        [old_palette(0x04, [255, 0, 0]), old_palette(0x04, [0, 0, 255])],
        [old_palette(0x11, [63, 0, 0]), old_palette(0x11, [0, 0, 63])],
        // An old palette beside a new one is only a copy, without alpha.
        [palette(2, 1, &[RED]), palette(2, 1, &[BLUE])],
    ];
    for (form, [red, blue]) in forms.into_iter().enumerate() {
        let mut first = vec![red, layer(1, 0, 0), cel(0, 0, 255, 0, 1)];
        first.extend((form == 3).then(|| old_palette(0x04, [0, 255, 0])));
        let frames = [&first[..], &[blue, linked_cel(0, 0, 0)], &[linked_cel(0, 0, 0)]];
        let sheet = sheet(&file_of(INDEXED, [1, 1], &frames));
        assert_eq!([0, 1, 2].map(|frame| pixels(&sheet, frame)[0]), [RED, BLUE, BLUE], "{form}");
    }
}

#[test]
fn tiles_are_placed_and_flipped() {
    for (entry, expected) in [
        (1, [RED, GREEN, BLUE, CLEAR]),
        (1 | FLIP_X, [GREEN, RED, CLEAR, BLUE]),
        (1 | FLIP_Y, [BLUE, CLEAR, RED, GREEN]),
        (1 | FLIP_DIAGONAL, [RED, BLUE, GREEN, CLEAR]),
        (1 | FLIP_DIAGONAL | FLIP_X, [BLUE, RED, CLEAR, GREEN]),
        (u32::MAX, [CLEAR; 4]),
    ] {
        let sheet = sheet(&tiled(&[0, entry]));
        let [a, b, c, d] = expected;
        assert_eq!(pixels(&sheet, 0), [CLEAR, CLEAR, a, b, CLEAR, CLEAR, c, d]);
        // The linked cel lies a pixel to the left, partly off the canvas.
        assert_eq!(pixels(&sheet, 1), [CLEAR, a, b, CLEAR, CLEAR, c, d, CLEAR]);
    }
}

#[test]
fn a_tilemap_lies_between_the_layers_around_it() {
    let chunks = [
        tileset(2, Some(&[0, 0, 0, 0, 2, 2, 2, 2])),
        layer(1, 0, 0),
        layer(1, 2, 0),
        layer(1, 0, 0),
        compressed_cel(0, [4, 1], &[1; 4]),
        tilemap_cel(1, 0, &[1, 0]),
        cel(2, 1, 255, 0, 3),
    ];
    assert_eq!(top_row(&chunks), [GREEN, BLUE, RED, RED]);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let tiles = [layer(1, 2, 0), tilemap_cel(0, 0, &[1])];
    for (chunks, cause) in [
        (vec![layer(1, 7, 0)], "unknown kind"),
        (vec![layer(1, 0, 0), cel(1, 0, 255, 0, 1)], "layer 1 is out of range"),
        (tiles.to_vec(), "no tileset"),
        ([&tiles[..], &[tileset(2, None)]].concat(), "in another file"),
    ] {
        assert_refused("art.ase", file(&[&chunks]), &[], &[cause]);
    }
}

#[test]
fn a_file_cut_between_frames_is_refused() {
    let (one, two) = (file(&[&[]]), file(&[&[], &[]]));
    assert_eq!(sheet(&two).frames.len(), 2);
    assert_refused("art.ase", &two[..one.len()], &[], &["cut off"]);
}
