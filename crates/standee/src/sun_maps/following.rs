//! The sun's maps when they follow the view. They fade in and out, so that nothing pops.

use glam::Vec3;

use super::lattice::Lattice;
use super::placement::{FADE_START, Placement, Placing};
use super::receivers::Sky;
use super::slices::Slice;
use super::view_fit::{Extent, ViewFit, WHOLE_BLEND_BAND, Wanted};
use crate::Shot;
use crate::map::BLEND_BAND;
use crate::steps::{FADE_SECONDS, stepped_size};

/// Several maps on their way out fade this many times faster, so that they don't pile up.
const HASTE: f32 = 3.0;

/// A map that is in use, or fading.
#[derive(Clone, Copy, Debug)]
struct Live {
    extent: Extent,
    center: Vec3,
    radius: f32,
    weight: f32,
    /// If not, it is on its way out.
    is_wanted: bool,
    lattice: Lattice,
}

impl Live {
    /// Whether it shades what a finer map is for, while that one fades in.
    fn stands_in_for(&self, finer: Extent, wanted: &Wanted, shot: &Shot) -> bool {
        let [near, far] = wanted.seen_depths;
        let depth = match finer {
            Extent::Whole { .. } | Extent::Sky { .. } => far,
            Extent::Slice(slice) => slice.end().max(near).min(far),
            Extent::Subject(subject) => subject.view_depth(shot.camera),
        };
        self.weight == 1.0
            && match (self.extent, finer) {
                (Extent::Whole { radius }, Extent::Whole { .. }) => wanted.seen_ball.1 <= radius,
                (Extent::Whole { .. }, _) => true,
                (Extent::Slice(slice), _) => slice.overlaps([depth; 2]),
                (Extent::Subject(_) | Extent::Sky { .. }, _) => false,
            }
    }

    /// How far from its centre it shades anything.
    fn reach(&self) -> f32 {
        match self.extent {
            Extent::Whole { .. } | Extent::Sky { .. } => self.radius,
            Extent::Slice(_) | Extent::Subject(_) => self.radius * 3_f32.sqrt(),
        }
    }
}

/// What those maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct FollowingMaps {
    view_fit: ViewFit,
    /// Finest first.
    live: Vec<Live>,
}

impl FollowingMaps {
    /// Places the maps. Returns a ball that holds all that they shade.
    pub fn fit(&mut self, shot: &Shot, sky: Option<Sky>, placing: &mut Placing) -> (Vec3, f32) {
        let camera = shot.camera;
        let wanted = self.view_fit.choose(shot);
        let is_view_empty = wanted.is_none();
        // Characters' maps and hosts count on the sun having one.
        let wanted = wanted.unwrap_or_else(|| {
            Wanted::new((camera.position, 0.0), [0.0; 2]).with([Extent::Slice(Slice::at(0.0))])
        });
        let has_room = wanted.extents().count() < shot.max_sun_maps;
        let wanted = wanted.with(sky.filter(|_| has_room).map(|sky| Extent::Sky {
            radius: stepped_size(None, sky.radius / (1.0 - BLEND_BAND)),
        }));
        if is_view_empty {
            self.live.clear();
        }
        self.admit(&wanted, shot);
        self.fade(&wanted, shot);

        let (seen_center, seen_reach) = wanted.seen_ball;
        let (count, mut view_depth_end) = (self.live.len(), 0.0_f32);
        for live in &mut self.live {
            let (center, blend_band, end) = match live.extent {
                // One that the view has outgrown stays where it was while it fades.
                Extent::Whole { radius } if !live.is_wanted && seen_reach > radius => {
                    (live.center, WHOLE_BLEND_BAND, 0.0)
                }
                Extent::Whole { .. } => (seen_center, WHOLE_BLEND_BAND, wanted.seen_depths[1]),
                Extent::Slice(slice) => {
                    (slice.center(camera, &placing.square), BLEND_BAND, slice.end())
                }
                Extent::Subject(subject) => (subject.center(camera), BLEND_BAND, 0.0),
                Extent::Sky { .. } => (sky.map_or(live.center, |sky| sky.center), BLEND_BAND, 0.0),
            };
            live.center = center;
            view_depth_end = view_depth_end.max(end * f32::from(live.is_wanted));
            let Live { radius, weight, .. } = *live;
            let placement = Placement { center, radius, view_depth_end, blend_band, weight };
            placing.place(&placement, &mut live.lattice, count);
        }

        let center = self.live.last().map_or(seen_center, |live| live.center);
        let reaches = self.live.iter().map(|live| center.distance(live.center) + live.reach());
        let reach = reaches.fold(0.0, f32::max);
        // With nothing on screen there is nothing to pop, so the next maps start at full weight.
        if is_view_empty {
            self.live.clear();
        }
        (center, reach / FADE_START)
    }

    /// Matches each wanted extent to its live map, or starts one.
    fn admit(&mut self, wanted: &Wanted, shot: &Shot) {
        for extent in wanted.extents() {
            if self.live.iter().all(|live| live.extent != extent) {
                self.live.push(Live {
                    extent,
                    center: shot.camera.position,
                    radius: 0.0,
                    weight: 0.0,
                    is_wanted: true,
                    lattice: Lattice::default(),
                });
            }
        }
        for live in &mut self.live {
            live.radius = live.extent.radius(shot.camera);
            live.is_wanted = wanted.extents().any(|extent| extent == live.extent);
        }
        // Of two that are as fine, the newcomer goes first, so that the other stands in for it.
        self.live.sort_unstable_by(|a, b| {
            a.radius.total_cmp(&b.radius).then(a.weight.total_cmp(&b.weight))
        });
        while self.live.len() > shot.max_sun_maps
            && let Some(index) = self.least_missed()
        {
            self.live.remove(index);
        }
    }

    /// Of the maps on their way out, the one that shows least through the finer ones.
    fn least_missed(&self) -> Option<usize> {
        let share = |index: usize| {
            let finer = self.live[..index].iter().map(|live| 1.0 - live.weight);
            self.live[index].weight * finer.product::<f32>()
        };
        let leaving = (0..self.live.len()).rev().filter(|&index| !self.live[index].is_wanted);
        leaving.min_by(|&a, &b| share(a).total_cmp(&share(b)))
    }

    fn fade(&mut self, wanted: &Wanted, shot: &Shot) {
        let step = shot.delta_seconds / FADE_SECONDS;
        for index in 0..self.live.len() {
            let (live, coarser) = self.live[index..].split_first_mut().expect("it is in range");
            if live.is_wanted {
                // With no stand-in, it shows only what has just come into view, and can't wait.
                let can_wait =
                    coarser.iter().any(|one| one.stands_in_for(live.extent, wanted, shot));
                live.weight = if can_wait { (live.weight + step).min(1.0) } else { 1.0 };
            }
        }
        let are_all_in = self.live.iter().all(|live| !live.is_wanted || live.weight == 1.0);
        let is_crowded = self.live.iter().filter(|live| !live.is_wanted).count() > 1;
        for live in self.live.iter_mut().filter(|live| !live.is_wanted) {
            if are_all_in || live.weight < 1.0 {
                live.weight -= step * if is_crowded { HASTE } else { 1.0 };
            }
        }
        self.live.retain(|live| live.is_wanted || live.weight > 0.0);
    }
}
