//! Deciding whether a rendered shadow view is good enough, and if not, why.
//!
//! Each pixel has its verdict. The rules here add those up, for the sun and for
//! the lamps alike.

mod fault;
mod patches;
mod rules;
mod seam;
mod standard;
mod survey;
mod words;

use image::{GrayImage, RgbImage, imageops};
use standee::Plan;

pub use self::fault::{Fault, Finding};
pub use self::standard::Standard;
use self::survey::Survey;
use crate::lighting::Lighting;
use crate::{Comparison, Errors, Tracer, WRONG};

/// How much of the true shadow a picture has. Both sums are in pixels of full shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Found {
    /// The shadow that is cast, within the sun's `distance` and beyond.
    pub cast: f64,
    /// The part of it that was drawn, in its place or within 1/360 of the picture's height.
    pub drawn: f64,
}

impl Found {
    /// From 0 to 1. Where nothing is cast, nothing is missing.
    pub fn share(&self) -> f64 {
        match self.cast > 0.0 {
            true => self.drawn / self.cast,
            false => 1.0,
        }
    }
}

impl std::ops::AddAssign for Found {
    fn add_assign(&mut self, other: Self) {
        self.cast += other.cast;
        self.drawn += other.drawn;
    }
}

/// The outcome of [`Tracer::judge`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// Over the whole picture, whichever object is judged.
    pub comparison: Comparison,
    /// The comparison's counts over what is judged.
    pub errors: Errors,
    /// Over what is judged.
    pub found: Found,
    /// Each reason to fail the picture, at most one of a kind.
    pub findings: Vec<Finding>,
    /// The pixels of the whole picture that are [`WRONG`] with no excuse made, for edges or for the
    /// sun's distance and strength. A change that adds to these has made the picture worse.
    pub far_off: usize,
}

impl Judgement {
    /// Whether there are no findings.
    pub fn passed(&self) -> bool {
        self.findings.is_empty()
    }

    /// Its [`side_by_side`](Comparison::side_by_side) pictures, with the lamps' below if those were
    /// judged.
    pub fn picture_with(&self, lamps: Option<&Self>) -> RgbImage {
        let rows = [self].into_iter().chain(lamps).map(|own| &own.comparison.side_by_side);
        let (width, height) = self.comparison.side_by_side.dimensions();
        let mut picture = RgbImage::new(width, height * rows.clone().count() as u32);
        for (top, row) in (0..).step_by(height as usize).zip(rows) {
            imageops::replace(&mut picture, row, 0, top);
        }
        picture
    }

    /// The sum of the findings' [`severity`](Finding::severity), for ranking pictures: 0 for a pass.
    pub fn severity(&self) -> f64 {
        self.findings.iter().fold(0.0, |sum, finding| sum + finding.severity)
    }
}

impl Tracer<'_> {
    /// Judges a shadow view as a person would: shadows must be there, in their place and sharp
    /// enough, and nowhere else. `plans` are those that drew it, one for each camera. They change no
    /// verdict, and only let a finding say how wide a texel is.
    ///
    /// # Panics
    ///
    /// If `rendered` is not of this tracer's size, or the standard's objects are not in the pose.
    pub fn judge(&self, rendered: &GrayImage, plans: &[&Plan], standard: &Standard) -> Judgement {
        self.judge_by(&self.sunlight, rendered, plans, standard, |survey, errors| {
            let mut findings = rules::of_sun(survey, errors, standard);
            findings.extend(seam::find(self, survey));
            findings
        })
    }

    /// Judges a rendered [lamps' view](Self::lamps_picture) by the same rules. All that it finds is
    /// one [`Fault::Lamps`].
    ///
    /// # Panics
    ///
    /// As [`judge`](Self::judge) does.
    pub fn judge_lamps(&self, rendered: &GrayImage, standard: &Standard) -> Judgement {
        self.judge_by(&self.lamplight(), rendered, &[], standard, |survey, errors| {
            let findings = rules::of_any_light(survey, errors, standard).into_iter();
            let worst = findings.max_by(|a, b| a.severity.total_cmp(&b.severity));
            Vec::from_iter(worst.map(|worst| Finding {
                fault: Fault::Lamps,
                cause: format!("Under the lamps: {}", worst.cause),
                ..worst
            }))
        })
    }

    fn judge_by(
        &self,
        lighting: &[impl Lighting],
        rendered: &GrayImage,
        plans: &[&Plan],
        standard: &Standard,
        find: impl Fn(&Survey, Errors) -> Vec<Finding>,
    ) -> Judgement {
        let verdicts = self.verdicts(lighting, rendered, standard.edge_width);
        let comparison = self.gather(rendered, &verdicts);
        let far_off = verdicts.iter().flatten().filter(|own| {
            let undrawn = own.shade.asked + own.shade.cut_off - own.shade.drawn;
            own.difference.abs().max(undrawn) > WRONG
        });
        let far_off = far_off.count();
        let survey =
            Survey::new(self.pose, plans, self.size, verdicts, standard.objects.as_deref());
        let mut errors = Errors::default();
        survey.verdicts().for_each(|verdict| errors += verdict.into());
        let mut findings = find(&survey, errors);
        findings.retain(|finding| !standard.allowed.contains(&finding.fault));
        let found = Found {
            cast: survey.sum(|own| own.shade.asked + own.shade.cut_off),
            drawn: survey.sum(|own| own.shade.drawn),
        };
        Judgement { comparison, errors, found, findings, far_off }
    }
}
