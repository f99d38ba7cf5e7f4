//! The pieces that meshes are made of.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use standee::Cast;

use crate::{Finish, Geometry, Material, Vertex};

/// Triangles of one material, placed in the world.
#[derive(Clone, Debug)]
pub struct Part {
    /// The index of its object in [`Pose::names`](crate::Pose::names).
    pub object: usize,
    /// The triangles at rest. Parts that look alike share one allocation, from pose to pose too.
    pub geometry: Arc<Geometry>,
    /// Replaces the geometry's vertices when a skin or morph target has moved them.
    /// While they hold still, every pose shares one allocation.
    pub deformed: Option<Arc<[Vertex]>>,
    /// Shared as the geometry is.
    pub material: Arc<Material>,
    /// How it casts and receives.
    pub finish: Finish,
    /// Multiplies the material's linear colour.
    pub color: Vec3,
    /// May mirror, which reverses the winding.
    pub world_from_local: Affine3A,
    /// Holds the posed vertices.
    pub world_bounds: standee::Aabb,
    /// Whether a clip or a path moves it, or it turns with its [card](crate::Pose::mesh_cards).
    pub moves: bool,
}

impl Part {
    /// The posed vertices, in local space.
    pub fn vertices(&self) -> &[Vertex] {
        self.deformed.as_deref().unwrap_or(&self.geometry.vertices)
    }

    /// Whether it spares any of its own object its shadow. What is half clear spares none.
    pub fn spares_any(&self) -> bool {
        self.finish.cast.spares_any() && !self.finish.blends
    }

    /// Whether it casts nothing on a part of an object that has this `cast`, for what they are to each other.
    pub fn spares(&self, object: usize, cast: Cast) -> bool {
        match self.object == object {
            true => self.spares_any() && self.finish.cast.spares(cast),
            false => self.finish.cast == Cast::OnSelf,
        }
    }

    /// Each triangle's corners in the world, counter-clockwise from the front.
    pub fn world_triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let is_mirrored = self.world_from_local.matrix3.determinant() < 0.0;
        let corner = |index: u32| {
            let local = self.vertices()[index as usize].position;
            self.world_from_local.transform_point3(local.into())
        };
        let triangles = self.geometry.indices.as_chunks().0.iter();
        triangles.map(move |&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner))
    }
}
