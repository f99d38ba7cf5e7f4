//! Casters that turn to the light: how they stand, and what the judge leaves in doubt.

use glam::Vec2;
use image::GrayImage;
use standee::{Planner, Shot};
use standee_scene::Pose;
use standee_trace::{Standard, Tracer};

use crate::{BAKER, SIDE, lamplit, plain, shade_where, traced};

/// All of it is to the right of its pivot.
const LOPSIDED: &str = "sprite.0.pivot=[0, 32]";
const DOLL: &str =
    "mesh.1={ shape = 'box', size = [1.5, 2, 0.1], position = [0, 1, 0], billboard = 'upright' }";

fn with_baker(more: &[&str]) -> Pose {
    plain(&[&[format!("sprite.0={{ {BAKER} }}").as_str()], more].concat())
}

fn lamp_at([x, y, z]: [f32; 3]) -> String {
    format!("light=[{{ kind = 'point', position = [{x}, {y}, {z}], range = 60, shadow = true }}]")
}

/// The shade on a caster's left, as a share of that on its right, under a light at an azimuth.
fn left_over_right(picture: &GrayImage, degrees: f32) -> f32 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let [left, right] =
        [-1.0, 1.0].map(|side| shade_where(picture, |x, z| side * (x * cos - z * sin) > 0.0));
    left / right
}

fn passes(pose: &Pose, picture: &GrayImage) -> bool {
    let (tracer, standard) = (Tracer::new(pose, [SIDE; 2]), Standard::default());
    match pose.lights.is_empty() {
        true => tracer.judge(picture, &[], &standard).passed(),
        false => tracer.judge_lamps(picture, &standard).passed(),
    }
}

#[test]
fn near_the_zenith_a_shadow_swings_toward_minus_z() {
    let under = |azimuth: f32, elevation: f32| {
        let sun = format!("sun={{ azimuth = {azimuth}, elevation = {elevation} }}");
        let mut pose = plain(&[DOLL, &sun]);
        pose.parts[1].world_from_local.matrix3 *= 2.0;
        pose.parts[1].world_from_local.translation.y = 2.0;
        pose.mesh_cards.values_mut().for_each(|card| card.pivot[1] = 0.0);
        traced(&pose)
    };
    // A doll 3 m wide and 4 m tall casts a rectangle 1.4 m long. 10° from the zenith is 0.526 of the
    // way out of the zone in which casters lean, which leaves 0.474² of the swing.
    for (azimuth, elevation, front) in
        [(120.0, 90.0, Vec2::Y), (90.0, 80.0, Vec2::new(0.526, 0.225))]
    {
        let (picture, front) = (under(azimuth, elevation), front.normalize());
        let is_within = |x, z| {
            let at = Vec2::new(x, z);
            (-1.45..0.05).contains(&at.dot(front)) && at.perp_dot(front).abs() < 1.55
        };
        assert_eq!(shade_where(&picture, |x, z| !is_within(x, z)), 0.0, "at {elevation}");
        assert!((shade_where(&picture, is_within) - 4.2).abs() < 0.35, "at {elevation}");
    }
}

#[test]
fn a_caster_that_is_turning_round_casts_a_narrowed_copy_the_other_way() {
    let fixed = ["sprite.0.billboard=fixed", "sprite.0.caster=face-sun"];
    for (cosine, ratio) in [(0.0_f32, 0.0), (-0.085, 0.5), (-0.15, 1.0), (-0.215, 2.0)] {
        let degrees = cosine.acos().to_degrees();
        let sun = format!("sun.azimuth={degrees}");
        let lamp = lamp_at([20.0 * degrees.to_radians().sin(), 20.0, 20.0 * cosine]);
        let mut doll = plain(&[DOLL, &lamp]);
        doll.parts[1].world_from_local.translation.x += 0.8;
        let pictures = [
            traced(&with_baker(&[LOPSIDED, fixed[0], fixed[1], &sun])),
            lamplit(&with_baker(&[LOPSIDED, &lamp])),
            lamplit(&doll),
        ];
        for (index, picture) in pictures.iter().enumerate() {
            let found = left_over_right(picture, degrees);
            assert!((found - ratio).abs() <= 0.1 * ratio, "{found} at {cosine} in {index}");
        }
    }
}

#[test]
fn under_the_sun_billboards_are_as_far_round_as_their_plan_says() {
    let poses = ["sun.azimuth=80", "sun.azimuth=100"].map(|sun| with_baker(&[LOPSIDED, sun]));
    let (camera, mut planner) = (poses[0].viewpoints[0].camera(1.0), Planner::default());
    planner.plan(Shot::new(&camera, &poses[0].sun));
    while planner.plan(Shot::new(&camera, &poses[1].sun)).caster_mirror() > 0.6 {}
    let plan = planner.last_plan();
    let picture = Tracer::following(&poses[1], [SIDE; 2], [plan]).picture(|| ());
    assert!((left_over_right(&picture, 100.0) - (1.0 - plan.caster_mirror())).abs() < 0.05);
    assert_eq!(left_over_right(&traced(&poses[1]), 100.0), f32::INFINITY);
}

#[test]
fn the_next_side_of_a_sheet_widens_as_it_comes_near() {
    // The sheet's one side and its mirror image meet where it heads for the sun.
    for (yaw, share) in [(1.5, 0.75), (-3.0, 0.5), (7.0, 0.0)] {
        let turned = format!("sprite.0.yaw={yaw}");
        let pose = with_baker(&[LOPSIDED, "sprite.0.directions={ order = ['left'] }", &turned]);
        let ratio = left_over_right(&traced(&pose), 0.0);
        assert!((ratio.min(ratio.recip()) - share).abs() < 0.05, "{ratio} at {yaw}");
    }
}

#[test]
fn a_lamp_that_has_just_left_a_body_may_find_its_caster_narrowed() {
    let sprite = format!("sprite.0={{ {BAKER} }}");
    for (card, off) in [(&*sprite, "sprite.0.caster=none"), (DOLL, "mesh.1.caster=none")] {
        let accepts = |z: f32| {
            let lamp = lamp_at([0.0, 1.2, z]);
            let pose = plain(&[card, &lamp]);
            let [whole, none] = [&pose, &plain(&[card, &lamp, off])].map(lamplit);
            (shade_where(&whole, |_, _| true) > 1.0, passes(&pose, &none))
        };
        assert_eq!([0.2, 0.95, 1.25].map(accepts), [(false, true), (true, true), (true, false)]);
    }
    let lamp = lamp_at([0.0, 1.2, 0.95]);
    let scaled = |scale: f32| {
        let mut pose = with_baker(&[&lamp, "sprite.0.caster=as-drawn"]);
        pose.crowds[0].sprites[0].scale[0] = scale;
        lamplit(&pose)
    };
    assert!(passes(&with_baker(&[&lamp]), &scaled(0.4)));
    assert!(!passes(&with_baker(&[&lamp]), &scaled(3.0)));
}

#[test]
fn a_caster_is_in_doubt_only_at_the_edge_of_the_meshes_shade() {
    // The sun is side-on, and the house shades the card up to a height. The baker's head ends at
    // about 1.9 m.
    let accepts = |height: f32| {
        let size = format!("[0.1, {}, 4]", 2.0 * (height + 5.0));
        let house = format!("mesh.1={{ shape = 'box', size = {size}, position = [5, 0, -1.8] }}");
        let pose = |caster| with_baker(&[&house, "sun.azimuth=90", caster]);
        let (turning, none) = (pose("sprite.0.caster=face-sun"), pose("sprite.0.caster=none"));
        let [bare, open] = [traced(&none), traced(&with_baker(&["sun.azimuth=90"]))];
        let whole =
            GrayImage::from_fn(SIDE, SIDE, |x, y| [bare[(x, y)][0].min(open[(x, y)][0])].into());
        [passes(&turning, &bare), passes(&turning, &whole)]
    };
    assert_eq!([1.0, 2.3, 4.0].map(accepts), [[false, true], [true, true], [true, false]]);
}

#[test]
fn a_post_takes_nothing_from_a_shadow_and_the_back_of_a_quad_is_a_wall() {
    let beyond = |pose: &Pose| shade_where(&traced(pose), |x, _| x > 0.45);
    let open = beyond(&plain(&[DOLL]));
    let post = "mesh.2={ shape = 'box', size = [0.2, 3, 0.2], position = [0.3, 1.5, 0] }";
    assert!(open > 0.2 && beyond(&plain(&[DOLL, post])) == open);
    for roll in [90, -90] {
        let quad = format!(
            "mesh.2={{ shape = 'plane', size = [20, 20], position = [0.3, 0, 0], rotation = [0, 0, {roll}] }}"
        );
        let mut pose = plain(&[DOLL, &quad]);
        std::sync::Arc::make_mut(&mut pose.parts[2].material).double_sided = false;
        assert_eq!(beyond(&pose), 0.0, "rolled by {roll}");
    }
}

#[test]
fn a_full_billboard_before_a_wall_is_lit_by_a_lamp_where_it_stands() {
    let view = "camera={ position = [0, 7, 7], target = [0, 1, 0], height = 4 }";
    let wall = "mesh.1={ shape = 'box', size = [9, 5, 3], position = [0, 2.5, -1.7] }";
    let pose = with_baker(&[view, wall, "sprite.0.billboard=full", &lamp_at([0.0, 2.0, 4.0])]);
    let (baker, tracer) = (pose.crowds[0].objects[0], Tracer::new(&pose, [SIDE; 2]));
    let (surfaces, picture) = (tracer.surfaces(), tracer.lamps_picture());
    let own = surfaces
        .iter()
        .zip(picture.iter())
        .filter(|(seen, _)| seen.is_some_and(|seen| seen.0 == baker));
    let light: Vec<_> = own.map(|(_, &light)| light).collect();
    assert!(light.len() > 1000 && light.iter().all(|&light| light == 255));
}
