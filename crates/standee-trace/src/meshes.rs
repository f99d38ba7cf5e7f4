//! The meshes, as triangles in the world.

use glam::{DAffine3, DVec2, DVec3, Vec2, Vec3};
use standee_pose::{Cast, Light, Part, Vertex};

use crate::bvh::{Bvh, Ray};
use crate::{shells, textures};

#[derive(Clone)]
struct Triangle<'a> {
    corner: DVec3,
    edges: [DVec3; 2],
    part: &'a Part,
    vertices: [&'a Vertex; 3],
    casts_from_behind: bool,
}

/// Where a camera's ray meets a mesh.
pub(crate) struct MeshHit {
    pub object: usize,
    /// Unit, and on the camera's side.
    pub face_normal: DVec3,
    /// The interpolated normal, turned over with the face.
    pub normal: DVec3,
    pub receives: bool,
    pub blends: bool,
    pub cast: Cast,
    pub smoothing: Smoothing,
}

/// How a triangle differs from the smooth surface that its normals describe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Smoothing {
    /// From a point of the triangle up to that surface (Hanika, "Hacking the Shadow Terminator", 2021).
    pub lift: DVec3,
    /// How far away its neighbours may lie. 0 if it is flat.
    pub span: f64,
}

/// A caster on a ray toward a light.
pub(crate) struct Stop<'a> {
    pub part: &'a Part,
    pub distance: f64,
    /// Of the light.
    pub share: f64,
    /// Across its triangle, to the front. Of any length.
    pub front: DVec3,
}

pub(crate) struct Meshes<'a>(Bvh<Triangle<'a>>);

impl<'a> Meshes<'a> {
    /// Each part comes with a transform of the world that moves it on.
    pub fn new(parts: &[(&'a Part, DAffine3)], lights: &[Light]) -> Self {
        let sides =
            shells::casting_from_behind(&Vec::from_iter(parts.iter().map(|own| own.0)), lights);
        let triangles = parts.iter().zip(sides).flat_map(|(&(part, moved), casts_from_behind)| {
            let world_from_local = moved * part.world_from_local.as_daffine3();
            part.geometry.indices.as_chunks().0.iter().map(move |indices: &[u32; 3]| {
                let vertices = indices.map(|index| &part.vertices()[index as usize]);
                let [a, b, c] = vertices.map(|vertex| {
                    world_from_local.transform_point3(Vec3::from(vertex.position).into())
                });
                Triangle { corner: a, edges: [b - a, c - a], part, vertices, casts_from_behind }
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
        let normals = triangle.vertices.map(|vertex| normal_at(vertex) * side);
        let hit = MeshHit {
            object: triangle.part.object,
            face_normal: front.normalize() * side,
            normal: triangle.blend(weights, normal_at).normalize() * side,
            receives: triangle.part.finish.receives,
            blends: triangle.part.finish.blends,
            cast: triangle.part.finish.cast,
            smoothing: triangle.smoothing(ray.at(distance), weights, normals),
        };
        Some((distance, hit))
    }

    /// Whether `stops` is true of any caster along the first `reach` metres of a ray.
    pub fn stop(&self, ray: Ray, reach: f64, mut stops: impl FnMut(Stop) -> bool) -> bool {
        self.0.any(ray, reach, |triangle| triangle.stop(ray, reach).is_some_and(&mut stops))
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
        // Blending the vertices' alphas may round one that is just at the cutoff.
        let alpha = || self.alpha(weights) + 1e-5;
        self.part.material.alpha_cutoff.is_none_or(|cutoff| alpha() >= cutoff.into())
    }

    fn stop(&self, ray: Ray, reach: f64) -> Option<Stop<'_>> {
        let (distance, weights) = self.hit(ray).filter(|hit| hit.0 <= reach)?;
        let (part, front) = (self.part, self.front());
        let casts = self.casts_from_behind || front.dot(ray.direction) > 0.0;
        let share = match part.finish.blends {
            true => self.alpha(weights).min(1.0),
            false => self.is_solid(weights).into(),
        };
        let stop = Stop { part, distance, share, front };
        (casts && part.finish.cast != Cast::No && share > 0.0).then_some(stop)
    }

    /// `normals` are its corners', on the side that is seen.
    fn smoothing(&self, point: DVec3, weights: [f64; 3], normals: [DVec3; 3]) -> Smoothing {
        let corners = [DVec3::ZERO, self.edges[0], self.edges[1]].map(|edge| self.corner + edge);
        let up_to_tangent = |index: usize| {
            let depth = (corners[index] - point).dot(normals[index]).max(0.0);
            normals[index] * depth * weights[index]
        };
        let lift: DVec3 = (0..3).map(up_to_tangent).sum();
        let size = self.edges[0].length().max(self.edges[1].length());
        Smoothing { lift, span: if lift.length() > 1e-6 * size { 3.0 * size } else { 0.0 } }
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
