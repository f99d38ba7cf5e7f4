//! Landing a pose's blobs on the first floor below.

use glam::Vec3;
use standee_pose::{Cast, Part, Pose};

pub(crate) fn land_blobs(pose: &mut Pose) {
    let mut blobs = std::mem::take(&mut pose.blobs);
    for blob in &mut blobs {
        let column = blob.column();
        let floors = pose.parts.iter().filter(|part| {
            let finish = &part.finish;
            part.world_bounds.overlaps(&column) && finish.receives && finish.cast != Cast::Only
        });
        *blob = blob.landed(floors.flat_map(world_triangles));
    }
    pose.blobs = blobs;
}

/// Counter-clockwise from the front.
fn world_triangles(part: &Part) -> impl Iterator<Item = [Vec3; 3]> {
    let is_mirrored = part.world_from_local.matrix3.determinant() < 0.0;
    let corner = |index: u32| {
        let local = part.vertices()[index as usize].position;
        part.world_from_local.transform_point3(local.into())
    };
    let triangles = part.geometry.indices.as_chunks().0.iter();
    triangles.map(move |&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner))
}
