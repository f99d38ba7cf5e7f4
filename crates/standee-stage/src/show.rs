//! The views of a scene.

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Show {
    /// The lit scene, in sRGB.
    #[default]
    Color,
    /// The share of the sun's direct light that the lookup lets through, linear and grey, from one
    /// sample at each pixel's middle. The background is white.
    Shadow,
    /// The scene, tinted by the map that serves each pixel.
    Coverage,
    /// The depth maps.
    Maps,
}

impl Show {
    pub(crate) fn samples(self) -> u32 {
        if self == Self::Color { 4 } else { 1 }
    }
}
