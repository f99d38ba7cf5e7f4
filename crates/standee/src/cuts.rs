//! Noticing that the camera has cut to another shot.

use glam::Vec3;

use crate::{Camera, Shot};

/// In one frame of a shot, its subject moves by less than this many of the picture's half-heights.
const MOST_SHIFT: f32 = 1.5;
/// Its size changes less than this many times.
const MOST_ZOOM: f32 = 1.6;
/// And the camera turns by less than the angle that has this cosine, which is 25°.
const LEAST_COSINE: f32 = 0.906;

/// How a frame shows its nearest character.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    camera: Camera,
    /// That character's id and middle, if any is in view.
    subject: Option<(u64, Vec3)>,
}

impl Framing {
    pub fn of(shot: &Shot) -> Self {
        let (camera, may_see) = (*shot.camera, shot.camera.may_see());
        let seen = shot.characters.iter().filter(|one| may_see(&one.body()));
        let middles = seen.map(|one| (one.id, Vec3::from(one.body().center())));
        let distance = |own: &(_, Vec3)| own.1.distance(camera.position);
        Self { camera, subject: middles.min_by(|a, b| distance(a).total_cmp(&distance(b))) }
    }

    /// Whether the next frame is of another shot. With no character in either, nothing is taken for one.
    pub fn is_cut_to(&self, next: &Self) -> bool {
        let Some((id, middle)) = self.subject.or(next.subject) else {
            return false;
        };
        let depth = middle.distance(self.camera.position);
        // A camera that rides along with its subject hasn't jumped.
        let step = next.subject.filter(|own| own.0 == id).map_or(Vec3::ZERO, |own| own.1 - middle);
        [Vec3::ZERO, step]
            .into_iter()
            .all(|step| has_jumped(&self.camera, &next.camera, depth, step))
    }
}

/// By how the picture changes at a depth, where things have moved by `step`.
fn has_jumped(before: &Camera, now: &Camera, depth: f32, step: Vec3) -> bool {
    let middle = before.position + Vec3::from(before.line_of_sight()) * depth + step;
    let new_depth = (middle - now.position).dot(now.forward);
    let offset = middle - now.position - Vec3::from(now.line_of_sight()) * new_depth;
    let half_height = now.lens.half_height_at(new_depth);
    let zoom = before.lens.half_height_at(depth) / half_height;
    offset.length() > MOST_SHIFT * half_height
        || zoom.max(zoom.recip()) > MOST_ZOOM
        || before.forward.dot(now.forward) < LEAST_COSINE
}
