//! Files past a limit. Parsing decodes no pixels, so what it refuses costs no memory.

use standee_sheets::SheetFile;

use crate::{
    animated::{gif, webp},
    aseprite_files::*,
    fixtures::*,
};

fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Result<(), String> {
    let parsed = SheetFile::parse(name.as_ref(), bytes.as_ref());
    parsed.map(drop).map_err(|error| error.to_string())
}

/// Checks that the file parses with `most` of something, and not with one more.
#[track_caller]
fn assert_limit(name: &str, most: usize, cause: &str, write: impl Fn(usize) -> Vec<u8>) {
    assert_eq!(parse(name, write(most)), Ok(()));
    let error = parse(name, write(most + 1)).expect_err(name);
    assert!([name, cause, "over the limit"].iter().all(|word| error.contains(word)), "{error}");
}

#[test]
fn frames_must_fit_in_one_image() {
    let steps = |count| vec![(0, RED, 50, false); count];
    assert_limit("a.gif", 16, "laid out", |count| gif([2048; 2], &steps(count)));
    assert_limit("a.webp", 16, "laid out", |count| webp([2048; 2], &steps(count)));
    assert_limit("a.ase", 16, "laid out", |count| file_of(RGBA, [2048; 2], &vec![&[][..]; count]));
    assert_limit("a.gif", 8192, "side", |side| gif([side as u16, 1], &steps(2)));
    assert_limit("a.webp", 8192, "side", |side| webp([1, side as u16], &steps(1)));
}

#[test]
fn every_format_has_the_same_limit_on_frames() {
    let limit = |name, [start, frame, end]: [&[u8]; 3]| {
        assert_limit(name, 1 << 16, "frames", |count| [start, &frame.repeat(count), end].concat());
    };
    limit("a.atlas", [b"a.png\n", b"a\nbounds:0,0,1,1\n", b""]);
    let frame = br#"<SubTexture x="0" y="0" width="1" height="1"/>"#;
    limit("a.xml", [b"<TextureAtlas>", frame, b"</TextureAtlas>"]);
    let page = br#"{"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}]}"#;
    assert_limit("a.json", 1 << 16, "frames", |count| {
        [br#"{"textures":["#, &vec![&page[..]; count].join(&b',')[..], b"]}"].concat()
    });
    assert_limit("a.gif", 1 << 16, "frames", |count| {
        gif([1, 1], &vec![(0, RED, 50, false); count])
    });
}

#[test]
fn an_atlas_of_too_much_text_is_refused_unparsed() {
    let error = parse("a.json", vec![0; (64 << 20) + 1]).unwrap_err();
    assert!(error.contains("bytes in an atlas's text"), "{error}");
}

#[test]
fn aseprite_cels_and_tilemaps_share_a_limit_on_drawing() {
    let cels = |count: usize, last: Option<Vec<u8>>| {
        let mut chunks = vec![layer(1, 0, 0); count + 1];
        chunks.extend((0..count as u16).map(|layer| compressed_cel(layer, [8192; 2], &[])));
        chunks.extend(last);
        file_of(INDEXED, [8192; 2], &[&chunks])
    };
    assert_limit("a.ase", 8, "to draw", |count| cels(count, None));
    assert_limit("a.ase", 6, "to draw", |count| {
        cels(count, Some(tilemap_cel(count as u16, 0, &[0])))
    });
}

#[test]
fn a_tileset_is_measured_before_it_is_inflated() {
    let chunks = [tileset(u32::MAX, Some(&[])), layer(1, 2, 0), tilemap_cel(0, 0, &[0])];
    assert_refused("a.ase", file(&[&chunks]), &[], &["tilesets", "over the limit"]);
}

#[test]
fn pages_must_fit_in_one_image() {
    // It has the header of a large image, and would fail to decode.
    let mut page = gif([4096; 2], &[(0, RED, 0, false)]);
    page.truncate(page.len() - 4);
    let text = "a.gif\na\nbounds:0,0,1,1\n\n".repeat(5);
    assert_refused("a.atlas", text, &[("a.gif", page)], &["laid out", "over the limit"]);
}
