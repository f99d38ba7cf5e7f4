//! Reading the receivers' boxes: which are floors, which stand on them, and which is the sky.

use glam::Vec3;

use crate::{Aabb, Camera, Shot};

/// A single map around the target reaches at most this many view heights from it, or a glimpse of
/// the horizon would spread it thin.
pub(super) const MAX_VIEW_HEIGHTS: f32 = 8.0;
/// For maps that follow the view, ground that is only assumed reaches at least this many metres.
const ASSUMED_GROUND_REACH: f32 = 150.0;
/// A box this low for its width is a floor, which has nothing to cast a shadow with.
const FLAT: f32 = 1e-3;
/// Metres. A dome that is taller than this is a sky, and no room.
const TALLEST_ROOM: f32 = 100.0;
/// Ground is at most this tall for its width.
const GROUND_RELIEF: f32 = 0.25;
/// A dome of few faces is out of round by at most this share.
const ROUNDNESS: f32 = 0.04;

/// Holds the boxes that maps are fitted to, where those aren't the shot's own.
#[derive(Clone, Debug, Default)]
pub(super) struct Receivers(Vec<Aabb>);

impl Receivers {
    /// The shot's receivers without the sky or, if it has none, level ground at its target. Also
    /// the sky, if there is one and it isn't all that there is.
    pub fn part_from_sky<'a>(&'a mut self, shot: &Shot<'a>) -> (&'a [Aabb], Option<Sky>) {
        let all = shot.receivers;
        let as_sky = |bounds: &Aabb| Sky::of(bounds, shot.camera, all);
        let sky = all.iter().filter_map(as_sky).max_by(|a, b| a.radius.total_cmp(&b.radius));
        self.0.clear();
        if all.is_empty() {
            self.0.push(level_ground(shot));
        } else if sky.is_some() {
            self.0.extend(all.iter().filter(|bounds| as_sky(bounds).is_none()));
        }
        if self.0.is_empty() { (all, None) } else { (&self.0, sky) }
    }
}

/// A huge ball, or the top half of one, around the camera and all that stands. A sky of another
/// shape is fitted like a hill, which costs maps but no detail.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sky {
    pub center: Vec3,
    pub radius: f32,
}

impl Sky {
    fn of(bounds: &Aabb, camera: &Camera, all: &[Aabb]) -> Option<Self> {
        let size = Vec3::from(bounds.max) - Vec3::from(bounds.min);
        let is_about = |length: f32, share: f32| (length / size.x / share - 1.0).abs() < ROUNDNESS;
        let radius = match size.y / size.x {
            _ if size.y <= TALLEST_ROOM || !is_about(size.z, 1.0) => return None,
            _ if is_about(size.y, 0.5) => size.y,
            // The box of a ball that turns may be up to √2 times as wide.
            0.7..1.04 => size.y / 2.0,
            _ => return None,
        };
        let center = Vec3::from(bounds.center()).with_y(bounds.max[1] - radius);
        let is_inside = |point: Vec3| point.distance(center) < radius;
        // With no ground of its own, it may be the box of a whole level.
        let is_ground = |other: &Aabb| {
            let [x, y, z] = other.half_size();
            other.is_valid() && y <= GROUND_RELIEF * x.min(z)
        };
        let mut standing = all.iter().filter(|other| stands(other));
        (is_inside(camera.position)
            && all.iter().any(is_ground)
            && standing.all(|other| is_inside(other.center().into())))
        .then_some(Self { center, radius })
    }
}

/// Whether a box is tall enough to hold something that casts.
pub(super) fn stands(bounds: &Aabb) -> bool {
    let half_size = Vec3::from(bounds.half_size());
    bounds.is_valid() && half_size.y > FLAT * half_size.max_element()
}

/// The view's height at the camera's target.
pub(super) fn view_height(camera: &Camera) -> f32 {
    let target_depth = camera.target.distance(camera.position).max(0.01);
    2.0 * camera.lens.half_height_at(target_depth)
}

fn level_ground(shot: &Shot) -> Aabb {
    let (target, view_height) = (shot.camera.target, view_height(shot.camera));
    let least_reach = ASSUMED_GROUND_REACH * f32::from(shot.sun.shadow.follows_view());
    let reach = (MAX_VIEW_HEIGHTS * view_height).max(least_reach);
    let half_size = Vec3::new(reach, view_height / 4.0, reach);
    Aabb::new(target - half_size, target + half_size)
}
