//! What a person would make of each pixel, seen among its neighbours.
//!
//! Lengths and areas are shares of the picture, so that a verdict holds at any size.

use standee::Activation;
use standee_pose::Pose;

use super::patches::{greatest_near, patches};
use super::samples::Sample;
use crate::WRONG;

/// An edge may be this share of the picture's height out of place unnoticed: a pixel at 640x360.
const SLIP: f64 = 1.0 / 360.0;
/// An edge that is still [`WRONG`] this share of the picture's height away is blurred over about
/// four times as much, which looks smeared.
const BLUR: f64 = 1.0 / 120.0;
/// The share of the picture at which a patch catches the eye: 200 pixels at 640x360, which is the
/// shadow of a thin pole.
const NOTICED_SHARE: f64 = 1.0 / 1152.0;
/// In a tiny picture, fewer pixels than this can be the luck of where their middles fall.
const LEAST_NOTICED: f64 = 12.0;

/// The pixels of full shadow in the smallest patch that a person would notice.
pub(super) fn noticed_area(pixel_count: usize) -> f64 {
    (NOTICED_SHARE * pixel_count as f64).max(LEAST_NOTICED)
}

/// Amounts of shadow in one pixel: shares of a full one, weighed by how much it would show there.
#[derive(Clone, Copy, Default)]
pub(super) struct Pixel {
    pub cast: f32,
    /// The part of `cast` that lies within the sun's `distance`.
    pub asked: f32,
    /// The part of `asked` that was drawn there, or all but.
    pub drawn: f32,
    /// All of `asked`, if less than half was drawn.
    pub lost: f32,
    /// Set if light has spread to it, though it is well inside a shadow.
    pub blurred: f32,
    /// `asked` and `drawn` where they are set aside as a mesh's fine shadows on itself.
    pub relief: f32,
    pub relief_drawn: f32,
    /// Whether it was excused as an edge, though it is well away from any.
    pub is_excused_widely: bool,
}

pub(super) struct Survey<'a> {
    pub pose: &'a Pose,
    /// Along rows. Those that aren't judged are `None`, and empty.
    pub samples: Vec<Option<&'a Sample>>,
    pub pixels: Vec<Pixel>,
    pub width: usize,
    pub noticed_area: f64,
}

impl<'a> Survey<'a> {
    pub fn new(
        pose: &'a Pose,
        size: [u32; 2],
        all: &'a [Option<Sample>],
        object: Option<usize>,
    ) -> Self {
        let (width, area) = (size[0] as usize, all.len() as f64);
        // That of a 16:9 picture of the same area, so that shape doesn't matter.
        let height = (area * 9.0 / 16.0).sqrt();
        let greatest = |radius: f64, value: &dyn Fn(&Sample) -> Option<f32>| {
            let values = all.iter().map(|sample| sample.as_ref().and_then(value));
            let values: Vec<_> = values.map(|value| value.unwrap_or(f32::MIN)).collect();
            greatest_near(&values, width, radius.round().max(1.0) as usize)
        };
        let darkest_drawn = greatest(SLIP * height, &|sample| Some(sample.shade?.rendered));
        // Under a pixel, only that much of the neighbour's shadow is in reach.
        let slip_share = (SLIP * height).min(1.0) as f32;
        // A face that is turned from the sun is as dark as a shadow, and blurs into the light.
        let traced = |sample: &Sample| sample.shade.map_or(1.0, |shade| shade.traced);
        let darkest_traced = greatest(BLUR * height, &|sample| Some(traced(sample)));
        let least_negated = greatest(BLUR * height, &|sample| Some(-traced(sample)));
        let shows_relief = shows_relief(pose, object);

        let is_judged = |sample: &&Sample| object.is_none_or(|object| sample.object == object);
        let samples: Vec<_> = all.iter().map(|sample| sample.as_ref().filter(is_judged)).collect();
        let pixel = |index: usize| {
            let sample = samples[index]?;
            let lightest_traced = -least_negated[index];
            let mut pixel = Pixel {
                is_excused_widely: sample.is_edge && darkest_traced[index] == lightest_traced,
                ..Pixel::default()
            };
            // A shadow that shouldn't be there at all is no loss.
            let Some(shade) = sample.shade.filter(|_| !sample.is_buried) else {
                return Some(pixel);
            };
            let near = shade.rendered + slip_share * (darkest_drawn[index] - shade.rendered);
            let [cast, asked, drawn] =
                [shade.cast, shade.traced, near].map(|share| share.min(shade.cast) * shade.weight);
            let drawn = drawn.min(asked);
            if sample.is_relief && !shows_relief[sample.object] {
                (pixel.relief, pixel.relief_drawn) = (asked, drawn);
            } else {
                (pixel.cast, pixel.asked, pixel.drawn) = (cast, asked, drawn);
                pixel.lost = asked * f32::from(drawn < asked / 2.0);
                pixel.blurred = shade.weight * f32::from(shade.rendered < lightest_traced - WRONG);
            }
            Some(pixel)
        };
        Self {
            pose,
            pixels: (0..all.len()).map(|index| pixel(index).unwrap_or_default()).collect(),
            samples,
            width,
            noticed_area: noticed_area(all.len()),
        }
    }

    pub fn sum(&self, amount: impl Fn(&Pixel) -> f32) -> f64 {
        self.pixels.iter().fold(0.0, |sum, pixel| sum + f64::from(amount(pixel)))
    }

    pub fn sum_over(&self, patch: &[usize], amount: impl Fn(&Pixel) -> f32) -> f64 {
        let amounts = patch.iter().map(|&index| amount(&self.pixels[index]));
        amounts.map(f64::from).sum()
    }

    /// The patches of pixels that have some of an amount.
    pub fn patches(&self, amount: impl Fn(&Pixel) -> f32) -> Vec<Vec<usize>> {
        let has_some = self.pixels.iter().map(|pixel| amount(pixel) > 0.0);
        patches(has_some.collect(), self.width)
    }

    /// The sum of an amount over each object's pixels.
    pub fn by_object(&self, amount: impl Fn(&Sample, &Pixel) -> f32) -> Vec<f64> {
        let mut sums = vec![0.0; self.pose.names.len()];
        for (sample, pixel) in self.samples.iter().zip(&self.pixels) {
            if let Some(sample) = sample {
                sums[sample.object] += f64::from(amount(sample, pixel));
            }
        }
        sums
    }
}

/// For each object, whether its fine shadows on itself are wanted: it has a map for them, or it is
/// the one being judged.
fn shows_relief(pose: &Pose, judged: Option<usize>) -> Vec<bool> {
    let characters = pose.characters.iter();
    let close_ups = characters.filter(|character| character.shadow.activation != Activation::Off);
    let mut shows = vec![false; pose.names.len()];
    for object in close_ups.map(|character| character.id as usize).chain(judged) {
        if let Some(shows) = shows.get_mut(object) {
            *shows = true;
        }
    }
    shows
}
