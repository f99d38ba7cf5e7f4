//! The views of a scene.

/// What a picture shows.
// The order is that of the `SHOW_` constants in `shading.wgsl`.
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
    /// The share of the casting lamps' light that their shadows let through, as [`Shadow`](Self::Shadow)
    /// is the sun's. Each lamp counts as equally bright, and where none reaches it is white.
    Lamps,
}

impl Show {
    pub(crate) fn samples(self) -> u32 {
        if self == Self::Color { 4 } else { 1 }
    }

    /// The GPU blends and resolves an sRGB texture in linear light. The other views blend nothing,
    /// and their shaders write the picture's very bytes.
    pub(crate) fn format(self) -> wgpu::TextureFormat {
        match self {
            Self::Color => wgpu::TextureFormat::Rgba8UnormSrgb,
            _ => wgpu::TextureFormat::Rgba8Unorm,
        }
    }
}
