//! What bears on a check's result, but is no setting that can be tried.

use standee::{Map, Plan};
use standee_pose::Pose;

use crate::Judgement;

/// Positions that are rounded by this share of a texel use up the default depth bias's margin.
const HARMFUL_ROUNDING: f32 = 0.125;

pub(crate) fn about(pose: &Pose, plans: &[&Plan], judgement: &Judgement) -> Vec<String> {
    let left_out = plans.iter().find_map(|plan| plan.error());
    let left_out = left_out.map(|error| format!("Some shadows were left out: {error}."));
    // After a failure it is most likely a symptom, and would lead away from the cause.
    let relief = judgement.lost_relief.filter(|_| judgement.passed());
    let relief = relief.map(|object| {
        let name = &pose.names[object];
        format!("Most of the fine shadows that {name} casts on itself are lost. They take a `unique_shadow`.")
    });
    let notes = [left_out, far_from_origin(pose, plans).filter(|_| !judgement.passed()), relief];
    notes.into_iter().flatten().collect()
}

fn far_from_origin(pose: &Pose, plans: &[&Plan]) -> Option<String> {
    let place = pose.viewpoints[0].position;
    let furthest = place.abs().max_element();
    let step = furthest.next_up() - furthest;
    let texels = plans.first()?.maps().iter().map(Map::texel_size);
    let finest = texels.reduce(f32::min)?;
    (step >= HARMFUL_ROUNDING * finest).then(|| {
        format!(
            "The camera is {:.1} km from the origin, where positions are rounded to {:.2} mm, and the \
             finest texel is {:.2} mm. Move the scene nearer the origin.",
            place.length() / 1000.0,
            1000.0 * step,
            1000.0 * finest
        )
    })
}
