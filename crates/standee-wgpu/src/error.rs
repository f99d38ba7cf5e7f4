//! What a device can't do.

/// Why a device can't draw these shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// In this GL context, wgpu binds a shader's resources wrongly, and the GPU may hang.
    #[error("wgpu draws wrongly through this OpenGL 3 driver. Use the GPU's Vulkan driver")]
    UnusableGl,
    /// A map is wider than the device's largest texture.
    #[error("a shadow map of {resolution} texels is over this device's limit of {limit}")]
    MapTooLarge {
        /// The map's side.
        resolution: u32,
        /// The device's greatest.
        limit: u32,
    },
    /// A batch is longer than the device's largest texture can hold.
    #[error("{count} sprites in one batch are over this device's limit of {limit}")]
    TooManySprites {
        /// The batch's length.
        count: usize,
        /// The device's greatest.
        limit: usize,
    },
}
