//! The sun's maps when they follow the view. They fade in and out, so that nothing pops.

use glam::Vec3;

use super::placement::{FADE_START, Placement, receivers_or_level_ground};
use super::slices::Slice;
use super::view_fit::{Extent, ViewFit, WHOLE_BLEND_BAND, Wanted};
use crate::grid::{Basis, Grid};
use crate::map::BLEND_BAND;
use crate::steps::FADE_PER_FRAME;
use crate::{Camera, MAX_CASCADES, Map, Shot};

/// While one map fades in over slices, the depths in view may grow by this much.
const DEPTH_MARGIN: f32 = 1.5;

/// With little room left, maps fade out this many times faster, rather than be dropped half way.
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
    grid: Option<Grid>,
}

impl Live {
    fn new(extent: Extent, camera: &Camera) -> Self {
        Self {
            extent,
            center: camera.position,
            radius: extent.radius(camera),
            weight: 0.0,
            is_wanted: true,
            grid: None,
        }
    }

    /// Whether it must stay until the wanted maps have faded in, or unshadowed ground would show.
    fn stands_in_for(&self, wanted: &Wanted) -> bool {
        let serves = match self.extent {
            Extent::Whole { radius } if wanted.is_whole() => wanted.seen_ball.1 <= radius,
            // Four slices leave it no room.
            Extent::Whole { .. } => wanted.count() < MAX_CASCADES,
            Extent::Slice(slice) => {
                let [near, far] = wanted.seen_depths;
                wanted.is_whole() && slice.overlaps([near / DEPTH_MARGIN, far * DEPTH_MARGIN])
            }
        };
        serves && self.weight == 1.0 && !self.is_wanted
    }

    /// How far from its centre it shades anything.
    fn reach(&self) -> f32 {
        match self.extent {
            Extent::Whole { .. } => self.radius,
            Extent::Slice(_) => self.radius * 3_f32.sqrt(),
        }
    }
}

/// What those maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct FollowingMaps {
    view_fit: ViewFit,
    /// Finest first, and at most [`MAX_CASCADES`].
    live: Vec<Live>,
}

impl FollowingMaps {
    /// Appends the maps, finest first. Returns a ball that holds all that they shade.
    pub fn fit(&mut self, shot: &Shot, maps: &mut Vec<Map>) -> (Vec3, f32) {
        let camera = shot.camera;
        let wanted = receivers_or_level_ground(shot, |all| self.view_fit.choose(camera, all));
        let is_view_empty = wanted.is_none();
        // Characters' maps and hosts count on the sun having one.
        let wanted = wanted.unwrap_or(Wanted {
            extents: [Some(Extent::Slice(Slice::at(0.0))), None, None, None],
            seen_ball: (camera.position, 0.0),
            seen_depths: [0.0; 2],
        });
        if is_view_empty {
            self.live.clear();
        }
        self.admit(&wanted, camera);
        self.fade(&wanted);

        let basis = Basis::new(shot.sun.toward_sun.into(), shot.sun.shadow.filter);
        let (seen_center, seen_reach) = wanted.seen_ball;
        let mut view_depth_end = 0.0_f32;
        for (cascade, live) in self.live.iter_mut().enumerate() {
            let (blend_band, end) = match live.extent {
                Extent::Whole { radius } => {
                    // One that the view has outgrown stays where it was while it fades.
                    if live.is_wanted || seen_reach <= radius {
                        live.center = seen_center;
                    }
                    (WHOLE_BLEND_BAND, wanted.seen_depths[1])
                }
                Extent::Slice(slice) => {
                    live.center = slice.center(camera, &basis);
                    (BLEND_BAND, slice.end())
                }
            };
            view_depth_end = view_depth_end.max(end * f32::from(live.is_wanted));
            let placement =
                Placement { cascade, center: live.center, radius: live.radius, view_depth_end };
            maps.push(Map {
                blend_band,
                weight: live.weight,
                ..placement.map(shot.sun, &mut live.grid)
            });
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

    /// Matches each wanted extent to its live map, or starts one if there is room.
    fn admit(&mut self, wanted: &Wanted, camera: &Camera) {
        for live in &mut self.live {
            live.radius = live.extent.radius(camera);
            live.is_wanted = wanted.extents.contains(&Some(live.extent));
        }
        // A zoom changes slices' sizes, but not those of whole maps.
        self.sort();
        for &extent in wanted.extents.iter().flatten().rev() {
            if self.live.iter().any(|live| live.extent == extent) {
                continue;
            }
            if self.live.len() == MAX_CASCADES {
                self.drop_least_seen(wanted);
            }
            if self.live.len() < MAX_CASCADES {
                self.live.push(Live::new(extent, camera));
            }
            self.sort();
        }
    }

    fn sort(&mut self) {
        self.live.sort_unstable_by(|a, b| a.radius.total_cmp(&b.radius));
    }

    /// Of the maps that can be spared, drops the one that shows least through the finer ones.
    fn drop_least_seen(&mut self, wanted: &Wanted) {
        let share = |index: usize| {
            let finer = self.live[..index].iter().map(|live| 1.0 - live.weight);
            self.live[index].weight * finer.product::<f32>()
        };
        let is_spare = |live: &Live| !live.is_wanted && !live.stands_in_for(wanted);
        let spare = (0..self.live.len()).filter(|&index| is_spare(&self.live[index]));
        if let Some(index) = spare.min_by(|&a, &b| share(a).total_cmp(&share(b))) {
            self.live.remove(index);
        }
    }

    fn fade(&mut self, wanted: &Wanted) {
        let reaches_far = |live: &Live| match live.extent {
            Extent::Whole { .. } => true,
            Extent::Slice(slice) => slice.end() >= wanted.seen_depths[1],
        };
        let has_stand_in =
            self.live.iter().any(|live| live.stands_in_for(wanted) && reaches_far(live));
        let coarsest_full = self.live.iter().rposition(|live| live.weight == 1.0);
        let mut full_count = 0;
        for (index, live) in self.live.iter_mut().enumerate() {
            if live.is_wanted {
                // Beyond all that are fully in, it shows only what has just come into view.
                let is_hidden = coarsest_full.is_none_or(|full| index > full);
                let is_urgent = !has_stand_in
                    && match live.extent {
                        Extent::Whole { .. } => true,
                        Extent::Slice(slice) => slice.overlaps(wanted.seen_depths),
                    };
                let step = if is_hidden || is_urgent { 1.0 } else { FADE_PER_FRAME };
                live.weight = (live.weight + step).min(1.0);
                full_count += usize::from(live.weight == 1.0);
            }
        }
        let is_crowded = self.live.len() + 1 >= MAX_CASCADES;
        let step = FADE_PER_FRAME * if is_crowded { HASTE } else { 1.0 };
        for live in self.live.iter_mut().filter(|live| !live.is_wanted) {
            if full_count == wanted.count() || !live.stands_in_for(wanted) {
                live.weight -= step;
            }
        }
        self.live.retain(|live| live.weight > 0.0);
    }
}
