//! How a caster turns to a light. `standee_lamp_stance` in the WGSL is its twin, for lamps.

use glam::Vec3;

use crate::Camera;

/// The sine of how far past side-on the sun must go before casters turn round: 4°.
const HYSTERESIS: f32 = 0.07;
/// How long they take to.
const TURNING_SECONDS: f32 = 0.5;
/// The share of the leaning zone's radius within which a leaning caster's shadow shrinks.
pub(crate) const SHRINKING_ZONE: f32 = 0.25;

/// How a [`Caster::FaceSun`](crate::Caster::FaceSun) card stands under one light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Facing {
    /// The level unit vector that it faces. Its right is square to that.
    pub front: Vec3,
    /// Neither unit nor upright, where it leans or is squashed.
    pub up: Vec3,
}

impl Facing {
    /// It leans from a high light by just enough to keep its shadow `min_length` long, and is
    /// squashed under a low one to keep it within `max_length`. `toward_light` is unit.
    ///
    /// A shadow of that length can't point away from the light on every side of the zenith without
    /// a jump. So while it leans, it swings toward −Z. A light that passes on that very side draws
    /// it in to the feet and out again.
    pub fn new(toward_light: Vec3, min_length: f32, max_length: Option<f32>) -> Self {
        let (level, rise) = (toward_light.with_y(0.0), toward_light.y.max(1e-5));
        let natural_length = level.length() / rise;
        if natural_length >= min_length {
            let height = max_length.map_or(1.0, |longest| (longest / natural_length).min(1.0));
            return Self { front: level_toward(toward_light), up: Vec3::Y * height };
        }
        let zone = min_length / min_length.hypot(1.0);
        let swung = level + Vec3::Z * zone * (1.0 - level.length() / zone).powi(2);
        let length = min_length * (swung.length() / (SHRINKING_ZONE * zone)).min(1.0);
        let front = level_toward(swung);
        Self { front, up: Vec3::Y + level / rise - front * length }
    }

    /// Its right, while it shows the light its front.
    pub fn right(&self) -> Vec3 {
        Vec3::Y.cross(self.front)
    }
}

/// Which of their two ways casters turn to the sun, so that a sprite's left casts on the camera's
/// left. It holds while the sun is nearly side-on, so a wobbling camera doesn't flip the shadows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mirroring {
    is_mirrored: bool,
    /// From 0 to 1 as they turn round. `None` before the first frame.
    progress: Option<f32>,
}

impl Mirroring {
    /// Returns this frame's [`Plan::caster_mirror`](crate::Plan::caster_mirror).
    pub fn advance(&mut self, camera: &Camera, facing: Facing, seconds: f32) -> f32 {
        let agreement = facing.right().dot(camera.level_right());
        if agreement.abs() > HYSTERESIS {
            self.is_mirrored = agreement < 0.0;
        }
        let (goal, step) = (f32::from(self.is_mirrored), seconds / TURNING_SECONDS);
        let progress =
            self.progress.map_or(goal, |before| goal.clamp(before - step, before + step));
        self.progress = Some(progress);
        1.0 - 2.0 * progress * progress * (3.0 - 2.0 * progress)
    }
}

/// The level unit vector along a direction; +Z when that is exactly upright.
pub(crate) fn level_toward(direction: Vec3) -> Vec3 {
    direction.as_dvec3().with_y(0.0).normalize_or(glam::DVec3::Z).as_vec3()
}
