//! The formats of atlas, which must all give the same cells for the same art.

use image::{Rgba, RgbaImage, imageops};
use serde_json::json;

use crate::fixtures::*;

/// `walk_1` on the first page, and `walk_0` trimmed and turned on the second.
pub const PHASER: &str = r#"{ "textures": [
    { "image": "plain.png", "size": { "w": 8, "h": 8 }, "frames": [
        { "filename": "walk_1", "frame": { "x": 2, "y": 1, "w": 3, "h": 4 } } ] },
    { "image": "clockwise.png", "size": { "w": 8, "h": 8 }, "frames": [
        { "filename": "walk_0", "frame": { "x": 2, "y": 1, "w": 3, "h": 4 }, "rotated": true,
          "spriteSourceSize": { "x": 1, "y": 2, "w": 3, "h": 4 }, "sourceSize": { "w": 6, "h": 7 } } ] }
] }"#;

pub const SPARROW: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- The second is a copy of the first, but for its name. -->
<TextureAtlas imagePath="clockwise.png" width="8" height="8">
    <SubTexture name="cut &amp; run0010" x="2" y="1" width="4" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="6" frameHeight="7" pivotX="2.5" pivotY="6"/>
    <SubTexture name='cut &amp; run0009' x="2.0" y="1" width="4" height="3" rotated="True"
        frameX="-1" frameY="-2" frameWidth="6" frameHeight="7"></SubTexture>
</TextureAtlas>"#;

pub const OLD_LIBGDX: &str = "
plain.png
size: 8,8
format: RGBA8888
filter: Nearest,Nearest
repeat: none
walk
  rotate: false
  xy: 2, 1
  size: 3, 4
  orig: 3, 4
  offset: 0, 0
  index: 1

anticlockwise.png
size: 8,8
walk
  rotate: true
  xy: 2, 1
  size: 3, 4
  orig: 6, 7
  offset: 1, 1
  index: 0
";

fn art() -> RgbaImage {
    gradient(3, 4)
}

fn placed(art: &RgbaImage, [width, height]: [u32; 2], [x, y]: [i64; 2]) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    imageops::replace(&mut image, art, x, y);
    image
}

fn trimmed_cell() -> RgbaImage {
    placed(&art(), [6, 7], [1, 2])
}

/// Pages of 8 × 8 with the art at (2, 1), turned each way.
pub fn pages() -> Vec<(&'static str, Vec<u8>)> {
    let turned = [
        ("plain.png", art()),
        ("clockwise.png", imageops::rotate90(&art())),
        ("over.png", imageops::rotate180(&art())),
        ("anticlockwise.png", imageops::rotate270(&art())),
    ];
    turned.map(|(name, art)| (name, png(&placed(&art, [8, 8], [2, 1])))).into()
}

#[test]
fn the_pages_of_a_multi_atlas_make_one_sheet() {
    for (name, text) in [("a.json", PHASER), ("a.atlas", OLD_LIBGDX)] {
        let sheet = open(name, text, &pages());
        assert_eq!([cell(&sheet, 0), cell(&sheet, 1)], [art(), trimmed_cell()], "{name}");
        assert_eq!(sheet.names, [("walk_1".into(), 0), ("walk_0".into(), 1)]);
        assert_eq!(tags(&sheet), [("walk", vec![1, 0])]);
        assert_eq!(sheet.warnings, [""; 0]);
    }
}

#[test]
fn sparrow_frames_are_trimmed_turned_and_share_their_symbols_pivot() {
    let sheet = open("a.XML", SPARROW, &pages());
    for index in 0..2 {
        assert_eq!(cell(&sheet, index), trimmed_cell());
        assert_eq!(sheet.frames[index].pivot, [2.5, 6.0]);
    }
    assert_eq!(tags(&sheet), [("cut & run", vec![1, 0])]);
}

#[test]
fn art_that_sticks_out_of_its_cell_is_kept() {
    let text = r#"<TextureAtlas imagePath="plain.png">
        <SubTexture x="2" y="1" width="3" height="4" frameX="1" frameY="0" frameWidth="2" frameHeight="2"/>
    </TextureAtlas>"#;
    assert_eq!(cell(&open("a.xml", text, &pages()), 0), art());
}

#[test]
fn spine_regions_may_be_turned_any_way_and_shared() {
    for (page, rotate) in [("plain", 0), ("anticlockwise", 90), ("over", 180), ("clockwise", 270)] {
        let region = format!("bounds:2,1,3,4\noffsets:1,1,6,7\nrotate:{rotate}\n");
        let text = format!("{page}.png\nsize:8,8\nscale:0.5\nhead\n{region}copy\n{region}");
        let sheet = open("a.atlas", text, &pages());
        assert_eq!([cell(&sheet, 0), cell(&sheet, 1)], [trimmed_cell(), trimmed_cell()], "{page}");
        assert_eq!(sheet.names[0].0, "head");
    }
}

#[test]
fn premultiplied_alpha_is_undone() {
    let page = png(&RgbaImage::from_pixel(1, 1, Rgba([153, 30, 0, 153])));
    let sheet = open("a.atlas", "a.png\npma:true\nmist\nbounds:0,0,1,1", &[("a.png", page)]);
    assert_eq!(pixels(&sheet, 0), [[255, 50, 0, 153]]);
}

#[test]
fn an_atlas_reads_the_same_however_its_text_was_saved() {
    for (name, text) in [("a.json", PHASER), ("a.xml", SPARROW), ("a.atlas", OLD_LIBGDX)] {
        let windows = format!("\u{feff}{}", text.replace('\n', " \r\n"));
        let utf_16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let spaced = text.replace("\nwalk", "\n\nwalk");
        let clean = open(name, text, &pages());
        for bytes in [utf_16, windows.into_bytes(), spaced.into_bytes()] {
            let sheet = open(name, bytes, &pages());
            assert_eq!((&sheet.frames, &sheet.names), (&clean.frames, &clean.names), "{name}");
        }
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let mistakes = [
        ("a.xml", SPARROW.replace("x=\"2.0\"", "x=\"two\""), "line 7: `x`: `two` isn't a number"),
        ("a.xml", SPARROW.replace(" y=\"1\"", ""), "line 5: a <SubTexture> has no `y`"),
        ("a.xml", "<map>".into(), "line 1: it isn't an atlas"),
        ("a.xml", SPARROW.replace("SubTexture", "sprite"), "Sparrow or Starling"),
        ("a.atlas", OLD_LIBGDX.replace("xy: 2, 1", "xy: 2"), "line 9: `2` isn't 2 numbers"),
        ("a.atlas", OLD_LIBGDX.replace("xy:", "yx:"), "line 7: `walk` has no `bounds`"),
        ("a.atlas", OLD_LIBGDX.replace("true", "45"), "45°"),
        ("a.atlas", OLD_LIBGDX.replace("xy: 2", "xy: 6"), "`walk_1` lies outside plain.png"),
        ("a.json", "{ \"bones\": [] }".into(), "it isn't an atlas"),
    ];
    for (name, text, cause) in mistakes {
        assert_refused(name, text, &pages(), &[cause]);
    }
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let frame = json!({
        "frame": { "x": 1, "y": 0, "w": 5, "h": 6 },
        "spriteSourceSize": { "x": 1, "y": 2, "w": 3, "h": 4 },
        "sourceSize": { "w": 6, "h": 7 },
    });
    let sheet = open("plain.json", json!({ "frames": [frame] }).to_string(), &pages());
    assert_eq!((cell(&sheet, 0), sheet.frames[0].pivot), (trimmed_cell(), [3.0, 7.0]));
}

#[test]
fn a_centre_pivot_counts_only_if_some_frame_has_another() {
    let pivots = |key: &str, shares: [f32; 2]| {
        let frames = [(2, shares[0]), (4, shares[1])].map(|(side, y)| {
            json!({ "frame": { "x": 0, "y": 0, "w": side, "h": side }, key: { "x": 0.5, "y": y } })
        });
        let sheet = open("plain.json", json!({ "frames": frames }).to_string(), &pages());
        [0, 1].map(|index| sheet.frames[index].pivot)
    };
    for key in ["pivot", "anchor"] {
        assert_eq!(pivots(key, [0.5, 0.5]), [[1.0, 2.0], [2.0, 4.0]]);
        assert_eq!(pivots(key, [0.5, 0.75]), [[1.0, 1.0], [2.0, 3.0]]);
    }
    let centered = SPARROW.replace(r#""2.5" pivotY="6""#, r#""3" pivotY="3.5""#);
    assert_eq!(open("a.xml", centered, &pages()).frames[1].pivot, [3.0, 7.0]);
}
