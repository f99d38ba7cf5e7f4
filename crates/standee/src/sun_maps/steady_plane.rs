//! Choosing the plane on which a map's texels are held still while the sun moves.
//!
//! An edge moves one way only if that plane crosses the sunlight somewhere between the edge's
//! caster and its receiver. So the plane lies a little above the ground, and tilts toward the walls
//! on which shadows are seen.

use glam::{DMat3, DVec3, Vec3};

use super::receivers::stands;
use crate::grid::Basis;
use crate::{Aabb, Camera, Shot};

/// So many of the boxes that look largest are taken to cast and receive the shadows that matter.
const MAX_BOXES: usize = 16;
/// The plane lies this share of the way from a receiver to its caster, but within these metres.
/// On the receiver itself, edges would only step as texels change, and never glide.
const LIFT_SHARE: f32 = 0.25;
const MAX_LIFT: f32 = 0.5;
/// Shadows that lie within about these metres of each other are too close to tilt the plane.
const LEAST_SPREAD: f64 = 0.1;
/// Each round of the fit heeds shadows less the further they were off the last round's plane. Up to
/// about these metres, it heeds them alike.
const TOLERANCE: f64 = 0.3;
const ROUNDS: usize = 4;
/// Under a lower sun than this sine, ground would lie along the sunlight.
const LEAST_RISE: f32 = 0.02;

/// A plane, whose normal has any length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub point: Vec3,
    pub normal: Vec3,
}

/// Holds the lists that a fit needs, for their memory.
#[derive(Clone, Debug, Default)]
pub(super) struct PlaneFit {
    /// Each with how large it looks.
    boxes: Vec<(Aabb, f32)>,
    /// Points that the plane should pass through, each with how much it matters.
    aims: Vec<(Vec3, f32)>,
}

impl PlaneFit {
    /// The plane for a map around `center`.
    pub fn fit(&mut self, shot: &Shot, axes: &Basis, center: Vec3, radius: f32) -> Plane {
        self.gather_boxes(shot, center, radius);
        let height = self.lifted_ground().unwrap_or(shot.camera.target.y);
        let ground = center.with_y(height.clamp(center.y - radius, center.y + radius));
        let rise = axes.toward_sun.y.max(LEAST_RISE);
        self.gather_aims(shot.camera, axes.toward_sun.with_y(rise), ground.y);
        self.aims.retain(|(aim, _)| aim.distance(center) < radius);

        // How far toward the sun from the level plane it lies: per metre right and down, and at
        // `ground`. This is least squares, reweighted so that a majority wins.
        let mut fitted = DVec3::ZERO;
        for round in 0..ROUNDS {
            let (mut products, mut sums) = (DMat3::ZERO, DVec3::ZERO);
            for &(aim, weight) in &self.aims {
                let place = axes.project((aim - ground).as_dvec3()).with_z(1.0);
                let height = f64::from((aim.y - ground.y) / rise);
                let miss = if round == 0 { 0.0 } else { height - fitted.dot(place) };
                let weighted = place * f64::from(weight) / miss.hypot(TOLERANCE);
                products += DMat3::from_cols(weighted * place.x, weighted * place.y, weighted);
                sums += weighted * height;
            }
            let stiffness = products.z_axis.z * LEAST_SPREAD.powi(2);
            products += DMat3::from_diagonal(DVec3::new(stiffness, stiffness, 0.0));
            fitted =
                Some(products.inverse() * sums).filter(|own| own.is_finite()).unwrap_or_default();
        }
        let fitted = fitted.as_vec3();
        Plane {
            point: ground + axes.toward_sun * fitted.z,
            normal: Vec3::Y / rise - axes.right * fitted.x - axes.down * fitted.y,
        }
    }

    fn gather_boxes(&mut self, shot: &Shot, center: Vec3, radius: f32) {
        let region = Aabb::new(center - radius, center + radius);
        let near =
            shot.receivers.iter().filter(|bounds| bounds.overlaps(&region) && stands(bounds));
        let at_camera = shot.camera.lens.half_height_at(0.0);
        let growth = shot.camera.lens.half_height_at(1.0) - at_camera;
        self.boxes.clear();
        self.boxes.extend(near.map(|bounds| {
            let size = Vec3::from(bounds.half_size()).length();
            let distance = shot.camera.position.distance(bounds.center().into());
            (*bounds, size / (size + at_camera + growth * distance))
        }));
        if self.boxes.len() > MAX_BOXES {
            self.boxes.select_nth_unstable_by(MAX_BOXES, |a, b| b.1.total_cmp(&a.1));
            self.boxes.truncate(MAX_BOXES);
        }
    }

    /// A box can't tell where its own ground is, but what stands there can. Some of that is upstairs
    /// and some is the ground's own slab, so this takes the foot that is a third of the way up.
    fn lifted_ground(&mut self) -> Option<f32> {
        let lifted_foot = |Aabb { min, max }: Aabb| min[1] + lift(max[1] - min[1]);
        self.boxes.sort_unstable_by(|a, b| lifted_foot(a.0).total_cmp(&lifted_foot(b.0)));
        self.boxes.get((self.boxes.len() + 1) / 3).map(|own| lifted_foot(own.0))
    }

    /// Follows the sunlight from points all over each box, to the wall or the ground where it lands.
    fn gather_aims(&mut self, camera: &Camera, toward_sun: Vec3, ground_height: f32) {
        let may_see = camera.may_see();
        self.aims.clear();
        for &(caster, size) in &self.boxes {
            for start in points_on(caster).filter(|start| start.y > ground_height) {
                let to_ground = ((start.y - ground_height) / toward_sun.y, Vec3::Y);
                let walls = self.boxes.iter().filter(|(other, _)| *other != caster);
                let walls = walls.filter_map(|(wall, _)| side_hit(wall, start, -toward_sun));
                let (length, normal) =
                    walls.fold(to_ground, |first, hit| if hit.0 < first.0 { hit } else { first });
                let short = if normal == Vec3::Y { 0.0 } else { lift(length) };
                let aim = start - toward_sun * (length - short);
                // A shadow on a surface that is seen edge-on has few pixels.
                let facing = normal.dot((camera.position - aim).normalize_or_zero());
                if facing > 0.0 && may_see(&Aabb::new(aim, aim)) {
                    self.aims.push((aim, size * facing));
                }
            }
        }
    }
}

fn lift(meters_to_caster: f32) -> f32 {
    (LIFT_SHARE * meters_to_caster).min(MAX_LIFT)
}

/// Its corners, and the middles of its edges and faces.
fn points_on(bounds: Aabb) -> impl Iterator<Item = Vec3> {
    let (min, half_size) = (Vec3::from(bounds.min), Vec3::from(bounds.half_size()));
    let steps = |index: u8| Vec3::from([index % 3, index / 3 % 3, index / 9].map(f32::from));
    (0..27).map(move |index| min + half_size * steps(index))
}

/// How far a ray goes before it enters a box through an upright side, and that side's normal.
fn side_hit(bounds: &Aabb, start: Vec3, direction: Vec3) -> Option<(f32, Vec3)> {
    let [to_min, to_max] = [bounds.min, bounds.max].map(|at| (Vec3::from(at) - start) / direction);
    let entries = to_min.min(to_max);
    let (length, axis) = (entries.max_element(), entries.max_position());
    let is_hit = axis != 1 && length > 0.0 && length <= to_min.max(to_max).min_element();
    is_hit.then(|| (length, -Vec3::AXES[axis] * direction.signum()))
}
