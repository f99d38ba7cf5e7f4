//! Where something that walks a loop has got to.

use glam::Vec3;

/// A place on a loop.
pub(crate) struct Progress {
    pub position: Vec3,
    /// Radians about +Y, from +Z. `None` if the loop goes nowhere, or only up and down.
    pub heading: Option<f32>,
}

/// Follows the loop from `start` through `path` and back, at `speed` metres a second.
pub(crate) fn follow(start: Vec3, path: &[Vec3], speed: f32, seconds: f32) -> Progress {
    let mut progress = Progress { position: start, heading: None };
    if path.is_empty() {
        return progress;
    }
    let point = |index: usize| *path.get(index.wrapping_sub(1)).unwrap_or(&start);
    let legs = (0..=path.len()).map(|leg| (point(leg), point(leg + 1) - point(leg)));
    let length = f64::from(legs.clone().map(|(_, step)| step.length()).sum::<f32>());
    let mut left = (f64::from(speed) * f64::from(seconds)).rem_euclid(length) as f32;
    // A vertical leg keeps the heading of the one before.
    let mut level_step = None;
    for (from, step) in legs {
        if step.x != 0.0 || step.z != 0.0 {
            level_step = Some(step);
        }
        let leg_length = step.length();
        if leg_length > 0.0 && left < leg_length {
            progress.position = from + step * (left / leg_length);
            break;
        }
        left -= leg_length;
    }
    progress.heading = level_step.map(|step| step.x.atan2(step.z));
    progress
}
