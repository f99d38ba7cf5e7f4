//! Tests that draw through Bevy. They share one binary, since each would link all of Bevy.

#[path = "../../examples/scene/offscreen.rs"]
mod offscreen;
#[path = "../../examples/scene/posing.rs"]
mod posing;

mod cameras;
mod cases;
mod characters;
mod defaults;
mod differential;
mod game;
mod lifecycle;
mod lights;
mod materials;
mod measure;
mod shader_edits;
#[cfg(feature = "sheets")]
mod sheets;
mod sprites;
mod stock;
