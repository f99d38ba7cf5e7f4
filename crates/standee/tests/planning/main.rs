//! Fitting, snapping and the choice of close-ups, through the public API.

mod blending;
mod blobs;
mod close_ups;
mod fading;
mod far;
mod fitting;
mod following;
mod moving_sun;
mod sides;
mod walls;

use glam::{DMat4, DVec3, Mat4, Vec2, Vec3};
use proptest::prelude::*;
use standee::{Aabb, Camera, Lens, Map, Plan, Planner, Shot, Sun};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from)
}

/// Any direction above the horizon, the zenith and the horizon included.
fn upward() -> impl Strategy<Value = Vec3> {
    let elevation = prop_oneof![8 => 0.0..90.0_f32, 1 => Just(90.0), 1 => Just(0.0)];
    (0.0..360.0_f32, elevation).prop_map(|(azimuth, elevation)| toward(azimuth, elevation))
}

/// The unit vector at an azimuth and elevation, in degrees.
fn toward(azimuth: f32, elevation: f32) -> Vec3 {
    let (level, up) = (elevation.to_radians().cos(), elevation.to_radians().sin());
    Vec3::new(azimuth.to_radians().sin() * level, up, azimuth.to_radians().cos() * level)
}

/// A wide camera that looks along −Z, and down by so many degrees.
fn pitched(eye: Vec3, pitch_down: f32, fov: f32) -> Camera {
    let (descent, run) = pitch_down.to_radians().sin_cos();
    let fov_y = fov.to_radians();
    let target = eye + 5.0 * Vec3::new(0.0, -descent, -run);
    Camera::looking_at(eye, target, Lens::Perspective { fov_y }, 16.0 / 9.0)
}

fn floor(height: f32, reach: f32) -> Aabb {
    Aabb::new([-reach, height, -reach], [reach, height, reach])
}

/// A box of some size that stands on `foot`.
fn block(foot: Vec3, size: [f32; 3]) -> Aabb {
    let half_size = Vec3::from(size) / 2.0;
    Aabb::new(foot - half_size.with_y(0.0), foot + half_size.with_y(size[1]))
}

fn plan(camera: &Camera, sun: &Sun, receivers: &[Aabb]) -> Plan {
    Planner::default().plan(Shot::new(camera, sun).receivers(receivers)).clone()
}

/// The point in view at `depth`, where `across` runs from -1 to 1.
fn in_view(camera: &Camera, across: Vec2, depth: f32) -> Vec3 {
    let [right, up, forward] = camera.axes().map(Vec3::from);
    let across = across * Vec2::from(camera.half_size_at(depth));
    Vec3::from(camera.position()) + forward * depth + right * across.x + up * across.y
}

fn clip(map: &Map, point: Vec3) -> DVec3 {
    let clip_from_world: DMat4 = Mat4::from_cols_array_2d(&map.clip_from_world()).as_dmat4();
    clip_from_world.transform_point3(point.as_dvec3())
}

/// Whether a point is in a map, give or take a texel.
fn holds(map: &Map, point: Vec3) -> bool {
    let clip = clip(map, point);
    clip.truncate().abs().max_element() <= 1.0 + 2.0 / f64::from(map.resolution())
        && (-1e-4..=1.0).contains(&clip.z)
}
