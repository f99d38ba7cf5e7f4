//! The sun's maps with nothing set.

use glam::{Vec2, Vec3};
use proptest::prelude::*;
use standee::{Aabb, Camera, Lens, MAX_SUN_MAPS, Planner, Shot, Sun};

use crate::{floor, in_view, pitched, plan, point, seeded, upward};

/// The texel at a view depth of Bevy's default cascades: four, ending from 10 m to 150 m.
fn bevys_texel(camera: &Camera, depth: f32) -> f32 {
    let ends = [0, 1, 2, 3].map(|index| 10.0 * 15_f32.powf(index as f32 / 3.0));
    let index = ends.iter().position(|&end| depth < end).unwrap();
    let start = index.checked_sub(1).map_or(0.1, |last| 0.8 * ends[last]);
    let far_corner = in_view(camera, Vec2::ONE, ends[index]);
    let diagonal = |depth| in_view(camera, -Vec2::ONE, depth).distance(far_corner);
    diagonal(start).max(diagonal(ends[index])).ceil() / 2048.0
}

/// The view depth and the place at which a point of the picture meets a floor, if within 120 m.
fn on_floor(camera: &Camera, across: Vec2, height: f32) -> Option<(f32, Vec3)> {
    let [start, end] = [0.0, 1.0].map(|depth| in_view(camera, across, depth));
    let depth = (height - start.y) / (end.y - start.y);
    let place = in_view(camera, across, depth).with_y(height);
    (0.0..120.0).contains(&depth).then_some((depth, place))
}

fn picture_points() -> impl Iterator<Item = Vec2> {
    let steps = [-0.99, -0.6, -0.2, 0.0, 0.3, 0.7, 0.99];
    steps.into_iter().flat_map(move |x| steps.map(|y| Vec2::new(x, y)))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn what_is_seen_has_a_map_and_what_is_near_is_as_fine_as_in_bevy(
        ground in -300.0..300.0_f32, above in 0.3..30.0_f32, pitch in -10.0..90.0_f32, fov in 15.0..100.0_f32,
        toward_sun in upward(),
    ) {
        let camera = pitched(Vec3::new(7.0, ground + above, -3.0), pitch, fov);
        let plan = plan(&camera, &Sun::new(toward_sun), &[floor(ground, 2000.0)]);
        for (depth, place) in picture_points().filter_map(|across| on_floor(&camera, across, ground)) {
            let texel = plan.texel_size_at(place);
            prop_assert!(texel.is_some(), "no map {depth} m away");
            // From 8 m on, Bevy blends its first cascade into its second.
            if depth < 8.0 {
                prop_assert!(texel <= Some(bevys_texel(&camera, depth)), "{texel:?} at {depth} m");
            } else if plan.maps().len() > 1 {
                prop_assert!(texel <= Some(bevys_texel(&camera, depth / 0.8)), "{texel:?} at {depth} m");
            }
        }
    }

    #[test]
    fn a_lone_thing_in_view_gets_a_map_of_its_own_size(
        back in upward(), half_size in point(2.0), within in point(1.0), distance in 10.0..500.0_f32,
    ) {
        let lens = Lens::Perspective { fov_y: 10.0 / distance };
        let camera = Camera::looking_at(distance * back, Vec3::ZERO, lens, 1.7);
        let half_size = half_size.abs() + 0.8;
        let behind = Aabb::new(900.0 * back - 1.0, 900.0 * back + 1.0);
        let plan = plan(&camera, &Sun::new(Vec3::ONE), &[Aabb::new(-half_size, half_size), behind]);
        let radius = plan.texel_size_at(within * half_size).unwrap() * 1024.0;
        prop_assert!(plan.maps().len() == 1 && radius < 1.35 * half_size.length(), "{radius}");
    }

    #[test]
    fn a_pitching_camera_never_sees_ground_without_a_map(
        above in 1.0..20.0_f32, fov in 30.0..90.0_f32, speed in 0.3..4.0_f32, toward_sun in upward(),
    ) {
        let (mut planner, sun, ground) = (Planner::default(), Sun::new(toward_sun), [floor(30.0, 500.0)]);
        for frame in 0..120 {
            let pitch = ((speed * frame as f32) % 178.0 - 89.0).abs();
            let camera = pitched(Vec3::Y * (30.0 + above), pitch, fov);
            let plan = planner.plan(Shot::new(&camera, &sun).receivers(&ground));
            prop_assert!(plan.maps().len() <= MAX_SUN_MAPS && plan.cascade_ends().is_sorted());
            for (depth, place) in picture_points().filter_map(|across| on_floor(&camera, across, 30.0)) {
                prop_assert!(plan.texel_size_at(place).is_some(), "{depth} m away in frame {frame}: {:?}", plan.maps());
            }
        }
    }
}

#[test]
fn a_diorama_keeps_one_map_as_the_camera_orbits() {
    let village = [floor(0.0, 200.0), Aabb::new([-9.0, 0.0, -9.0], [9.0, 6.0, 9.0])];
    let sun = Sun::new([1.0, 0.8, 0.5]);
    for lens in [Lens::Perspective { fov_y: 0.52 }, Lens::Orthographic { height: 14.0 }] {
        let mut planner = Planner::default();
        let mut texels: Vec<_> = (0..90_u8)
            .map(|frame| {
                let round = 22.0 * Vec2::from_angle(0.07 * f32::from(frame));
                let camera = Camera::looking_at([round.x, 15.5, round.y], Vec3::Y, lens, 1.78);
                let plan = planner.plan(Shot::new(&camera, &sun).receivers(&village));
                assert_eq!(plan.maps().len(), 1, "frame {frame} of {lens:?}");
                plan.maps()[0].texel_size()
            })
            .collect();
        texels.dedup();
        assert_eq!(texels.len(), 1, "{lens:?}");
    }
}

#[test]
fn maps_that_are_no_longer_needed_go() {
    let (mut planner, sun) = (Planner::default(), Sun::new(Vec3::ONE));
    let mut count_after = |pitch, frames| {
        let (camera, ground) = (pitched(1.7 * Vec3::Y, pitch, 45.0), [floor(0.0, 500.0)]);
        let shot = Shot::new(&camera, &sun).receivers(&ground);
        (0..frames).fold(0, |_, _| planner.plan(shot).maps().len())
    };
    assert_eq!(count_after(0.0, 1), 4);
    assert_eq!(count_after(80.0, 80), 1);
    assert_eq!(count_after(0.0, 80), 4);
    assert_eq!(count_after(-80.0, 1), 1, "only sky");
}

#[test]
fn there_are_more_maps_only_for_what_stands_far_away() {
    let (camera, sun) = (pitched(1.7 * Vec3::Y, 0.0, 45.0), Sun::new(Vec3::ONE));
    let tower = Aabb::new([0.0, 0.0, -290.0], [9.0, 40.0, -280.0]);
    let bare = plan(&camera, &sun, &[floor(0.0, 2000.0)]);
    assert_eq!(bare.maps().len(), 4);
    assert!(bare.maps()[3].texel_size() <= bevys_texel(&camera, 149.0));
    let with_tower = plan(&camera, &sun, &[floor(0.0, 2000.0), tower]);
    assert!(with_tower.texel_size_at(tower.min).is_some());
    assert_eq!(with_tower.maps()[..4], *bare.maps());
}

/// A mountain's box holds the camera, so nothing tells how far away the ground is.
#[test]
fn ground_far_below_has_a_map_inside_its_own_bounds() {
    let camera = pitched(600.0 * Vec3::Y, 70.0, 45.0);
    let terrain = Aabb::new([-3000.0, 0.0, -3000.0], [3000.0, 900.0, 3000.0]);
    let plan = plan(&camera, &Sun::new(Vec3::ONE), &[terrain]);
    assert!(plan.texel_size_at([0.0, 0.0, -220.0]).is_some());
}

#[test]
fn without_following_the_view_there_is_one_map_around_the_target() {
    let (camera, mut sun) = (pitched(1.7 * Vec3::Y, 0.0, 45.0), Sun::new(Vec3::ONE));
    sun.shadow.follow_view = false;
    let plan = plan(&camera, &sun, &[floor(0.0, 2000.0)]);
    assert_eq!(plan.maps().len(), 1);
    assert_eq!(plan.shadowed_ball().0, [0.0, 1.7, -5.0]);
}

#[test]
fn following_the_view_allocates_nothing_once_warm() {
    let (mut planner, sun) = (Planner::default(), Sun::new(Vec3::ONE));
    let mut look_up = || {
        for pitch in (0..90_u8).rev() {
            let camera = pitched(1.7 * Vec3::Y, pitch.into(), 45.0);
            planner.plan(Shot::new(&camera, &sun).receivers(&[floor(0.0, 500.0)]));
        }
    };
    let counts = [(); 2].map(|()| allocation_counter::measure(&mut look_up).count_total);
    assert!(counts[0] > 0 && counts[1] == 0, "{counts:?}");
}
