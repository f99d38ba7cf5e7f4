//! Bevy 0.20's glam, under the version that the scenes and the tracer ask for.

pub use bevys_glam::*;
