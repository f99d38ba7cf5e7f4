//! How a caster that turns to the light lies against the card that it stands in for.

use glam::DVec3;

#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub pivot: DVec3,
    /// The caster's right and up, which are square to each other.
    pub axes: [DVec3; 2],
    /// The card's.
    pub standing_axes: [DVec3; 2],
}

impl Turned {
    /// The point of the card that matches one of the caster.
    pub fn standing_point(&self, on_caster: DVec3) -> DVec3 {
        let [x, y] = self.axes.map(|axis| axis.dot(on_caster - self.pivot) / axis.length_squared());
        self.pivot + self.standing_axes[0] * x + self.standing_axes[1] * y
    }

    /// The point of the upright line that it turns about, level with another.
    pub fn axis_beside(&self, point: DVec3) -> DVec3 {
        self.pivot.with_y(point.y)
    }
}
