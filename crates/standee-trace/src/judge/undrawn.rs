//! Shadows that the settings ask for, and the maps are too coarse to hold.
//!
//! It takes several measures, since one large shadow outweighs all the thin ones, and many small
//! ones make no patch.

use super::survey::{Pixel, Survey};
use super::words::{names, ranked, texels};
use super::{Fault, Finding};

/// The share of all shadow that may go undrawn. The built-in scenes lose up to 8% at their edges.
const MOST_OF_ALL: f64 = 0.12;
/// The same for any one shadow, which may be finer than most.
const MOST_OF_ONE: f64 = 0.2;
/// The same with meshes' fine shadows on themselves counted in, which only a unique shadow holds.
const MOST_WITH_RELIEF: f64 = 0.35;
/// A shadow is large enough to have a shape of its own at this many noticed areas.
const SHAPELY: f64 = 4.0;
/// In noticed areas. A blurred patch is still about half dark, so it takes twice a lost one's area
/// to be as far out.
const MOST_BLURRED: f64 = 2.0;
/// With less than this share drawn, a shadow is missing rather than smeared.
const LEAST_OF_SMEARED: f64 = 0.5;

/// How a part of the picture fares by one measure.
struct Measure {
    severity: f64,
    /// `None` is the whole picture.
    patch: Option<Vec<usize>>,
    /// What is asked of a pixel, and what is drawn there.
    amounts: Amounts,
}

type Amount = fn(&Pixel) -> f32;
type Amounts = fn(&Pixel) -> [f32; 2];
const PLAIN: Amounts = |pixel| [pixel.asked, pixel.drawn];
const WITH_RELIEF: Amounts = |pixel| [pixel.asked + pixel.relief, pixel.drawn + pixel.relief_drawn];

/// The worst case of missing shadows, and of smeared ones.
pub(super) fn find(survey: &Survey) -> Vec<Finding> {
    let mut measures = vec![
        Measure::shortfall(survey, None, PLAIN, MOST_OF_ALL),
        Measure::shortfall(survey, None, WITH_RELIEF, MOST_WITH_RELIEF),
    ];
    for shadow in survey.patches(|pixel| pixel.asked) {
        if survey.sum_over(&shadow, |pixel| pixel.asked) >= SHAPELY * survey.noticed_area {
            measures.push(Measure::shortfall(survey, Some(shadow), PLAIN, MOST_OF_ONE));
        }
    }
    let flaws: [(Amount, f64); 2] =
        [(|pixel| pixel.lost, 1.0), (|pixel| pixel.blurred, MOST_BLURRED)];
    for (flaw, most) in flaws {
        measures.extend(survey.patches(flaw).into_iter().map(|patch| Measure {
            severity: survey.sum_over(&patch, flaw) / (most * survey.noticed_area),
            patch: Some(patch),
            amounts: PLAIN,
        }));
    }
    measures.retain(|measure| measure.severity >= 1.0);
    measures.sort_by(|a, b| b.severity.total_cmp(&a.severity));
    let worst = |fault| measures.iter().find(|one| one.fault(survey) == fault);
    let worst = [Fault::Missing, Fault::Smeared].into_iter().filter_map(worst);
    worst.map(|measure| measure.finding(survey)).collect()
}

/// The mesh that lacks most of its fine shadows on itself, if a person would notice.
pub(super) fn lost_relief(survey: &Survey) -> Option<usize> {
    let asked = survey.by_object(|_, pixel| pixel.relief);
    let drawn = survey.by_object(|_, pixel| pixel.relief_drawn);
    let lost = asked
        .iter()
        .zip(drawn)
        .map(|(asked, drawn)| (asked - drawn) * f64::from(drawn < LEAST_OF_SMEARED * asked));
    ranked(&lost.collect::<Vec<_>>(), survey.noticed_area).first().copied()
}

impl Measure {
    fn shortfall(survey: &Survey, patch: Option<Vec<usize>>, amounts: Amounts, most: f64) -> Self {
        let mut measure = Self { severity: 0.0, patch, amounts };
        let [asked, drawn] = measure.sums(survey);
        measure.severity = (asked - drawn) / (most * asked).max(survey.noticed_area);
        measure
    }

    fn sums(&self, survey: &Survey) -> [f64; 2] {
        [0, 1].map(|which| {
            let amount = |pixel: &Pixel| (self.amounts)(pixel)[which];
            match &self.patch {
                Some(patch) => survey.sum_over(patch, amount),
                None => survey.sum(amount),
            }
        })
    }

    fn fault(&self, survey: &Survey) -> Fault {
        let [asked, drawn] = self.sums(survey);
        match drawn < LEAST_OF_SMEARED * asked {
            true => Fault::Missing,
            false => Fault::Smeared,
        }
    }

    fn finding(&self, survey: &Survey) -> Finding {
        let undrawn = |index: usize| {
            let [asked, drawn] = (self.amounts)(&survey.pixels[index]);
            f64::from(asked - drawn)
        };
        let mut indices = self.patch.clone().unwrap_or_else(|| (0..survey.pixels.len()).collect());
        indices.retain(|&index| undrawn(index) > 0.0);
        let mut by_object = vec![0.0; survey.pose.names.len()];
        for &index in &indices {
            if let Some(sample) = survey.samples[index] {
                by_object[sample.object] += undrawn(index);
            }
        }
        let objects = ranked(&by_object, 0.0);
        let subject = match self.patch.as_ref().and(indices.get(indices.len() / 2)) {
            Some(index) => {
                format!("the shadow at pixel {}, {}", index % survey.width, index / survey.width)
            }
            None => "the true shadow".into(),
        };
        let [asked, drawn] = self.sums(survey);
        Finding {
            fault: self.fault(survey),
            severity: self.severity,
            cause: format!(
                "{:.0}% of {subject} was drawn, on {}.{}",
                100.0 * drawn / asked,
                names(survey.pose, &objects),
                texels(survey, indices)
            ),
            objects,
        }
    }
}
