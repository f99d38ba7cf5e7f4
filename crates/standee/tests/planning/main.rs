//! Fitting, snapping and the choice of close-ups, through the public API.

mod blending;
mod blobs;
mod close_ups;
mod fitting;
mod following;
mod sides;
mod walls;

use glam::{DMat4, DVec3, Mat4, Vec2, Vec3};
use proptest::prelude::*;
use standee::{Camera, Map};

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
    (0.0..360.0_f32, elevation).prop_map(|(azimuth, elevation)| {
        let (level, up) = (elevation.to_radians().cos(), elevation.to_radians().sin());
        Vec3::new(azimuth.to_radians().sin() * level, up, azimuth.to_radians().cos() * level)
    })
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
