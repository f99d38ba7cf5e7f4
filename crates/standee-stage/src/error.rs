//! What can go wrong in a frame.

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics adapter was found. Install your GPU's Vulkan driver or, with no GPU, Mesa's \
         software one (on Debian or Ubuntu: sudo apt install mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// wgpu draws wrongly on this adapter: see [`Gpu::check_adapter`](crate::Gpu::check_adapter).
    #[error("wgpu draws wrongly through OpenGL 3 on {0}. Use the GPU's Vulkan driver")]
    UnusableGl(String),
    /// The driver refused, or failed.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// The picture is empty, or larger than the device's textures.
    #[error("a picture must be from 1 to {limit} pixels each way, not {}x{}", .size[0], .size[1])]
    Size {
        /// The width and height asked for.
        size: [u32; 2],
        /// The device's greatest.
        limit: u32,
    },
    /// The shadows are more than the device can hold.
    #[error(transparent)]
    Shadows(#[from] standee_wgpu::Error),
}

impl Error {
    pub(crate) fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}
