//! What a user is told about a scene that opens.

use serde_json::json;

use crate::fixtures::*;

#[test]
fn all_that_is_left_out_of_a_model_is_named() {
    let plain = Gltf::textured(json!({ "uri": "sheet.png" }));
    assert_eq!(plain.open("").unwrap().warnings(), [""; 0]);
    let map = json!({ "index": 0 });
    let pointer = json!({ "sampler": 0, "target": { "path": "pointer" } });
    let sun = json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional" }] } });
    let cases = [
        ("/meshes/0/primitives/0", "mode", json!(1), "lines"),
        ("/meshes/0/primitives/0", "attributes", json!({}), "no positions"),
        ("/textures/0", "source", json!(null), "colour textures"),
        ("/materials/0", "normalTexture", map.clone(), "normal maps"),
        ("/materials/0", "occlusionTexture", map.clone(), "occlusion"),
        ("/materials/0", "emissiveTexture", map.clone(), "glow"),
        ("/materials/0/pbrMetallicRoughness", "metallicRoughnessTexture", map, "roughness"),
        ("", "animations", json!([{ "channels": [pointer] }]), "animation"),
        ("", "extensions", sun, "directional lights"),
        ("", "cameras", json!([{}]), "cameras"),
        ("", "scenes", json!([{ "nodes": [0] }, {}]), "scenes"),
        ("", "extensionsUsed", json!(["KHR_materials_unlit", "ACME_fur"]), "left out: ACME_fur"),
    ];
    for (pointer, key, value, words) in cases {
        let mut gltf = plain.clone();
        gltf.json.pointer_mut(pointer).unwrap()[key] = value;
        let warnings = gltf.open("").unwrap().warnings().concat();
        assert_mentions(&warnings, &["model.glb: left out", words]);
        assert!(!warnings.contains(';'), "{warnings}");
    }
}

#[test]
fn a_shadow_rule_for_a_joint_is_named() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([
        { "name": "body", "children": [1, 2] },
        { "mesh": 0 },
        { "name": "head" },
    ]);
    let warnings = |keys| gltf.open(keys).unwrap().warnings().concat();
    assert_eq!(warnings("no_self_cast = ['body']"), "");
    assert_mentions(
        &warnings("no_self_cast = ['body', 'head']"),
        &["`no_self_cast`", "\"head\"", "no mesh"],
    );
}

#[test]
fn a_models_lights_past_the_limit_are_named() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point" }] } });
    gltf.json["nodes"][0]["extensions"] = json!({ "KHR_lights_punctual": { "light": 0 } });
    let warnings = |lights| {
        let own = "[[light]]\nkind = 'point'\nposition = [0, 1, 0]\n".repeat(lights);
        gltf.open(&own).unwrap().warnings().concat()
    };
    assert_eq!(warnings(31), "");
    assert_mentions(&warnings(32), &["scene.toml", "33 lights", "left out"]);
}

#[test]
fn a_colour_from_0_to_255_is_given_back_as_hex() {
    let folder = Folder::new();
    let body = "mesh = [{ shape = 'box', color = [1.5, 1, 1] }]\nsprite = [{ image = 'sheet.png' }]\n\
        light = [{ kind = 'point', position = [0, 9, 9], color = [1, 1, 0] }]";
    assert_eq!(folder.scene(body).warnings(), [""; 0]);
    let open = |key| folder.open(body, &[&format!("{key}=[136, 187, 119]")]);
    for key in ["mesh.0.color", "light.0.color", "sun.color", "ambient.color", "sky.zenith"] {
        assert_mentions(&open(key).unwrap().warnings().concat(), &[key, "0 to 1", "\"#88bb77\""]);
    }
    for key in ["sprite.0.color", "sprite.0.color_key", "sun.shadow.tint"] {
        assert_mentions(&open(key).unwrap_err().to_string(), &[key, "\"#88bb77\""]);
    }
}

#[test]
fn a_pivot_that_looks_like_a_share_is_doubted() {
    let folder = Folder::new();
    let sprite = "[[sprite]]\nimage = 'sheet.png'\nframe_size = [8, 12]\n";
    let warnings = |keys: &str| folder.scene(&format!("{sprite}{keys}")).warnings().to_vec();
    for pivot in ["[0.5, 1]", "[0.5, 0]", "[0, -0.5]", "[1, 1]"] {
        let own = warnings(&format!("pivot = {pivot}")).concat();
        assert_mentions(&own, &["scene.toml:6:", "pixels", "[4, 12]"]);
        let layer = format!("layer = [{{ image = 'sheet.png', pivot = {pivot} }}]");
        assert_mentions(&warnings(&layer).concat(), &["pixels"]);
    }
    for keys in ["pivot = [0, 0]", "pivot = [0.5, 12]", "pivot = [0.5, 1]\nrect = [0, 0, 1, 1]"] {
        assert_eq!(warnings(keys), [""; 0]);
    }
    let crowd = format!("pivot = [0.5, 1]\n{sprite}").repeat(50);
    assert_eq!(warnings(&crowd).len(), 1);
}

#[test]
fn more_lamps_may_cast_than_have_room() {
    let warnings = |points, spots| {
        let lamp =
            |kind| format!("[[light]]\nkind = '{kind}'\nposition = [0, 1, 0]\nshadow = true\n");
        let body = lamp("point").repeat(points) + &lamp("spot").repeat(spots);
        Folder::new().scene(&body).warnings().concat()
    };
    assert_eq!([warnings(4, 0), warnings(3, 6)], ["", ""]);
    assert_mentions(&warnings(5, 0), &["scene.toml", "5 lights", "matter least"]);
    assert_mentions(&warnings(4, 1), &["5 lights"]);
}

#[test]
fn a_lamp_that_its_lantern_blocks_is_named() {
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art");
    let warnings = |mesh: &str, position: [f32; 3], keys: &str| {
        let body = format!(
            "mesh = [{{ name = 'holder', {mesh} }}]\n\
             light = [{{ kind = 'point', position = {position:?}, {keys} }}]"
        );
        Folder::new().scene(&body).warnings().concat()
    };
    let [post, hall] = ["lamp", "hall"].map(|name| format!("file = '{art}/{name}.glb'"));
    let (in_lantern, casts) = ([0.6, 2.1, 0.0], "shadow = true");
    assert_mentions(
        &warnings(&post, in_lantern, casts),
        &["scene.toml", r#"ignores = ["holder"]"#],
    );
    for (what, mesh, position, keys) in [
        ("one that ignores it", &*post, in_lantern, "shadow = true, ignores = ['holder']"),
        ("one that doesn't cast", &post, in_lantern, ""),
        ("one below it", &post, [0.6, 1.7, 0.0], casts),
        ("one in a room", &hall, [0.0, 2.0, 0.0], casts),
        ("one in a room's corner", &hall, [2.5, 2.85, -2.25], casts),
        ("one that shines out of a bulb", "shape = 'sphere', size = 0.4", [0.0; 3], casts),
    ] {
        assert_eq!(warnings(mesh, position, keys), "", "{what}");
    }
}
