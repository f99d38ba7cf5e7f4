//! What a ray-traced check costs the frames that go on meanwhile.

use std::error::Error;

use bevy::prelude::*;
use bevy_standee::check::CheckShadows;
use serde_json::{Value, json};
use standee_scene::Benchmark;

use crate::time_frame;

/// Times the second of two checks. The first compiles pipelines within its frames here, which a
/// game does in the background.
pub fn time_check(app: &mut App, camera: Entity) -> Result<Value, Box<dyn Error>> {
    let mut frames_ms = Vec::new();
    for _ in 0..2 {
        frames_ms.clear();
        app.world_mut().entity_mut(camera).insert(CheckShadows::default());
        while app.world().get::<CheckShadows>(camera).is_some() {
            frames_ms.push(time_frame(app, true)?.whole_ms);
        }
    }
    Ok(json!({
        "whole_ms": frames_ms.iter().sum::<f32>(),
        "frame_ms": Benchmark::quantile(frames_ms.iter().copied(), 0.5),
        "longest_frame_ms": frames_ms.iter().copied().reduce(f32::max),
    }))
}
