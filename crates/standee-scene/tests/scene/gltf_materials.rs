//! Glass, toons, and textures that can't be read.

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::json;
use standee_scene::{Cast, Part};

use crate::fixtures::*;

/// Gives the material glass wherever a row of `reds` says.
fn with_mask(mut gltf: Gltf, reds: &[u8]) -> Gltf {
    let mask = RgbaImage::from_fn(reds.len() as u32, 1, |x, _| Rgba([reds[x as usize], 255, 0, 0]));
    let source = gltf.push("images", json!({ "uri": data_uri(&encoded(&mask, ImageFormat::Png)) }));
    let index = gltf.push("textures", json!({ "source": source }));
    let glass = json!({ "transmissionFactor": 1, "transmissionTexture": { "index": index } });
    gltf.json["materials"][0]["extensions"] = json!({ "KHR_materials_transmission": glass });
    gltf
}

fn untextured() -> Gltf {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["material"] = gltf.push("materials", json!({})).into();
    gltf
}

/// What it casts, and whether it is there at the left and the right of its texture.
fn cover(part: &Part) -> (Cast, [bool; 2]) {
    let material = &part.material;
    let is_there = |side: u32| match (&material.texture, material.alpha_cutoff) {
        (Some(texture), Some(cutoff)) => {
            let alpha = texture.image[(side * (texture.image.width() - 1), 0)][3];
            material.color[3] * f32::from(alpha) / 255.0 >= cutoff
        }
        _ => true,
    };
    (part.finish.cast, [0, 1].map(is_there))
}

#[test]
fn glass_is_only_where_its_mask_is_red() {
    // An opaque material's alpha means nothing, and this texture's is under a half.
    let faint = Gltf::textured(json!({ "uri": data_uri(&png([4, 4], |_, _| false)) }));
    for plain in [untextured(), faint] {
        let parts = |reds: &[u8]| with_mask(plain.clone(), reds).pose("", 0.0).parts;
        let covers = |reds: &[u8]| parts(reds).iter().map(cover).collect::<Vec<_>>();
        assert_eq!(covers(&[0, 100]), [(Cast::Yes, [true, true])]);
        assert_eq!(covers(&[255, 200]), [(Cast::No, [true, true])]);
        assert_eq!(covers(&[0, 255]), [(Cast::Yes, [true, false]), (Cast::No, [false, true])]);
        assert_eq!(parts(&[0])[0].finish, plain.pose("", 0.0).parts[0].finish);
        assert!(parts(&[255])[0].finish.opacity < parts(&[160])[0].finish.opacity);
    }
}

#[test]
fn a_mask_that_cannot_be_followed_is_named() {
    let mut elsewhere = with_mask(Gltf::textured(json!({ "uri": "sheet.png" })), &[0, 0, 255]);
    let mut missing = elsewhere.clone();
    elsewhere.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] =
        json!(1);
    missing.json["images"][1]["uri"] = json!("gone.png");
    for (gltf, words, cast) in
        [(elsewhere, "coordinates", Cast::Yes), (missing, "gone.png", Cast::No)]
    {
        let scene = gltf.open("").unwrap();
        assert_mentions(&scene.warnings().concat(), &["model.glb", "transmission", words]);
        assert_eq!(Vec::from_iter(scene.pose(0.0).parts.iter().map(cover)), [(cast, [true; 2])]);
    }
}

#[test]
fn a_toon_ignores_vertex_colours_in_either_version() {
    let red = [1.0, 0.0, 0.0, 0.5];
    let mut plain = untextured();
    plain.attribute("COLOR_0", &[red; 3]);
    let (mut new, mut old) = (plain.clone(), plain.clone());
    new.json["materials"][0]["extensions"] = json!({ "VRMC_materials_mtoon": {} });
    old.json["extensions"] =
        json!({ "VRM": { "materialProperties": [{ "shader": "VRM/MToon" }] } });
    let colors = [plain, new, old].map(|gltf| gltf.pose("", 0.0).parts[0].vertices()[0].color);
    assert_eq!(colors, [red, [1.0; 4], [1.0; 4]]);
}

#[test]
fn a_texture_of_another_format_is_left_out_however_it_is_stored() {
    let folder = Folder::new();
    for bytes in [&b"\xabKTX 20\xbb\r\n\x1a\n"[..], b"DDS |\0\0\0"] {
        folder.write("skin.ktx2", bytes);
        for uri in ["skin.ktx2".to_owned(), data_uri(bytes)] {
            folder.write("model.glb", Gltf::textured(json!({ "uri": uri })).glb());
            let scene = folder.scene("mesh = [{ file = 'model.glb' }]");
            assert_mentions(&scene.warnings().concat(), &["model.glb", "image 0", "left out"]);
            assert_eq!(scene.pose(0.0).parts[0].material.texture, None);
        }
    }
    let cut_off = Gltf::textured(json!({ "uri": data_uri(&png([8, 8], |_, _| true)[..40]) }));
    assert_mentions(&cut_off.error(""), &["model.glb", "image 0"]);
}
