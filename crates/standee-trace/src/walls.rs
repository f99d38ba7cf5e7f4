//! The walls that a turned caster doesn't cast through.

use glam::DVec3;

use crate::bvh::Ray;
use crate::meshes::{Meshes, Stop};
use crate::turned::{Extent, Turned};

/// The most that the unit normal of a face which must be a wall points up or down.
const STEEP: f64 = 0.7;
/// Metres. What is less tall, such as the rail of a fence, is no wall.
const LEAST_HEIGHT: f64 = 0.2;
/// The steps in which a window's sill and lintel are sought.
const WINDOW_STEPS: u32 = 12;

#[derive(Clone, Copy)]
pub(crate) struct Walls<'a, 'pose> {
    meshes: &'a Meshes<'pose>,
    /// Objects.
    ignored: &'a [usize],
    are_certain: bool,
}

impl<'a, 'pose> Walls<'a, 'pose> {
    /// All solid faces but those of the `ignored` objects.
    pub fn new(meshes: &'a Meshes<'pose>, ignored: &'a [usize]) -> Self {
        Self { meshes, ignored, are_certain: false }
    }

    /// Those that a renderer must find: the steep faces of still meshes with no cut-out holes.
    pub fn certain(self) -> Self {
        Self { are_certain: true, ..self }
    }

    /// Whether one stands between two points. From inside a mesh, its own faces are no wall.
    pub fn stand_between(&self, from: DVec3, to: DVec3) -> bool {
        let (ray, length) = Ray::between(from, to);
        self.meshes.stop(ray, length, |stop| {
            let is_facing = stop.part.material.double_sided || stop.front.dot(ray.direction) < 0.0;
            self.counts(&stop) && (is_facing || !self.is_enclosed(ray, &stop))
        })
    }

    /// Whether they hide both a point of a caster, and its shadow on a receiver, from its axis. A
    /// short shadow is followed as far as the point is from the axis, so a post hides none.
    pub fn hide(&self, turned: Turned, point: DVec3, receiver: DVec3) -> bool {
        let axis = turned.axis_beside(point);
        if !(self.stand_tall_between(axis, point) && self.stand_tall_between(axis, receiver)) {
            return false;
        }
        let outward = (point - axis).dot(turned.axes[0]).abs();
        let shortfall = outward - (point - receiver).dot(turned.front);
        let end = receiver - turned.front * shortfall;
        shortfall <= 0.0
            || [axis, receiver].into_iter().any(|from| self.stand_tall_between(from, end))
    }

    /// Whether a point of a caster is past one, or past a window in one.
    pub fn may_cut(&self, turned: Turned, cell: Extent, point: DVec3) -> bool {
        let is_past = |point| self.stand_between(turned.axis_beside(point), point);
        let (up, height) = (turned.axes[1], (point - turned.pivot).y / turned.axes[1].y);
        let has_wall_toward = |end: f64| {
            let step = up * (end - height) / f64::from(WINDOW_STEPS + 1);
            (1..=WINDOW_STEPS).any(|index| is_past(point + step * f64::from(index)))
        };
        is_past(point) || has_wall_toward(cell.top) && has_wall_toward(cell.bottom)
    }

    /// As [`stand_between`](Self::stand_between), for one of at least the least height.
    fn stand_tall_between(&self, from: DVec3, to: DVec3) -> bool {
        let stands = |share: f64| {
            let rise = DVec3::Y * share * LEAST_HEIGHT;
            self.stand_between(from + rise, to + rise)
        };
        let ends = [[0.5, 1.0], [-0.5, 0.5], [-0.5, -1.0]];
        stands(0.0) && ends.into_iter().any(|pair| pair.into_iter().all(stands))
    }

    fn counts(&self, stop: &Stop) -> bool {
        let part = stop.part;
        let is_certain = || {
            let is_whole = part.material.alpha_cutoff.is_none() && !part.finish.blends;
            let is_still = !part.moves && part.deformed.is_none();
            is_whole && is_still && stop.front.normalize().y.abs() < STEEP
        };
        stop.share >= 1.0
            && !self.ignored.contains(&part.object)
            && (!self.are_certain || is_certain())
    }

    /// Whether the part that a ray leaves by a back face has another behind the ray's origin.
    fn is_enclosed(&self, ray: Ray, way_out: &Stop) -> bool {
        let back = Ray { direction: -ray.direction, ..ray };
        let (mut nearest, mut is_back_face) = (f64::INFINITY, false);
        self.meshes.stop(back, f64::INFINITY, |stop| {
            if std::ptr::eq(stop.part, way_out.part) && stop.distance < nearest {
                (nearest, is_back_face) = (stop.distance, stop.front.dot(back.direction) > 0.0);
            }
            false
        });
        is_back_face
    }
}
