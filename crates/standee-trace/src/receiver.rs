//! The points that ask whether light reaches them.

use glam::{DVec2, DVec3};
use standee::Cast;

use crate::bvh::Ray;
use crate::meshes::Smoothing;

/// Rays start this far off their surface: more than `f32` vertices are rounded by, nearby.
const CLEARANCE: f64 = 2e-5;

/// A point that a pixel shows.
pub(crate) struct Receiver {
    pub object: usize,
    /// Where it looks up the sun's shadow.
    pub position: DVec3,
    /// Where it is drawn.
    pub drawn_position: DVec3,
    /// Where it stands among other things, and so where lamps light it.
    pub standing_position: DVec3,
    /// Where the sun's distance is measured to.
    pub fade_position: DVec3,
    /// On a card, how far toward the sun its own caster lies. Casters that turn stand for whole
    /// bodies, so only those beyond its own shade it.
    pub past_own_caster: f64,
    /// Of the plane that it lies in.
    pub face_normal: DVec3,
    /// The normal that a mesh is shaded with; `None` for a card, which is lit from both sides.
    pub mesh_normal: Option<DVec3>,
    pub smoothing: Smoothing,
    /// The upward part of its normal, for blobs.
    pub upness: f64,
    /// Whether it is on art that is filtered, and so has an outline as wide as a pixel.
    pub is_filtered: bool,
    /// Whether it blends, and so may not hide what is behind it.
    pub blends: bool,
    /// What its part casts, which decides what else of its object casts on it.
    pub cast: Cast,
    /// Whether shadows fall on it.
    pub receives: bool,
    /// Whether it was to look up its shadow on its caster, at a place that is in a wall.
    pub is_buried: bool,
}

/// Which way a probe leans, where the scene leaves room for doubt.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Seek {
    Light,
    Shade,
}

/// A look at the light beside a receiver.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    /// Metres, across the light.
    pub aside: DVec2,
    pub seeks: Seek,
}

impl Receiver {
    /// For a sprite's point that only its depth offset shows: it is lit as the sprite's middle is.
    pub fn on_axis(self, pivot: [f32; 3]) -> Self {
        let pivot = DVec3::from(pivot.map(f64::from));
        let position = pivot.with_y(self.standing_position.y.max(pivot.y));
        Self {
            position,
            fade_position: position,
            standing_position: position,
            past_own_caster: 0.0,
            ..self
        }
    }

    /// A ray from a point of its surface, or near it.
    pub fn ray(&self, from: DVec3, direction: DVec3) -> Ray {
        let clear = self.mesh_normal.map_or(direction, |_| self.face_normal);
        let clearance = CLEARANCE + 1e-7 * self.position.abs().max_element();
        Ray { origin: from + clear * clearance, direction }
    }

    /// From the receiver to where a probe starts. It rises toward the light until it is out of the
    /// receiver's own surface.
    pub fn offset_of(&self, probe: Probe, toward_light: DVec3) -> DVec3 {
        let (x, y) = toward_light.any_orthonormal_pair();
        let aside = x * probe.aside.x + y * probe.aside.y;
        let planes = match self.mesh_normal {
            Some(normal) => [normal, self.face_normal],
            // A card has only the ground to keep out of, and only if it lies on it.
            None => [DVec3::Y * self.upness.round(); 2],
        };
        let rise = planes.map(|normal| match normal.dot(toward_light) {
            cosine if cosine > 0.0 => -aside.dot(normal) / cosine,
            _ => 0.0,
        });
        aside + toward_light * rise[0].max(rise[1]).max(0.0)
    }
}
