//! Fades take a time, and not a number of frames.

use glam::Vec3;
use standee::{Activation, Character, Focus, Planner, Shot, Sun};

use crate::{floor, pitched};

/// The seconds from a change of shot until the maps stop changing.
fn seconds_to_settle(before: Shot, after: Shot, frames_a_second: f32) -> f32 {
    let mut planner = Planner::default();
    let mut maps = planner.plan(before).maps().to_vec();
    let changes = |_: &u32| {
        let next = planner.plan(after.delta_seconds(1.0 / frames_a_second)).maps().to_vec();
        std::mem::replace(&mut maps, next) != maps
    };
    (0..10_000).take_while(changes).count() as f32 / frames_a_second
}

#[test]
fn fades_take_as_long_at_any_frame_rate() {
    let (sun, ground) = (Sun::new(Vec3::ONE), [floor(0.0, 500.0)]);
    let [level, down] = [0.0, 80.0].map(|pitch| pitched(1.7 * Vec3::Y, pitch, 45.0));
    let [level, down] = [&level, &down].map(|camera| Shot::new(camera, &sun).receivers(&ground));
    let focus = Focus::Sphere { center: [0.0, 1.0, -3.0], radius: 1.0 };
    let mut hero = [Character::new(1, focus, Default::default())];
    hero[0].shadow.activation = Activation::On;
    let close_up = level.characters(&hero);
    for (before, after) in [(level, down), (level, close_up), (close_up, level)] {
        for rate in [20.0, 60.0, 240.0] {
            let seconds = seconds_to_settle(before, after, rate);
            assert!((0.39..0.61).contains(&seconds), "{seconds} s at {rate} frames a second");
        }
        assert_eq!(seconds_to_settle(after, after, 60.0), 0.0);
    }
}

#[test]
fn a_frame_of_no_time_keeps_what_is_fading_in() {
    let (sun, ground) = (Sun::new(Vec3::ONE), [floor(0.0, 500.0)]);
    let mut planner = Planner::default();
    for pitch in [0.0, 80.0, 80.0] {
        let camera = pitched(1.7 * Vec3::Y, pitch, 45.0);
        let plan = planner.plan(Shot::new(&camera, &sun).receivers(&ground).delta_seconds(0.0));
        assert!(plan.texel_size_at([0.0, 0.0, -0.3]).is_some());
        assert!(plan.maps().iter().all(|map| [0.0, 1.0].contains(&map.weight())));
    }
}
