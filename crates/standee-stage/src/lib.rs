//! A small forward renderer that draws Standee's scenes, built on `standee-wgpu`'s public API.
//!
//! ```no_run
//! use standee_stage::{Gpu, Show, Stage};
//!
//! let scene = standee_scene::Scene::open("demo".as_ref(), &[])?;
//! let mut stage = Stage::new(&Gpu::new()?);
//! stage.picture(&scene.pose(0.0), Show::Color, [1280, 720])?.save("demo.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crowds;
mod frame_data;
mod gpu;
mod lamps;
mod main_pass;
mod materials;
mod meshes;
mod panel;
mod pass_timer;
mod pipelines;
mod projection;
mod read_back;
mod stage;
mod stats;
mod target;
mod textures;
#[cfg(test)]
mod translation;
mod uploads;

pub use gpu::Gpu;
pub use pass_timer::PassTimer;
pub use read_back::PendingPicture;
pub use stage::Stage;
pub use stats::{MapStats, Stats};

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
    /// wgpu draws wrongly on this adapter: see [`Gpu::check_adapter`].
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
    fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}
