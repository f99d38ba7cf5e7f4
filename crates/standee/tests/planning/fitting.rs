use glam::{Mat4, Quat, Vec3};
use proptest::prelude::*;
use standee::{Aabb, Camera, Filter, Lens, Map, Planner, Shot, Sun};

use crate::{clip, holds, in_view, point, seeded, upward};

fn lens() -> impl Strategy<Value = Lens> {
    prop_oneof![
        (0.2..1.8_f32).prop_map(|fov_y| Lens::Perspective { fov_y }),
        (1.0..40.0_f32).prop_map(|height| Lens::Orthographic { height }),
    ]
}

fn maps(camera: &Camera, sun: &Sun) -> Vec<Map> {
    Planner::default().plan(Shot::new(camera, sun)).maps().to_vec()
}

const NORMAL: Lens = Lens::Perspective { fov_y: 0.6 };

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn one_map_holds_its_ball_and_the_pullback(
        target in point(100.0), toward_sun in upward(), distance in 1.0..200.0_f32, offset in point(1.0),
    ) {
        let mut sun = Sun::new(toward_sun);
        sun.shadow.distance = Some(distance);
        let map = maps(&Camera::looking_at(target + 5.0, target, NORMAL, 1.5), &sun)[0];
        prop_assert_eq!(map.texel_size(), 2.0 * distance / 2048.0);
        let inside = target + offset.clamp_length_max(0.999) * distance;
        prop_assert!(holds(&map, inside) && holds(&map, inside + 60.0 * toward_sun));
        let along_sunlight = clip(&map, inside + toward_sun) - clip(&map, inside);
        prop_assert!(along_sunlight.truncate().length() < 1e-4 && along_sunlight.z > 0.0);
    }

    #[test]
    fn a_moving_camera_shifts_maps_by_whole_texels(
        start in point(50.0), step in point(5.0), back in upward(), toward_sun in upward(), cascades in 1..=4_u32, is_hard: bool,
    ) {
        let mut sun = Sun::new(toward_sun);
        (sun.shadow.distance, sun.shadow.cascades) = (Some(80.0), cascades);
        sun.shadow.filter = if is_hard { Filter::Hard } else { Filter::Soft };
        let before = maps(&Camera::looking_at(start + 6.0, start, NORMAL, 1.5), &sun);
        let after = maps(&Camera::looking_at(start + step + 9.0 * back, start + step, NORMAL, 1.5), &sun);
        for (before, after) in before.iter().zip(&after) {
            let texels = (clip(before, start) - clip(after, start)).truncate() * 1024.0;
            prop_assert!((texels - texels.round()).length() < 0.01, "{texels}");
        }
    }

    #[test]
    fn a_turning_sun_keeps_the_target_on_its_texel(target in point(300.0), toward_sun in upward(), turn in point(0.01)) {
        let camera = Camera::looking_at(target + 5.0, target, NORMAL, 1.0);
        let mut planner = Planner::default();
        let [before, after] = [toward_sun, (toward_sun + turn.abs()).normalize()].map(|toward_sun| {
            let mut sun = Sun::new(toward_sun);
            sun.shadow.distance = Some(100.0);
            clip(&planner.plan(Shot::new(&camera, &sun)).maps()[0], target).truncate() * 1024.0
        });
        prop_assert!(before.distance(after) < 0.01, "{before} became {after}");
    }

    #[test]
    fn cascades_hold_all_that_is_in_view(
        position in point(100.0), back in upward(), lens in lens(), toward_sun in upward(),
        cascades in 2..=4_u32, distance in 10.0..3000.0_f32, place in point(1.0),
    ) {
        let camera = Camera::looking_at(position, position - back, lens, 1.7);
        let mut sun = Sun::new(toward_sun);
        (sun.shadow.distance, sun.shadow.cascades) = (Some(distance), cascades);
        let maps = maps(&camera, &sun);
        let seen = in_view(&camera, place.truncate(), distance * place.z.powi(4));
        prop_assert!(maps.len() == cascades as usize && maps.iter().any(|map| holds(map, seen)));
    }

    #[test]
    fn maps_hold_what_is_seen_through_any_projection(
        is_perspective: bool, shift in point(1.5), shear in point(0.8), stretch in point(0.5), turn in point(3.0),
        toward_sun in upward(), cascades in 1..=4_u32, place in point(1.0),
    ) {
        let centered = match is_perspective {
            true => Mat4::perspective_infinite_reverse_rh(0.8, 1.6, 0.1),
            false => Mat4::orthographic_rh(-8.0, 8.0, -5.0, 5.0, 100.0, 0.0),
        };
        let mut sheared = Mat4::IDENTITY;
        sheared.z_axis = shear.with_z(1.0).extend(0.0);
        let clip_from_view = Mat4::from_translation(shift.with_z(0.0)) * centered * sheared;
        let world_from_view =
            Mat4::from_scale_rotation_translation(1.0 + stretch, Quat::from_scaled_axis(turn), Vec3::ONE);
        let [transform, projection] = [world_from_view, clip_from_view].map(|own| own.to_cols_array_2d());
        let camera = Camera::from_projection(&transform, &projection, Vec3::ZERO);
        let clip_depth = clip_from_view.project_point3(Vec3::NEG_Z * (16.0 + 14.0 * place.z)).z;
        let at = |across: Vec3| (world_from_view * clip_from_view.inverse()).project_point3(across.with_z(clip_depth));
        let (seen, unseen) = (at(0.99 * place), at(1.02 * place.signum()));
        prop_assert!(camera.may_see()(&Aabb::new(seen, seen)) && !camera.may_see()(&Aabb::new(unseen, unseen)));
        let mut sun = Sun::new(toward_sun);
        (sun.shadow.cascades, sun.shadow.distance) = (cascades, (cascades > 1).then_some(50.0));
        let world = [Aabb::new([-500.0; 3], [500.0; 3])];
        let mut planner = Planner::default();
        let plan = planner.plan(Shot::new(&camera, &sun).receivers(&world));
        prop_assert!(plan.maps().iter().any(|map| holds(map, seen)));
    }

    #[test]
    fn a_map_fitted_around_the_target_reaches_what_is_visible_and_little_more(
        back in upward(), lens in lens(), half_size in point(6.0), center in point(4.0), within in point(1.0),
    ) {
        let camera = Camera::looking_at(12.0 * back, Vec3::ZERO, lens, 1.7);
        let seen = Aabb::new(center - half_size.abs(), center + half_size.abs());
        let behind = Aabb::new(500.0 * back - 1.0, 500.0 * back + 1.0);
        let (mut sun, receivers) = (Sun::new(Vec3::ONE), [seen, behind]);
        sun.shadow.follow_view = false;
        let radius = Planner::default().plan(Shot::new(&camera, &sun).receivers(&receivers)).shadowed_ball().1;
        let view_height = 2.0 * lens.half_height_at(12.0);
        let point = center + within * half_size;
        if camera.may_see()(&Aabb::new(point, point)) {
            prop_assert!(0.9001 * radius >= point.length().min(8.0 * view_height));
        }
        prop_assert!(radius <= 1.33 * (center.abs() + half_size.abs()).length().max(view_height / 8.0));
    }

    #[test]
    fn culling_keeps_what_casts_and_a_scroll_keeps_what_is_new(
        toward_sun in upward(), step in point(3.0), caster in point(14.0), lift in 0.0..500.0_f32,
    ) {
        let mut sun = Sun::new(toward_sun);
        sun.shadow.distance = Some(10.0);
        let [old, new] = [Vec3::ZERO, step].map(|target| maps(&Camera::looking_at(target + 5.0, target, NORMAL, 1.0), &sun)[0]);
        let lifted = caster + toward_sun * lift;
        let bounds = Aabb::new(lifted - 0.01, lifted + 0.01);
        let reach = |map: &Map| clip(map, caster).truncate().abs().max_element();
        prop_assume!(clip(&new, caster).z > 0.0 && (reach(&new) - 1.0).abs() > 0.01 && (reach(&old) - 1.0).abs() > 0.01);
        prop_assert_eq!(new.may_hold()(&bounds), reach(&new) < 1.0);
        if let Some(scroll) = new.scroll_from(&old) {
            prop_assert_eq!(new.may_hold_beyond(Some(scroll))(&bounds), reach(&new) < 1.0 && reach(&old) > 1.0);
        }
    }
}

#[test]
fn a_fitted_size_changes_in_rare_steps() {
    let (mut planner, sun) = (Planner::default(), Sun::new(Vec3::ONE));
    let mut sizes: Vec<_> = (0..600)
        .map(|frame| {
            let zoom = 10.0 * (1.0 + frame as f32 / 600.0) + 0.3 * (frame as f32).sin();
            let camera = Camera::looking_at([0.0, zoom, zoom], Vec3::ZERO, NORMAL, 1.5);
            planner.plan(Shot::new(&camera, &sun)).maps()[0].texel_size()
        })
        .collect();
    sizes.dedup();
    assert!(sizes.is_sorted() && (3..=6).contains(&sizes.len()), "{sizes:?}");
}

#[test]
fn a_bad_sun_or_camera_gives_an_error_and_no_maps() {
    let camera = Camera::looking_at(Vec3::ONE, Vec3::ZERO, NORMAL, 1.0);
    let mut too_strong = Sun::new(Vec3::Y);
    too_strong.shadow.strength = 2.0;
    let blind = Camera::looking_at(Vec3::ONE, Vec3::ONE, NORMAL, 1.0);
    let mut planner = Planner::default();
    for (camera, sun, setting) in [
        (camera, Sun::new(Vec3::NAN), "toward_sun"),
        (camera, too_strong, "strength"),
        (blind, Sun::new(Vec3::Y), "target"),
    ] {
        let plan = planner.plan(Shot::new(&camera, &sun));
        assert_eq!(
            (plan.error().map(|error| error.setting), plan.maps().len()),
            (Some(setting), 0)
        );
    }
    assert_eq!(planner.plan(Shot::new(&camera, &Sun::new(Vec3::Y))).maps().len(), 1);
}
