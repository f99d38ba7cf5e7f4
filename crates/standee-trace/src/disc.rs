//! Averaging over the sun's disc, with rays spent only where there is a penumbra.
//!
//! Points of the disc are in the unit circle.

use std::f64::consts::TAU;

use glam::DVec2;

/// Rays to the rim, which look for any sign of a penumbra.
const RIM_RAYS: u32 = 6;
/// Rays for a penumbra, and for one that is so wide that the first count would show as bands.
const RAYS: [u32; 2] = [32, 256];
/// A penumbra is that wide if it changes by less than this over two pixels.
const GENTLE: f64 = 0.3;
/// Rays that differ by less than the first are all alike, and by less than the second need few.
const SPREADS: [f64; 2] = [0.02, 0.25];
/// Radians. Turning by this again and again leaves the least gaps.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// What some rays let through.
#[derive(Clone, Copy)]
struct Estimate {
    mean: f64,
    /// From the least to the most.
    spread: f64,
}

impl Estimate {
    fn of(shares: impl Iterator<Item = f64>) -> Self {
        let (mut sum, mut count, mut least, mut most) = (0.0, 0.0, 1.0_f64, 0.0_f64);
        for share in shares {
            (sum, count, least, most) =
                (sum + share, count + 1.0, least.min(share), most.max(share));
        }
        Self { mean: sum / count, spread: most - least }
    }

    /// From the middle and the rim. Each `turn` looks at other points of that.
    fn glance(turn: usize, through: impl Fn(DVec2) -> f64) -> Self {
        let rim = ring(RIM_RAYS, GOLDEN_ANGLE * turn as f64);
        Self::of(rim.chain([DVec2::ZERO]).map(through))
    }

    fn is_penumbra(&self) -> bool {
        self.spread > SPREADS[0]
    }
}

/// The rough mean of `through`.
pub(crate) fn mean(through: impl Fn(DVec2) -> f64) -> f64 {
    let glance = Estimate::glance(0, &through);
    match glance.is_penumbra() {
        true => Estimate::of(sunflower(RAYS[0]).map(through)).mean,
        false => glance.mean,
    }
}

/// The mean of `through` for each pixel of a row. A thin caster can slip between one pixel's few
/// rays, so a penumbra that any pixel finds is followed to its ends.
pub(crate) fn means_along_row(width: usize, through: impl Fn(usize, DVec2) -> f64) -> Vec<f64> {
    let estimate = |x, rays| Estimate::of(sunflower(rays).map(|place| through(x, place)));
    let mut row: Vec<_> =
        (0..width).map(|x| Estimate::glance(x, |place| through(x, place))).collect();
    let within = |reach: usize, x: usize| x.saturating_sub(reach)..(x + reach + 1).min(width);

    let mut is_sampled = vec![false; width];
    let mut wanted: Vec<_> = (0..width).filter(|&x| row[x].is_penumbra()).collect();
    while let Some(x) = wanted.pop() {
        if !std::mem::replace(&mut is_sampled[x], true) {
            row[x] = estimate(x, RAYS[0]);
            wanted.extend(within(1, x).filter(|_| row[x].is_penumbra()));
        }
    }
    let finest = |x: usize| {
        let is_gentle = within(2, x).all(|other| (row[other].mean - row[x].mean).abs() < GENTLE);
        if is_gentle && row[x].spread > SPREADS[1] { estimate(x, RAYS[1]) } else { row[x] }.mean
    };
    (0..width).map(finest).collect()
}

/// Points spread evenly around the rim, from an angle.
pub(crate) fn ring(count: u32, angle: f64) -> impl Iterator<Item = DVec2> {
    turning(angle, TAU / f64::from(count)).take(count as usize)
}

/// Points spread evenly over the disc, from the rim inward.
pub(crate) fn sunflower(count: u32) -> impl Iterator<Item = DVec2> {
    let radius = move |index| ((f64::from(index) + 0.5) / f64::from(count)).sqrt();
    let radii = (0..count).rev().map(radius);
    turning(0.0, GOLDEN_ANGLE).zip(radii).map(|(direction, radius)| direction * radius)
}

fn turning(first: f64, step: f64) -> impl Iterator<Item = DVec2> {
    let step = DVec2::from_angle(step);
    std::iter::successors(Some(DVec2::from_angle(first)), move |last| Some(step.rotate(*last)))
}
