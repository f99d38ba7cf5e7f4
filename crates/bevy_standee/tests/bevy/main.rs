//! Tests that draw through Bevy. They share one binary, since each would link all of Bevy.

#[path = "../../examples/scene/offscreen.rs"]
#[expect(dead_code, reason = "a test's game renders on its own thread")]
mod offscreen;
#[path = "../../examples/scene/posing.rs"]
mod posing;

mod basic_devices;
mod both_sides;
mod browser_shaders;
mod cache;
mod cameras;
mod cases;
mod characters;
#[cfg(feature = "check")]
mod check;
mod collages;
mod conventions;
#[cfg(feature = "sheets")]
mod copied_code;
mod cut_scenes;
mod defaults;
mod differential;
mod early_depth;
mod far_meshes;
mod field;
mod first_uses;
mod game;
#[cfg(target_os = "linux")]
mod gl;
mod internals;
mod lifecycle;
mod lights;
mod materials;
mod measure;
mod mesh_standees;
mod night;
mod pairs;
#[cfg(feature = "picking")]
mod picking;
mod playthrough;
mod projections;
mod props;
mod ranges;
mod render_thread;
mod shader_edits;
#[cfg(feature = "sheets")]
mod sheets;
mod sprites;
mod staleness;
mod stock;
mod styles;
mod walking;
mod walls;
mod what_casts;
mod whole_cast;
