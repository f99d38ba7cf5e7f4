//! How far the visible part of the world reaches.

use glam::{Mat3, Vec3, Vec4};

use crate::aabb::FourAxes;
use crate::{Aabb, Camera};

/// A box's faces, as [`Aabb::corner`] indices.
const FACES: [[usize; 4]; 6] =
    [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

/// The directions along which [`Seen`] finds extremes, as right, up and forward. Forward is first.
const DIRECTIONS: [[f32; 3]; 7] = [
    [0.0, 0.0, 1.0],
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [1.0, 1.0, 1.0],
    [-1.0, 1.0, 1.0],
    [1.0, -1.0, 1.0],
    [-1.0, -1.0, 1.0],
];
/// Steps toward the middle of the least ball. This many come within a few hundredths of its radius.
const MIDDLE_STEPS: usize = 64;

/// The outermost points of what a camera sees.
pub(crate) struct Seen {
    camera_position: Vec3,
    /// For each direction, the least and the most along it, and the offset from the camera of each.
    extremes: [[(f32, Vec3); 2]; DIRECTIONS.len()],
}

impl Seen {
    /// `None` if no part of `receivers` is in view.
    pub fn of(camera: &Camera, receivers: &[Aabb]) -> Option<Self> {
        let world_from_view = Mat3::from_cols(camera.right, camera.up, camera.forward);
        let axes = DIRECTIONS.map(|direction| world_from_view * Vec3::from(direction));
        let none_yet = [f32::INFINITY, f32::NEG_INFINITY].map(|place| (place, Vec3::ZERO));
        let mut extremes = [none_yet; DIRECTIONS.len()];
        let (planes, may_see) = (camera.planes(), camera.may_see());
        let indices = [[0, 1, 2, 3], [4, 5, 6, 6]];
        let fours = indices.map(|own| FourAxes::new(own.map(|index| axes[index]), camera.position));
        let mut spans = [[Vec4::INFINITY, Vec4::NEG_INFINITY]; 2];
        for bounds in receivers.iter().filter(|bounds| may_see(bounds)) {
            let is_within = fours.iter().zip(&spans).all(|(axes, [least, most])| {
                let span = axes.span(bounds);
                (span[0].cmpge(*least) & span[1].cmple(*most)).all()
            });
            if is_within || !bounds.is_valid() {
                continue;
            }
            visit_visible_corners(camera, &planes, bounds, |corner| {
                for (axis, [least, most]) in axes.iter().zip(&mut extremes) {
                    let place = corner.dot(*axis);
                    if place < least.0 {
                        *least = (place, corner);
                    }
                    if place > most.0 {
                        *most = (place, corner);
                    }
                }
            });
            spans =
                indices.map(|own| [0, 1].map(|end| own.map(|index| extremes[index][end].0).into()));
        }
        let camera_position = camera.position;
        extremes[0][0].0.is_finite().then_some(Self { camera_position, extremes })
    }

    /// The least and the greatest view depth.
    pub fn depths(&self) -> [f32; 2] {
        self.extremes[0].map(|(depth, _)| depth.max(0.0))
    }

    /// About the middle of the least ball around the points. Each step is a shorter one toward the
    /// furthest (Bădoiu and Clarkson, 2003).
    pub fn middle(&self) -> Vec3 {
        let start = self.extremes[0][0].1;
        let step =
            |middle: Vec3, index| middle.lerp(self.furthest_from(middle), 1.0 / index as f32);
        self.camera_position + (2..MIDDLE_STEPS + 2).fold(start, step)
    }

    /// The distance from a world point to the furthest. [`visible_reach`] may be a little more.
    pub fn reach_from(&self, center: Vec3) -> f32 {
        let offset = center - self.camera_position;
        self.furthest_from(offset).distance(offset)
    }

    fn furthest_from(&self, offset: Vec3) -> Vec3 {
        let points = self.extremes.as_flattened().iter().map(|extreme| extreme.1);
        let distance = |point: &Vec3| point.distance_squared(offset);
        points.max_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(offset)
    }
}

/// The greatest distance from `center` to a point of `receivers` that is in the camera's view.
pub(crate) fn visible_reach(camera: &Camera, receivers: &[Aabb], center: Vec3) -> f32 {
    let (planes, may_see) = (camera.planes(), camera.may_see());
    let center_from_camera = center - camera.position;
    let mut reach = 0.0_f32;
    for bounds in receivers {
        let to_farthest_corner =
            (Vec3::from(bounds.center()) - center).abs() + Vec3::from(bounds.half_size());
        if to_farthest_corner.length() > reach && bounds.is_valid() && may_see(bounds) {
            visit_visible_corners(camera, &planes, bounds, |corner| {
                reach = reach.max(corner.distance(center_from_camera));
            });
        }
    }
    reach
}

/// Visits the corners of the part of a box that is in view, as offsets from the camera.
pub(crate) fn visit_visible_corners(
    camera: &Camera,
    planes: &[Vec4],
    bounds: &Aabb,
    mut visit: impl FnMut(Vec3),
) {
    for corner in camera.corner_offsets_at(0.0) {
        if bounds.union(Aabb::around([camera.position + corner])) == *bounds {
            visit(corner);
        }
    }
    for face in FACES {
        let face = Polygon::of(face.map(|corner| bounds.corner(corner) - camera.position));
        let visible = planes.iter().fold(face, Polygon::clipped);
        for &corner in &visible.corners[..visible.count] {
            visit(corner);
        }
    }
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
