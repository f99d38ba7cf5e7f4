//! The planner's input.

use crate::{Aabb, Blob, Camera, Character, Lamp, Sun};

/// What a frame's shadows depend on.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    pub(crate) camera: &'a Camera,
    pub(crate) sun: &'a Sun,
    pub(crate) receivers: &'a [Aabb],
    pub(crate) characters: &'a [Character],
    pub(crate) blobs: &'a [Blob],
    pub(crate) lamps: &'a [Lamp],
    /// Finite, and not negative.
    pub(crate) delta_seconds: f32,
}

impl<'a> Shot<'a> {
    /// One camera under one sun.
    pub fn new(camera: &'a Camera, sun: &'a Sun) -> Self {
        Self {
            camera,
            sun,
            receivers: &[],
            characters: &[],
            blobs: &[],
            lamps: &[],
            delta_seconds: 1.0 / 60.0,
        }
    }

    /// The time since the last frame, by which fades go on. Default 1/60 s.
    #[must_use]
    pub fn delta_seconds(self, seconds: f32) -> Self {
        let delta_seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        Self { delta_seconds, ..self }
    }

    /// The world bounds of what receives shadows, in view or not. Blobs land on them, and with no
    /// [`distance`](crate::SunShadow::distance) the maps are fitted to them. Without them the fit
    /// assumes level ground at the camera's target, which is wrong for a camera that looks down
    /// past it.
    #[must_use]
    pub fn receivers(self, receivers: &'a [Aabb]) -> Self {
        Self { receivers, ..self }
    }

    /// Everyone who asks for a unique shadow. There may be any number.
    #[must_use]
    pub fn characters(self, characters: &'a [Character]) -> Self {
        Self { characters, ..self }
    }

    /// The point and spot lights that cast, the most important first. Those that find no room
    /// among [`MAX_LAMP_MAPS`](crate::MAX_LAMP_MAPS) cast nothing.
    #[must_use]
    pub fn lamps(self, lamps: &'a [Lamp]) -> Self {
        Self { lamps, ..self }
    }

    /// Dark spots below characters.
    #[must_use]
    pub fn blobs(self, blobs: &'a [Blob]) -> Self {
        Self { blobs, ..self }
    }
}
