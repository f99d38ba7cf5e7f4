//! The planner's input.

use crate::{Aabb, Blob, Camera, Character, Lamp, MAX_CASCADES, MAX_SUN_MAPS, Sun};

/// What a frame's shadows depend on.
#[derive(Clone, Copy, Debug)]
pub struct Shot<'a> {
    pub(crate) camera: &'a Camera,
    pub(crate) sun: &'a Sun,
    pub(crate) receivers: &'a [Aabb],
    pub(crate) characters: &'a [Character],
    pub(crate) blobs: &'a [Blob],
    pub(crate) lamps: &'a [Lamp],
    /// Whether they get maps of their own.
    pub(crate) maps_lamps: bool,
    /// Finite, and not negative.
    pub(crate) delta_seconds: f32,
    pub(crate) max_sun_maps: usize,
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
            maps_lamps: true,
            delta_seconds: 1.0 / 60.0,
            max_sun_maps: MAX_SUN_MAPS,
        }
    }

    /// The time since the last frame, by which fades go on. Default 1/60 s.
    #[must_use]
    pub fn delta_seconds(self, seconds: f32) -> Self {
        let delta_seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        Self { delta_seconds, ..self }
    }

    /// Limits the sun's maps, for a device that is short of memory. What is far away is then
    /// coarser, and edges may shimmer under a slow sun. It never goes below the sun's cascades, or
    /// [`MAX_CASCADES`] for maps that follow the view. Default [`MAX_SUN_MAPS`].
    #[must_use]
    pub fn max_sun_maps(self, count: usize) -> Self {
        let least = if self.sun.shadow.follows_view() { MAX_CASCADES } else { 1 };
        Self { max_sun_maps: count.clamp(least, MAX_SUN_MAPS), ..self }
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

    /// As [`lamps`](Self::lamps), for an engine that has its own maps of them. Only characters get any.
    #[doc(hidden)]
    #[must_use]
    pub fn engines_lamps(self, lamps: &'a [Lamp]) -> Self {
        Self { lamps, maps_lamps: false, ..self }
    }

    /// Dark spots below characters.
    #[must_use]
    pub fn blobs(self, blobs: &'a [Blob]) -> Self {
        Self { blobs, ..self }
    }
}
