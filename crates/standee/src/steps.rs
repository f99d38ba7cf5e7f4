//! Sizes that change in rare steps, since each change re-rasterises every shadow edge.

/// How long a map takes to fade in or out. At 60 frames a second, one fading in over another fading
/// out then moves no point by a tenth in a frame.
pub(crate) const FADE_SECONDS: f32 = 0.4;

const STEPS_PER_DOUBLING: f32 = 4.0;
/// A held size may be this much larger than needed before it shrinks.
const SLACK: f32 = 1.45;

/// A size of at least `needed`: `held` while that fits, or else the next on a fixed ladder.
pub(crate) fn stepped_size(held: Option<f32>, needed: f32) -> f32 {
    held.filter(|held| (needed..=needed * SLACK).contains(held))
        .unwrap_or_else(|| next_size_up(needed, STEPS_PER_DOUBLING))
}

/// The least size of at least `needed` on a ladder with this many steps to each doubling.
pub(crate) fn next_size_up(needed: f32, steps_per_doubling: f32) -> f32 {
    let step = (needed.log2() * steps_per_doubling).ceil();
    (step / steps_per_doubling).exp2().max(needed)
}
