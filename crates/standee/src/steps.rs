//! Sizes that change in rare steps, since each change re-rasterises every shadow edge.

const STEPS_PER_DOUBLING: f32 = 4.0;
/// A held size may be this much larger than needed before it shrinks.
const SLACK: f32 = 1.45;

/// A size of at least `needed`: `held` while that fits, or else the next on a fixed ladder.
pub(crate) fn stepped_size(held: Option<f32>, needed: f32) -> f32 {
    held.filter(|held| (needed..=needed * SLACK).contains(held))
        .unwrap_or_else(|| {
            let step = (needed.log2() * STEPS_PER_DOUBLING).ceil();
            (step / STEPS_PER_DOUBLING).exp2().max(needed)
        })
}
