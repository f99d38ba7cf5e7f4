//! What the sun and the lamps have in common, so that one judge serves both.

use standee::{Activation, Filter};
use standee_pose::Pose;

use crate::receiver::{Probe, Receiver};

/// The sun or the lamps, as one camera's picture receives them.
pub(crate) trait Lighting: Sync {
    /// For each pixel of a row, the share of the light that nothing blocks.
    fn unblocked(&self, row: &[Option<&Receiver>]) -> Vec<f64>;

    /// That share, roughly, for a probe.
    fn probe(&self, receiver: &Receiver, probe: Probe) -> f64;

    fn exposure(&self, receiver: &Receiver) -> Exposure;

    /// The shade that is cast on a receiver, but that the scene's own distance takes away.
    fn cut_off(&self, _receiver: &Receiver, _unblocked: f64) -> f64 {
        0.0
    }

    /// Whether a receiver's shadows must be as soft as the light's size makes them.
    fn asks_for_penumbrae(&self, _receiver: &Receiver) -> bool {
        false
    }

    /// Whether some caster is so near that its penumbra is narrower than `width`.
    fn has_thin_penumbra(&self, _receiver: &Receiver, _width: f64) -> bool {
        false
    }
}

/// How shade shows on one receiver.
#[derive(Clone, Copy)]
pub(crate) struct Exposure {
    /// Its value in the view with nothing blocked, from 0 to 1.
    pub lit: f64,
    /// The share of that which full shade takes away.
    pub strength: f64,
    /// How much a shadow there would show in colour, from 0 to 1. A face that the light only grazes
    /// is dark already.
    pub weight: f64,
}

impl Exposure {
    /// Its value in the view.
    pub fn value(&self, unblocked: f64) -> f64 {
        self.lit * (1.0 - self.strength * (1.0 - unblocked))
    }
}

pub(crate) fn to_byte(value: f64) -> u8 {
    (255.0 * value).round() as u8
}

/// For each object, the filter of its unique shadow, if it has one.
pub(crate) fn own_filters(pose: &Pose) -> Vec<Option<Filter>> {
    let mut filters = vec![None; pose.names.len()];
    for character in pose.characters.iter().filter(|own| own.shadow.activation != Activation::Off) {
        filters[character.id as usize] = Some(character.shadow.filter);
    }
    filters
}
