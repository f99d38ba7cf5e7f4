//! Each format of file, opened by itself and from a scene.

use image::{Delay, Frame, ImageFormat, Rgba, RgbaImage, codecs::gif::GifEncoder};
use serde_json::json;
use standee_scene::Scene;

use crate::fixtures::*;

fn webp() -> Vec<u8> {
    encoded(&RgbaImage::from_pixel(8, 4, Rgba([10, 20, 30, 255])), ImageFormat::WebP)
}

fn animated_gif() -> Vec<u8> {
    let frames = [0, 255].map(|red| {
        let image = RgbaImage::from_pixel(2, 2, Rgba([red, 0, 0, 255]));
        Frame::from_parts(image, 0, 0, Delay::from_numer_denom_ms(500, 1))
    });
    let mut bytes = Vec::new();
    GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

#[test]
fn every_sheet_opens_bare_and_lists_the_files_that_it_read() {
    let folder = Folder::new();
    folder.write("page.webp", webp());
    let page = |image| json!({ "image": image, "frames": [{ "frame": { "x": 0, "y": 0, "w": 4, "h": 4 } }] });
    let multi = json!({ "textures": [page("page.webp"), page("C:\\art\\sheet.png")] });
    let pack = |image, other| {
        let meta = json!({ "image": image, "related_multi_packs": [other] });
        json!({ "frames": page(image)["frames"], "meta": meta }).to_string()
    };
    folder.write("1.json", pack("sheet.png", "0.json"));
    let xml = r#"<TextureAtlas><SubTexture x="0" y="0" width="4" height="4"/></TextureAtlas>"#;
    let sheets: [(_, Vec<u8>, &[_]); 8] = [
        ("a.pack", "page.webp\nhead\nbounds:0,0,4,4".into(), &["page.webp"]),
        ("a.atlas.txt", "page.webp\nhead\nbounds:0,0,4,4".into(), &["page.webp"]),
        ("0.json", pack("page.webp", "1.json").into(), &["1.json", "page.webp", "sheet.png"]),
        ("a.gif", animated_gif(), &[]),
        ("a.webp", webp(), &[]),
        ("a.json", multi.to_string().into(), &["page.webp", "sheet.png"]),
        ("sheet.xml", xml.into(), &["sheet.png"]),
        ("a.atlas", "page.webp\nhead\nbounds:0,0,4,4".into(), &["page.webp"]),
    ];
    for (name, bytes, images) in sheets {
        let scene = Scene::open(&folder.write(name, bytes), &[]).unwrap();
        let mut read: Vec<_> = images.iter().chain([&name]).map(|name| folder.path(name)).collect();
        read.sort();
        assert_eq!(scene.files(), read);
        assert_eq!(scene.warnings().len(), usize::from(name == "a.json"), "{name}");
        assert_eq!(scene.pose(0.0).crowds[0].sprites.len(), 1);
    }
}

#[test]
fn an_animated_image_plays_when_bare_and_lists_its_own_frames() {
    let folder = Folder::new();
    let scene = Scene::open(&folder.write("a.gif", animated_gif()), &[]).unwrap();
    let frame_at = |seconds| scene.pose(seconds).crowds[0].sprites[0].frame;
    assert_eq!([0.4, 0.6].map(frame_at), [0, 1]);
    let cut = |image| format!("sprite = [{{ image = '{image}', frame_size = 2 }}]");
    assert_mentions(&folder.error(&cut("a.gif")), &["lists its own frames"]);
    folder.write("still.webp", webp());
    assert_eq!(folder.scene(&cut("still.webp")).sprites[0].sheet.frames.len(), 8);
}

#[test]
fn an_apng_plays_unless_the_scene_cuts_it_into_frames() {
    let folder = Folder::new();
    let scene = Scene::open(&folder.write("a.png", apng([4, 2])), &[]).unwrap();
    let frame_at = |seconds| scene.pose(seconds).crowds[0].sprites[0].frame;
    assert_eq!([0.4, 0.6].map(frame_at), [0, 1]);
    let layer = "layer = [{ image = 'a.png' }]";
    let cut = folder
        .scene(&format!("sprite = [{{ image = 'a.png', frame_size = 1, frame = 7, {layer} }}]"));
    assert_eq!(cut.sprites[0].sheet.frames.len(), 8);
    assert_mentions(&cut.warnings().concat(), &["a.png", "first frame"]);

    folder.image("still.png", [4, 2], |_, _| true);
    let keys = "frame_size = 1, frame = 7, normal_map = 'a.png'";
    let scene = folder.scene(&format!("sprite = [{{ image = 'still.png', {keys} }}]"));
    assert_eq!(scene.sprites[0].normal_map.as_ref().unwrap().dimensions(), (4, 2));
    folder.write("a.atlas", format!("still.png\n{}", "a\nbounds:0,0,1,1\n".repeat(3)));
    for (frame, held) in [(1, None), (2, Some(0))] {
        let scene =
            folder.scene(&format!("sprite = [{{ image = 'a.atlas', frame = {frame}, {layer} }}]"));
        assert_eq!(scene.sprites[0].layers[0].frame, held);
        assert_eq!(scene.warnings().is_empty(), held.is_none());
    }
}

#[test]
fn the_name_that_numbered_symbols_share_plays_them_all() {
    let folder = Folder::new();
    let frame = |name| format!(r#"<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>"#);
    let frames = ["hit20000", "hit10000", "hit10001"].map(frame).concat();
    folder.write("sheet.xml", format!("<TextureAtlas>{frames}</TextureAtlas>"));
    for (tag, frames, warnings) in [("hit1", &[1, 2][..], 0), ("hit", &[1, 2, 0], 1)] {
        let scene =
            folder.scene(&format!("sprite = [{{ image = 'sheet.xml', animation = '{tag}' }}]"));
        assert_eq!(Vec::from_iter(scene.sprites[0].animation.as_ref().unwrap().frames()), frames);
        assert_eq!(scene.warnings().len(), warnings);
    }
}

#[test]
fn a_bare_vrm_faces_the_camera_in_either_version() {
    let folder = Folder::new();
    for (extension, yaw) in [("VRMC_vrm", 0.0), ("VRM", 180.0)] {
        let mut gltf = Gltf::triangle();
        gltf.json["extensions"] = json!({ extension: {} });
        gltf.json["extensionsRequired"] = json!([extension]);
        let scene = Scene::open(&folder.write("avatar.VRM", gltf.glb()), &[]).unwrap();
        assert_eq!(scene.meshes[0].yaw, yaw);
        assert_near(scene.pose(0.0).parts[0].world_bounds.min, [-1.0, 0.0, 0.0]);
    }
}

#[test]
fn a_models_texture_may_be_webp_alone() {
    let mut gltf = Gltf::textured(json!({ "uri": data_uri(&webp()) }));
    gltf.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
    gltf.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let pose = gltf.pose("", 0.0);
    let texture = pose.parts[0].material.texture.as_ref().unwrap();
    assert_eq!(texture.image[(7, 3)].0, [10, 20, 30, 255]);
}

#[test]
fn a_texture_named_on_the_artists_machine_is_found_beside_the_model() {
    let folder = Folder::new();
    folder.write("model.glb", Gltf::textured(json!({ "uri": "C:\\art\\sheet.png" })).glb());
    let scene = folder.scene("mesh = [{ file = 'model.glb' }]");
    assert!(scene.files().contains(&folder.path("sheet.png")));
    assert_mentions(&scene.warnings().concat(), &["model.glb", "is used instead"]);
}

#[test]
fn an_unknown_format_lists_those_that_are_read() {
    let folder = Folder::new();
    for (name, bytes) in [("a.fbx", &b"Kaydara\xff"[..]), ("a.obj", b"v 0 0 0\n")] {
        let bare = Scene::open(&folder.write(name, bytes), &[]).unwrap_err().to_string();
        assert_mentions(&bare, &[name, ".toml", ".vrm", ".aseprite", ".webp", ".atlas"]);
        assert!(!bare.contains("UTF-8"), "{bare}");
        assert_mentions(
            &folder.error(&format!("mesh = [{{ file = '{name}' }}]")),
            &[".gltf, .glb, .vrm"],
        );
        assert_mentions(
            &folder.error(&format!("sprite = [{{ image = '{name}' }}]")),
            &[".gif", ".xml"],
        );
    }
}

#[test]
fn a_scene_may_have_any_extension() {
    let folder = Folder::new();
    let open = |text: String| Scene::open(&folder.write("scene.txt", text), &[]);
    assert_eq!(open(HEAD.into()).unwrap().sun.azimuth, 60.0);
    assert_mentions(
        &open(format!("{HEAD}sk = 1")).unwrap_err().to_string(),
        &["did you mean `sky`"],
    );
}
