//! The parts that findings are made of. Each describes some pixels, given by their indices.

use super::survey::Survey;
use crate::verdict::{Flaw, Standing};

/// How many objects a sentence names.
const MOST_NAMED: usize = 3;

/// The objects that they show, commonest first.
pub(super) fn objects(survey: &Survey, pixels: &[usize]) -> Vec<usize> {
    let mut counts = vec![0_usize; survey.pose.names.len()];
    pixels.iter().filter_map(|&index| survey.pixels[index]).for_each(|own| counts[own.object] += 1);
    let mut objects: Vec<_> = (0..counts.len()).filter(|&object| counts[object] > 0).collect();
    objects.sort_by_key(|&object| std::cmp::Reverse(counts[object]));
    objects
}

/// Where they are, as in "on inn, well and 4 more, such as at pixel 12, 80".
pub(super) fn place(survey: &Survey, pixels: &[usize]) -> String {
    let objects = objects(survey, pixels);
    let named = objects.iter().take(MOST_NAMED);
    let named: Vec<_> = named.map(|&object| survey.pose.names[object].as_str()).collect();
    let names = match objects.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    };
    let middle = pixels.get(pixels.len() / 2).copied().unwrap_or_default();
    format!("on {names}, such as at pixel {}, {}", middle % survey.width, middle / survey.width)
}

/// A sentence, with a space before it, on the median texel that serves them. It is empty unless most
/// of them are at edges, since only there is a texel's size to blame.
pub(super) fn texels(survey: &Survey, pixels: &[usize]) -> String {
    let verdicts = pixels.iter().filter_map(|&index| survey.pixels[index]);
    let mut sizes: Vec<_> = verdicts
        .filter(|own| own.standing == Standing::Excused || own.flaw == Some(Flaw::Smeared))
        .filter_map(|own| survey.plans.get(own.camera)?.texel_size_at(own.position))
        .collect();
    sizes.sort_by(f32::total_cmp);
    sizes.get(sizes.len() / 2).filter(|_| 2 * sizes.len() > pixels.len()).map_or_else(String::new, |size| {
        format!(
            " A texel there is {:.1} cm wide, which `distance`, `resolution` and `cascades` decide.",
            100.0 * size
        )
    })
}
