//! Projections with reversed depth, which take offsets from the eye so that they hold far out.

use glam::{Mat3, Mat4, Vec3};
use standee::{Aabb, Lens};
use standee_scene::Viewpoint;

/// For a camera that must see all of `bounds`.
pub(crate) fn clip_from_camera(
    viewpoint: &Viewpoint,
    aspect: f32,
    bounds: &[Aabb],
    backend: wgpu::Backend,
) -> Mat4 {
    let camera = viewpoint.camera(aspect);
    let [right, up, forward] = camera.axes().map(Vec3::from);
    let clip_from_view = match viewpoint.lens {
        Lens::Perspective { fov_y } => {
            let near = viewpoint.near_distance(backend == wgpu::Backend::Gl);
            Mat4::perspective_infinite_reverse_rh(fov_y, aspect, near)
        }
        Lens::Orthographic { .. } => {
            let may_see = camera.may_see();
            let furthest = |bounds: &Aabb| {
                let center = Vec3::from(bounds.center()) - viewpoint.position;
                center.dot(forward) + Vec3::from(bounds.half_size()).dot(forward.abs())
            };
            let far =
                bounds.iter().filter(|bounds| may_see(bounds)).map(furthest).fold(1.0, f32::max);
            let [x, y] = camera.half_size_at(0.0);
            Mat4::orthographic_rh(-x, x, -y, y, 2.0 * far, 0.0)
        }
    };
    clip_from_view * Mat4::from_mat3(Mat3::from_cols(right, up, -forward).transpose())
}
