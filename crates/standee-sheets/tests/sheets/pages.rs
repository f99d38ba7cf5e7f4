//! Finding an atlas's image, and checking that it is the right one.

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use standee_sheets::SheetFile;

use crate::{atlases, fixtures::*};

/// The same atlas of 4 × 2 pixels in each format.
fn naming(image: &str) -> [(&'static str, String); 3] {
    let frames = json!([{ "frame": { "x": 0, "y": 0, "w": 2, "h": 1 } }]);
    let meta = json!({ "image": image, "size": { "w": 4, "h": 2 } });
    let frame = r#"<SubTexture x="0" y="0" width="2" height="1"/>"#;
    [
        ("art/hero.json", json!({ "frames": frames, "meta": meta }).to_string()),
        (
            "art/hero.xml",
            format!(
                r#"<TextureAtlas imagePath="{image}" width="4" height="2">{frame}</TextureAtlas>"#
            ),
        ),
        ("art/hero.atlas", format!("{image}\nsize:4,2\nhead\nbounds:0,0,2,1")),
    ]
}

#[test]
fn an_image_that_isnt_where_the_atlas_says_is_looked_for_beside_it() {
    for (named, actual, warns) in [
        ("../images/page.png", "images/page.png", false),
        ("C:\\Users\\me\\page.png", "art/page.png", true),
        ("/home/me/page.png", "art/page.png", true),
        ("sheet.png", "art/hero.png", true),
    ] {
        for (name, text) in naming(named) {
            let sheet = open(name, &text, &[(actual, png(&gradient(4, 2)))]);
            let warnings = sheet.warnings.iter().filter(|warning| warning.contains(actual));
            assert_eq!(warnings.count(), usize::from(warns), "{name}: {named}");
            let first_place = named.rsplit(['/', '\\']).next().unwrap();
            assert_refused(name, text, &[], &[first_place, "not found"]);
        }
    }
}

#[test]
fn an_atlas_that_names_no_image_has_the_one_of_its_own_name() {
    let text =
        r#"<TextureAtlas><SubTexture name="a" x="0" y="0" width="4" height="2"/></TextureAtlas>"#;
    for (image, format) in [("hero.png", ImageFormat::Png), ("hero.webp", ImageFormat::WebP)] {
        let sheet = open("hero.xml", text, &[(image, encoded(&gradient(4, 2), format))]);
        assert_eq!((cell(&sheet, 0), sheet.warnings.len()), (gradient(4, 2), 0));
    }
}

#[test]
fn a_scaled_image_is_refused_and_another_margin_is_a_warning() {
    let padded = RgbaImage::from_fn(8, 4, |x, y| Rgba(if x < 4 && y < 2 { RED } else { CLEAR }));
    for (name, text) in naming("hero.png") {
        for (scaled, size) in [(gradient(8, 4), "8 × 4"), (gradient(2, 1), "2 × 1")] {
            assert_refused(
                name,
                &text,
                &[("art/hero.png", png(&scaled))],
                &["hero.png", size, "4 × 2"],
            );
        }
        for image in [&padded, &gradient(4, 4)] {
            let sheet = open(name, &text, &[("art/hero.png", png(image))]);
            assert!(sheet.warnings[0].contains("4 × 2"), "{name}");
        }
    }
}

#[test]
fn an_atlas_without_its_image_is_no_sheet() {
    let file = SheetFile::parse("a.json".as_ref(), atlases::PHASER.as_bytes()).unwrap();
    let error = file.into_sheet().unwrap_err().to_string();
    assert!(error.contains(".png wasn't supplied"), "{error}");
}
