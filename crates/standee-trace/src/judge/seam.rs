//! Finding where a character's map shows its outline in the scenery's shadows.
//!
//! Under the soft filter, a point sun's edge and the disc's are both right. No one pixel is then
//! wrong, but an eye finds a patch of one kind amid the other.

use glam::{DVec2, Vec3};
use rayon::prelude::*;
use standee::Character;

use super::rules::finding;
use super::survey::Survey;
use super::words::place;
use super::{Fault, Finding};
use crate::Tracer;
use crate::lighting::Lighting;
use crate::view::toward_sun;

/// In radii of a character's bounds, across the sunlight: where the scenery is in its map for sure,
/// and where it is just outside.
const ZONES: [std::ops::Range<f32>; 2] = [0.0..0.8, 1.4..2.8];
/// How much their softness may differ, from 0 for a point sun's edges to 1 for the disc's.
const MOST_CHANGE: f64 = 0.35;
/// In noticed areas, the least that the two suns' pictures must differ by for the softness to show.
const LEAST_EVIDENCE: f64 = 0.25;

pub(super) fn find(tracer: &Tracer, survey: &Survey) -> Option<Finding> {
    let characters = tracer.pose.characters.iter();
    let findings = characters.filter_map(|character| around(tracer, survey, character));
    findings.max_by(|a, b| a.severity.total_cmp(&b.severity))
}

fn around(tracer: &Tracer, survey: &Survey, character: &Character) -> Option<Finding> {
    let (center, radius) = character.focus.bounding_sphere();
    let toward_sun = toward_sun(tracer.pose).as_vec3();
    let [inside, outside] = ZONES.map(|zone| {
        survey.indices(|own| {
            let offset = Vec3::from(center) - own.position;
            let aside = offset.distance(toward_sun * offset.dot(toward_sun).max(0.0));
            own.is_penumbra && zone.contains(&(aside / radius))
        })
    });
    let change = softness(tracer, survey, &inside)? - softness(tracer, survey, &outside)?;
    let cause = format!(
        "The scenery's shadows are {} inside the `unique_shadow` of {} than around it, {}.",
        if change > 0.0 { "softer" } else { "sharper" },
        tracer.pose.names[character.id as usize],
        place(survey, &inside),
    );
    finding(survey, Fault::Seam, change.abs() / MOST_CHANGE, &inside, cause)
}

/// How far some pixels lie from a point sun's picture toward the disc's, by least squares. Only the
/// scenery's shadows on scenery count.
fn softness(tracer: &Tracer, survey: &Survey, pixels: &[usize]) -> Option<f64> {
    let terms = |&index: &usize| {
        let verdict = survey.pixels[index]?;
        let sunlight = &tracer.sunlight[verdict.camera];
        let pixel = DVec2::new((index % survey.width) as f64, (index / survey.width) as f64);
        let receiver = tracer.views[verdict.camera].receiver(pixel)?;
        if sunlight.is_character(receiver.object) || sunlight.is_behind_character(&receiver) {
            return None;
        }
        let exposure = sunlight.exposure(&receiver);
        let sharp = exposure.value(sunlight.unblocked_as_point(&receiver));
        let to_disc = exposure.value(verdict.unblocked.into()) - sharp;
        let to_shown = to_disc + f64::from(verdict.difference);
        Some(DVec2::new(to_shown, to_disc) * to_disc * exposure.weight)
    };
    let sums: DVec2 = pixels.par_iter().filter_map(terms).collect::<Vec<_>>().into_iter().sum();
    (sums.y >= LEAST_EVIDENCE * survey.noticed_area).then(|| sums.x / sums.y)
}
