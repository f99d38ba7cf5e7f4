//! Scenes and models past a limit. Each also has a mistake that parsing or decoding would meet
//! first, so a message about the limit shows that it was refused before that work.

use serde_json::json;
use standee_scene::Scene;

use crate::fixtures::*;

/// The header of the largest image, whose pixels are cut off.
fn largest_image() -> Vec<u8> {
    let side = 8192_u16.to_le_bytes();
    let one_pixel = b"\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x01\xff\0;";
    [&b"GIF89a"[..], &side, &side, one_pixel].concat()
}

#[test]
fn too_many_tables_are_refused_before_they_are_parsed() {
    let folder = Folder::new();
    let cases = [
        ("[[sprite]]\n".repeat(1_000_001), "1000001 sprites"),
        (format!("'mesh' = [{}]\n", "{},".repeat(1_000_001)), "1000001 mesh parts"),
        (format!("[[sprite]]\n{}", "[[ sprite.\"layer\" ]] # hat\n".repeat(256)), "256 layers"),
        (
            format!("[[sprite]]\nlayer = [\n{}]\n", "{ pivot = [0, 0] },\n".repeat(256)),
            "256 layers",
        ),
        (format!("path = {}", "[".repeat(81)), "81 levels"),
    ];
    for (body, cause) in cases {
        let message = folder.error(&format!("{body}= isn't TOML"));
        assert_mentions(&message, &["scene.toml", cause, "over the limit"]);
    }
}

#[test]
fn only_tables_of_one_list_count_toward_its_limit() {
    let layers =
        "[[sprite.layer]]\nimage = 'sheet.png'\nframe = 0 # [[sprite.layer]]\n".repeat(255);
    let name = format!("name = '''\n{}'''\n", "[[light]]\n".repeat(33));
    let sprite = format!("[[sprite]]\nimage = 'sheet.png'\n{name}{layers}");
    assert_eq!(Folder::new().scene(&sprite.repeat(2)).sprites[1].layers.len(), 255);
}

#[test]
fn too_many_pixels_are_refused_before_any_are_decoded() {
    let folder = Folder::new();
    let mut eight = String::new();
    for index in 0..8 {
        folder.write(&format!("{index}.gif"), largest_image());
        eight += &format!("[[sprite]]\nimage = '{index}.gif'\n");
    }
    folder.write("atlas.atlas", "sheet.png\na\nbounds:0,0,1,1");
    folder.write(
        "model.glb",
        Gltf::textured(json!({ "uri": data_uri(&png([1, 1], |_, _| true)) })).glb(),
    );
    for one_more in [
        "[[sprite]]\nimage = 'atlas.atlas'",
        "normal_map = 'sheet.png'",
        "color_key = '#f0f'",
        "layer = [{ image = 'sheet.png' }]",
        "[[mesh]]\nshape = 'box'\ntexture = 'sheet.png'",
        "[[mesh]]\nfile = 'model.glb'",
    ] {
        let message = folder.error(&format!("{eight}{one_more}"));
        assert_mentions(&message, &["scene.toml", "pixels in a scene's images"]);
    }

    // An image counts once, whoever names it.
    folder.write("atlas.atlas", "./7.gif\na\nbounds:0,0,1,1");
    folder.write("model.glb", Gltf::textured(json!({ "uri": "6.gif" })).glb());
    let again = "[[sprite]]\nimage = 'atlas.atlas'\n[[mesh]]\nfile = 'model.glb'";
    let message = folder.error(&format!("{eight}{again}"));
    assert!(!message.contains("limit"), "{message}");
}

#[test]
fn a_bare_models_images_are_added_up_first_too() {
    let mut gltf = Gltf::triangle();
    let primitive = gltf.primitive().clone();
    let primitives = (0..9).map(|_| {
        let mut primitive = primitive.clone();
        primitive["material"] = gltf.material(json!({ "uri": data_uri(&largest_image()) })).into();
        primitive
    });
    let primitives = primitives.collect();
    gltf.json["meshes"][0]["primitives"] = primitives;
    let folder = Folder::new();
    let error = Scene::open(&folder.write("model.glb", gltf.glb()), &[]).unwrap_err();
    assert_mentions(&error.to_string(), &["model.glb", "pixels in a scene's images"]);
}

#[test]
fn a_model_past_a_limit_is_refused_before_its_buffers_are_read() {
    let accessor = |count: u32| json!({ "count": count, "type": "VEC3", "componentType": 5126 });
    let instanced = json!({ "mesh": 0, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 0 } } } });
    let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "scale" } });
    let clip = json!({ "channels": vec![channel; 100], "samplers": [{ "input": 0, "output": 0 }] });
    let meshopt = json!({ "buffer": 0, "byteLength": 1, "byteStride": 64, "count": 1 << 24, "mode": "ATTRIBUTES" });
    let view = json!({ "buffer": 0, "byteLength": 1, "extensions": { "KHR_meshopt_compression": meshopt } });
    let cases = [
        ("accessors", json!([accessor(16_000_001)]), "vertices"),
        ("nodes", json!([instanced, instanced]), "mesh parts"),
        ("animations", json!([clip]), "numbers"),
        ("bufferViews", json!([view, view]), "bytes in a model's buffers"),
        ("extras", json!("{".repeat(4_000_000)), "objects"),
    ];
    let folder = Folder::new();
    for (key, value, cause) in cases {
        let mut json = Gltf::triangle().json;
        json["buffers"] = json!([{ "uri": "missing.bin" }]);
        json["accessors"] = json!([accessor(500_001)]);
        json[key] = value;
        folder.write("model.gltf", json.to_string());
        let message = folder.error("mesh = [{ file = 'model.gltf' }]");
        assert_mentions(&message, &["model.gltf", cause, "over the limit"]);
    }
}
