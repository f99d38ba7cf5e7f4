//! Choosing the maps for what a camera sees: one for all of it, or one for each slice of the view.

use glam::Vec3;

use super::slices::{Ladder, NEAR, Slice, half_diagonal};
use super::subjects::{MAX_SUBJECTS, Subject, Subjects, has_long_lens};
use crate::steps::stepped_size;
use crate::visible::{Seen, visible_reach};
use crate::{Camera, Lens, MAX_CASCADES, MAX_SUN_MAPS, Shot};

/// The share of its half-width over which a map of the whole view fades out. Nothing seen lies
/// there, so it is narrow.
pub(super) const WHOLE_BLEND_BAND: f32 = 0.02;
/// A diorama is seen from at least this far above: the sine of 15°.
const DIORAMA_DESCENT: f32 = 0.258;
/// A diorama's map needs at most this many times the view's diagonal at the nearest thing seen. At
/// 1080p and the default resolution, a texel is then about 5 pixels there, and 3 in the middle.
const DIORAMA_DIAGONALS: f32 = 5.0;
/// Slices give way to one map once that is this much smaller than it has to be.
const RETURN_MARGIN: f32 = 0.9;
/// The middle of what is seen stays put while that costs at most this much in radius, so that
/// walkers at the picture's edge don't scroll a cached map.
const CENTER_SLACK: f32 = 1.03;
/// A lone speck in view still gets a map of this share of the view's diagonal.
const LEAST_DIAGONALS: f32 = 1.0 / 8.0;
/// An empty slice stays, ready for what may come into view, unless all that is seen is this many
/// times further. Its map is then too far from anything to show when it comes back.
const OUT_OF_REACH: f32 = 4.0;

/// What a map is fitted to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    /// All that is seen, in a map of this half-width.
    Whole {
        radius: f32,
    },
    Slice(Slice),
    Subject(Subject),
    /// The sky, in a map of this half-width. It has no say in the others.
    Sky {
        radius: f32,
    },
}

impl Extent {
    /// Half of its map's side.
    pub fn radius(self, camera: &Camera) -> f32 {
        match self {
            Self::Whole { radius } | Self::Sky { radius } => radius,
            Self::Slice(slice) => slice.radius(camera),
            Self::Subject(subject) => subject.radius,
        }
    }
}

/// The maps that a frame should have.
pub(super) struct Wanted {
    extents: [Option<Extent>; MAX_SUN_MAPS],
    /// The middle of what is seen, and at least how far that reaches from there.
    pub seen_ball: (Vec3, f32),
    /// The least and the greatest view depth of anything seen.
    pub seen_depths: [f32; 2],
}

impl Wanted {
    /// As yet with no maps.
    pub fn new(seen_ball: (Vec3, f32), seen_depths: [f32; 2]) -> Self {
        Self { extents: [None; MAX_SUN_MAPS], seen_ball, seen_depths }
    }

    pub fn with(mut self, more: impl IntoIterator<Item = Extent>) -> Self {
        let free = self.extents.iter_mut().filter(|slot| slot.is_none());
        free.zip(more).for_each(|(slot, extent)| *slot = Some(extent));
        self
    }

    pub fn extents(&self) -> impl Iterator<Item = Extent> {
        self.extents.iter().flatten().copied()
    }
}

/// What the choice keeps from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct ViewFit {
    center: Option<Vec3>,
    whole_radius: Option<f32>,
    ladder: Option<Ladder>,
    subjects: Subjects,
}

impl ViewFit {
    /// `None` if no receiver is in view.
    pub fn choose(&mut self, shot: &Shot) -> Option<Wanted> {
        let camera = shot.camera;
        let seen = Seen::of(camera, shot.receivers)?;
        let wanted = self.cover(shot, &seen);
        let whole_radius = self.whole_radius;
        let is_diorama = whole_radius.is_some() && diorama_radius(camera, seen.depths()) > 0.0;
        let free = shot.max_sun_maps - wanted.extents().count();
        let room = if is_diorama { 0 } else { free - usize::from(free > 1) };
        // As if each slice had one rung: those that have more are far away, and meant to be coarse.
        let serving_radius =
            |depth| whole_radius.unwrap_or_else(|| Slice::holding(depth).radius(camera));
        let subjects = self.subjects.choose(camera, shot.receivers, room, serving_radius);
        Some(wanted.with(subjects.map(Extent::Subject)))
    }

    /// The maps that together hold all that is seen.
    fn cover(&mut self, shot: &Shot, seen: &Seen) -> Wanted {
        let Shot { camera, receivers, .. } = *shot;
        let [near, far] = seen.depths();
        let (center, least_reach) = self.steady_ball(seen);
        let wanted = Wanted::new((center, least_reach), [near, far]);
        let held_radius = self.whole_radius.take();
        let needed_radius = || {
            let reach = visible_reach(camera, receivers, center);
            let reach = reach.max(LEAST_DIAGONALS * half_diagonal(camera, far.max(0.01)));
            reach / (1.0 - WHOLE_BLEND_BAND)
        };
        let was_sliced = self.ladder.is_some() && held_radius.is_none();
        let margin = if was_sliced { RETURN_MARGIN } else { 1.0 };
        let slice_radius = Slice::at(near).radius(camera);
        let most_radius = slice_radius.max(diorama_radius(camera, [near, far]));
        let serves = |radius: &f32| *radius <= margin * most_radius;
        let serving_radius = serves(&least_reach).then(needed_radius).filter(serves);

        if serving_radius.is_none() {
            let ladder = *self.ladder.insert(Ladder::around(shot, self.ladder));
            // One map is kept free for fades, and a few for a long lens's subjects.
            let kept_free = if has_long_lens(camera) { MAX_SUBJECTS } else { 1 };
            let slices = ladder.slices((shot.max_sun_maps - kept_free).max(MAX_CASCADES));
            if slices.clone().any(|slice| slice.overlaps([near, far])) {
                let in_reach = slices.filter(|slice| slice.overlaps([near / OUT_OF_REACH, far]));
                return wanted.with(in_reach.map(Extent::Slice));
            }
        }
        // Where all that is seen lies beyond the slices, a coarse map is better than none.
        let needed = serving_radius.unwrap_or_else(needed_radius);
        let mut radius = stepped_size(held_radius, needed);
        // The step mustn't leave it coarser than the slice that it is used instead of.
        if most_radius == slice_radius && needed <= slice_radius {
            radius = radius.min(slice_radius);
        }
        self.whole_radius = Some(radius);
        wanted.with([Extent::Whole { radius }])
    }

    fn steady_ball(&mut self, seen: &Seen) -> (Vec3, f32) {
        let best = seen.middle();
        let suits = |&held: &Vec3| seen.reach_from(held) <= CENTER_SLACK * seen.reach_from(best);
        let center = *self.center.insert(self.center.filter(suits).unwrap_or(best));
        (center, seen.reach_from(center))
    }
}

/// Far from a diorama, texels of one size all over are worth more than finer ones in front. This is
/// the largest map that may serve one between two view depths, or 0 if the view is of another kind.
fn diorama_radius(camera: &Camera, [near, far]: [f32; 2]) -> f32 {
    let is_diorama = -camera.forward.y >= DIORAMA_DESCENT
        && match camera.lens {
            Lens::Orthographic { .. } => true,
            Lens::Perspective { .. } => near >= NEAR && far > Slice::at(near).end(),
        };
    DIORAMA_DIAGONALS * half_diagonal(camera, near) * f32::from(is_diorama)
}
