//! Shapes, and where meshes stand.

use std::sync::Arc;

use glam::Vec3;

use crate::fixtures::*;

#[test]
fn shapes_have_their_size_and_face_outward() {
    let pi = std::f32::consts::PI;
    let shapes = [
        ("'box', size = [1, 2, 3]", [1.0, 2.0, 3.0], 22.0),
        ("'plane', size = [2, 3]", [2.0, 0.0, 3.0], 6.0),
        ("'sphere', size = 2", [2.0; 3], 4.0 * pi),
    ];
    for (keys, size, area) in shapes {
        let pose = Folder::new().scene(&format!("mesh = [{{ shape = {keys} }}]")).pose(0.0);
        assert_sound(&pose);
        let part = &pose.parts[0];
        assert_near(part.world_bounds.max, 0.5 * Vec3::from(size));
        assert_eq!(part.material.double_sided, keys.contains("plane"));
        let mut total = 0.0;
        for ([a, b, c], indices) in triangles(part).into_iter().zip(part.geometry.indices.chunks(3))
        {
            let normal = (b - a).cross(c - a);
            assert!(
                normal.normalize().dot(part.vertices()[indices[0] as usize].normal.into()) > 0.99
            );
            assert!(normal.dot(a + 0.01 * Vec3::Y) > 0.0);
            total += normal.length() / 2.0;
        }
        assert!((total / area - 1.0).abs() < 0.01, "{keys}: {total}");
    }
}

#[test]
fn large_faces_are_subdivided_up_to_a_cap() {
    for (keys, cells) in [
        ("size = [64, 64]", 1),
        ("size = [65, 10], scale = [1, 1, -20]", 2 * 4),
        ("size = [9000, 9000]", 64 * 64),
    ] {
        let pose =
            Folder::new().scene(&format!("mesh = [{{ shape = 'plane', {keys} }}]")).pose(0.0);
        assert_eq!(triangles(&pose.parts[0]).len(), 2 * cells, "{keys}");
    }
}

#[test]
fn a_subdivided_box_has_no_cracks() {
    let pose = Folder::new().scene("mesh = [{ shape = 'box', size = [190, 300, 440] }]").pose(0.0);
    let edges: Vec<_> = triangles(&pose.parts[0])
        .into_iter()
        .flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)])
        .collect();
    assert!(edges.iter().all(|&(from, to)| edges.contains(&(to, from))));
}

#[test]
fn boxes_share_their_geometry_and_material_across_meshes_and_poses() {
    let scene = Folder::new().scene(
        "mesh = [{ shape = 'box' }, { shape = 'box', size = [1, 2, 3], color = '#ff8000' }]",
    );
    let (first, second) = (scene.pose(0.0).parts.remove(0), scene.pose(1.0).parts.remove(1));
    assert!(
        Arc::ptr_eq(&first.geometry, &second.geometry)
            && Arc::ptr_eq(&first.material, &second.material)
    );
    assert_near(second.color, [1.0, 0.21586, 0.0]);
}

#[test]
fn a_textures_pixels_lie_on_the_worlds_grid() {
    let keys =
        "shape = 'plane', size = [3.3, 5], scale = 2, texture = 'sheet.png', pixels_per_meter = 8";
    let part = Folder::new().scene(&format!("mesh = [{{ {keys} }}]")).pose(0.0).parts.remove(0);
    for vertex in part.vertices() {
        let world = part.world_from_local.transform_point3(vertex.position.into());
        assert_near([vertex.uv[0] * 32.0, 0.0, vertex.uv[1] * 24.0], world * 8.0);
    }
    assert!(part.material.texture.as_ref().unwrap().nearest);
    assert_eq!(part.color, Vec3::ONE);
}

#[test]
fn a_mesh_scales_then_turns_about_x_y_z_then_yaws() {
    let corners = Gltf::triangle().corners(
        "scale = [2, -3, 1]\nrotation = [90, 0, 90]\nyaw = 90\nposition = [5000, 0, 0]",
        0.0,
    );
    assert_near(corners[1], [5000.0, 2.0, 0.0]);
    assert_near(corners[2], [4997.0, 0.0, 0.0]);
}

#[test]
fn a_mesh_walks_its_loop_facing_forward() {
    let scene = Folder::new()
        .scene("mesh = [{ shape = 'box', path = [[3, 0, 0], [3, 0, 0], [3, 0, 4]], speed = 2 }]");
    let stops = [
        (1.0, [2.0, 0.0, 0.0], Vec3::X),
        (2.0, [3.0, 0.0, 1.0], Vec3::Z),
        (10.75, [1.5, 0.0, 2.0], Vec3::new(-0.6, 0.0, -0.8)),
    ];
    for (seconds, position, heading) in stops {
        let part = scene.pose(seconds).parts.remove(0);
        assert_near(part.world_from_local.translation, position);
        assert_near(part.world_from_local.z_axis, heading);
        assert!(part.moves);
    }
}

#[test]
fn live_changes_reach_the_next_pose_and_objects_keep_their_numbers() {
    let mut scene = Folder::new().scene(
        "mesh = [{ shape = 'box', unique_shadow = {} }, { shape = 'box', name = 'crate' }]\n\
         sprite = [{ image = 'sheet.png', unique_shadow = {} }]",
    );
    let before = scene.pose(0.0);
    assert!(Arc::ptr_eq(&before.names, &scene.pose(1.0).names));
    scene.meshes[0].visible = false;
    scene.meshes[1].name = "barrel".into();
    let after = scene.pose(0.0);
    assert_eq!(*after.names, ["mesh 0", "barrel", "sprite 0"]);
    assert_eq!((after.parts.len(), after.parts[0].object, after.crowds[0].objects[0]), (1, 1, 2));
    let ids = |pose: &standee_scene::Pose| {
        pose.characters.iter().map(|character| character.id).collect::<Vec<_>>()
    };
    assert_eq!((ids(&before), ids(&after)), (vec![0, 2], vec![2]));
}
