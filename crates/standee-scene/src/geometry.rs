//! The normals and bounds of vertices.

use glam::{Vec3, Vec3A};
use standee::Aabb;
use standee_pose::Vertex;

/// A normal of any length, at unit length. Zero gives +Y.
pub(crate) fn unit_normal(normal: Vec3A) -> [f32; 3] {
    // The square of a very small or very large `f32` has lost its digits.
    let unit = if normal.length_squared().is_normal() {
        normal.normalize()
    } else {
        normal.as_dvec3().normalize_or(glam::DVec3::Y).as_vec3a()
    };
    unit.into()
}

/// Gives each three vertices in turn the normal of their triangle.
pub(crate) fn set_flat_normals(vertices: &mut [Vertex]) {
    for triangle in vertices.as_chunks_mut::<3>().0 {
        let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position).as_dvec3());
        let normal = (b - a).cross(c - a).normalize_or(glam::DVec3::Y).as_vec3();
        for vertex in triangle {
            vertex.normal = normal.into();
        }
    }
}

/// The least box that holds `vertices`.
pub(crate) fn vertex_bounds(vertices: &[Vertex]) -> Aabb {
    Aabb::around(vertices.iter().map(|vertex| vertex.position))
}
