//! Pixels that can't be judged, since the picture has things in it that the pose lacks.

use glam::{DVec3, Vec3};
use standee::Aabb;

use crate::bvh::{Bvh, Ray};

/// What a [`Tracer`](crate::Tracer) leaves unjudged. Start from [`default`](Self::default).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Exclusions {
    /// For each pixel along rows, whether it is left out. Those past its end are not.
    pub pixels: Vec<bool>,
    /// The objects whose own pixels are left out, in order. They still cast.
    pub objects: Vec<usize>,
    /// The world bounds of what may hide a pixel, but isn't in the pose.
    pub drawn: Vec<Aabb>,
    /// The same for what may shade one.
    pub casting: Vec<Aabb>,
}

/// Boxes in which anything may lie.
pub(crate) struct Unknown(Bvh<[DVec3; 2]>);

impl Unknown {
    pub fn new(boxes: &[Aabb]) -> Self {
        let corners = |bounds: &Aabb| [bounds.min, bounds.max].map(|at| Vec3::from(at).as_dvec3());
        let valid = boxes.iter().filter(|bounds| bounds.is_valid());
        Self(Bvh::new(valid.map(corners).collect(), |&corners| corners))
    }

    /// Whether any lies along the first `reach` metres of a ray.
    pub fn lies_along(&self, ray: Ray, reach: f64) -> bool {
        self.0.any(ray, reach, |corners| {
            let [a, b] = corners.map(|corner| (corner - ray.origin) / ray.direction);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(reach)
        })
    }
}
