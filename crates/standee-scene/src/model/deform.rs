//! Morphs and skins vertices.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3A};

use super::Primitive;
use crate::{
    Vertex,
    geometry::{set_flat_normals, unit_normal},
};

/// The primitive's vertices after morphing by `weights`, then skinning by `local_from_bind`, a matrix for each joint.
pub(super) fn deform(
    primitive: &Primitive,
    weights: &[f32],
    local_from_bind: Option<&[Affine3A]>,
) -> Arc<[Vertex]> {
    let mut shared: Arc<[Vertex]> = primitive.geometry.vertices.as_slice().into();
    let vertices = Arc::make_mut(&mut shared);
    for (target, &weight) in primitive
        .targets
        .iter()
        .zip(weights)
        .filter(|(_, weight)| **weight != 0.0)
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
        let mut normal = Vec3A::from(vertex.normal);
        if let Some(matrix) = local_from_bind.and_then(|joints| blend(primitive, index, joints)) {
            vertex.position = matrix.transform_point3a(vertex.position.into()).into();
            normal = cofactors(matrix.matrix3) * normal * matrix.matrix3.determinant().signum();
        }
        vertex.normal = unit_normal(normal);
    }
    if primitive.flat {
        set_flat_normals(vertices);
    }
    shared
}

/// The weighted mean of a vertex's joints, if it has any.
fn blend(primitive: &Primitive, vertex: usize, joints: &[Affine3A]) -> Option<Affine3A> {
    let mut sum = Affine3A::ZERO;
    let mut weighted = false;
    for set in &primitive.influences {
        for (joint, weight) in set.joints[vertex].into_iter().zip(set.weights[vertex]) {
            if weight > 0.0 {
                let matrix = &joints[joint as usize];
                sum.matrix3 += matrix.matrix3 * weight;
                sum.translation += matrix.translation * weight;
                weighted = true;
            }
        }
    }
    weighted.then_some(sum)
}

/// The inverse transpose times the determinant, which exists even where a joint has shrunk to nothing.
fn cofactors(matrix: Mat3A) -> Mat3A {
    let (x, y, z) = (matrix.x_axis, matrix.y_axis, matrix.z_axis);
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}
