//! Which of its two ways a caster turns to the sun.

use glam::Vec3;

use crate::Camera;

/// The sine of how far past side-on the sun must go before casters turn round: 4°.
const HYSTERESIS: f32 = 0.07;

/// Whether [`Caster::FaceSun`](crate::Caster::FaceSun) cards show the sun their backs, so that a
/// sprite's left casts on the camera's left. `were_mirrored` is the last frame's answer, or false;
/// it holds while the sun is nearly side-on, so a wobbling camera doesn't flip the shadows.
pub fn casters_mirrored(camera: &Camera, toward_sun: [f32; 3], were_mirrored: bool) -> bool {
    let sun_right = Vec3::Y.cross(level_toward_sun(toward_sun.into()));
    let agreement = sun_right.dot(camera.level_right());
    if agreement.abs() > HYSTERESIS { agreement < 0.0 } else { were_mirrored }
}

/// The level unit vector toward the sun; +Z when it is exactly overhead.
pub(crate) fn level_toward_sun(toward_sun: Vec3) -> Vec3 {
    let level = toward_sun.as_dvec3().with_y(0.0);
    level.normalize_or(glam::DVec3::Z).as_vec3()
}
