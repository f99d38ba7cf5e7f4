//! Still models, as exporters write them.

use std::{f32::consts::FRAC_1_SQRT_2, sync::Arc};

use glam::Vec3;
use serde_json::json;
use standee_scene::Wrap;

use crate::fixtures::*;

#[test]
fn nodes_compose_matrices_and_transforms_from_the_default_scene_down() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([
        { "mesh": 0, "translation": [1, 0, 0], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], "scale": [2, 2, 2] },
        { "children": [0], "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1] },
        { "mesh": 0 },
    ]);
    gltf.json["scenes"] = json!([{ "nodes": [2] }, { "nodes": [1] }]);
    gltf.json["scene"] = json!(1);
    let pose = gltf.pose("", 0.0);
    assert_eq!(pose.parts.len(), 1);
    assert_near(triangles(&pose.parts[0])[0][1], [-1.0, 2.0, 5.0]);
    assert!(pose.parts[0].world_from_local.matrix3.determinant() < 0.0);
}

#[test]
fn quantised_interleaved_attributes_are_decoded() {
    let mut gltf = Gltf::triangle();
    let view = gltf.view(&[[7_i16, 0, 0, 0], [7, 32767, 0, 0], [7, 0, -32768, 0]]);
    gltf.json["bufferViews"][view]["byteStride"] = json!(8);
    gltf.json["accessors"][0] = json!({ "bufferView": view, "byteOffset": 2, "componentType": 5122, "type": "VEC3", "count": 3 });
    gltf.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(gltf.corners("", 0.0)[1].x, 32767.0);
    gltf.json["accessors"][0]["normalized"] = json!(true);
    assert_eq!(gltf.corners("", 0.0), [Vec3::ZERO, Vec3::X, Vec3::NEG_Y]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut gltf = Gltf::triangle();
    let indices = json!({ "bufferView": gltf.view(&[2_u16]), "componentType": 5123 });
    let values = json!({ "bufferView": gltf.view(&[0.0_f32, 4.0, 0.0]) });
    gltf.json["accessors"][0]["sparse"] =
        json!({ "count": 1, "indices": indices, "values": values });
    assert_eq!(gltf.corners("", 0.0), [Vec3::ZERO, Vec3::X, 4.0 * Vec3::Y]);
    gltf.json["accessors"][0]["bufferView"] = json!(null);
    assert_eq!(gltf.corners("", 0.0), [Vec3::ZERO, Vec3::ZERO, 4.0 * Vec3::Y]);
}

#[test]
fn strips_and_fans_keep_their_winding_and_get_flat_normals() {
    for (mode, order) in [(5, [0_u8, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut gltf = Gltf::triangle();
        *gltf.primitive() =
            json!({ "mode": mode, "indices": gltf.stored(5121, "SCALAR", 4, &order) });
        gltf.attribute(
            "POSITION",
            &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]],
        );
        let pose = gltf.pose("", 0.0);
        let normals: Vec<_> = pose.parts[0].vertices().iter().map(|vertex| vertex.normal).collect();
        assert_eq!(normals, [[0.0, 0.0, 1.0]; 6], "mode {mode}");
    }
}

#[test]
fn points_and_lines_are_skipped() {
    let mut gltf = Gltf::triangle();
    let attributes = gltf.primitive()["attributes"].clone();
    gltf.json["meshes"][0]["primitives"] =
        (0..=4).map(|mode| json!({ "mode": mode, "attributes": attributes })).collect();
    assert_eq!(gltf.pose("", 0.0).parts.len(), 1);
}

#[test]
fn the_base_colour_textures_set_and_transform_are_baked_into_the_vertices() {
    let mut gltf = Gltf::triangle();
    gltf.attribute("TEXCOORD_0", &[[9.0; 2]; 3]);
    gltf.attribute("TEXCOORD_1", &[[1.0, 0.0]; 3]);
    gltf.attribute("COLOR_0", &[[0.1, 0.2, 0.3]; 3]);
    gltf.primitive()["material"] = json!(0);
    let transform = json!({ "texCoord": 1, "offset": [0.5, 0.0], "scale": [2, 1], "rotation": std::f32::consts::FRAC_PI_2 });
    let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    gltf.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } }));
    gltf.push("textures", json!({ "source": 0, "sampler": 0 }));
    gltf.push("samplers", json!({ "magFilter": 9728, "wrapS": 33071, "wrapT": 33648 }));
    let view = gltf.view(&png([2, 3], |_, _| true));
    gltf.push("images", json!({ "bufferView": view }));

    let pose = gltf.pose("", 0.0);
    let vertex = pose.parts[0].vertices()[0];
    assert_near([vertex.uv[0], vertex.uv[1], 0.0], [0.5, -2.0, 0.0]);
    assert_eq!(vertex.color, [0.1, 0.2, 0.3, 1.0]);
    let texture = pose.parts[0].material.texture.as_ref().unwrap();
    assert_eq!(
        (texture.image.dimensions(), texture.wrap, texture.nearest),
        ((2, 3), [Wrap::Clamp, Wrap::Mirror], true)
    );
}

#[test]
fn materials_reduce_to_a_cut_out_and_a_glow() {
    let material = |source| {
        let mut gltf = Gltf::triangle();
        gltf.primitive()["material"] = gltf.push("materials", source).into();
        gltf.pose("", 0.0).parts[0].material.clone()
    };
    assert_eq!(material(json!({ "alphaCutoff": 0.2 })).alpha_cutoff, None);
    assert_eq!(
        material(json!({ "alphaMode": "MASK", "alphaCutoff": 0.2 })).alpha_cutoff,
        Some(0.2)
    );
    assert_eq!(
        material(json!({ "alphaMode": "BLEND", "alphaCutoff": 0.2 })).alpha_cutoff,
        Some(0.5)
    );
    let extensions = json!({ "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": { "emissiveStrength": 3 } });
    let lamp = material(
        json!({ "doubleSided": true, "emissiveFactor": [1, 0, 0], "extensions": extensions }),
    );
    assert_eq!((lamp.emissive, lamp.unlit, lamp.double_sided), ([3.0, 0.0, 0.0], true, true));
    assert_eq!(
        material(json!({ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0 } }))
            .emissive,
        [0.0; 3]
    );
}

#[test]
fn mtoon_of_either_version_is_lit_and_has_its_shade() {
    let toon = json!({ "shadeColorFactor": [0.5, 0, 1], "shadingToonyFactor": 0.75, "shadingShiftFactor": -0.25 });
    let old = json!({ "shader": "VRM/MToon", "floatProperties": { "_ShadeToony": 0.5 }, "vectorProperties": { "_ShadeColor": [0.735, 0, 1, 1] } });
    for is_old in [false, true] {
        let mut gltf = Gltf::triangle();
        let mut material = json!({ "extensions": { "KHR_materials_unlit": {} } });
        match is_old {
            true => gltf.json["extensions"] = json!({ "VRM": { "materialProperties": [old] } }),
            false => material["extensions"]["VRMC_materials_mtoon"] = toon.clone(),
        }
        gltf.primitive()["material"] = gltf.push("materials", material).into();
        let pose = gltf.pose("", 0.0);
        let part = &pose.parts[0];
        let toon = part.finish.toon.as_ref().unwrap();
        assert!(part.finish.receives && !part.material.unlit);
        assert_eq!(
            (toon.ramp, toon.shade_color.map(|own| (10.0 * own).round())),
            ([0.0, 0.5], [5.0, 0.0, 10.0])
        );
    }
}

#[test]
fn buffers_come_from_data_uris_and_escaped_paths() {
    let (folder, mut gltf) = (Folder::new(), Gltf::triangle());
    let binary = folder.write("my modèls/a b.bin", &gltf.binary);
    for (uri, reads_binary) in
        [(data_uri(&gltf.binary), false), ("../my%20mod%C3%A8ls/a b.bin".into(), true)]
    {
        gltf.json["buffers"] = json!([{ "uri": uri }]);
        folder.write("my modèls/model.GLTF", format!("\u{feff}{}", gltf.json));
        let scene = folder.scene("[[mesh]]\nfile = 'my modèls\\model.GLTF'");
        assert_eq!(triangles(&scene.pose(0.0).parts[0]), [[Vec3::ZERO, Vec3::X, Vec3::Y]]);
        assert_eq!(
            scene.files().iter().any(|file| file.file_name() == binary.file_name()),
            reads_binary
        );
    }
}

#[test]
fn instances_share_their_geometry() {
    let mut gltf = Gltf::triangle();
    let attributes = json!({ "TRANSLATION": gltf.floats(&[[0.0; 3], [3.0, 0.0, 0.0]]) });
    gltf.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    gltf.json["nodes"][0]["scale"] = json!([2, 2, 2]);
    let parts = gltf.pose("", 0.0).parts;
    assert_near(triangles(&parts[1])[0][0], [6.0, 0.0, 0.0]);
    assert!(Arc::ptr_eq(&parts[0].geometry, &parts[1].geometry));
}

#[test]
fn a_models_lights_follow_the_scenes_own_up_to_the_limit() {
    let mut gltf = Gltf::triangle();
    let spot =
        json!({ "type": "spot", "intensity": 1366, "range": 7, "spot": { "outerConeAngle": 0.5 } });
    gltf.json["extensions"] =
        json!({ "KHR_lights_punctual": { "lights": [{ "type": "directional" }, spot] } });
    let lamp = |light: usize| json!({ "translation": [0, 2, 0], "extensions": { "KHR_lights_punctual": { "light": light } } });
    gltf.json["nodes"] = (0..40).map(|node| lamp(node.min(1))).collect();
    gltf.json["scenes"] = json!([]);
    let lights = gltf.pose("yaw = 90\n[[light]]\nkind = 'point'\nposition = [0, 0, 0]", 0.0).lights;
    assert_eq!((lights.len(), lights[0].cone), (32, None));
    assert_eq!(
        (lights[1].position, lights[1].color, lights[1].range),
        (2.0 * Vec3::Y, Vec3::splat(2.0), 7.0)
    );
    assert_near(lights[1].cone.unwrap().direction, Vec3::NEG_X);
}

#[test]
fn hiding_a_node_hides_its_children_and_shrinks_the_focus() {
    let mut gltf = Gltf::triangle();
    gltf.json["nodes"] = json!([
        { "mesh": 0, "children": [1] },
        { "name": "sword", "children": [2] },
        { "mesh": 0, "translation": [0, 9, 0] },
    ]);
    assert_eq!(gltf.pose("", 0.0).parts.len(), 2);
    let pose = gltf.pose("hide = ['sword']\nunique_shadow = {}", 0.0);
    assert_eq!(pose.parts.len(), 1);
    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    assert_eq!(
        pose.characters[0].focus,
        standee::Focus::around(corners.into_iter(), pose.sun.toward_sun)
    );
}

#[test]
fn a_file_named_twice_loads_once() {
    let folder = Folder::new();
    folder.write("art/model.glb", Gltf::triangle().glb());
    let parts = folder
        .scene("mesh = [{ file = 'art/model.glb' }, { file = './art/../art/model.glb' }]")
        .pose(0.0)
        .parts;
    assert!(
        Arc::ptr_eq(&parts[0].geometry, &parts[1].geometry)
            && Arc::ptr_eq(&parts[0].material, &parts[1].material)
    );
}

#[test]
fn a_normal_of_any_length_becomes_a_unit() {
    let mut gltf = Gltf::triangle();
    gltf.attribute("NORMAL", &[5e-23, 1.0, 1e30].map(|length| [0.0, 0.0, length]));
    for vertex in gltf.pose("", 0.0).parts[0].vertices() {
        assert_eq!(vertex.normal, [0.0, 0.0, 1.0]);
    }
}

#[test]
fn a_whole_number_may_be_written_as_a_decimal() {
    let mut gltf = Gltf::triangle();
    gltf.json["buffers"] = json!([{ "uri": data_uri(&gltf.binary) }]);
    gltf.json["nodes"][0]["name"] = json!("\"2.0\\");
    gltf.json["nodes"][0]["translation"] = json!([-2.0, 0.5, 1e-3]);
    let text = gltf.json.to_string().replace(":0,", ":0.0,").replace("[0]", "[-0.0]");
    let folder = Folder::new();
    let body = r#"mesh = [{ file = 'a.gltf', no_cast = ['"2.0\'] }]"#;
    folder.write("a.gltf", text.replace(":3,", ":3.00,").replace("5126", "5.126E+3"));
    assert_near(triangles(&folder.scene(body).pose(0.0).parts[0])[0][1], [-1.0, 0.5, 1e-3]);
    folder.write("a.gltf", text.replace(":3,", ":3.5,"));
    assert_mentions(&folder.error(body), &["a.gltf", "3.5"]);
}

#[test]
fn an_early_vrms_extras_and_absent_attributes_are_passed_over() {
    let mut gltf = Gltf::triangle();
    let shift = gltf.floats(&[[0.0, 0.0, 2.0]; 3]);
    gltf.primitive()["attributes"]["JOINTS_0"] = json!(-1);
    gltf.primitive()["targets"] =
        json!([{ "POSITION": shift, "NORMAL": -1, "extra": { "name": "smile" } }]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(gltf.corners("", 0.0)[0], Vec3::Z);
    gltf.primitive()["targets"][0]["POSITION"] = json!("smile");
    assert_mentions(&gltf.error(""), &["model.glb", "POSITION"]);
}
