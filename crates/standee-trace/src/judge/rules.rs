//! The limits that a picture must keep, and the words for each that it breaks.

use super::patches::patches;
use super::survey::Survey;
use super::words::{objects, place, texels};
use super::{Fault, Finding, Standard};
use crate::Errors;
use crate::verdict::{Flaw, Standing, Verdict};

/// With less of a picture judged, a pass would say little.
const LEAST_JUDGED: f64 = 0.5;
/// The share of all shadow that may lie past `distance`: some background, but not the scene.
const MOST_CUT_OFF: f64 = 0.15;
/// The share of all shadow that may go undrawn, in details that are too fine to miss one by one.
const MOST_UNDRAWN: f64 = 0.12;
/// Below this `strength`, shadows can hardly be told from the lit ground.
const LEAST_STRENGTH: f32 = 0.05;
/// The share of a sprite that may be darkened in error.
const MOST_OF_SPRITE: f64 = 0.02;
/// The pixels that rounding may leave.
const LONE_PIXELS: f64 = 3.0;

/// The faults that the sun's view and the lamps' can both have.
pub(super) fn of_any_light(survey: &Survey, errors: Errors, standard: &Standard) -> Vec<Finding> {
    let most = (standard.most_wrong * errors.clear as f64).max(LONE_PIXELS);
    let flawed = |flaw| survey.indices(|own| own.flaw == Some(flaw));
    let counted = |fault, pixels: &[usize], most: f64, what: &str| {
        let (count, place, texels) = (pixels.len(), place(survey, pixels), texels(survey, pixels));
        let cause = format!("{count} pixels {what}, {place}.{texels}");
        finding(survey, fault, count as f64 / most, pixels, cause)
    };
    let [leak, stray, depth, smeared] =
        [Flaw::Leak, Flaw::Stray, Flaw::Depth, Flaw::Smeared].map(flawed);
    // Any fault has a rim beside true edges, which is no fault of its own.
    let is_rim = [&leak, &stray, &depth].iter().any(|other| other.len() > smeared.len());
    let findings = [
        wrong(survey, errors, most),
        counted(Fault::Leak, &leak, LONE_PIXELS, "are lit in full shade"),
        counted(Fault::Stray, &stray, most, "are shaded where nothing casts"),
        counted(Fault::Depth, &depth, most, "have shade of the wrong depth"),
        counted(Fault::Smeared, &smeared, most, "are in edges that are blurred or out of place")
            .filter(|_| !is_rim),
        missing(survey),
        darkened_sprites(
            survey,
            Fault::SelfShadowed,
            Flaw::SelfShadowed,
            "Their own casters may be the cause: see the light's depth bias.",
        ),
    ];
    findings.into_iter().flatten().collect()
}

/// The faults of the sun's view, but for seams.
pub(super) fn of_sun(survey: &Survey, errors: Errors, standard: &Standard) -> Vec<Finding> {
    let mut findings = Vec::from_iter(unjudged(survey, errors, standard));
    // Shadows that can't be seen can't be measured either.
    if let Some(faint) = faint(survey) {
        findings.push(faint);
        return findings;
    }
    findings.extend(of_any_light(survey, errors, standard));
    findings.extend(cut_off(survey));
    let in_wall = "Their casters go into a wall, and they have `lookup = \"caster\"`.";
    findings.extend(darkened_sprites(survey, Fault::Buried, Flaw::Buried, in_wall));
    findings
}

fn unjudged(survey: &Survey, errors: Errors, standard: &Standard) -> Option<Finding> {
    let seen = (errors.clear + errors.edge + errors.left_out) as f64;
    let cause = if seen == 0.0 {
        let subject = match standard.objects.as_deref() {
            None => "Nothing is".into(),
            Some(&[object]) => format!("{} is not", survey.pose.names[object]),
            Some(_) => "What was to be judged is not".into(),
        };
        format!(
            "{subject} in view, so no pixel was judged. See `camera.position` and `camera.target`."
        )
    } else {
        format!(
            "Only {:.0}% of the pixels were judged: {:.0}% were left out, and {:.0}% were excused at edges.",
            100.0 * errors.judged_share(),
            100.0 * errors.left_out as f64 / seen,
            100.0 * errors.excused as f64 / seen,
        )
    };
    finding(
        survey,
        Fault::Unjudged,
        (1.0 - errors.judged_share()) / (1.0 - LEAST_JUDGED),
        &[],
        cause,
    )
}

fn wrong(survey: &Survey, errors: Errors, most: f64) -> Option<Finding> {
    let pixels = survey.indices(|own| own.standing == Standing::Wrong);
    let cause = format!(
        "{:.3}% of the pixels clear of edges are wrong, most of them falsely {}, {}.",
        100.0 * errors.wrong_share(),
        if errors.falsely_lit > errors.falsely_dark { "lit" } else { "dark" },
        place(survey, &pixels),
    );
    finding(survey, Fault::Wrong, pixels.len() as f64 / most, &pixels, cause)
}

/// A thin shadow is all edge, so each of its pixels is excused, and yet it must be there.
fn missing(survey: &Survey) -> Option<Finding> {
    let is_lost = |own: &Verdict| own.shade.drawn < own.shade.asked / 2.0;
    let sums = |pixels: &[usize]| {
        let shades = pixels.iter().filter_map(|&index| Some(survey.pixels[index]?.shade));
        shades.fold([0.0; 2], |[asked, drawn], own| {
            [asked + f64::from(own.asked), drawn + f64::from(own.drawn)]
        })
    };
    let lost = survey.pixels.iter().map(|pixel| pixel.as_ref().is_some_and(is_lost));
    let one_by_one = patches(lost.collect(), survey.width).into_iter().map(|patch| {
        let sums = sums(&patch);
        (sums[0] / survey.noticed_area, "one shadow", sums, patch)
    });
    let [asked, drawn] = [survey.sum(|own| own.shade.asked), survey.sum(|own| own.shade.drawn)];
    let in_all = (
        (asked - drawn) / (MOST_UNDRAWN * asked).max(survey.noticed_area),
        "the true shadow",
        [asked, drawn],
        survey.indices(|own| own.shade.drawn < own.shade.asked * (1.0 - MOST_UNDRAWN as f32)),
    );
    let (severity, subject, [asked, drawn], pixels) =
        one_by_one.chain([in_all]).max_by(|a, b| a.0.total_cmp(&b.0))?;
    let cause = format!(
        "{:.0}% of {subject} was drawn, {}.{}",
        100.0 * drawn / asked,
        place(survey, &pixels),
        texels(survey, &pixels)
    );
    finding(survey, Fault::Missing, severity, &pixels, cause)
}

fn faint(survey: &Survey) -> Option<Finding> {
    let strength = survey.pose.sun.shadow.strength;
    let cast = survey.sum(|own| own.shade.asked + own.shade.cut_off);
    let cause = format!("No shadow can be seen, since `sun.shadow.strength` is {strength}.");
    let faint = finding(survey, Fault::Faint, cast / survey.noticed_area, &[], cause);
    faint.filter(|_| strength < LEAST_STRENGTH)
}

fn cut_off(survey: &Survey) -> Option<Finding> {
    let distance = survey.pose.sun.shadow.distance?;
    let cut = survey.sum(|own| own.shade.cut_off);
    let cast = cut + survey.sum(|own| own.shade.asked);
    let cause = format!(
        "{:.0}% of the true shadow is missing, since it lies past `sun.shadow.distance`, which is {distance} m.",
        100.0 * cut / cast
    );
    let severity = cut / (MOST_CUT_OFF * cast).max(survey.noticed_area);
    finding(survey, Fault::CutOff, severity, &survey.indices(|own| own.shade.cut_off > 0.0), cause)
}

/// A sprite is looked at more than the ground is, so each has a limit of its own.
fn darkened_sprites(survey: &Survey, fault: Fault, flaw: Flaw, hint: &str) -> Option<Finding> {
    let darkened = survey.by_object(|own| (own.flaw == Some(flaw)).into());
    let limits = survey.by_object(|_| 1.0).into_iter().map(|area| MOST_OF_SPRITE * area);
    let severities: Vec<_> =
        darkened.iter().zip(limits).map(|(count, most)| count / most.max(LONE_PIXELS)).collect();
    let pixels = survey.indices(|own| own.flaw == Some(flaw) && severities[own.object] > 1.0);
    let cause =
        format!("Sprites in full light are drawn darker, {}. {hint}", place(survey, &pixels));
    finding(survey, fault, severities.into_iter().fold(0.0, f64::max), &pixels, cause)
}

/// If it is past its limit.
pub(super) fn finding(
    survey: &Survey,
    fault: Fault,
    severity: f64,
    pixels: &[usize],
    cause: String,
) -> Option<Finding> {
    (severity > 1.0).then(|| Finding { fault, severity, objects: objects(survey, pixels), cause })
}
