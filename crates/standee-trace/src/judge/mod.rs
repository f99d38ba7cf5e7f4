//! Deciding whether a rendered shadow view is good enough, and if not, why.
//!
//! [`Tracer::compare`] excuses pixels near a true edge, and measures "near" in the map's own texels,
//! so a map that is coarse enough excuses everything. The rules here are in the picture's own
//! measure, and start from the true shadows rather than from a picture that is mostly lit.

mod burial;
mod fault;
mod lamps;
mod patches;
mod penumbrae;
mod rules;
mod samples;
mod standard;
mod survey;
mod undrawn;
mod words;

use image::{GrayImage, RgbImage, imageops};
use standee::Plan;

pub use self::fault::{Fault, Finding};
pub use self::standard::Standard;
use self::survey::Survey;
use crate::{Comparison, Errors, Tracer};

/// How much of the true shadow a picture has. Both sums are in pixels of full shadow, and
/// leave out the fine shadows that a mesh with no unique shadow casts on itself.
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
    /// A mesh with no unique shadow that lacks most of the fine shadows that it casts on itself.
    /// That is no fault, since the sun's maps are not meant to hold them.
    pub lost_relief: Option<usize>,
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
    /// enough. `plans` are those that drew it, one for each camera.
    ///
    /// # Panics
    ///
    /// If `rendered` is not of this tracer's size, or the standard's object is not in the pose.
    pub fn judge(&self, rendered: &GrayImage, plans: &[&Plan], standard: &Standard) -> Judgement {
        assert_eq!(rendered.dimensions(), self.size.into(), "the sizes differ");
        let (comparison, samples) = samples::take(self, rendered, plans, standard.edge_width);
        let errors = standard.object.map_or(comparison.total, |one| comparison.objects[one]);
        let survey = Survey::new(self.pose, self.size, &samples, standard.object);
        let mut findings = rules::apply(&survey, errors, standard);
        findings.retain(|finding| !standard.allowed.contains(&finding.fault));
        Judgement {
            comparison,
            errors,
            found: Found {
                cast: survey.sum(|pixel| pixel.cast),
                drawn: survey.sum(|pixel| pixel.drawn),
            },
            findings,
            lost_relief: undrawn::lost_relief(&survey),
        }
    }
}
