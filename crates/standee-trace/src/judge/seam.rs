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
/// An eye finds the border if one side is twice as sharp as the other, and sharper by this much.
const MOST_CHANGE: f64 = 0.2;
/// In noticed areas, the least that the two suns' pictures must differ by for sharpness to show.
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
            let is_scenery = !tracer.sunlight[own.camera].is_character(own.object);
            is_scenery && own.is_penumbra && zone.contains(&(aside / radius))
        })
    });
    let (within, around) =
        (sharpness(tracer, survey, &inside)?, sharpness(tracer, survey, &outside)?);
    let cause = format!(
        "The scenery's shadows are {} inside the `unique_shadow` of {} than around it, {}.",
        if within < around { "softer" } else { "sharper" },
        tracer.pose.names[character.id as usize],
        place(survey, &inside),
    );
    let severity = (within - around).abs() / within.min(around).max(MOST_CHANGE);
    finding(survey, Fault::Seam, severity, &inside, cause)
}

/// How far some pixels are from the disc's picture, where a point sun's is 1 away. Only the
/// scenery's shadows on scenery count.
fn sharpness(tracer: &Tracer, survey: &Survey, pixels: &[usize]) -> Option<f64> {
    let terms = |&index: &usize| {
        let verdict = survey.pixels[index]?;
        let sunlight = &tracer.sunlight[verdict.camera];
        let pixel = DVec2::new((index % survey.width) as f64, (index / survey.width) as f64);
        let receiver = tracer.views[verdict.camera].receiver(pixel)?;
        if sunlight.is_behind_character(&receiver) {
            return None;
        }
        let exposure = sunlight.exposure(&receiver);
        let sharp = exposure.value(sunlight.unblocked_as_point(&receiver));
        let from_disc =
            [verdict.difference.into(), sharp - exposure.value(verdict.unblocked.into())];
        Some(DVec2::from(from_disc).powf(2.0) * exposure.weight)
    };
    let sums: DVec2 = pixels.par_iter().filter_map(terms).collect::<Vec<_>>().into_iter().sum();
    (sums.y >= LEAST_EVIDENCE * survey.noticed_area).then(|| (sums.x / sums.y).sqrt())
}
