//! How far the visible part of the world reaches.

use glam::{Vec3, Vec4};

use crate::{Aabb, Camera};

/// A box's faces, as [`Aabb::corner`] indices.
const FACES: [[usize; 4]; 6] = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
];

/// The greatest distance from `center` to a point of `receivers` that is in the camera's view.
pub(crate) fn visible_reach(camera: &Camera, receivers: &[Aabb], center: Vec3) -> f32 {
    let (planes, may_see) = (camera.planes(), camera.may_see());
    let center_from_camera = center - camera.position;
    let mut reach = 0.0_f32;
    for bounds in receivers {
        let to_farthest_corner =
            (Vec3::from(bounds.center()) - center).abs() + Vec3::from(bounds.half_size());
        if to_farthest_corner.length() <= reach || !bounds.is_valid() || !may_see(bounds) {
            continue;
        }
        if bounds.union(Aabb::around([camera.position])) == *bounds {
            reach = reach.max(center_from_camera.length());
        }
        for face in FACES {
            let face = Polygon::of(face.map(|corner| bounds.corner(corner) - camera.position));
            let visible = planes.iter().fold(face, Polygon::clipped);
            for corner in &visible.corners[..visible.count] {
                reach = reach.max(corner.distance(center_from_camera));
            }
        }
    }
    reach
}

/// A convex polygon, with room for the corner that each of the view's planes may add.
#[derive(Default)]
struct Polygon {
    corners: [Vec3; 12],
    count: usize,
}

impl Polygon {
    fn of(corners: [Vec3; 4]) -> Self {
        let mut polygon = Self::default();
        corners.into_iter().for_each(|corner| polygon.push(corner));
        polygon
    }

    fn push(&mut self, corner: Vec3) {
        // Rounding can add corners to a face that lies in one of the planes.
        if let Some(slot) = self.corners.get_mut(self.count) {
            *slot = corner;
            self.count += 1;
        }
    }

    /// The part on the positive side of `plane` (Sutherland and Hodgman, 1974).
    fn clipped(self, plane: &Vec4) -> Self {
        let mut kept = Self::default();
        for index in 0..self.count {
            let (from, to) = (self.corners[index], self.corners[(index + 1) % self.count]);
            let [from_side, to_side] = [from, to].map(|corner| plane.dot(corner.extend(1.0)));
            if from_side >= 0.0 {
                kept.push(from);
            }
            if (from_side >= 0.0) != (to_side >= 0.0) {
                kept.push(from.lerp(to, from_side / (from_side - to_side)));
            }
        }
        kept
    }
}
