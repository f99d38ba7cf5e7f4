//! A game's own flat meshes, treated as one sprite is.

use glam::{Quat, Vec2, Vec3};

use crate::{Aabb, Billboard, Caster};

/// The card that some flat meshes make together: a quad, or the parts of a paper doll. They turn to
/// the camera as one, cast as one silhouette, and never shade each other.
///
/// It describes the meshes as the host has placed them. The functions in
/// [`wgsl::SPRITES`](crate::wgsl::SPRITES) turn them from there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshCard {
    /// The point that it turns about, usually between its feet.
    pub pivot: [f32; 3],
    /// How it is turned when drawn. A fixed or flat card stays as it was placed.
    pub billboard: Billboard,
    /// What casts its shadow.
    pub caster: Caster,
    /// Which way its front was placed facing: 0 is +Z, and a quarter turn is +X.
    pub yaw: f32,
    /// How far its top was tipped toward its front. It lies face up at minus a quarter turn.
    pub pitch: f32,
    /// How far it reaches from the pivot, across and up or down, in metres. See [`hold`](Self::hold).
    pub reach: [f32; 2],
}

impl MeshCard {
    /// An upright card with nothing in it yet, placed facing +Z, which casts its full silhouette.
    pub fn new(pivot: impl Into<[f32; 3]>) -> Self {
        Self {
            pivot: pivot.into(),
            billboard: Billboard::Upright,
            caster: Caster::FaceSun,
            yaw: 0.0,
            pitch: 0.0,
            reach: [0.0; 2],
        }
    }

    /// The quaternion, as `[x, y, z, w]`, that turns a card in the XY plane to its yaw and pitch.
    pub fn rotation(&self) -> [f32; 4] {
        (Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch)).into()
    }

    /// Grows its reach to hold some points of its meshes, as they were placed in the world.
    pub fn hold<P: Into<[f32; 3]>>(&mut self, world_points: impl IntoIterator<Item = P>) {
        let card_from_world = Quat::from_array(self.rotation()).inverse();
        for point in world_points {
            let offset = card_from_world * (Vec3::from(point.into()) - Vec3::from(self.pivot));
            let reach = Vec2::new(offset.x.hypot(offset.z), offset.y.abs());
            self.reach = reach.max(self.reach.into()).into();
        }
    }

    /// How far it and its caster reach from the pivot, however they turn.
    pub fn radius(&self) -> f32 {
        Vec2::from(self.reach).length()
    }

    /// Holds it and its caster, however they turn.
    pub fn world_bounds(&self) -> Aabb {
        let (pivot, radius) = (Vec3::from(self.pivot), self.radius());
        Aabb::new(pivot - radius, pivot + radius)
    }
}
