//! Plain images and JSON atlases.

use image::DynamicImage;
use serde_json::json;

use crate::fixtures::*;

/// A hash whose order isn't alphabetical, with a trimmed and rotated frame, tags and a slice.
pub const ATLAS: &str = r#"{
    "frames": {
        "walk 9": { "frame": { "x": 0, "y": 0, "w": 8, "h": 12 }, "duration": 250 },
        "walk 10": {
            "frame": { "x": 10, "y": 2, "w": 4, "h": 6 }, "rotated": true, "anchor": { "x": 0.25, "y": 0.5 },
            "spriteSourceSize": { "x": 1, "y": 3, "w": 4, "h": 6 }, "sourceSize": { "w": 8, "h": 12 }
        },
        "walk 11": { "frame": { "x": 20, "y": 0, "w": 8, "h": 12 } }
    },
    "animations": { "back": ["walk 11", "walk 9"] },
    "meta": {
        "image": "sheet.png",
        "frameTags": [{ "name": "sway", "from": 0, "to": 2, "direction": "pingpong" }],
        "slices": [{ "name": "head", "keys": [{ "frame": 1, "bounds": { "x": -1, "y": 4, "w": 4, "h": 2 } }] }]
    }
}"#;

#[test]
fn cells_skip_the_margin_and_spacing() {
    let scene = Folder::new()
        .scene("sprite = [{ image = 'sheet.png', frame_size = [9, 10], margin = 1, spacing = 2 }]");
    let corners: Vec<_> =
        scene.sprites[0].sheet.frames.iter().map(|frame| frame.atlas_position).collect();
    assert_eq!(corners, [[1, 1], [12, 1], [23, 1], [1, 13], [12, 13], [23, 13]]);
}

#[test]
fn any_colour_type_becomes_rgba() {
    let folder = Folder::new();
    let source =
        DynamicImage::from(image::RgbaImage::from_pixel(2, 2, image::Rgba([90, 90, 90, 40])));
    for (image, alpha) in [
        (source.to_luma8().into(), 255),
        (source.to_luma_alpha8().into(), 40),
        (DynamicImage::from(source.to_rgba16()), 40),
    ] {
        DynamicImage::save(&image, folder.path("any.png")).unwrap();
        assert_eq!(
            folder.scene("sprite = [{ image = 'any.png' }]").sprites[0].sheet.image[(1, 1)].0,
            [90, 90, 90, alpha]
        );
    }
}

#[test]
fn feet_are_the_lowest_solid_pixels_of_all_the_frames_shown() {
    let folder = Folder::new();
    folder.image("walk.png", [24, 12], |x, y| {
        y < 7 || [(1, 8), (8 + 2, 9), (8 + 4, 9), (16, 11)].contains(&(x, y))
    });
    let scene = folder.scene("sprite = [{ image = 'walk.png', frame_size = [8, 12], animation.frames = [0, 1], pivot = 'Feet' }]");
    assert_eq!(scene.sprites[0].pivot, Some([3.5, 10.0]));
}

#[test]
fn a_hash_keeps_its_order_trims_and_anchors() {
    let folder = Folder::new();
    folder.write("atlas.JSON", format!("\u{feff}{ATLAS}"));
    let sprite =
        folder.scene("sprite = [{ image = 'atlas.JSON', frame = 'walk 10' }]").sprites.remove(0);
    let frame = sprite.sheet.frames[1];
    assert_eq!(
        (sprite.frame, frame.atlas_position, frame.size, frame.rotated),
        (1, [10, 2], [4, 6], true)
    );
    assert_eq!((frame.cell_size, frame.trim_offset, frame.pivot), ([8, 12], [1, 3], [2.0, 6.0]));
}

#[test]
fn feet_and_slices_see_a_rotated_frame_upright() {
    let folder = Folder::new();
    folder.write("atlas.json", ATLAS);
    // Turned clockwise, the art's pixel (3, 1) lands in the fifth column and fourth row.
    folder.image("sheet.png", [32, 24], |x, y| (x, y) == (10 + 4, 2 + 3));
    let sprite = folder
        .scene("sprite = [{ image = 'atlas.json', frame = 1, pivot = 'feet' }]")
        .sprites
        .remove(0);
    assert_eq!(sprite.pivot, Some([4.5, 5.0]));
    let head = sprite.sheet.frames[3];
    assert_eq!(
        (head.atlas_position, head.size, head.trim_offset, head.cell_size),
        ([13, 2], [2, 2], [2, 0], [4, 2])
    );
}

#[test]
fn tags_play_in_their_direction_for_their_durations() {
    let folder = Folder::new();
    for (direction, expected) in [
        ("forward", &[0, 1, 2][..]),
        ("reverse", &[2, 1, 0]),
        ("pingpong", &[0, 1, 2, 1]),
        ("pingpong_reverse", &[2, 1, 0, 1]),
    ] {
        folder.write("atlas.json", ATLAS.replace("pingpong", direction));
        let sprite = folder
            .scene("sprite = [{ image = 'atlas.json', animation = 'sway' }]")
            .sprites
            .remove(0);
        assert_eq!(sprite.animation.unwrap().frames().collect::<Vec<_>>(), expected);
    }
    let back = folder
        .scene("sprite = [{ image = 'atlas.json', animation = 'back' }]")
        .sprites
        .remove(0)
        .animation
        .unwrap();
    assert_eq!([0.05, 0.15, 0.3, 0.4].map(|seconds| back.frame_at(seconds)), [2, 0, 0, 2]);
    assert_mentions(
        &folder.error("sprite = [{ image = 'atlas.json', animation = 'run' }]"),
        &["tag `run`", "sway, back"],
    );
}

#[test]
fn an_array_with_no_image_uses_the_png_of_its_own_name() {
    let folder = Folder::new();
    let atlas = |x: u32| {
        json!({ "frames": [{ "filename": "a", "frame": { "x": x, "y": 0, "w": 8, "h": 8 } }] })
            .to_string()
    };
    folder.write("sheet.json", atlas(24));
    assert!(
        folder
            .scene("sprite = [{ image = 'sheet.json', frame = 'a' }]")
            .files()
            .contains(&folder.path("sheet.png"))
    );
    folder.write("sheet.json", atlas(25));
    assert_mentions(
        &folder.error("sprite = [{ image = 'sheet.json' }]"),
        &["sheet.json", "frame `a` lies outside"],
    );
}

#[test]
fn an_atlas_that_a_script_rewrote_plays_the_same_frames() {
    let folder = Folder::new();
    let atlas = |width: f64| {
        // `Map` sorts its keys, so frame 10 comes before frame 2.
        let frames: serde_json::Map<_, _> = (0..12)
            .map(|index| {
                let frame = json!({ "x": 2.0 * f64::from(index), "y": 0.0, "w": width, "h": 8.0 });
                (format!("old man {index}.aseprite"), json!({ "frame": frame, "duration": 50.0 }))
            })
            .collect();
        let tag = json!({ "name": "walk", "from": 2.0, "to": 3.0, "direction": "Reverse" });
        json!({ "frames": frames, "meta": { "frameTags": [tag] } }).to_string()
    };
    let body = "sprite = [{ image = 'sheet.json', animation = 'walk' }]";
    folder.write("sheet.json", atlas(2.0));
    let sprite = folder.scene(body).sprites.remove(0);
    let walk = sprite.animation.unwrap();
    let left_at = |seconds| sprite.sheet.frames[walk.frame_at(seconds) as usize].atlas_position[0];
    assert_eq!([0.025, 0.075].map(left_at), [6, 4]);

    for (width, cause) in [(2.5, "2.5 isn't a whole number"), (-2.0, "-2 is out of range")] {
        folder.write("sheet.json", atlas(width));
        assert_mentions(&folder.error(body), &["sheet.json", cause, "line 1"]);
    }
}

#[test]
fn a_colour_key_clears_the_art_of_its_own_sprite_and_layers() {
    let folder = Folder::new();
    let art = image::RgbaImage::from_fn(2, 1, |x, _| image::Rgba([255, x as u8, 255, 255]));
    art.save(folder.path("key.png")).unwrap();
    folder.write("key.atlas", "key.png\nbody\nbounds:0,0,2,1");
    let layers = "[{ image = 'key.atlas' }, { image = 'key.png', color_key = false }]";
    let keyed = format!(
        "[[sprite]]\nimage = 'key.png'\ncolor_key = '#ff00ff'\npivot = 'feet'\nlayer = {layers}\n"
    );
    let scene = folder.scene(&format!("{keyed}[[sprite]]\nimage = 'key.png'"));
    let [keyed, plain] = [&scene.sprites[0], &scene.sprites[1]];
    let sheets = [&keyed.sheet, &keyed.layers[0].sheet, &keyed.layers[1].sheet, &plain.sheet];
    let alphas = sheets.map(|sheet| [0, 1].map(|x| sheet.image[(x, 0)][3]));
    assert_eq!(alphas, [[0, 255], [0, 255], [255, 255], [255, 255]]);
    assert_eq!(keyed.pivot, Some([1.5, 1.0]));
    assert_mentions(&scene.warnings().concat(), &["key.png", "color_key"]);
}

#[test]
fn a_packers_centre_pivots_stand_on_the_ground_unless_the_scene_asks_for_them() {
    let folder = Folder::new();
    let frames = [4, 8].map(|side| {
        json!({ "frame": { "x": 0, "y": 0, "w": side, "h": side }, "pivot": { "x": 0.5, "y": 0.5 } })
    });
    folder.write("sheet.json", json!({ "frames": frames }).to_string());
    let sprite = "[[sprite]]\nimage = 'sheet.json'\nlayer = [{ image = 'sheet.json' }]\n";
    let scene = folder.scene(&format!("{sprite}{sprite}pivot = 'center'"));
    for (sprite, expected) in
        scene.sprites.iter().zip([[[2.0, 4.0], [4.0, 8.0]], [[2.0; 2], [4.0; 2]]])
    {
        assert_eq!(sprite.pivot, None);
        for sheet in [&sprite.sheet, &sprite.layers[0].sheet] {
            assert_eq!([0, 1].map(|index| sheet.frames[index].pivot), expected);
        }
    }
}

#[test]
fn a_normal_map_may_be_an_atlas_laid_out_like_the_sheet() {
    let folder = Folder::new();
    folder.write("two.atlas", "sheet.png\na\nbounds:0,0,1,1\n\n".repeat(2));
    let scene = folder.scene("sprite = [{ image = 'two.atlas', normal_map = 'two.atlas' }]");
    assert_eq!(scene.sprites[0].normal_map.as_ref().unwrap().dimensions(), (64, 24));
}
