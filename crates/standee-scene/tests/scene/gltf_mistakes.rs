//! Broken models, and models past a limit.

use serde_json::json;

use crate::fixtures::*;

#[test]
fn a_broken_model_is_named_with_its_cause() {
    let cases = [
        ("/nodes/2", json!({ "children": [1] }), "cycle"),
        ("/nodes/0", json!({ "children": [2] }), "two parents"),
        ("/nodes/0/mesh", json!(4), "mesh 4 is out of range"),
        ("/nodes/2/translation", json!([0, 1e39, 0]), "infinite"),
        ("/skins/0/joints", json!([1]), "joint 1 is out of range"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(99), "accessor 99 is out of range"),
        ("/accessors/0/count", json!(4), "past the end"),
        ("/accessors/1/count", json!(2), "3 vertices but 2 of NORMAL"),
        ("/accessors/0/count", json!(u64::MAX), "over the limit"),
        (
            "/accessors/1",
            json!({ "count": 1_u64 << 40, "type": "VEC3", "componentType": 5126 }),
            "over the limit",
        ),
        ("/bufferViews/0/byteLength", json!(9999), "cut off"),
        ("/asset/version", json!("1.0"), "version"),
    ];
    for (pointer, value, cause) in cases {
        let mut gltf = Gltf::skinned();
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        assert_mentions(&gltf.error(""), &["scene.toml:4:8", "model.glb", cause]);
    }
}

#[test]
fn bad_vertex_data_is_refused() {
    let mut gltf = Gltf::triangle();
    gltf.primitive()["indices"] = gltf.stored(5125, "SCALAR", 3, &[0_u32, 1, 3]).into();
    assert_mentions(&gltf.error(""), &["vertex index 3 is out of range"]);
    let mut gltf = Gltf::triangle();
    gltf.attribute("POSITION", &[[f32::NAN; 3]; 3]);
    assert_mentions(&gltf.error(""), &["NaN"]);
}

#[test]
fn nodes_may_nest_up_to_the_limit() {
    let nested = |depth: usize| {
        let mut gltf = Gltf::triangle();
        let groups = (1..depth).map(|child| json!({ "children": [child] }));
        gltf.json["nodes"] = groups.chain([json!({ "mesh": 0 })]).collect();
        gltf
    };
    assert_eq!(nested(1024).pose("", 0.0).parts.len(), 1);
    assert_mentions(&nested(1025).error(""), &["levels of nodes", "limit of 1024"]);
}

#[test]
fn only_a_required_extension_that_changes_shapes_stops_a_file() {
    let mut gltf = Gltf::triangle();
    gltf.json["extensionsRequired"] =
        json!(["KHR_materials_clearcoat", "KHR_texture_basisu", "KHR_lights_punctual"]);
    assert_eq!(gltf.pose("", 0.0).parts.len(), 1);
    gltf.json["extensionsRequired"] = json!(["ACME_voxels"]);
    assert_mentions(&gltf.error(""), &["ACME_voxels"]);
}

#[test]
fn an_unknown_clip_node_or_focus_lists_the_choices() {
    let mut gltf = Gltf::skinned();
    gltf.clip(2, "scale", "STEP", &[[1.0; 3]; 2]);
    assert_mentions(&gltf.error("animation = 'Walk'"), &["scene.toml:5:", "clip `Walk`", "STEP"]);
    assert_mentions(&gltf.error("animation = 1"), &["clip 1 is out of range"]);
    assert_mentions(&gltf.error("hide = ['Arm']"), &["did you mean `arm`", "body, root, arm"]);
    assert_mentions(
        &gltf.error("unique_shadow = { node = 'head', radius = 1 }"),
        &["node `head`", "body, root, arm"],
    );
    assert_mentions(&gltf.error("unique_shadow = { node = 'arm' }"), &["needs a `radius`"]);
    assert_mentions(
        &gltf.error("unique_shadow = { focus = 'x', foci.face.radius = 1 }"),
        &["focus `x`", "are: face"],
    );
}
