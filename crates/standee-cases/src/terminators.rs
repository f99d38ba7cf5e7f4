//! The line between light and shade on smooth meshes.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::Pose;

use crate::models::Piece;
use crate::picture::Picture;
use crate::set::toward;
use crate::{Host, Set};

/// A smooth-shaded ball of few facets, as the last of a set's meshes.
pub fn smooth_ball(set: &Set, radius: f32) -> Pose {
    let set = set.model(
        "ball",
        &[Piece::ball("ball")],
        &format!("unique_shadow = {{}}, scale = {radius},"),
    );
    let mut pose = set.view(radius * Vec3::Y, [0.0, 0.0, 4.0], 2.0 * radius).pose();
    let ball = pose.parts.last_mut().expect("it has the ball");
    for vertex in &mut Arc::make_mut(&mut ball.geometry).vertices {
        vertex.normal = (Vec3::from(vertex.position) - Vec3::Y).into();
    }
    pose
}

/// How many of that ball's pixels are dark, though its normal faces a light.
pub fn facet_pixels(picture: &Picture, radius: f32, toward_light: impl Fn(Vec3) -> Vec3) -> usize {
    let samples = picture.samples("ball").into_iter().filter(|own| own.light < 0.9);
    samples
        .filter(|own| {
            (own.position - radius * Vec3::Y).normalize().dot(toward_light(own.position)) > 0.03
        })
        .count()
}

/// A head and a boulder, under the sun and under a lamp.
pub fn a_smooth_ball_shows_no_facets(host: &mut dyn Host) {
    for (radius, azimuth, elevation) in [(0.1, 75.0, 25.0), (1.0, 80.0, 25.0), (0.1, -100.0, 50.0)]
    {
        host.cut();
        let picture = Picture::take(
            host,
            smooth_ball(&Set::plain().sun(azimuth, elevation), radius),
            [192; 2],
        );
        assert_eq!(facet_pixels(&picture, radius, |_| toward(azimuth, elevation)), 0, "{radius} m");
    }
    let lamp = Vec3::new(2.0, 1.0, 0.4);
    let pose = smooth_ball(&crate::lamps::with_lamp(&Set::plain(), lamp.into(), ""), 0.1);
    host.cut();
    let picture = Picture { shadow: host.lamps(&pose, [192; 2]), pose };
    assert_eq!(facet_pixels(&picture, 0.1, |position| (lamp - position).normalize()), 0);
}

/// The edge of a far wall halves the sun.
pub fn a_smooth_ball_has_no_dark_spots_in_a_wide_penumbra(host: &mut dyn Host) {
    let radius = 0.1;
    for elevation in [20.0, 23.0, 26.0, 29.0] {
        let set = Set::plain().sun(90.0, elevation);
        let pose = smooth_ball(&set.block("wall", [0.2, 40.0, 5.0], [30.0, 0.0, -2.5]), radius);
        host.cut();
        let samples = Picture::take(host, pose, [384; 2]).samples("ball");
        let cosine =
            |position: Vec3| (position - radius * Vec3::Y).normalize().dot(toward(90.0, elevation));
        let grazed = samples.iter().filter(|own| (0.015..0.05).contains(&cosine(own.position)));
        let lights = Vec::from_iter(grazed.map(|own| own.light));
        assert!(lights.iter().any(|&light| light < 0.7), "no penumbra from {elevation}°");
        assert_eq!(lights.iter().filter(|&&light| light < 0.35).count(), 0, "from {elevation}°");
    }
}

/// Even where the sun nearly grazes the ball under it.
pub fn a_strap_casts_on_a_smooth_ball(host: &mut dyn Host) {
    let set = Set::plain()
        .mesh(
            "name = 'ball', shape = 'sphere', size = 0.4, position = [0, 1, 0], unique_shadow = {}",
        )
        .block("strap", [0.01, 0.02, 0.002], [0.0, 1.0, 0.21])
        .view(Vec3::Y, 4.0 * Vec3::Z, 0.2);
    for azimuth in [30.0_f32, 66.0] {
        let (sun, strap) = (toward(azimuth, 0.0), Vec3::Z * 0.21);
        let along = strap.dot(sun);
        let landing = strap - sun * (along - (along * along - 0.21 * 0.21 + 0.04).sqrt());
        let picture = set.sun(azimuth, 3.0).shoot(host);
        assert!(picture.light_at(Vec3::Y + landing) < 0.05, "from {azimuth}°");
    }
}
