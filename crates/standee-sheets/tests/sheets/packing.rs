//! Atlases whose frames overlap, are spread over several files, or are told apart by numbers.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::fixtures::*;

fn part(page: &RgbaImage, [x, y, width, height]: [u32; 4]) -> RgbaImage {
    imageops::crop_imm(page, x, y, width, height).to_image()
}

#[test]
fn a_turned_region_leaves_those_that_overlap_it_alone() {
    let page = gradient(8, 8);
    let files = [("a.png", png(&page))];
    let whole = [(180, imageops::rotate180(&page)), (90, imageops::rotate90(&page))];
    for (degrees, upright) in whole {
        let text = format!(
            "a.png\nwedge\nbounds:0,0,8,8\nrotate:{degrees}\ngem\nbounds:0,0,3,2\n\
             star\nbounds:5,6,3,2\nrotate:180\nas packed\nbounds:0,0,8,8"
        );
        let sheet = open("a.atlas", text, &files);
        let star = imageops::rotate180(&part(&page, [5, 6, 3, 2]));
        let expected = [upright, part(&page, [0, 0, 3, 2]), star, page.clone()];
        assert_eq!([0, 1, 2, 3].map(|index| cell(&sheet, index)), expected, "{degrees}°");
        // Spine keeps the outlines in its skeleton's file.
        assert!(sheet.warnings.concat().contains("overlap"), "{:?}", sheet.warnings);
    }
    let touching = "a.png\na\nbounds:0,0,4,8\nrotate:180\nb\nbounds:4,0,4,8\ncopy\nbounds:4,0,4,8";
    let sheet = open("a.atlas", touching, &files);
    assert_eq!((sheet.warnings.len(), sheet.image.dimensions()), (0, (8, 8)));
}

/// Two triangles that share a square of 6 pixels, at (1, 2). The blue one is packed turned.
pub fn polygons() -> Value {
    let frame = |name, rotated, in_cell: [[u8; 2]; 3], on_page: [[u8; 2]; 3]| {
        json!({
            "filename": name, "frame": { "x": 1, "y": 2, "w": 6, "h": 6 }, "rotated": rotated,
            "spriteSourceSize": { "x": 2, "y": 1, "w": 6, "h": 6 }, "sourceSize": { "w": 9, "h": 9 },
            "vertices": in_cell, "verticesUV": on_page, "triangles": [[0, 1.0, 2]],
        })
    };
    json!({ "meta": { "image": "plain.png" }, "frames": [
        frame("red", false, [[2, 1], [7, 1], [2, 6]], [[1, 2], [6, 2], [1, 7]]),
        frame("blue", true, [[8, 1], [3, 1], [8, 6]], [[7, 8], [7, 3], [2, 8]]),
    ] })
}

#[test]
fn a_polygon_packed_frame_shows_only_its_own_polygon() {
    let page = RgbaImage::from_fn(8, 8, |x, y| match x + y {
        ..=7 => Rgba(RED),
        8 => Rgba(GREEN),
        _ => Rgba(BLUE),
    });
    let files = [("plain.png", png(&page))];
    for absent in ["nothing", "verticesUV", "vertices"] {
        let mut atlas = polygons();
        for frame in atlas["frames"].as_array_mut().unwrap() {
            frame.as_object_mut().unwrap().remove(absent);
        }
        let sheet = open("a.json", atlas.to_string(), &files);
        for (index, color) in [RED, BLUE].into_iter().enumerate() {
            let mut shown = pixels(&sheet, index);
            shown.retain(|&pixel| pixel != CLEAR);
            assert_eq!(shown, [color; 15], "without {absent}");
        }
        assert_eq!([cell(&sheet, 0)[(2, 1)].0, cell(&sheet, 1)[(7, 1)].0], [RED, BLUE]);
        assert_eq!(sheet.warnings, [""; 0]);
    }
    let mut broken = polygons();
    broken["frames"][0]["triangles"] = json!([[0, 1, 3]]);
    let warnings = open("a.json", broken.to_string(), &files).warnings.concat();
    assert!(warnings.contains("polygon") && warnings.contains("`red`"), "{warnings}");
}

/// One file of a multipack, with one frame.
fn pack(number: u32, related: &[&str], animations: Value) -> Vec<u8> {
    let frame = json!({ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 } });
    let meta = json!({ "image": format!("{number}.png"), "related_multi_packs": related });
    let frames = json!({ format!("walk_{number}"): frame });
    json!({ "frames": frames, "animations": animations, "meta": meta }).to_string().into()
}

fn dot(color: [u8; 4]) -> Vec<u8> {
    png(&RgbaImage::from_pixel(1, 1, Rgba(color)))
}

#[test]
fn a_multipack_opens_whole_from_any_of_its_files() {
    let all = json!({ "walk": ["walk_0", "walk_1", "walk_2"] });
    let own = |number| json!({ "walk": [format!("walk_{number}")] });
    for [first, second, third] in [
        [all.clone(), json!({}), json!({})],
        [all.clone(), all.clone(), all],
        [0, 1, 2].map(own),
        [json!({}), json!({}), json!({})],
    ] {
        let files = [
            ("art/0.json", pack(0, &["1.json", "2.json"], first)),
            ("art/1.json", pack(1, &["./0.json", "1.json"], second)),
            ("art/2.json", pack(2, &["0.json", "1.json"], third)),
            ("art/0.png", dot(RED)),
            ("art/1.png", dot(GREEN)),
            ("art/2.png", dot(BLUE)),
        ];
        for (number, (name, text)) in files[..3].iter().enumerate() {
            let sheet = open(name, text, &files);
            let walk = sheet.tags[0].1.frames().map(|frame| pixels(&sheet, frame as usize)[0]);
            assert_eq!(walk.collect::<Vec<_>>(), [RED, GREEN, BLUE], "{name}");
            assert_eq!(sheet.names[0].0, format!("walk_{number}"));
            assert_eq!((sheet.frames.len(), sheet.tags.len(), sheet.warnings.len()), (3, 1, 0));
        }
    }
}

#[test]
fn a_multipack_names_the_files_that_it_must_do_without() {
    let first = pack(0, &["1.json"], json!({ "walk": ["walk_0", "walk_1"], "rest": ["walk_0"] }));
    let second = ("1.json", pack(1, &[], json!({})));
    let too_large = crate::animated::gif([8192; 2], &[(0, RED, 0, false)]);
    for (mut files, cause) in [
        (vec![], "not found"),
        (vec![("1.json", b"{".to_vec())], "EOF"),
        (vec![second.clone()], "1.png"),
        (vec![second, ("1.png", too_large)], "over the limit"),
    ] {
        files.push(("0.png", dot(RED)));
        let sheet = open("0.json", &first, &files);
        let warnings = sheet.warnings.concat();
        assert!(
            ["1.json", cause, "`walk`"].iter().all(|word| warnings.contains(word)),
            "{warnings}"
        );
        assert_eq!((sheet.frames.len(), tags(&sheet)), (1, vec![("rest", vec![0])]));
    }
    let alone = pack(0, &[], json!({ "walk": ["walk_1"] }));
    assert_refused("0.json", alone, &[("0.png", dot(RED))], &["unknown frame `walk_1`"]);
}

#[test]
fn a_number_in_a_symbols_name_is_no_part_of_its_frames_numbers() {
    let cases: [(&str, &[&str]); 5] = [
        ("attack10000,attack10001,attack20000,attack20001", &["attack1", "attack2"]),
        ("hit0000,hit0001,hit 20000,hit 20001", &["hit", "hit 2"]),
        ("run_00001.png,run_00002.png,run_10001.png,run_10002.png", &["run_0", "run_1"]),
        ("fly_00000,fly_00001,go_9,go_10", &["fly", "go"]),
        ("10000,10001,20000,20001", &["1", "2"]),
    ];
    for (names, expected) in cases {
        let frame =
            |name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#);
        let frames: String = names.split(',').map(frame).collect();
        let frames = frames.replacen("/>", r#" pivotX="7" pivotY="7"/>"#, 1);
        let text = format!("<TextureAtlas>{frames}</TextureAtlas>");
        let sheet = open("a.xml", text, &[("a.png", dot(RED))]);
        assert_eq!(tags(&sheet), [(expected[0], vec![0, 1]), (expected[1], vec![2, 3])]);
        assert_eq!([1, 2].map(|index| sheet.frames[index].pivot[0]), [7.0, 0.5], "{names}");
    }
}

#[test]
fn libgdx_text_opens_under_each_of_its_names() {
    for name in ["hero.pack", "hero.atlas.txt", "hero.Atlas.TXT"] {
        let sheet = open(name, "old.png\nhead\nbounds:0,0,1,1", &[("hero.png", dot(RED))]);
        assert_eq!(pixels(&sheet, 0), [RED]);
    }
}
