//! The faults that shadows are prone to, as tests that any renderer of Standee's scenes can run.
//!
//! Each case measures rendered pictures against geometry or the ray tracer, and panics if they
//! fall short. [`all_cases!`] makes a `#[test]` of each, with a [`Host`] of its own. A host that
//! is slow to start can go through [`CASES`] instead.

mod art;
mod bad_gl;
pub mod cache;
pub mod cameras;
pub mod casters;
pub mod characters;
pub mod close_ups;
pub mod crowded;
pub mod easing;
pub mod far_casters;
pub mod framing;
pub mod half_clear;
mod host;
pub mod in_front;
pub mod lamp_close_ups;
pub mod lamps;
pub mod lighting;
mod list;
pub mod mesh_cards;
mod models;
pub mod night;
pub mod own_models;
pub mod painted;
pub mod penumbrae;
mod picture;
pub mod receivers;
mod set;
pub mod sides;
pub mod steadiness;
pub mod styles;
pub mod sun_map;
pub mod terminators;
pub mod walls;
pub mod what_casts;

pub use bad_gl::rerun_on_bad_gl;
pub use host::Host;
pub use list::{CASES, Case};
pub use set::Set;
