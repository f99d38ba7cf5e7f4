//! The parts that findings are made of.

use standee_pose::Pose;

use super::samples::Sample;
use super::survey::Survey;

/// How many objects a sentence names.
const MOST_NAMED: usize = 3;

/// The objects whose amounts are above `least`, greatest first.
pub(super) fn ranked(amounts: &[f64], least: f64) -> Vec<usize> {
    let mut objects: Vec<_> = (0..amounts.len()).filter(|&at| amounts[at] > least).collect();
    objects.sort_by(|&a, &b| amounts[b].total_cmp(&amounts[a]));
    objects
}

pub(super) fn names(pose: &Pose, objects: &[usize]) -> String {
    let named = objects.iter().take(MOST_NAMED);
    let named: Vec<_> = named.map(|&object| pose.names[object].as_str()).collect();
    match objects.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// A sentence, with a space before it, on the median texel that serves some pixels. It is empty
/// unless most of them are at edges, since only there is a texel's size to blame.
pub(super) fn texels(survey: &Survey, pixels: impl IntoIterator<Item = usize>) -> String {
    let samples = pixels.into_iter().filter_map(|index| survey.samples[index]);
    let (at_edges, wrong): (Vec<&Sample>, Vec<&Sample>) = samples
        .filter(|sample| sample.is_edge || sample.is_wrong)
        .partition(|sample| sample.is_edge);
    let mut sizes: Vec<_> = at_edges.iter().filter_map(|sample| sample.texel_size).collect();
    if sizes.len() <= wrong.len() {
        return String::new();
    }
    sizes.sort_by(f32::total_cmp);
    format!(
        " A texel there is {:.1} cm wide, which `distance`, `resolution` and `cascades` decide.",
        100.0 * sizes[sizes.len() / 2]
    )
}
