//! The maps' texels under a sun that moves.

use glam::{DVec2, Quat, Vec3};
use proptest::prelude::*;
use standee::{
    Aabb, Activation, Camera, Character, Focus, Lens, MAX_CASCADES, Map, Planner, ReuseHistory,
    Role, Shot, Sun,
};

use crate::{block, clip, floor, holds, pitched, point, seeded, toward};

fn texel_of(map: &Map, point: Vec3) -> DVec2 {
    clip(map, point).truncate() * f64::from(map.resolution()) / 2.0
}

/// How far a point has slid over the texels. Scrolling by whole ones doesn't count.
fn slide(from: &Map, to: &Map, point: Vec3) -> f64 {
    let moved = texel_of(to, point) - texel_of(from, point);
    (moved - moved.round()).length()
}

/// A thick slab, whose top is at `height`, with a post on it.
fn yard(height: f32) -> [Aabb; 2] {
    [
        block(Vec3::Y * (height - 4.0), [90.0, 4.0, 90.0]),
        block(Vec3::new(1.0, height, -5.0), [1.0, 2.0, 1.0]),
    ]
}

/// Radians: a frame at 30 a second of a day of 20 minutes.
const SLOW: f32 = 1.75e-4;

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, ..seeded() })]

    /// For a minute, in which each map is renewed several times.
    #[test]
    fn texels_stay_on_the_ground_and_are_only_ever_faded_out(
        azimuth in 0.0..360.0_f32, elevation in 40.0..89.0_f32, axis in point(1.0), height in -50.0..50.0_f32,
        is_diorama: bool,
    ) {
        let camera = match is_diorama {
            true => pitched(Vec3::new(0.0, height + 16.0, 11.0), 45.0, 30.0),
            false => pitched(Vec3::Y * (height + 1.7), 10.0, 60.0),
        };
        let (world, mut planner) = (yard(height), Planner::default());
        // A quarter of the way up the post.
        let points = [[0.0, -3.0], [-4.0, -7.0], [5.0, -6.0]].map(|[x, z]| Vec3::new(x, height + 0.5, z));
        let mut last: Vec<Map> = Vec::new();
        for frame in 0..1800 {
            let turn = Quat::from_axis_angle(axis.normalize(), SLOW * frame as f32);
            let sun = Sun::new(turn * toward(azimuth, elevation));
            let plan = planner.plan(Shot::new(&camera, &sun).receivers(&world).delta_seconds(1.0 / 30.0));
            prop_assert!(plan.maps().len() <= MAX_CASCADES + 1);
            prop_assert!(points.iter().all(|&point| plan.texel_size_at(point).is_some()));
            let finest = |map: &&Map| map.texel_size() == plan.maps()[0].texel_size();
            let maps: Vec<_> = plan.maps().iter().filter(finest).copied().collect();
            let is_same = |a: &Map, b: &Map| points.iter().all(|&point| slide(a, b, point) < 0.005);
            for (from, to) in [(&last, &maps), (&maps, &last)].into_iter().filter(|_| frame > 0) {
                for map in from {
                    let weight = to.iter().find(|other| is_same(map, other)).map_or(0.0, Map::weight);
                    prop_assert!((weight - map.weight()).abs() < 0.2, "frame {frame}: {last:?} {maps:?}");
                }
            }
            last = maps;
        }
    }
}

#[test]
fn a_sheared_map_still_holds_all_that_is_seen_and_culls_none_of_it() {
    let tower = block(Vec3::ZERO, [6.0, 9.0, 6.0]);
    let camera =
        Camera::looking_at([9.0, 9.0, 20.0], 4.0 * Vec3::Y, Lens::Perspective { fov_y: 0.9 }, 1.5);
    let mut planner = Planner::default();
    for frame in 0..3000 {
        let sun = Sun::new(toward(0.02 * frame as f32, 62.0 - 0.02 * frame as f32));
        let plan = planner.plan(Shot::new(&camera, &sun).receivers(&[tower]).delta_seconds(0.05));
        for corner in tower.corners() {
            let casts = |map: &&Map| map.may_hold()(&Aabb::new(corner, corner));
            let holding = || plan.maps().iter().filter(|map| holds(map, corner.into()));
            assert!(holding().count() > 0 && holding().all(|map| casts(&map)), "frame {frame}");
        }
    }
}

#[test]
fn a_far_map_waits_for_a_slow_sun_and_is_never_a_quarter_of_a_texel_behind() {
    let (camera, world) = (pitched(1.7 * Vec3::Y, 10.0, 60.0), yard(0.0));
    let (mut planner, top) = (Planner::default(), Vec3::new(1.0, 2.0, -5.0));
    let (mut history, mut whole_draws) = (ReuseHistory::default(), 0);
    for frame in 0..600 {
        let toward_sun = Quat::from_rotation_y(SLOW * frame as f32) * toward(30.0, 40.0);
        let sun = Sun::new(toward_sun);
        let maps = planner.plan(Shot::new(&camera, &sun).receivers(&world)).maps();
        let true_tip = top - toward_sun * top.y / toward_sun.y;
        for map in maps {
            assert!(texel_of(map, top).distance(texel_of(map, true_tip)) < 0.25, "frame {frame}");
        }
        whole_draws += u32::from(!history.decide(maps.last().unwrap(), 0).reads_cache());
    }
    assert!(whole_draws < 100, "{whole_draws}");
}

#[test]
fn maps_come_to_rest_when_the_sun_does() {
    let (camera, world) = (pitched(1.7 * Vec3::Y, 10.0, 60.0), yard(0.0));
    let mut planner = Planner::default();
    let mut maps_at = |elevation: f32| {
        let sun = Sun::new(toward(30.0, elevation));
        planner.plan(Shot::new(&camera, &sun).receivers(&world)).maps().to_vec()
    };
    let is_renewing =
        |maps: &[Map]| maps.iter().any(|map| matches!(map.role(), Role::Outgoing { .. }));
    let mut elevations = (0..2000).map(|frame| 40.0 - 0.01 * frame as f32);
    let stop = elevations.find(|&elevation| is_renewing(&maps_at(elevation))).unwrap();
    let frames: Vec<_> = (0..120).map(|_| maps_at(stop)).skip(60).collect();
    assert!(!is_renewing(&frames[0]) && frames.iter().all(|maps| *maps == frames[0]));
}

/// Not even a map that has no room to fade: a character's, or the only one that the sun may have.
#[test]
fn no_map_spins_as_the_sun_passes_the_zenith() {
    let (camera, world) = (pitched(1.7 * Vec3::Y, 30.0, 60.0), [floor(0.0, 90.0)]);
    let focus = Focus::Sphere { center: [0.0, 1.0, -3.0], radius: 1.0 };
    let mut hero = [Character::new(1, focus, Default::default())];
    hero[0].shadow.activation = Activation::On;
    for aside in [0.0, 0.01, 0.1, 0.17] {
        let mut planner = Planner::default();
        let rows = (-300..300).map(|frame| {
            let mut sun = Sun::new(
                Vec3::Y + toward(55.0, 0.0) * 1e-3 * frame as f32 + toward(145.0, 0.0) * aside,
            );
            sun.shadow.distance = Some(10.0);
            let plan = planner.plan(Shot::new(&camera, &sun).receivers(&world).characters(&hero));
            let row = |map: &Map| {
                Vec3::from_slice(&map.clip_from_world().map(|column| column[0])).normalize()
            };
            [row(&plan.maps()[0]), row(plan.maps().last().unwrap())]
        });
        for pair in rows.collect::<Vec<_>>().windows(2) {
            assert!(
                (0..2).all(|map| pair[0][map].distance(pair[1][map]) < 3e-3),
                "{aside}: {pair:?}"
            );
        }
    }
}
