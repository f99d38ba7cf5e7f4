//! Linear-blend skinning on the CPU.

use glam::{Affine3A, Mat3A, Mat4, Vec3A};

/// A vertex that its joints have moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SkinnedVertex {
    /// In the space that the joints' matrices lead to.
    pub position: [f32; 3],
    /// Of any length, and zero where the joints have shrunk the surface to nothing.
    pub normal: [f32; 3],
}

/// Moves a vertex of the bind pose by the weighted sum of its joints' matrices.
///
/// `posed_from_bind` has the columns of a matrix for each joint. Each influence is an index into it
/// and a weight. The weights should sum to 1, and a joint with none is not looked up. Returns `None`
/// if no joint has any weight, or if one that has is missing.
#[inline]
pub fn skin_vertex(
    position: [f32; 3],
    normal: [f32; 3],
    influences: impl IntoIterator<Item = (usize, f32)>,
    posed_from_bind: &[[[f32; 4]; 4]],
) -> Option<SkinnedVertex> {
    let mut sum = None;
    for (joint, weight) in influences.into_iter().filter(|&(_, weight)| weight > 0.0) {
        let matrix = Mat4::from_cols_array_2d(posed_from_bind.get(joint)?);
        *sum.get_or_insert(Mat4::ZERO) += matrix * weight;
    }
    let blend = Affine3A::from_mat4(sum?);
    let handedness = blend.matrix3.determinant().signum();
    Some(SkinnedVertex {
        position: blend.transform_point3a(position.into()).into(),
        normal: (cofactors(blend.matrix3) * Vec3A::from(normal) * handedness).into(),
    })
}

/// The inverse transpose times the determinant, which exists even where a joint has shrunk to nothing.
fn cofactors(matrix: Mat3A) -> Mat3A {
    let (x, y, z) = (matrix.x_axis, matrix.y_axis, matrix.z_axis);
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y))
}
