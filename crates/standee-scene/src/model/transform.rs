//! A node's place, in the three parts that a clip can move.

use glam::{Affine3A, Quat, Vec3, Vec4};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    pub fn from_matrix(matrix: Affine3A) -> Self {
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation: unit_rotation(rotation.into()), scale }
    }

    pub fn matrix(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// Quantised and interpolated quaternions are off unit length, and some exporters write zero.
pub(crate) fn unit_rotation(xyzw: Vec4) -> Quat {
    Quat::from_vec4(xyzw.normalize_or(Vec4::W))
}
