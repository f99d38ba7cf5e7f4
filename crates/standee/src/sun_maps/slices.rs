//! Slices of the view by depth, each with a map whose size doesn't change as the camera turns.
//!
//! Their ends are the rungs of a fixed ladder. Its first four are those of the default cascades in
//! Bevy, and close to Unity's and Godot's, so that a game's shadows are no coarser than it had.

use glam::{Vec2, Vec3, Vec3A};

use super::receivers::stands;
use crate::grid::Basis;
use crate::map::BLEND_BAND;
use crate::steps::next_size_up;
use crate::{Camera, MAX_CASCADES, Shot};

/// The depth of the first rung, in metres.
pub(super) const NEAR: f32 = 10.0;
/// Each rung is this much deeper than the last, which puts the fourth at 150 m.
const RUNG_RATIO: f32 = 2.4662;
/// A slice ends at this share of its rung's depth. That pays for its map's blending border and for
/// one step of its size.
const SHORTENING: f32 = 0.83;
/// In a zoom, a slice's map changes size this many times for each doubling.
const STEPS_PER_DOUBLING: f32 = 8.0;
/// A distance must fall this far below a rung before the ladder changes back.
const HYSTERESIS: f32 = 1.3;
/// The rungs at which slices end, counted from the first. The last slice goes on to the last rung.
const ENDS: [i32; 6] = [0, 1, 2, 3, 5, 7];
/// The same where there is room for only four maps, and they must reach past the fifth rung.
const FEW_ENDS: [i32; 3] = [0, 1, 3];
/// Shadows are taken to fall this many times their caster's height beyond it, as under a 14° sun.
const SHADOW_HEIGHTS: f32 = 4.0;

/// The view from one rung's start to another's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Slice {
    first_rung: i32,
    last_rung: i32,
}

impl Slice {
    /// The slice of the first rung at or beyond a view depth.
    pub fn at(depth: f32) -> Self {
        let rung = rung_at(depth);
        Self { first_rung: rung, last_rung: rung }
    }

    /// The one-rung slice that a view depth lies in.
    pub fn holding(depth: f32) -> Self {
        Self::at(depth / SHORTENING)
    }

    /// The view depth at which it starts.
    fn start(self) -> f32 {
        match self.first_rung {
            0 => 0.0,
            rung => SHORTENING * rung_depth(rung - 1),
        }
    }

    /// The view depth at which it ends.
    pub fn end(self) -> f32 {
        SHORTENING * rung_depth(self.last_rung)
    }

    /// Whether any of it but its start lies between two view depths.
    pub fn overlaps(self, [near, far]: [f32; 2]) -> bool {
        near <= self.end() && (far > self.start() || self.first_rung == 0)
    }

    /// Half of the side of a map that holds it, however it is turned, inside the blending border.
    pub fn radius(self, camera: &Camera) -> f32 {
        let [near, far] = [self.start(), self.end()].map(|depth| half_diagonal(camera, depth));
        let length = self.end() - self.start();
        let body = (near + far + length * camera.skew.length()).hypot(length) / 2.0;
        next_size_up(body.max(far) / (1.0 - BLEND_BAND), STEPS_PER_DOUBLING)
    }

    /// The middle of its bounds along a map's axes.
    pub fn center(self, camera: &Camera, basis: &Basis) -> Vec3 {
        let corners = [self.start(), self.end()].map(|depth| camera.corner_offsets_at(depth));
        let middle_along = |axis: Vec3| {
            let places = corners.as_flattened().iter().map(|corner| corner.dot(axis));
            let (least, most) = (places.clone().reduce(f32::min), places.reduce(f32::max));
            axis * least.unwrap_or(0.0).midpoint(most.unwrap_or(0.0))
        };
        let axes = [basis.right, basis.down, basis.toward_sun];
        camera.position + axes.map(middle_along).into_iter().sum::<Vec3>()
    }
}

/// The rungs that a camera's slices span. It depends on where the camera stands, and not on where
/// it looks, so that turning never swaps one map for another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ladder {
    first_rung: i32,
    last_rung: i32,
}

impl Ladder {
    /// From the nearest receiver to past the furthest that stands. Bare floor needs no map.
    pub fn around(shot: &Shot, held: Option<Self>) -> Self {
        let camera = shot.camera;
        let (mut nearest_squared, mut furthest) = (f32::MAX, 0.0_f32);
        for bounds in shot.receivers {
            let [least, most] =
                [bounds.min, bounds.max].map(|end| Vec3A::from(end) - Vec3A::from(camera.position));
            let gap_squared = least.max(-most).max(Vec3A::ZERO).length_squared();
            if gap_squared < nearest_squared && bounds.is_valid() {
                nearest_squared = gap_squared;
            }
            let reach = most.max(-least).length() + SHADOW_HEIGHTS * (most.y - least.y);
            if reach > furthest && stands(bounds) {
                furthest = reach;
            }
        }
        let nearest = nearest_squared.sqrt();
        // The least depth at which the nearest may come into view is in the picture's corner.
        let at_camera = half_diagonal(camera, 0.0);
        let growth = half_diagonal(camera, 1.0) - at_camera;
        let least_depth = (nearest - at_camera) / (growth + camera.skew.length()).hypot(1.0);
        let first_rung = held.map_or(i32::MAX, |held| held.first_rung);
        let first_rung = first_rung.clamp(rung_at(least_depth / HYSTERESIS), rung_at(least_depth));

        let least_last = first_rung + MAX_CASCADES as i32 - 1;
        let needed_rung = |scale: f32| rung_at(scale * furthest / SHORTENING).max(least_last);
        let last_rung = held.map_or(0, |held| held.last_rung);
        Self { first_rung, last_rung: last_rung.min(needed_rung(HYSTERESIS)).max(needed_rung(1.0)) }
    }

    /// Nearest first, and at most `room`, which is four or more.
    pub fn slices(self, room: usize) -> impl Iterator<Item = Slice> + Clone {
        let is_tight = room <= MAX_CASCADES && self.last_rung > self.first_rung + ENDS[3] + 1;
        let ends = if is_tight { &FEW_ENDS[..] } else { &ENDS[..] };
        let ends = ends.iter().map(move |end| self.first_rung + end).take(room - 1);
        let ends = ends.filter(move |&end| end < self.last_rung).chain([self.last_rung]);
        ends.scan(self.first_rung, |next, last_rung| {
            Some(Slice { first_rung: std::mem::replace(next, last_rung + 1), last_rung })
        })
    }
}

/// Half of the view's diagonal at a depth.
pub(super) fn half_diagonal(camera: &Camera, depth: f32) -> f32 {
    Vec2::from(camera.half_size_at(depth)).length()
}

fn rung_depth(rung: i32) -> f32 {
    NEAR * RUNG_RATIO.powi(rung)
}

/// The first rung at or beyond a depth. Sizes past [`LENGTHS`](crate::error::LENGTHS) share one.
fn rung_at(depth: f32) -> i32 {
    let depth = depth.clamp(NEAR, *crate::error::LENGTHS.end());
    (depth / NEAR).log(RUNG_RATIO).ceil() as i32
}
