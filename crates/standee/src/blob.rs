//! The spot that marks where a jump will land.

use glam::Vec3;

/// A soft dark spot on the surfaces straight below a point, whatever the sun does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blob {
    /// The character's feet.
    pub position: [f32; 3],
    /// Where the spot has faded to nothing.
    pub radius: f32,
    /// How far down it reaches. It falls on every floor within this, so where floors are stacked,
    /// set it a little past the distance to the ground. Default 4 m.
    pub reach: f32,
    /// The share of the light that its middle takes away. Default 0.6.
    pub strength: f32,
}

impl Blob {
    /// A blob below `position`.
    pub fn new(position: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self {
            position: position.into(),
            radius,
            reach: 4.0,
            strength: 0.6,
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        Vec3::from(self.position).is_finite()
            && [self.radius, self.reach, self.strength]
                .iter()
                .all(|value| value.is_finite() && *value > 0.0)
    }
}
