//! The line between light and shade on smooth meshes.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::Pose;

use crate::models::Piece;
use crate::picture::Picture;
use crate::set::toward;
use crate::{Host, Set};

/// A smooth-shaded ball of few facets, in a set that has no other mesh yet.
pub fn smooth_ball(set: &Set, radius: f32) -> Pose {
    let set = set.model(
        "ball",
        &[Piece::ball("ball")],
        &format!("unique_shadow = {{}}, scale = {radius},"),
    );
    let mut pose = set.view(radius * Vec3::Y, [0.0, 0.0, 4.0], 2.0 * radius).pose();
    for vertex in &mut Arc::make_mut(&mut pose.parts[1].geometry).vertices {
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
