//! From Bevy's transforms, bounds and projections to the core's.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::prelude::*;
use standee::Aabb;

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

/// A camera as the planner sees it. `from_near_plane` moves an orthographic one back if that plane
/// lies behind it, since the planner sees only what is in front.
pub(crate) fn core_camera(
    clip_from_view: Mat4,
    transform: &GlobalTransform,
    target: Vec3,
    from_near_plane: bool,
) -> standee::Camera {
    let is_orthographic = clip_from_view.w_axis.w == 1.0;
    // Depth is reversed, so it is 1 at the near plane.
    let near_z = (1.0 - clip_from_view.w_axis.z) / clip_from_view.z_axis.z;
    let back = if from_near_plane && is_orthographic { near_z.max(0.0) } else { 0.0 };
    let [world_from_view, clip_from_view] = [transform.to_matrix(), clip_from_view]
        .map(|matrix| (matrix * Mat4::from_translation(Vec3::Z * back)).to_cols_array_2d());
    standee::Camera::from_projection(&world_from_view, &clip_from_view, target)
}
