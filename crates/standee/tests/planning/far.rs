//! The sun's maps reach all that is seen, however far.

use glam::Vec3;
use proptest::prelude::*;
use standee::{Aabb, Camera, Lens, MAX_CASCADES, MAX_SUN_MAPS, Plan, Planner, Shot, Sun};

use crate::{block, floor, holds, pitched, plan, seeded, toward, upward};

/// At eye level, with a view 6 m high at the origin.
fn long_lens(azimuth: f32, distance: f32) -> Camera {
    let lens = Lens::Perspective { fov_y: 2.0 * (3.0 / distance).atan() };
    Camera::looking_at(distance * toward(azimuth, 0.0) + 1.7 * Vec3::Y, 0.8 * Vec3::Y, lens, 1.78)
}

/// How much each map has of a point's shadow, with its texel's size.
fn shares(plan: &Plan, point: Vec3) -> Vec<(f32, f32)> {
    let mut left = 1.0;
    let holding = plan.maps().iter().filter(|map| holds(map, point));
    holding
        .map(|map| {
            let share = left * map.weight();
            left -= share;
            (map.texel_size(), share)
        })
        .collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_same_framing_has_the_same_texels_from_any_distance(
        azimuth in 0.0..360.0_f32, distance in 15.0..1500.0_f32, toward_sun in upward(),
        is_one_mesh: bool,
    ) {
        let size = if is_one_mesh { [300.0, 3.0, 300.0] } else { [3.0; 3] };
        let world = [floor(0.0, 4000.0), block(Vec3::ZERO, size), block(Vec3::X * 2500.0, [99.0; 3])];
        let plan = plan(&long_lens(azimuth, distance), &Sun::new(toward_sun), &world);
        // From 15 m a texel is 9 mm, and slices' vary by a factor of two with the distance.
        prop_assert!(plan.texel_size_at(Vec3::Y).is_some_and(|texel| texel < 0.021), "{:?}", plan.maps());
    }

    #[test]
    fn a_hill_has_a_map_however_far_it_is(
        distance in 100.0..10_000.0_f32, fov in 25.0..90.0_f32, toward_sun in upward(), has_few_maps: bool,
    ) {
        let (camera, sun, mut planner) = (pitched(1.7 * Vec3::Y, 0.0, fov), Sun::new(toward_sun), Planner::default());
        let hill = block(Vec3::NEG_Z * distance, [0.1 * distance; 3]);
        let (world, room) = ([floor(0.0, 20_000.0), hill], if has_few_maps { MAX_CASCADES } else { MAX_SUN_MAPS });
        let plan = planner.plan(Shot::new(&camera, &sun).receivers(&world).max_sun_maps(room));
        prop_assert!(plan.maps().len() <= room);
        for corner in hill.corners() {
            let texel = plan.texel_size_at(corner);
            let view_height = 2.0 * camera.half_size_at(distance)[1];
            prop_assert!(texel.is_some() && (has_few_maps || texel < Some(view_height / 60.0)), "{texel:?}");
        }
    }
}

#[test]
fn a_long_lens_has_a_map_for_each_of_several_groups() {
    let places = [0.0, -60.0, -200.0].map(|z| Vec3::new(0.0, 0.0, z));
    let mut world = places.map(|foot| block(foot, [2.0; 3])).to_vec();
    world.push(floor(0.0, 2000.0));
    let plan = plan(&long_lens(0.0, 600.0), &Sun::new(Vec3::ONE), &world);
    assert!(places.iter().all(|&foot| plan.texel_size_at(foot).is_some_and(|own| own < 0.02)));
}

#[test]
fn a_lit_sky_adds_a_map_and_changes_no_other() {
    let village = [floor(0.0, 200.0), block(Vec3::ZERO, [18.0, 6.0, 18.0])];
    let diorama =
        Camera::looking_at([0.0, 15.5, 22.0], Vec3::Y, Lens::Perspective { fov_y: 0.52 }, 1.78);
    let (ball, dome) =
        (Aabb::new([-900.0; 3], [900.0; 3]), block(Vec3::ZERO, [800.0, 400.0, 800.0]));
    let sun = Sun::new(Vec3::ONE);
    for camera in [diorama, pitched(Vec3::new(0.0, 1.7, 20.0), 0.0, 45.0), long_lens(0.0, 150.0)] {
        for sky in [ball, dome] {
            let under_sky = plan(&camera, &sun, &[village[0], sky, village[1]]);
            let (own, others) = under_sky.maps().split_last().unwrap();
            assert_eq!(others, plan(&camera, &sun, &village).maps());
            assert!(holds(own, Vec3::Y * sky.max[1]));
        }
    }
}

#[test]
fn mountains_around_the_camera_are_no_sky() {
    let (camera, sun) = (pitched(30.0 * Vec3::Y, 0.0, 45.0), Sun::new(Vec3::ONE));
    let land = block(Vec3::ZERO, [2000.0, 600.0, 2000.0]);
    let plan = plan(&camera, &sun, &[floor(5.0, 1000.0), land, block(Vec3::ZERO, [1.0; 3])]);
    assert!(plan.texel_size_at([0.0, 300.0, -950.0]).is_some());
}

#[test]
fn a_level_that_fills_a_cube_is_no_sky() {
    let (camera, sun) = (pitched(1.7 * Vec3::Y, 0.0, 45.0), Sun::new(Vec3::ONE));
    let hero = block(Vec3::NEG_Z * 3.0, [1.0, 2.0, 1.0]);
    let plan = plan(&camera, &sun, &[Aabb::new([-500.0; 3], [500.0; 3]), hero]);
    assert!(plan.texel_size_at([0.0, 0.0, -15.0]).is_some_and(|texel| texel < 0.03));
}

/// A zoom, a dolly, and a walker who leaves one subject's map for the next.
#[test]
fn far_maps_come_and_go_without_a_pop() {
    let sun = Sun::new(Vec3::ONE);
    let takes: [&dyn Fn(f32) -> (Camera, Vec3); 3] = [
        &|time| (pitched(Vec3::new(0.0, 1.7, 300.0), 0.0, 30.0 * 0.05_f32.powf(time)), Vec3::ZERO),
        &|time| {
            (pitched(Vec3::new(0.0, 1.7, 30.0 * 40_f32.powf(1.0 - time)), 0.0, 45.0), Vec3::ZERO)
        },
        &|time| (long_lens(0.0, 600.0), Vec3::NEG_Z * 30.0 * time),
    ];
    for (index, take) in takes.into_iter().enumerate() {
        let mut planner = Planner::default();
        let frames = (0..1200).map(|frame| {
            let (camera, foot) = take(frame as f32 / 1200.0);
            let world = [floor(0.0, 3000.0), block(foot, [2.0; 3])];
            let plan = planner.plan(Shot::new(&camera, &sun).receivers(&world));
            let shares = shares(plan, foot);
            assert!(shares.iter().map(|own| own.1).sum::<f32>() > 0.999, "{index}: frame {frame}");
            let weights = plan.maps().iter().map(|map| (map.texel_size(), map.weight()));
            weights.collect::<Vec<_>>()
        });
        let frames: Vec<_> = frames.collect();
        for (frame, pair) in frames.windows(2).enumerate() {
            // A map may start or end at full weight only where all that were there are finer.
            for [from, to] in [[&pair[0], &pair[1]], [&pair[1], &pair[0]]] {
                let is_new =
                    |own: &&(f32, f32)| from.iter().all(|old| (old.0 / own.0).log2().abs() > 0.2);
                let coarsest = from.iter().map(|old| old.0).fold(0.0, f32::max);
                let pops = to.iter().filter(is_new).any(|own| own.1 > 0.15 && own.0 < coarsest);
                assert!(!pops, "{index}: frame {frame}: {pair:?}");
            }
        }
    }
}
