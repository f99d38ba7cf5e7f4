//! Judging the lamps' view. Their maps are the host's own, so it asks only that their shadows are
//! there, and in their places.

use image::GrayImage;

use super::survey::noticed_area;
use super::words::{names, ranked};
use super::{Fault, Finding, Found, Judgement, Standard};
use crate::compare::Verdict;
use crate::sunlight::Sunlight;
use crate::tracer::to_byte;
use crate::view::Receiver;
use crate::{Errors, Tracer, WRONG};

/// The share of the lamps' shadow that may go undrawn. Their maps blur thin things away.
const MOST_UNDRAWN: f64 = 0.35;

impl Tracer<'_> {
    /// Judges a rendered [lamps' view](Self::lamps_picture). The standard's `edge_width` isn't used.
    ///
    /// # Panics
    ///
    /// As [`judge`](Self::judge) does.
    pub fn judge_lamps(&self, rendered: &GrayImage, standard: &Standard) -> Judgement {
        assert_eq!(rendered.dimensions(), self.size.into(), "the sizes differ");
        let lamplight = self.lamplight();
        let judge = |pixel, camera: usize, _: &Sunlight, receiver: &Receiver| {
            let unblocked = lamplight[camera].visibility(receiver);
            let shown = f64::from(rendered[pixel][0]) / 255.0;
            let off = (shown - unblocked).abs();
            let is_far_off = off > WRONG.into();
            let mut errors = Errors::default();
            if is_far_off && off - lamplight[camera].share_near_edges(receiver) <= WRONG.into() {
                (errors.edge, errors.edge_difference) = (1, off);
            } else {
                errors.clear = 1;
                errors.falsely_lit = (is_far_off && shown > unblocked).into();
                errors.falsely_dark = (is_far_off && shown < unblocked).into();
            }
            let (object, traced) = (receiver.object, to_byte(unblocked));
            let found = Found { cast: 1.0 - unblocked, drawn: 1.0 - unblocked.max(shown) };
            (Verdict { object, unblocked, traced, is_far_off, errors }, (object, found))
        };
        let (comparison, pixels) = self.gather(rendered, self.each_receiver(judge, || ()));
        let is_judged = |object| standard.object.is_none_or(|one| one == object);
        let (mut found, mut undrawn) = (Found::default(), vec![0.0; self.pose.names.len()]);
        for (object, own) in pixels.into_iter().flatten().filter(|pixel| is_judged(pixel.0)) {
            found += own;
            undrawn[object] += own.cast - own.drawn;
        }
        let errors = standard.object.map_or(comparison.total, |one| comparison.objects[one]);
        let wrong = comparison
            .objects
            .iter()
            .enumerate()
            .map(|(object, errors)| errors.wrong() as f64 * f64::from(is_judged(object)));

        let noticed = noticed_area(rendered.len());
        let wrongness =
            errors.wrong() as f64 / (standard.most_wrong * errors.clear as f64).max(1.0);
        let loss = (found.cast - found.drawn) / (MOST_UNDRAWN * found.cast).max(noticed);
        let objects = ranked(&if wrongness >= loss { wrong.collect() } else { undrawn }, 0.0);
        let finding = Finding {
            fault: Fault::Lamps,
            severity: wrongness.max(loss),
            cause: format!(
                "Under the lamps, {:.3}% of the pixels are wrong and {:.0}% of the true shadow was drawn, on {}.",
                100.0 * errors.wrong_share(),
                100.0 * found.share(),
                names(self.pose, &objects),
            ),
            objects,
        };
        let fails = finding.severity > 1.0 && !standard.allowed.contains(&Fault::Lamps);
        Judgement {
            comparison,
            errors,
            found,
            findings: Vec::from_iter(fails.then_some(finding)),
            lost_relief: None,
        }
    }
}
