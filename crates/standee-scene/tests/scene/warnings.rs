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
