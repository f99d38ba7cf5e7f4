//! Samples keyframes, as appendix C of the glTF specification defines.

use glam::{Vec3, Vec4};

use super::transform::{Transform, unit_rotation};

#[derive(Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
    /// Seconds. A clip of none is a pose.
    pub duration: f32,
}

impl Clip {
    pub fn new(name: String, channels: Vec<Channel>) -> Self {
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        Self { name, duration: ends.fold(0.0, f32::max), channels }
    }

    /// Where the loop has got to.
    pub fn looped(&self, seconds: f32) -> f32 {
        if self.duration > 0.0 { seconds.rem_euclid(self.duration) } else { 0.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Interpolation {
    Step,
    Linear,
    Cubic,
}

impl Interpolation {
    /// A cubic key has a tangent before its value and another after.
    pub fn values_per_key(self) -> usize {
        if self == Self::Cubic { 3 } else { 1 }
    }
}

/// One property of one node over time.
#[derive(Debug)]
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In order, and never empty.
    pub times: Vec<f32>,
    pub values: Vec<f32>,
}

/// A moment between two keys.
struct Between {
    keys: [usize; 2],
    /// Seconds from one to the other.
    span: f32,
    /// From 0 to 1.
    progress: f32,
}

impl Channel {
    /// Exporters key every joint, whether it moves or not.
    pub fn varies(&self) -> bool {
        let mut keys = self.values.chunks(self.values.len() / self.times.len());
        let first = keys.next();
        match self.interpolation {
            Interpolation::Cubic => self.times.len() > 1,
            _ => keys.any(|key| Some(key) != first),
        }
    }

    /// Sets its property of a node to the value at `seconds`.
    pub fn apply(&self, seconds: f32, transform: &mut Transform, weights: &mut [f32]) {
        let at = self.between(seconds);
        let vector = || Vec3::from_array(std::array::from_fn(|lane| self.sample(&at, lane)));
        match self.property {
            Property::Translation => transform.translation = vector(),
            Property::Scale => transform.scale = vector(),
            Property::Rotation if self.interpolation == Interpolation::Linear => {
                let [from, to] =
                    at.keys.map(|key| unit_rotation(Vec4::from_slice(&self.values[4 * key..])));
                transform.rotation = from.slerp(to, at.progress);
            }
            Property::Rotation => {
                transform.rotation =
                    unit_rotation(std::array::from_fn(|lane| self.sample(&at, lane)).into());
            }
            Property::Weights => {
                for (lane, weight) in weights.iter_mut().enumerate() {
                    *weight = self.sample(&at, lane);
                }
            }
        }
    }

    fn between(&self, seconds: f32) -> Between {
        let passed = self.times.partition_point(|&time| time <= seconds);
        let keys = [passed.saturating_sub(1), passed.min(self.times.len() - 1)];
        let span = self.times[keys[1]] - self.times[keys[0]];
        let progress = if span > 0.0 { (seconds - self.times[keys[0]]) / span } else { 0.0 };
        Between { keys, span, progress }
    }

    fn sample(&self, at: &Between, lane: usize) -> f32 {
        let per_key = self.interpolation.values_per_key();
        let width = self.values.len() / self.times.len() / per_key;
        let value = |key: usize, slot: usize| self.values[(key * per_key + slot) * width + lane];
        let ([from, to], t) = (at.keys, at.progress);
        match self.interpolation {
            Interpolation::Step => value(from, 0),
            Interpolation::Linear => value(from, 0) + (value(to, 0) - value(from, 0)) * t,
            Interpolation::Cubic => {
                let ease = t * t * (3.0 - 2.0 * t);
                let tangents = (1.0 - t) * value(from, 2) - t * value(to, 0);
                (1.0 - ease) * value(from, 1)
                    + ease * value(to, 1)
                    + at.span * t * (1.0 - t) * tangents
            }
        }
    }
}
