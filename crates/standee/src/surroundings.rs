//! What may cast into a map for some frames to come, so that a host needn't search in each of them.

use glam::Vec3;

use crate::{Aabb, Map};

/// A map may move by this share of its side, and by at least these metres.
const SLACK_SHARE: f32 = 1.0 / 64.0;
const LEAST_SLACK: f32 = 0.25;
/// Radians by which each of its axes may turn.
const MOST_TURN: f32 = 0.005;

/// A map, with room to move and turn a little. A lamp's has none.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Surroundings(Map);

impl Surroundings {
    pub fn of(map: &Map) -> Self {
        Self(*map)
    }

    /// A test that passes every box that may cast into any map that it [`holds`](Self::holds).
    pub fn may_hold(&self) -> impl Fn(&Aabb) -> bool + use<> {
        let (may_hold, center) = (self.0.may_hold(), self.0.center);
        // A map's middle is up to two texels from its centre.
        let slack = self.slack() + 4.0 * self.0.texel_size();
        move |bounds| {
            let furthest = center.distance(bounds.center().into()) + bounds.diagonal() / 2.0;
            may_hold(&bounds.grown(slack + 3.0 * MOST_TURN * furthest))
        }
    }

    /// Whether a map is of its size, and lies within it.
    pub fn holds(&self, map: &Map) -> bool {
        let axes = |map: &Map| [map.grid.basis.right, map.grid.basis.down];
        let has_turned = |(old, new): (Vec3, Vec3)| old.distance(new) > MOST_TURN;
        let [old, new] =
            [&self.0, map].map(|own| own.caster_heights.map(|height| height - own.center_height()));
        let deepening = (old[0] - new[0]).max(new[1] - old[1]).max(0.0);
        self.0.role.lamp().or(map.role.lamp()).is_none()
            && (self.0.texel_size(), self.0.resolution) == (map.texel_size(), map.resolution)
            && self.0.center.distance(map.center) + deepening <= self.slack()
            && !axes(&self.0).into_iter().zip(axes(map)).any(has_turned)
    }

    fn slack(&self) -> f32 {
        (SLACK_SHARE * self.0.texel_size() * self.0.resolution as f32).max(LEAST_SLACK)
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;

    use super::*;
    use crate::{Camera, Lens, Planner, Shot, Sun};

    #[test]
    fn they_pass_all_that_a_walk_under_a_low_moving_sun_brings_in_and_last_for_several_frames() {
        let boxes = Vec::from_iter((0..4000).map(|index| {
            let corner =
                Vec3::new((index % 63) as f32 - 31.0, 0.0, (index / 63) as f32 - 31.0) * 1.3;
            Aabb::new(corner, corner + Vec3::new(0.2, 0.3 + (index % 11) as f32, 0.2))
        }));
        let (mut planner, mut kept) = (Planner::default(), Vec::<Surroundings>::new());
        let (mut map_count, mut renewals) = (0, 0);
        for frame in 0..120 {
            let eye = Vec3::new(0.02 * frame as f32, 1.7, 14.0);
            let camera =
                Camera::looking_at(eye, eye - Vec3::Z, Lens::Perspective { fov_y: 0.8 }, 1.8);
            let sun =
                Sun::new(Quat::from_rotation_y(2e-4 * frame as f32) * Vec3::new(0.6, 0.25, 0.7));
            for map in planner.plan(Shot::new(&camera, &sun).receivers(&boxes)).maps() {
                map_count += 1;
                let Some(held) = kept.iter().find(|own| own.holds(map)) else {
                    renewals += 1;
                    kept.push(Surroundings::of(map));
                    continue;
                };
                let (wide, exact) = (held.may_hold(), map.may_hold());
                assert_eq!(
                    boxes.iter().find(|own| exact(own) && !wide(own)),
                    None,
                    "in frame {frame}"
                );
            }
        }
        assert!(5 * renewals < map_count, "{renewals} of {map_count}");
    }
}
