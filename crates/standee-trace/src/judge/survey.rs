//! The verdicts on a picture's pixels, seen together.

use standee::Plan;
use standee_pose::Pose;

use super::patches::greatest_near;
use crate::compare::edge_pixels;
use crate::verdict::{FAINT, Verdict};

/// The share of the picture at which a patch catches the eye: 200 pixels at 640x360, which is the
/// shadow of a thin pole.
const NOTICED_SHARE: f64 = 1.0 / 1152.0;
/// In a tiny picture, fewer pixels than this can be the luck of where their middles fall.
const LEAST_NOTICED: f64 = 12.0;

/// The pixels that are judged, along rows. The others are `None`.
pub(super) struct Survey<'a> {
    pub pose: &'a Pose,
    /// Only to say how wide a texel is, once a fault is found.
    pub plans: &'a [&'a Plan],
    pub pixels: Vec<Option<Verdict>>,
    pub width: usize,
    /// The pixels of full shadow in the smallest patch that a person would notice.
    pub noticed_area: f64,
}

impl<'a> Survey<'a> {
    /// Each pixel's `drawn` becomes the part of its shade that was drawn there, or within half of
    /// the picture's edge width.
    pub fn new(
        pose: &'a Pose,
        plans: &'a [&'a Plan],
        size: [u32; 2],
        mut pixels: Vec<Option<Verdict>>,
        objects: Option<&[usize]>,
    ) -> Self {
        let width = size[0] as usize;
        let drawn: Vec<_> =
            pixels.iter().map(|own| own.map_or(0.0, |own| own.shade.drawn)).collect();
        let darkest = greatest_near(&drawn, width, (edge_pixels(size) / 2.0).round() as usize);
        let mut is_judged = vec![objects.is_none(); pose.names.len()];
        objects.into_iter().flatten().for_each(|&object| is_judged[object] = true);
        for (pixel, darkest) in pixels.iter_mut().zip(darkest) {
            pixel.take_if(|own| !is_judged[own.object]);
            if let Some(Verdict { shade, .. }) = pixel {
                let is_whole = f64::from(shade.asked - darkest) <= FAINT;
                shade.drawn = if is_whole { shade.asked } else { darkest };
            }
        }
        let noticed_area = (NOTICED_SHARE * pixels.len() as f64).max(LEAST_NOTICED);
        Self { pose, plans, pixels, width, noticed_area }
    }

    pub fn verdicts(&self) -> impl Iterator<Item = &Verdict> + Clone {
        self.pixels.iter().flatten()
    }

    pub fn sum(&self, amount: impl Fn(&Verdict) -> f32) -> f64 {
        self.verdicts().fold(0.0, |sum, verdict| sum + f64::from(amount(verdict)))
    }

    /// The sum of an amount over each object's pixels.
    pub fn by_object(&self, amount: impl Fn(&Verdict) -> f32) -> Vec<f64> {
        let mut sums = vec![0.0; self.pose.names.len()];
        self.verdicts().for_each(|verdict| sums[verdict.object] += f64::from(amount(verdict)));
        sums
    }

    /// The indices of the pixels of which something is true.
    pub fn indices(&self, is_in: impl Fn(&Verdict) -> bool) -> Vec<usize> {
        let is_in = |&index: &usize| self.pixels[index].as_ref().is_some_and(&is_in);
        (0..self.pixels.len()).filter(is_in).collect()
    }
}
