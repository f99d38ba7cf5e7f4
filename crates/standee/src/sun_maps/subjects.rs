//! Maps for what a long lens looks at.
//!
//! Its view is a needle, so a slice's map is sized by the slice's length, and is far coarser than
//! the picture. The few stretches of the needle in which most things stand get maps of their own.

use glam::Vec3;

use super::receivers::stands;
use super::slices::half_diagonal;
use crate::steps::stepped_size;
use crate::{Aabb, Camera};

/// The most subjects at once.
pub(super) const MAX_SUBJECTS: usize = 3;
/// Half of the side of a subject's map, in the view's half-diagonals there.
const RADIUS: f32 = 1.6;
/// A new subject is what lies within this many of those of its depth.
const NEW_REACH: f32 = 0.6;
/// A held one keeps what lies within this many.
const HELD_REACH: f32 = 1.0;
/// A subject's map is at least this many times finer than the one that would serve without it.
const LEAST_GAIN: f32 = 1.8;
/// A subject fills at least this share of the picture.
const LEAST_SHARE: f32 = 1e-3;
/// What stands at the camera's target counts this many times.
const TARGET_WEIGHT: f32 = 4.0;
/// A held subject's gain and share count this many times, so that it doesn't come and go.
const HYSTERESIS: f32 = 1.25;
/// A lens whose half-diagonal grows faster than this with depth is too wide to gain anything.
const WIDEST: f32 = 0.4;

/// A stretch of the view that has a map of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Subject {
    /// A world point at its depth.
    anchor: Vec3,
    /// Half of its map's side.
    pub radius: f32,
}

impl Subject {
    pub fn view_depth(self, camera: &Camera) -> f32 {
        (self.anchor - camera.position).dot(camera.forward)
    }

    /// The middle of the view at its depth.
    pub fn center(self, camera: &Camera) -> Vec3 {
        in_sight(camera, self.view_depth(camera))
    }
}

/// Something that stands in view.
#[derive(Clone, Copy, Debug)]
struct Mark {
    view_depth: f32,
    /// About the share of the picture that it fills.
    share: f32,
}

/// What the choice keeps from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Subjects {
    held: [Option<Subject>; MAX_SUBJECTS],
    /// Nearest first. Kept for its memory.
    marks: Vec<Mark>,
}

impl Subjects {
    /// Up to `room` subjects. `serving_radius` gives that of the map that serves a view depth.
    pub fn choose(
        &mut self,
        camera: &Camera,
        receivers: &[Aabb],
        room: usize,
        serving_radius: impl Fn(f32) -> f32,
    ) -> impl Iterator<Item = Subject> {
        let held = std::mem::take(&mut self.held);
        let needed_radius = |depth| RADIUS * half_diagonal(camera, depth);
        let gain = |depth| serving_radius(depth) / needed_radius(depth);
        self.marks.clear();
        if room > 0 && has_long_lens(camera) {
            let may_see = camera.may_see();
            let standing = receivers.iter().filter(|bounds| stands(bounds) && may_see(bounds));
            let marks = standing.map(|bounds| mark_of(camera, bounds));
            self.marks.extend(marks.filter(|mark| HYSTERESIS * gain(mark.view_depth) > LEAST_GAIN));
            self.marks.sort_unstable_by(|a, b| a.view_depth.total_cmp(&b.view_depth));
        }

        let is_within = |mark: &Mark, subject: Subject| {
            let depth = subject.view_depth(camera);
            (mark.view_depth - depth).abs() <= HELD_REACH * half_diagonal(camera, depth)
        };
        for index in 0..room.min(MAX_SUBJECTS) {
            let kept = held.into_iter().flatten().map(|subject| {
                let needed = needed_radius(subject.view_depth(camera).max(0.01));
                let radius = stepped_size(Some(subject.radius), needed);
                let marks = self.marks.iter().filter(|mark| is_within(mark, subject));
                let share: f32 = marks.map(|mark| mark.share).sum();
                (Subject { radius, ..subject }, HYSTERESIS * share)
            });
            let new = fullest_stretch(camera, &self.marks).filter(|own| gain(own.0) > LEAST_GAIN);
            let new = new.map(|(depth, share)| {
                let radius = stepped_size(None, needed_radius(depth));
                (Subject { anchor: in_sight(camera, depth), radius }, share)
            });
            let worthy = kept.chain(new).filter(|&(_, share)| share >= LEAST_SHARE);
            let Some((best, _)) = worthy.max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            self.marks.retain(|mark| !is_within(mark, best));
            self.held[index] = Some(best);
        }
        self.held.into_iter().flatten()
    }
}

/// Whether a camera may have subjects.
pub(super) fn has_long_lens(camera: &Camera) -> bool {
    half_diagonal(camera, 1.0) - half_diagonal(camera, 0.0) < WIDEST
}

fn in_sight(camera: &Camera, view_depth: f32) -> Vec3 {
    camera.position + Vec3::from(camera.line_of_sight()) * view_depth
}

fn mark_of(camera: &Camera, bounds: &Aabb) -> Mark {
    let middle = (Vec3::from(bounds.center()) - camera.position).dot(camera.forward);
    let half_length = bounds.reach_along(camera.forward);
    let target_depth = (camera.target - camera.position).dot(camera.forward);
    // A box that is longer than a map doesn't say where in it things stand, so the target does.
    let reach = NEW_REACH * half_diagonal(camera, middle.max(0.01));
    let doubt = (half_length - reach).max(0.0);
    let view_depth = target_depth.max(middle - doubt).min(middle + doubt).max(0.01);
    let [half_width, half_height] = camera.half_size_at(view_depth);
    let share = (bounds.reach_along(camera.right) / half_width).min(1.0)
        * (bounds.reach_along(camera.up) / half_height).min(1.0)
        * (reach / half_length).min(1.0);
    let weight = if (view_depth - target_depth).abs() < reach { TARGET_WEIGHT } else { 1.0 };
    Mark { view_depth, share: weight * share }
}

/// The view depth of the stretch that fills most of the picture, and the share that it fills.
fn fullest_stretch(camera: &Camera, marks: &[Mark]) -> Option<(f32, f32)> {
    let (mut end, mut share) = (0, 0.0);
    let stretches = marks.iter().map(|first| {
        let limit = first.view_depth + 2.0 * NEW_REACH * half_diagonal(camera, first.view_depth);
        while let Some(next) = marks.get(end).filter(|next| next.view_depth <= limit) {
            (end, share) = (end + 1, share + next.share);
        }
        let stretch = (first.view_depth.midpoint(marks[end - 1].view_depth), share);
        share -= first.share;
        stretch
    });
    stretches.max_by(|a, b| a.1.total_cmp(&b.1))
}
