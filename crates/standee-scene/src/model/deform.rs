//! Morphs and skins vertices.

use std::sync::Arc;

use glam::Vec3A;
use standee::skin_vertex;
use standee_pose::Vertex;

use super::Primitive;
use crate::geometry::{set_flat_normals, unit_normal};

/// The primitive's vertices after morphing by `weights`, then skinning by `local_from_bind`, a matrix for each joint.
pub(super) fn deform(
    primitive: &Primitive,
    weights: &[f32],
    local_from_bind: Option<&[[[f32; 4]; 4]]>,
) -> Arc<[Vertex]> {
    let mut shared: Arc<[Vertex]> = primitive.geometry.vertices.as_slice().into();
    let vertices = Arc::make_mut(&mut shared);
    for (target, &weight) in
        primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0)
    {
        let add = |base: [f32; 3], delta: [f32; 3]| {
            (Vec3A::from(base) + weight * Vec3A::from(delta)).into()
        };
        for (vertex, &delta) in vertices.iter_mut().zip(&target.positions) {
            vertex.position = add(vertex.position, delta);
        }
        for (vertex, &delta) in vertices.iter_mut().zip(&target.normals) {
            vertex.normal = add(vertex.normal, delta);
        }
    }
    for (index, vertex) in vertices.iter_mut().enumerate() {
        let influences = influences(primitive, index);
        if let Some(joints) = local_from_bind
            && let Some(skinned) = skin_vertex(vertex.position, vertex.normal, influences, joints)
        {
            (vertex.position, vertex.normal) = (skinned.position, skinned.normal);
        }
        vertex.normal = unit_normal(vertex.normal.into());
    }
    if primitive.flat {
        set_flat_normals(vertices);
    }
    shared
}

/// A vertex's joints, each with its weight.
fn influences(primitive: &Primitive, vertex: usize) -> impl Iterator<Item = (usize, f32)> {
    primitive.influences.iter().flat_map(move |set| {
        let joints = set.joints[vertex].map(|joint| joint as usize);
        joints.into_iter().zip(set.weights[vertex])
    })
}
