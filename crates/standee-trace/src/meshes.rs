//! The meshes, as triangles in the world.

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use standee_pose::{Cast, Part, Vertex};

use crate::bvh::{Bvh, Ray};
use crate::textures;

#[derive(Clone)]
struct Triangle<'a> {
    corner: DVec3,
    edges: [DVec3; 2],
    part: &'a Part,
    vertices: [&'a Vertex; 3],
}

/// Where a camera's ray meets a mesh.
pub(crate) struct MeshHit {
    pub object: usize,
    /// Unit, and on the camera's side.
    pub face_normal: DVec3,
    /// The interpolated normal, turned over with the face.
    pub normal: DVec3,
    pub receives: bool,
}

pub(crate) struct Meshes<'a>(Bvh<Triangle<'a>>);

impl<'a> Meshes<'a> {
    /// Each part comes with a transform of the world that moves it on.
    pub fn new(parts: impl Iterator<Item = (&'a Part, DAffine3)>) -> Self {
        let triangles = parts.flat_map(|(part, moved)| {
            let world_from_local = moved * part.world_from_local.as_daffine3();
            part.geometry.indices.as_chunks().0.iter().map(move |indices: &[u32; 3]| {
                let vertices = indices.map(|index| &part.vertices()[index as usize]);
                let [a, b, c] = vertices.map(|vertex| {
                    world_from_local.transform_point3(Vec3::from(vertex.position).into())
                });
                Triangle { corner: a, edges: [b - a, c - a], part, vertices }
            })
        });
        let corners = |one: &Triangle| {
            [DVec3::ZERO, one.edges[0], one.edges[1]].map(|edge| one.corner + edge)
        };
        Self(Bvh::new(triangles.collect(), corners))
    }

    /// What a camera sees along a ray. The backs of one-sided triangles are not seen.
    pub fn seen(&self, ray: Ray) -> Option<(f64, MeshHit)> {
        let (distance, (triangle, weights, front)) = self.0.nearest(ray, |triangle| {
            let (distance, weights) = triangle.hit(ray)?;
            let front = triangle.front();
            let is_seen = triangle.part.material.double_sided || front.dot(ray.direction) < 0.0;
            (is_seen && triangle.part.finish.is_in_shadow_views() && triangle.is_solid(weights))
                .then_some((distance, (triangle, weights, front)))
        })?;
        let world_from_local = triangle.part.world_from_local.matrix3.inverse().transpose();
        let normal_at =
            |vertex: &Vertex| (world_from_local * Vec3::from(vertex.normal)).normalize().as_dvec3();
        let side = -front.dot(ray.direction).signum();
        let hit = MeshHit {
            object: triangle.part.object,
            face_normal: front.normalize() * side,
            normal: triangle.blend(weights, normal_at).normalize() * side,
            receives: triangle.part.finish.receives,
        };
        Some((distance, hit))
    }

    /// Whether any triangle stops most of a ray toward a light, within `reach`.
    pub fn block(&self, ray: Ray, reach: f64) -> bool {
        self.objects_block(|_| true, ray, reach)
    }

    /// As [`block`](Self::block), for the triangles of the objects that count.
    pub fn objects_block(&self, counts: impl Fn(usize) -> bool, ray: Ray, reach: f64) -> bool {
        self.stop(ray, reach, |object, _, share| counts(object) && share >= 0.5)
    }

    /// Whether `stops` is true of any caster along a ray toward a light. It is given the caster's
    /// object, what that casts, and the share of the light that it stops.
    pub fn stop(
        &self,
        ray: Ray,
        reach: f64,
        mut stops: impl FnMut(usize, Cast, f64) -> bool,
    ) -> bool {
        self.0.any(ray, |triangle| {
            let share = triangle.stopped_share(ray, reach);
            share.is_some_and(|share| stops(triangle.part.object, triangle.part.finish.cast, share))
        })
    }
}

impl Triangle<'_> {
    /// The distance and the vertices' weights, unless the ray misses.
    fn hit(&self, ray: Ray) -> Option<(f64, [f64; 3])> {
        let (distance, [u, v]) = ray.meet(self.corner, self.edges)?;
        let weights = [1.0 - u - v, u, v];
        // Neighbours overlap by a hair, so that no ray slips between them.
        let is_inside = weights.iter().all(|&weight| weight >= -1e-9);
        is_inside.then_some((distance, weights))
    }

    /// Across it, to its front.
    fn front(&self) -> DVec3 {
        let handedness = f64::from(self.part.world_from_local.matrix3.determinant());
        self.edges[0].cross(self.edges[1]) * handedness
    }

    fn is_solid(&self, weights: [f64; 3]) -> bool {
        self.part.material.alpha_cutoff.is_none_or(|cutoff| self.alpha(weights) >= cutoff.into())
    }

    fn stopped_share(&self, ray: Ray, reach: f64) -> Option<f64> {
        let (_, weights) = self.hit(ray).filter(|hit| hit.0 <= reach)?;
        let finish = &self.part.finish;
        let faces_light = finish.casts_backs || self.front().dot(ray.direction) > 0.0;
        let casts = faces_light && finish.cast != Cast::No;
        casts.then(|| match finish.blends {
            true => self.alpha(weights).min(1.0),
            false => self.is_solid(weights).into(),
        })
    }

    fn alpha(&self, weights: [f64; 3]) -> f64 {
        let material = &self.part.material;
        let from_texture = material.texture.as_ref().map_or(1.0, |texture| {
            let uv: DVec2 = self.blend(weights, |vertex| Vec2::from(vertex.uv).as_dvec2());
            textures::sample(&texture.image, textures::ALPHA, uv, texture.wrap, texture.nearest)
        });
        let opacity = self.part.finish.alpha_factor();
        from_texture
            * f64::from(material.color[3] * opacity)
            * self.blend(weights, |vertex| f64::from(vertex.color[3]))
    }

    fn blend<T>(&self, weights: [f64; 3], value: impl Fn(&Vertex) -> T) -> T
    where
        T: std::ops::Mul<f64, Output = T> + std::iter::Sum,
    {
        self.vertices.iter().zip(weights).map(|(vertex, weight)| value(vertex) * weight).sum()
    }
}
