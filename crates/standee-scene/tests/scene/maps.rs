//! A normal map is painted over a sheet's own image, and must follow wherever that is moved.

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;

use crate::fixtures::*;

#[test]
fn a_plain_map_follows_its_sheets_pixels() {
    let folder = Folder::new();
    let page = RgbaImage::from_fn(4, 4, |x, y| Rgba([x as u8, y as u8, 0, 255]));
    folder.write("page.png", encoded(&page, ImageFormat::Png));
    let square = json!({ "x": 0, "y": 0, "w": 4, "h": 4 });
    let wedge = json!({ "frame": square, "verticesUV": [[0, 0], [4, 0], [0, 4]], "triangles": [[0, 1, 2]] });
    let polygons =
        json!({ "frames": [wedge, { "frame": square }], "meta": { "image": "page.png" } });
    for (name, text) in [
        ("turned.atlas", "page.png\na\nbounds:0,0,2,4\nrotate:180\nb\nbounds:2,0,2,4".into()),
        ("overlapping.atlas", "page.png\na\nbounds:0,0,4,4\nrotate:90\nb\nbounds:2,0,2,4".into()),
        ("polygons.json", polygons.to_string()),
    ] {
        folder.write(name, text);
        let sprite = format!("[[sprite]]\nimage = '{name}'\nnormal_map = 'page.png'\n");
        let crowds = folder.scene(&sprite.repeat(2)).pose(0.0).crowds;
        assert_eq!(crowds.len(), 1);
        let (image, map) = (&crowds[0].sheet.image, crowds[0].normal_map.as_ref().unwrap());
        assert_eq!(image.dimensions(), map.dimensions());
        let mut solid = image.pixels().zip(map.pixels()).filter(|(art, _)| art[3] > 0);
        assert!(solid.all(|(art, normal)| art == normal), "{name}");
    }

    folder.write("blink.png", apng([4, 4]));
    let scene = folder.scene("sprite = [{ image = 'blink.png', glow_map = 'page.png' }]");
    let expected = RgbaImage::from_fn(8, 4, |x, y| page[(x % 4, y)]);
    assert_eq!(scene.sprites[0].glow_map.as_deref(), Some(&expected));
}

#[test]
fn pages_that_a_map_does_not_cover_are_flat_and_dark() {
    let folder = Folder::new();
    folder.write("a.atlas", "sheet.png\na\nbounds:0,0,1,1\n\nsheet.png\nb\nbounds:0,0,1,1");
    let maps = "normal_map = 'sheet.png', glow_map = 'sheet.png'";
    let scene = folder.scene(&format!("sprite = [{{ image = 'a.atlas', {maps} }}]"));
    assert_mentions(&scene.warnings().concat(), &["`normal_map`", "first page"]);
    let sprite = &scene.sprites[0];
    let at = |frame: usize| {
        let [x, y] = sprite.sheet.frames[frame].atlas_position;
        [&sprite.normal_map, &sprite.glow_map].map(|map| map.as_ref().unwrap()[(x, y)].0)
    };
    assert_eq!([at(0), at(1)], [[[200, 100, 50, 128]; 2], [[128, 128, 255, 255], [0, 0, 0, 255]]]);
}
