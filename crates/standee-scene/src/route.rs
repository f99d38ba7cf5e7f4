//! Where something that walks a loop has got to.

use std::iter::once;

use glam::Vec3;

/// A place on a loop.
pub(crate) struct Progress {
    pub position: Vec3,
    /// Radians about +Y, from +Z. `None` if the loop goes nowhere, or only up and down.
    pub heading: Option<f32>,
}

/// Follows the loop from `start` through `path` and back, at `speed` metres a second.
pub(crate) fn follow(start: Vec3, path: &[Vec3], speed: f32, seconds: f32) -> Progress {
    let mut progress = Progress {
        position: start,
        heading: None,
    };
    if path.is_empty() {
        return progress;
    }
    let legs = || {
        let ends = once(&start)
            .chain(path)
            .zip(path.iter().chain(once(&start)));
        ends.map(|(&from, &to)| (from, to - from))
            .filter(|(_, step)| step.length() > 0.0)
    };
    let length: f32 = legs().map(|(_, step)| step.length()).sum();
    let mut left = (f64::from(speed) * f64::from(seconds)).rem_euclid(length.into()) as f32;
    // A vertical leg keeps the heading of the one before.
    let mut level_step = None;
    for (from, step) in legs() {
        if step.x != 0.0 || step.z != 0.0 {
            level_step = Some(step);
        }
        if left < step.length() {
            progress.position = from + step * (left / step.length());
            break;
        }
        left -= step.length();
    }
    progress.heading = level_step.map(|step| step.x.atan2(step.z));
    progress
}
