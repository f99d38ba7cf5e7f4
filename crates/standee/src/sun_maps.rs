//! Fitting the sun's maps: those that follow the view, or those that its settings ask for.

mod as_set;
mod following;
mod placement;
mod slices;
mod view_fit;

use glam::Vec3;

use crate::{Map, Shot};

pub(crate) use as_set::cascade_ends;
pub(crate) use placement::FADE_START;

/// What the sun's maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct SunMaps {
    following: following::FollowingMaps,
    as_set: as_set::MapsAsSet,
}

impl SunMaps {
    /// Appends the maps, finest first. Returns the centre and radius of the shadowed ball.
    pub fn fit(&mut self, shot: &Shot, maps: &mut Vec<Map>) -> (Vec3, f32) {
        if shot.sun.shadow.follows_view() {
            return self.following.fit(shot, maps);
        }
        self.following = Default::default();
        self.as_set.fit(shot, maps)
    }
}
