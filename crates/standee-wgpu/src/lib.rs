//! Standee's sun shadows for any wgpu renderer. It borrows your device and encoder, and you draw
//! your own meshes into its maps.
//!
//! ```no_run
//! # use standee_wgpu::{Shadows, SpriteBatch, standee::*, wgpu};
//! # fn frame(encoder: &mut wgpu::CommandEncoder, camera: &Camera, sun: &Sun, planner: &mut Planner,
//! #     shadows: &mut Shadows, sprites: &SpriteBatch, main_pass: &mut wgpu::RenderPass,
//! #     draw_my_meshes: fn(&mut wgpu::RenderPass), frame_seconds: f32) -> Result<(), standee_wgpu::Error> {
//! let plan = planner.plan(Shot::new(camera, sun).delta_seconds(frame_seconds));
//! shadows.draw(encoder, plan, [sprites], |pass, _view| draw_my_meshes(pass))?;
//! // Later, in the main pass:
//! main_pass.set_bind_group(0, shadows.bind_group(), &[]);
//! # Ok(()) }
//! ```
//!
//! A shader then needs two lines: the WGSL that [`LookupPipelines`] gives it in front, and
//! `direct *= sun_visibility(mesh_receiver(position, normal));`. The `own_renderer` example is a
//! whole program.

mod bindings;
mod blended;
mod cache;
mod casting;
mod cutting;
mod depth_texture;
mod error;
mod highest_depths;
mod hooked_caster;
mod hooks;
mod list;
mod lookup;
mod lookup_pipelines;
mod map_passes;
mod overlay_passes;
mod placing;
mod portable;
mod preparing;
mod program;
mod quads;
mod scratch;
mod seen;
mod shaders;
mod shadows;
mod slots;
mod sprites;
mod timing;
mod view;

pub use blended::{BlendedRun, BlendedSprites};
pub use error::Error;
pub use hooked_caster::HookedCaster;
pub use hooks::Hooks;
pub use lookup_pipelines::LookupPipelines;
pub use portable::portable_wgsl;
pub use seen::SeenSprites;
pub use shaders::{
    caster_wgsl, lookup_wgsl, lookup_wgsl_with, mesh_card_caster_wgsl, mesh_card_wgsl,
    own_shader_sources, sprite_wgsl, styled_sprite_wgsl,
};
pub use shadows::Shadows;
pub use sprites::SpriteBatch;
pub use timing::Timings;
pub use view::{Casters, View};
pub use {standee, wgpu};

/// The features that are used if the device has them. Everything works without.
pub const OPTIONAL_FEATURES: wgpu::Features = wgpu::Features::TIMESTAMP_QUERY;

/// Compiles the manual's code.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/wgpu.md")]
struct Manual;
