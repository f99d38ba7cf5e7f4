//! From Bevy's transforms, bounds and projections to the core's.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::prelude::*;
use standee::{Aabb, Lens};

#[inline]
pub(crate) fn world_bounds(local: &LocalAabb, transform: &GlobalTransform) -> Aabb {
    let center = transform.affine().transform_point3a(local.center);
    let half_size = transform.affine().matrix3.abs() * local.half_extents;
    Aabb::new(center - half_size, center + half_size)
}

/// Unlike [`GlobalTransform::forward`], it doesn't panic on a broken transform.
pub(crate) fn forward(transform: &GlobalTransform) -> Vec3 {
    -Vec3::from(transform.affine().z_axis).normalize()
}

pub(crate) fn lens_of(clip_from_view: Mat4) -> Lens {
    let half_height = 1.0 / clip_from_view.y_axis.y.abs();
    if clip_from_view.w_axis.w == 1.0 {
        Lens::Orthographic { height: 2.0 * half_height }
    } else {
        Lens::Perspective { fov_y: 2.0 * half_height.atan() }
    }
}

/// A camera as the planner sees it. It reads the matrix, so that custom projections work too.
/// `from_near_plane` moves an orthographic one back if that plane lies behind it, since the planner
/// sees only what is in front.
pub(crate) fn core_camera(
    clip_from_view: Mat4,
    transform: &GlobalTransform,
    target: Vec3,
    from_near_plane: bool,
) -> standee::Camera {
    let lens = lens_of(clip_from_view);
    let aspect = (clip_from_view.y_axis.y / clip_from_view.x_axis.x).abs();
    let mut world_from_view = transform.to_matrix();
    if from_near_plane && matches!(lens, Lens::Orthographic { .. }) {
        // Depth is reversed, so it is 1 at the near plane.
        let near_z = (1.0 - clip_from_view.w_axis.z) / clip_from_view.z_axis.z;
        world_from_view *= Mat4::from_translation(Vec3::Z * near_z.max(0.0));
    }
    standee::Camera::from_transform(&world_from_view.to_cols_array_2d(), target, lens, aspect)
}
