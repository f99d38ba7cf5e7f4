//! Compressed models, against the plain one that they were made from. See `data/README.md`.

use standee_scene::Pose;

use crate::fixtures::*;

const PLAIN: &[u8] = include_bytes!("data/bump.glb");
pub const MESHOPT: &[u8] = include_bytes!("data/bump-meshopt.glb");
pub const KHR_MESHOPT: &[u8] = include_bytes!("data/bump-meshopt-khr.glb");
pub const DRACO: &[u8] = include_bytes!("data/bump-draco.glb");

fn pose(glb: &[u8]) -> Pose {
    let folder = Folder::new();
    folder.write("bump.glb", glb);
    folder.scene("mesh = [{ file = 'bump.glb', animation = 0 }]").pose(0.5)
}

/// Compressors reorder triangles and their corners.
fn assert_matches_plain(glb: &[u8]) {
    let corners = |pose: Pose| {
        let part = &pose.parts[0];
        let corner = |(&index, position): (&u32, glam::Vec3)| {
            let vertex = part.vertices()[index as usize];
            let normal = part.world_from_local.transform_vector3(vertex.normal.into()).normalize();
            [position, normal, glam::Vec3::from_slice(&vertex.color)]
        };
        part.geometry
            .indices
            .iter()
            .zip(triangles(part).into_flattened())
            .map(corner)
            .collect::<Vec<_>>()
    };
    let (plain, expanded) = (corners(pose(PLAIN)), corners(pose(glb)));
    assert_eq!((plain.len(), expanded.len()), (96, 96));
    for wanted in plain.chunks(3) {
        let same = |found: &[[glam::Vec3; 3]], turn: usize| {
            (0..3).all(|corner| {
                (0..3).all(|part| {
                    wanted[corner][part].distance(found[(corner + turn) % 3][part]) < 0.02
                })
            })
        };
        assert!(
            expanded.chunks(3).any(|found| (0..3).any(|turn| same(found, turn))),
            "{wanted:?} is missing"
        );
    }
}

#[test]
fn meshopt_expands_to_the_same_animated_triangles() {
    assert_matches_plain(MESHOPT);
}

#[test]
fn khr_meshopt_expands_its_newer_codec_and_colour_filter() {
    assert_matches_plain(KHR_MESHOPT);
}

#[test]
fn draco_expands_to_the_same_animated_triangles() {
    assert_matches_plain(DRACO);
}
