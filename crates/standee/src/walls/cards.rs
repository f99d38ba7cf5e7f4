//! What walls need to know of a card and of a light.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::facing::Facing;
use crate::{Aabb, Caster, Map, MeshCard, Sun};

/// A shadow is followed for this many of its card's heights.
pub(super) const LONGEST_SHADOW: f32 = 3.0;

/// A card whose caster turns to the light, and how many metres it reaches from its pivot.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningCard {
    pub(crate) pivot: Vec3,
    pub(crate) sideways: f32,
    pub(crate) above: f32,
    pub(crate) below: f32,
}

impl TurningCard {
    /// `None` if its caster doesn't turn.
    pub fn of_mesh_card(card: &MeshCard) -> Option<Self> {
        let [sideways, above] = card.reach;
        let turning = Self { pivot: card.pivot.into(), sideways, above, below: above };
        (card.caster == Caster::FaceSun).then_some(turning)
    }

    /// Grows to hold another, if that has the same pivot. Returns whether it has.
    pub(super) fn absorb(&mut self, other: &Self) -> bool {
        let is_layer = self.pivot == other.pivot;
        if is_layer {
            self.sideways = self.sideways.max(other.sideways);
            self.above = self.above.max(other.above);
            self.below = self.below.max(other.below);
        }
        is_layer
    }

    /// Holds every wall that its cuts depend on.
    pub(super) fn surroundings(&self, lean: f32) -> Aabb {
        let reach = 2.0 * self.sideways + (LONGEST_SHADOW + lean) * self.above.max(self.below);
        Aabb::new(self.pivot - reach, self.pivot + reach)
    }

    pub(super) fn key(&self) -> [u32; 6] {
        let Self { pivot, sideways, above, below } = *self;
        [pivot.x, pivot.y, pivot.z, sideways, above, below].map(f32::to_bits)
    }
}

/// A light that casters turn to.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TurningLight<'a> {
    source: Source,
    min_length: f32,
    pub(super) ignored: &'a [u64],
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Sun { toward_sun: Vec3, facing: Facing },
    Lamp { position: Vec3, range: f32 },
}

impl<'a> TurningLight<'a> {
    /// `None` at night.
    pub fn sun(sun: &Sun) -> Option<Self> {
        let toward_sun = Vec3::from(sun.toward_sun).try_normalize().filter(|_| sun.is_up())?;
        let source = Source::Sun { toward_sun, facing: sun.facing() };
        Some(Self { source, min_length: sun.shadow.min_length, ignored: &[] })
    }

    /// `min_length` is the sun's, and `ignored` are the walls that its light passes through.
    pub fn lamp(position: [f32; 3], range: f32, min_length: f32, ignored: &'a [u64]) -> Self {
        Self { source: Source::Lamp { position: position.into(), range }, min_length, ignored }
    }

    /// The lamp of a map. `None` if it is not a lamp's.
    pub fn of_lamp_map(map: &Map, min_length: f32, ignored: &'a [u64]) -> Option<Self> {
        Some(Self::lamp(map.lamp_position()?, map.receiver_ceiling, min_length, ignored))
    }

    /// The `front` under which a card's cuts are stored.
    pub fn front(&self, pivot: [f32; 3]) -> [f32; 3] {
        self.facing(pivot.into()).front.into()
    }

    pub(super) fn facing(&self, pivot: Vec3) -> Facing {
        match self.source {
            Source::Sun { facing, .. } => facing,
            Source::Lamp { .. } => Facing::new(self.seen_from(pivot), self.min_length, None),
        }
    }

    /// The unit vector toward it.
    pub(super) fn seen_from(&self, point: Vec3) -> Vec3 {
        match self.source {
            Source::Sun { toward_sun, .. } => toward_sun,
            Source::Lamp { position, .. } => (position - point).normalize_or(Vec3::Y),
        }
    }

    pub(super) fn reaches(&self, card: &TurningCard) -> bool {
        let Source::Lamp { position, range } = self.source else {
            return true;
        };
        let farthest = range + card.sideways + card.above.max(card.below);
        position.distance_squared(card.pivot) < farthest * farthest
    }

    /// At least the metres that a caster leans aside for each metre of its height.
    pub(super) fn greatest_lean(&self) -> f32 {
        let is_upright =
            matches!(self.source, Source::Sun { facing, .. } if facing.up.xz() == Vec2::ZERO);
        if is_upright { 0.0 } else { 1.5 * self.min_length }
    }

    /// All that a card's cuts depend on.
    pub(super) fn key(&self) -> [u32; 8] {
        let (place, up) = match self.source {
            Source::Sun { toward_sun, facing } => (toward_sun, facing.up),
            Source::Lamp { position, .. } => (position, Vec3::ZERO),
        };
        let mix = |sum: u64, id: &u64| (sum ^ id).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let ignored = (self.ignored.iter().fold(1, mix) >> 32) as u32;
        let ([x, y, z], up) = (place.to_array().map(f32::to_bits), up.to_array().map(f32::to_bits));
        [x, y, z, up[0], up[1], up[2], self.min_length.to_bits(), ignored]
    }
}
