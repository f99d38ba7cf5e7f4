//! How a caster that turns to the light lies against the card that it stands in for.

use glam::{DMat3, DVec2, DVec3};

#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub pivot: DVec3,
    /// The level unit vector that the caster faces.
    pub front: DVec3,
    /// The caster's right and up. Where it leans, they needn't be square to each other.
    pub axes: [DVec3; 2],
    /// The card's.
    pub standing_axes: [DVec3; 2],
}

impl Turned {
    pub fn on_caster(&self, place: DVec2) -> DVec3 {
        self.pivot + self.axes[0] * place.x + self.axes[1] * place.y
    }

    pub fn on_card(&self, place: DVec2) -> DVec3 {
        self.pivot + self.standing_axes[0] * place.x + self.standing_axes[1] * place.y
    }

    /// The least extent that holds some points in the plane of `axes`.
    pub fn extent(&self, [x, y]: [DVec3; 2], points: impl IntoIterator<Item = DVec3>) -> Extent {
        let place_from_offset = DMat3::from_cols(x, y, x.cross(y)).inverse();
        points.into_iter().fold(Extent::EMPTY, |extent, point| {
            let place = place_from_offset * (point - self.pivot);
            extent.union(Extent { half_width: place.x.abs(), bottom: place.y, top: place.y })
        })
    }

    /// The point of the upright line that it turns about, level with another.
    pub fn axis_beside(&self, point: DVec3) -> DVec3 {
        self.pivot.with_y(point.y)
    }
}

/// A rectangle on a card, which is as wide to each side of the pivot. Metres.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub half_width: f64,
    pub bottom: f64,
    pub top: f64,
}

impl Extent {
    pub const EMPTY: Self = Self { half_width: 0.0, bottom: f64::INFINITY, top: f64::NEG_INFINITY };

    pub fn union(self, other: Self) -> Self {
        Self {
            half_width: self.half_width.max(other.half_width),
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
        }
    }

    /// Its place at shares of its width and height, from the bottom left.
    pub fn place(&self, shares: DVec2) -> DVec2 {
        let least = DVec2::new(-self.half_width, self.bottom);
        least + (DVec2::new(self.half_width, self.top) - least) * shares
    }

    /// How far an offset from the pivot is outside the upright cylinder that it sweeps.
    pub fn clearance(&self, offset: DVec3) -> f64 {
        let beside = offset.x.hypot(offset.z) - self.half_width;
        beside.max(self.bottom - offset.y).max(offset.y - self.top)
    }
}
