//! The spot that marks where a jump will land.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::{Aabb, Camera, MAX_BLOBS};

/// Plumb lines around a blob's rim, which find the steps and slopes under it.
const RIM_LINES: usize = 8;
/// In radii: how far the ground may stand above the feet, and how far a step may lead down.
const HIGHEST_FLOOR: f32 = 0.25;
const TALLEST_STEP: f32 = 2.0;
/// Metres by which the ground may dip between the plumb lines.
const DIP: f32 = 0.1;
/// The share of its reach over which a blob is at full strength. The WGSL has this too.
const FULL_REACH: f32 = 7.0 / 8.0;

/// A soft dark spot on the surfaces straight below a point, whatever the sun does.
///
/// The planner ends it at the first of the shot's [receivers](crate::Shot::receivers) below it.
/// Where one box holds several floors, or has a gap, find the floor with [`landed`](Self::landed).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blob {
    /// The character's feet.
    pub position: [f32; 3],
    /// Where the spot has faded to nothing.
    pub radius: f32,
    /// How far down it reaches. Default 4 m. It stops at the first floor within this.
    pub reach: f32,
    /// The share of the light that its middle takes away. Default 0.6.
    pub strength: f32,
    is_landed: bool,
}

impl Blob {
    /// A blob below `position`.
    pub fn new(position: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { position: position.into(), radius, reach: 4.0, strength: 0.6, is_landed: false }
    }

    /// Holds all that it may fall on.
    pub fn column(&self) -> Aabb {
        let position = Vec3::from(self.position);
        Aabb::new(
            position - Vec3::new(self.radius, self.reach, self.radius),
            position + Vec3::splat(self.radius),
        )
    }

    /// With its reach ended at the first floor below its middle, and any step or slope beside that.
    /// Pass the world's triangles in its [`column`](Self::column), counter-clockwise from the front.
    #[must_use]
    pub fn landed<P: Into<[f32; 3]>>(self, triangles: impl IntoIterator<Item = [P; 3]>) -> Self {
        let lines: [Vec2; RIM_LINES + 1] = std::array::from_fn(|line| match line {
            0 => Vec2::ZERO,
            _ => self.radius * Vec2::from_angle(TAU * line as f32 / RIM_LINES as f32),
        });
        let mut depths = [f32::INFINITY; RIM_LINES + 1];
        for triangle in triangles {
            let corners = triangle.map(|at| Vec3::from(at.into()) - Vec3::from(self.position));
            for (line, first) in lines.iter().zip(&mut depths) {
                let depth = depth_of_floor(corners, *line);
                let below = depth.filter(|&depth| depth >= -HIGHEST_FLOOR * self.radius);
                *first = below.map_or(*first, |depth| depth.min(*first));
            }
        }
        let lowest_step = depths[0] + TALLEST_STEP * self.radius;
        let steps = depths.into_iter().filter(|&depth| depth <= lowest_step);
        Self {
            reach: self.reach.min((steps.fold(0.0, f32::max) + DIP) / FULL_REACH),
            is_landed: true,
            ..self
        }
    }

    /// With its reach ended at the underside of the first box below it, since the surface may lie
    /// anywhere in that box. One that the host has landed stays as it is.
    pub(crate) fn landed_on_boxes(self, world_bounds: &[Aabb]) -> Self {
        if self.is_landed {
            return self;
        }
        let column = self.column();
        let highest_top = self.position[1] + HIGHEST_FLOOR * self.radius;
        let is_floor = |bounds: &&Aabb| {
            // Anything narrower than the blob, such as a coin in the air, lets it through.
            let is_wide = || Vec3::from(bounds.half_size()).xz().min_element() >= self.radius;
            bounds.max[1] <= highest_top && bounds.overlaps(&column) && is_wide()
        };
        self.landed(world_bounds.iter().filter(is_floor).flat_map(underside))
    }

    pub(crate) fn is_valid(&self) -> bool {
        Vec3::from(self.position).is_finite()
            && [self.radius, self.reach, self.strength]
                .iter()
                .all(|value| value.is_finite() && *value > 0.0)
    }
}

/// Of too many blobs, keeps those that darken most of the picture. Returns how many that are in view
/// it had no room for.
pub(crate) fn keep_most_prominent(blobs: &mut Vec<Blob>, camera: &Camera) -> usize {
    if blobs.len() > MAX_BLOBS {
        let may_see = camera.may_see();
        blobs.retain(|blob| may_see(&blob.column()));
    }
    let missing_count = blobs.len().saturating_sub(MAX_BLOBS);
    if missing_count > 0 {
        let prominence = |blob: &Blob| {
            let view_size =
                camera.lens.half_height_at(camera.position.distance(blob.position.into()));
            blob.strength.min(1.0) * (blob.radius / view_size).powi(2)
        };
        // To an orthographic camera many are equal, and the player looks at the middle.
        let from_target = |blob: &Blob| camera.target.distance(blob.position.into());
        blobs.select_nth_unstable_by(MAX_BLOBS, |a, b| {
            prominence(b).total_cmp(&prominence(a)).then(from_target(a).total_cmp(&from_target(b)))
        });
        blobs.truncate(MAX_BLOBS);
    }
    missing_count
}

/// A box's bottom, as two triangles that face up.
fn underside(&Aabb { min, max }: &Aabb) -> [[Vec3; 3]; 2] {
    let [left, right] = [min[0], max[0]].map(|x| [min[2], max[2]].map(|z| Vec3::new(x, min[1], z)));
    [[left[0], left[1], right[1]], [left[0], right[1], right[0]]]
}

/// How far below y = 0 a plumb line at an X and Z meets a triangle that faces up.
fn depth_of_floor([a, b, c]: [Vec3; 3], line: Vec2) -> Option<f32> {
    let area = |from: Vec3, to: Vec3| (to.xz() - line).perp_dot(from.xz() - line);
    let weights = Vec3::new(area(b, c), area(c, a), area(a, b));
    (weights.min_element() >= 0.0 && weights.element_sum() > 0.0)
        .then(|| -weights.dot(Vec3::new(a.y, b.y, c.y)) / weights.element_sum())
}
