//! What bears on a check's result, but is no setting that can be tried.

use standee::{MAX_BLOBS, Map, Plan};
use standee_pose::Pose;

use crate::Judgement;

/// Positions that are rounded by this share of a texel use up the default depth bias's margin.
const HARMFUL_ROUNDING: f32 = 0.125;

pub(crate) fn about(pose: &Pose, plans: &[&Plan], judgement: &Judgement) -> Vec<String> {
    let left_out = plans.iter().find_map(|plan| plan.error());
    let left_out = left_out.map(|error| format!("Some shadows were left out: {error}."));
    let blobs = plans.iter().map(|plan| plan.missing_blob_count()).find(|&count| count > 0);
    let blobs = blobs.map(|count| {
        format!(
            "Only {MAX_BLOBS} of the {} blobs in view are drawn, which is the limit.",
            MAX_BLOBS + count
        )
    });
    let notes = [left_out, blobs, far_from_origin(pose, plans).filter(|_| !judgement.passed())];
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
