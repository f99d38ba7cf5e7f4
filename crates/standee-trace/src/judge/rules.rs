//! The limits that a picture must keep, and the words for each that it breaks.

use super::samples::Sample;
use super::survey::{Pixel, Survey};
use super::words::{names, ranked, texels};
use super::{Fault, Finding, Standard, undrawn};
use crate::Errors;

/// Past these shares of pixels excused as edges, the count of wrong ones says little: in all, and
/// where the picture shows no edge nearby.
const MOST_EDGES: f64 = 0.85;
const MOST_EXCUSED: f64 = 0.25;
/// The share of all shadow that may lie past `distance`: some background, but not the scene.
const MOST_CUT_OFF: f64 = 0.15;
/// Below this `strength`, shadows can hardly be told from the lit ground.
const LEAST_STRENGTH: f32 = 0.05;
/// The share of a sprite that may be darkened in error, and the lone pixels that rounding leaves.
const MOST_OF_SPRITE: f64 = 0.02;
const LONE_PIXELS: f64 = 3.0;

pub(super) fn apply(survey: &Survey, errors: Errors, standard: &Standard) -> Vec<Finding> {
    let mut findings = Vec::from_iter(unjudged(survey, errors, standard));
    findings.extend(wrong(survey, errors, standard));
    match faint(survey) {
        // Shadows that can't be seen can't be measured either.
        Some(faint) => findings.push(faint),
        None => findings.extend(cut_off(survey).into_iter().chain(undrawn::find(survey))),
    }
    findings.extend([self_shadowed(survey), buried(survey)].into_iter().flatten());
    findings
}

fn unjudged(survey: &Survey, errors: Errors, standard: &Standard) -> Option<Finding> {
    let seen = (errors.clear + errors.edge) as f64;
    if seen == 0.0 {
        let subject = match standard.object {
            Some(object) => format!("{} is not", survey.pose.names[object]),
            None => "Nothing is".into(),
        };
        let cause = format!(
            "{subject} in view, so no pixel was judged. See `camera.position` and `camera.target`."
        );
        return finding(Fault::Unjudged, 1.0, Vec::new(), cause);
    }
    let edges = errors.edge as f64 / seen;
    let excused = survey.sum(|pixel| pixel.is_excused_widely.into()) / seen;
    let cause = format!(
        "{:.0}% of the pixels are within {} of a true edge, and were not judged.{}",
        100.0 * edges,
        standard.edge_width,
        texels(survey, 0..survey.pixels.len()),
    );
    let severity = (edges / MOST_EDGES).max(excused / MOST_EXCUSED);
    finding(Fault::Unjudged, severity, Vec::new(), cause)
}

fn wrong(survey: &Survey, errors: Errors, standard: &Standard) -> Option<Finding> {
    if errors.wrong_share() <= standard.most_wrong {
        return None;
    }
    let objects = ranked(&survey.by_object(|sample, _| sample.is_wrong.into()), 0.0);
    let cause = format!(
        "{:.3}% of the pixels clear of edges are wrong, most of them falsely {}, on {}.",
        100.0 * errors.wrong_share(),
        if errors.falsely_lit > errors.falsely_dark { "lit" } else { "dark" },
        names(survey.pose, &objects),
    );
    let most_wrong_pixels = (standard.most_wrong * errors.clear as f64).max(1.0);
    let severity = (errors.wrong() as f64 / most_wrong_pixels).max(1.0);
    finding(Fault::Wrong, severity, objects, cause)
}

fn faint(survey: &Survey) -> Option<Finding> {
    let strength = survey.pose.sun.shadow.strength;
    if strength >= LEAST_STRENGTH || survey.sum(|pixel| pixel.cast) < survey.noticed_area {
        return None;
    }
    let cause = format!("No shadow can be seen, since `sun.shadow.strength` is {strength}.");
    finding(Fault::Faint, 1.0, Vec::new(), cause)
}

fn cut_off(survey: &Survey) -> Option<Finding> {
    let distance = survey.pose.sun.shadow.distance?;
    let beyond = |pixel: &Pixel| pixel.cast - pixel.asked;
    let (cut, cast) = (survey.sum(beyond), survey.sum(|pixel| pixel.cast));
    let objects = ranked(&survey.by_object(|_, pixel| beyond(pixel)), 0.0);
    let cause = format!(
        "{:.0}% of the true shadow is missing, since it lies past `sun.shadow.distance`, which is {distance} m.",
        100.0 * cut / cast
    );
    finding(Fault::CutOff, cut / (MOST_CUT_OFF * cast).max(survey.noticed_area), objects, cause)
}

fn self_shadowed(survey: &Survey) -> Option<Finding> {
    let (severity, objects) = darkened_sprites(survey, |sample| sample.is_self_shadowed)?;
    let cause = format!(
        "Sprites in full sun are darkened by their own cards: {}. `sun.shadow.depth_bias` is {}.",
        names(survey.pose, &objects),
        survey.pose.sun.shadow.depth_bias
    );
    finding(Fault::SelfShadowed, severity, objects, cause)
}

fn buried(survey: &Survey) -> Option<Finding> {
    let (severity, objects) = darkened_sprites(survey, |sample| sample.is_buried)?;
    let cause = format!(
        "Sprites in the sun are dark where their casters go into a wall: {}. That comes of `lookup = \"caster\"`.",
        names(survey.pose, &objects)
    );
    finding(Fault::Buried, severity, objects, cause)
}

/// The worst one's severity, and all that are past the limit.
fn darkened_sprites(
    survey: &Survey,
    is_darkened: fn(&Sample) -> bool,
) -> Option<(f64, Vec<usize>)> {
    let darkened = survey.by_object(|sample, _| is_darkened(sample).into());
    let areas = survey.by_object(|_, _| 1.0);
    let severities: Vec<_> = darkened
        .iter()
        .zip(areas)
        .map(|(darkened, area)| darkened / (MOST_OF_SPRITE * area).max(LONE_PIXELS))
        .collect();
    let objects = ranked(&severities, 1.0);
    Some((severities[*objects.first()?], objects))
}

fn finding(fault: Fault, severity: f64, objects: Vec<usize>, cause: String) -> Option<Finding> {
    (severity >= 1.0).then_some(Finding { fault, severity, objects, cause })
}
