//! Clips, skins and morph targets.

use std::{f32::consts::FRAC_1_SQRT_2, sync::Arc};

use glam::Vec3;
use serde_json::json;

use crate::fixtures::*;

#[test]
fn clips_interpolate_three_ways_and_loop() {
    let mut gltf = Gltf::triangle();
    let along_x = |x: f32| [x, 0.0, 0.0];
    gltf.clip(0, "translation", "STEP", &[1.0, 9.0].map(along_x));
    gltf.clip(0, "translation", "LINEAR", &[1.0, 9.0].map(along_x));
    // These values and slopes are those of 1 + t + t³.
    gltf.clip(0, "translation", "CUBICSPLINE", &[99.0, 1.0, 1.0, 13.0, 11.0, 99.0].map(along_x));
    for (clip, x) in [("'STEP'", 1.0), ("'LINEAR'", 3.0), ("2", 1.625)] {
        for seconds in [0.5, 4.5, -1.5] {
            assert_near(gltf.corners(&format!("animation = {clip}"), seconds)[0], along_x(x));
        }
    }
}

#[test]
fn rotations_turn_evenly_the_short_way() {
    let mut gltf = Gltf::triangle();
    gltf.clip(
        0,
        "rotation",
        "LINEAR",
        &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]],
    );
    let (sin, cos) = 22.5_f32.to_radians().sin_cos();
    assert_near(gltf.corners("animation = 0", 0.5)[1], [cos, sin, 0.0]);
}

#[test]
fn joints_alone_place_a_skin_and_turn_its_normals() {
    let mut gltf = Gltf::skinned();
    gltf.json["nodes"][2]["translation"] = json!([0, 3, 0]);
    gltf.json["nodes"][2]["rotation"] = json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]);
    assert_near(gltf.corners("", 0.0)[2], 3.0 * Vec3::Y);
    assert_near(gltf.pose("", 0.0).parts[0].vertices()[2].normal, Vec3::X);
}

#[test]
fn a_second_set_of_influences_counts_and_weights_are_normalised() {
    let mut gltf = Gltf::skinned();
    gltf.primitive()["attributes"]["JOINTS_1"] = gltf.stored(5123, "VEC4", 3, &[1_u16; 12]).into();
    gltf.attribute("WEIGHTS_1", &[[0.0, 0.0, 0.0, 1.0]; 3]);
    gltf.json["nodes"][2]["translation"] = json!([0, 1, 4]);
    assert_near(gltf.corners("", 0.0)[0], 2.0 * Vec3::Z);
}

#[test]
fn vanishing_or_huge_weights_still_sum_to_one() {
    for weight in [1e-43, 3e38] {
        let mut gltf = Gltf::skinned();
        gltf.attribute("WEIGHTS_0", &[[weight, 0.0, 0.0, 0.0]; 3]);
        gltf.json["nodes"][2]["translation"] = json!([0, 3, 0]);
        assert_near(gltf.corners("", 0.0)[2], 3.0 * Vec3::Y);
    }
}

#[test]
fn a_mirrored_skeleton_reports_its_winding() {
    let mut gltf = Gltf::skinned();
    gltf.json["nodes"][1]["scale"] = json!([1, -1, 1]);
    let part = &gltf.pose("", 0.0).parts[0];
    assert_eq!(triangles(part), [[Vec3::ZERO, Vec3::X, Vec3::NEG_Y]]);
    assert!(part.world_from_local.matrix3.determinant() < 0.0);
}

#[test]
fn morph_weights_come_from_the_mesh_the_node_or_a_clip() {
    let mut gltf = Gltf::triangle();
    let targets =
        [Vec3::X, Vec3::Z].map(|shift| json!({ "POSITION": gltf.floats(&[shift.to_array(); 3]) }));
    gltf.primitive()["targets"] = json!(targets);
    gltf.json["meshes"][0]["weights"] = json!([0.5, 0]);
    assert_near(gltf.corners("", 0.0)[0], [0.5, 0.0, 0.0]);
    gltf.json["nodes"][0]["weights"] = json!([0, 0.25]);
    assert_near(gltf.corners("", 0.0)[0], [0.0, 0.0, 0.25]);
    gltf.clip(0, "weights", "LINEAR", &[[0.0], [0.0], [1.0], [2.0]]);
    assert_near(gltf.corners("animation = 0", 1.0)[0], [0.5, 0.0, 1.0]);
}

#[test]
fn only_what_a_clip_moves_is_deformed_again() {
    let mut gltf = Gltf::skinned();
    gltf.clip(2, "translation", "LINEAR", &[[0.0, 1.0, 0.0], [0.0, 5.0, 0.0]]);
    gltf.clip(2, "translation", "STEP", &[[0.0, 2.0, 0.0]; 2]);
    for (keys, moves) in
        [("", false), ("animation = 'STEP'", false), ("animation = 'LINEAR'", true)]
    {
        let scene = gltf.open(keys).unwrap();
        let [early, late] = [0.5, 1.0].map(|seconds| scene.pose(seconds).parts.remove(0));
        assert_eq!(early.moves, moves, "{keys}");
        assert_eq!(
            Arc::ptr_eq(&early.deformed.unwrap(), &late.deformed.unwrap()),
            !moves,
            "{keys}"
        );
    }
}

#[test]
fn a_focus_follows_the_pose_and_can_be_switched() {
    let mut gltf = Gltf::skinned();
    gltf.clip(2, "translation", "LINEAR", &[[0.0, 1.0, 0.0], [0.0, 5.0, 0.0]]);
    let keys = "animation = 0\nposition = [10, 0, 0]\nyaw = 90\n\
        unique_shadow = { resolution = 512, focus = 'hand', foci.hand = { node = 'arm', radius = 0.3, offset = [0, 0, 1] } }";
    let mut scene = gltf.open(keys).unwrap();
    let character = scene.pose(1.0).characters[0];
    let (center, radius) = character.focus.bounding_sphere();
    assert_near(center, [11.0, 3.0, 0.0]);
    assert_eq!((radius, character.shadow.resolution), (0.3, 512));

    scene.meshes[0].unique_shadow.as_mut().unwrap().focus = None;
    let (center, radius) = scene.pose(1.0).characters[0].focus.bounding_sphere();
    let top = glam::Vec3::new(10.0, 3.0, 0.0);
    assert!(top.distance(center.into()) <= radius + 1e-4 && radius < 2.0);
}
