//! Fitting the sun's maps: those that follow the view, or those that its settings ask for.

mod as_set;
mod following;
mod lattice;
mod placement;
mod receivers;
mod slices;
mod steady_plane;
mod subjects;
mod view_fit;

use glam::Vec3;

use crate::grid::Basis;
use crate::{Map, Shot};

pub(crate) use as_set::cascade_ends;
pub(crate) use placement::FADE_START;

/// What the sun's maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct SunMaps {
    receivers: receivers::Receivers,
    placer: placement::Placer,
    following: following::FollowingMaps,
    as_set: as_set::MapsAsSet,
}

impl SunMaps {
    /// Appends the maps, finest first. Returns the centre and radius of the shadowed ball.
    pub fn fit(&mut self, shot: &Shot, upright: Basis, maps: &mut Vec<Map>) -> (Vec3, f32) {
        let (receivers, sky) = self.receivers.part_from_sky(shot);
        let mut placing = self.placer.begin(shot, receivers, upright, maps);
        let shot = &Shot { receivers, ..*shot };
        if shot.sun.shadow.follows_view() {
            self.as_set = Default::default();
            return self.following.fit(shot, sky, &mut placing);
        }
        self.following = Default::default();
        self.as_set.fit(shot, &mut placing)
    }
}
