//! Keeps a hero from walking through the scenery. A game would use its physics engine.

use bevy::prelude::*;

/// How near the hero's middle comes to a wall, in metres.
pub const CLEARANCE: f32 = 0.4;
/// Whatever is lower than this, such as a kerb or the next two stairs, doesn't block.
pub const KNEE_HEIGHT: f32 = 0.5;

/// Where a level step ends. It is taken one axis at a time, so it slides along what it meets.
pub fn walk(meshes: &mut MeshRayCast, from: Vec3, step: Vec3) -> Vec3 {
    let settings = MeshRayCastSettings::default().with_visibility(RayCastVisibility::Visible);
    let strides = [step.with_z(0.0), step.with_x(0.0)].map(Dir3::new_and_length);
    strides.into_iter().flatten().fold(from, |place, (direction, length)| {
        let hits = meshes.cast_ray(Ray3d::new(place + KNEE_HEIGHT * Vec3::Y, direction), &settings);
        let room = hits.first().map_or(length, |(_, hit)| hit.distance - CLEARANCE);
        place + direction * room.clamp(0.0, length)
    })
}
