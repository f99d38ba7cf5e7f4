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
mod error;
mod frame_data;
mod gpu;
mod lamp_choice;
mod lamps;
mod main_pass;
mod materials;
mod mesh_input;
mod meshes;
mod panel;
mod pass_timer;
mod pipelines;
mod projection;
mod read_back;
mod resources;
mod show;
mod stage;
mod stats;
mod target;
mod textures;
#[cfg(test)]
mod translation;
mod uploads;
mod walls;

pub use crowds::sprite_batch;
pub use error::Error;
pub use gpu::Gpu;
pub use pass_timer::PassTimer;
pub use read_back::PendingPicture;
pub use show::Show;
pub use stage::Stage;
pub use stats::{MapStats, Stats};
