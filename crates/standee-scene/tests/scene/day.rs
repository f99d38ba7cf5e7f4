//! The sun, with and without a day cycle.

use glam::Vec3;

use crate::fixtures::*;

#[test]
fn without_a_day_the_light_is_as_given_down_to_the_horizon() {
    let mut scene = overridden(&[
        "sun.azimuth=90",
        "sun.elevation=30",
        "sun.intensity=2",
        "ambient.color=[1, 0.5, 0]",
    ]);
    assert_near(scene.pose(7.0).sun.toward_sun, [0.75_f32.sqrt(), 0.5, 0.0]);
    scene.sun.elevation = 1.0;
    let pose = scene.pose(7.0);
    assert_eq!(
        (pose.sunlight, pose.ambient, pose.sky),
        (Vec3::splat(2.0), Vec3::new(0.25, 0.125, 0.0), scene.sky)
    );
    scene.sun.elevation = -5.0;
    assert_eq!(scene.pose(7.0).sunlight, Vec3::ZERO);
}

#[test]
fn an_overhead_sun_keeps_its_azimuth() {
    let [x, _, z] = overridden(&["sun.elevation=90"]).pose(0.0).sun.toward_sun;
    assert!((x.atan2(z).to_degrees() - 60.0).abs() < 1e-3);
}

#[test]
fn the_sun_starts_where_it_is_put_and_is_back_a_day_later() {
    for elevation in [-60, -3, 40, 90] {
        for latitude in [-90, 0, 40, 90] {
            let mut scene = overridden(&[
                "day.length=60",
                &format!("day.latitude={latitude}"),
                &format!("sun.elevation={elevation}"),
            ]);
            let suns = [0.0, 60.0, -120.0].map(|seconds| scene.pose(seconds).sun.toward_sun);
            scene.day = None;
            for sun in suns {
                assert_near(sun, scene.pose(0.0).sun.toward_sun);
            }
        }
    }
}

#[test]
fn the_sun_sets_red_in_the_west_and_night_is_short_blue_and_readable() {
    let scene = overridden(&["day.length=100", "sun.azimuth=0", "sun.elevation=50"]);
    let poses: Vec<_> = (0..4000).map(|step| scene.pose(step as f32 / 40.0)).collect();
    let suns: Vec<Vec3> = poses.iter().map(|pose| pose.sun.toward_sun.into()).collect();
    assert_near(poses[0].sunlight, Vec3::ONE);

    let sunset = suns.iter().position(|sun| sun.y < 0.0).unwrap();
    assert!(suns[sunset].x < -0.99);
    let last_light = poses[sunset - 1].sunlight;
    assert!(last_light.x < 0.02 && last_light.x > 3.0 * last_light.z);

    let midnight = &poses[2000];
    assert!(midnight.ambient.z > 2.0 * midnight.ambient.x && midnight.ambient.x > 0.05);
    let haste = suns[2000].distance(suns[2001]) / suns[0].distance(suns[1]);
    assert!((haste - 5.0).abs() < 0.05, "{haste}");
    for pair in poses.windows(2) {
        assert!(
            pair[0].sunlight.distance(pair[1].sunlight) < 0.02
                && pair[0].sky.horizon.distance(pair[1].sky.horizon) < 0.02
        );
    }
}

#[test]
fn a_cookie_scrolls() {
    let pose = overridden(&["sun.cookie={ image = 'sheet.png', size = 30, scroll = [0.5, -1] }"])
        .pose(4.0);
    assert_eq!(pose.sun.cookie, Some(standee::Cookie::new(30.0, [2.0, -4.0])));
    assert_eq!(pose.cookie.unwrap().width(), 32);
}

#[test]
fn a_moon_stands_opposite_a_sun_that_is_down_and_the_night_keeps_its_length() {
    let scene = overridden(&[
        "day={ length = 100, latitude = 0, moon = true }",
        "sun.azimuth=-90",
        "sun.elevation=0",
    ]);
    let (midnight, noon) = (scene.pose(25.0), scene.pose(75.0));
    assert_near(midnight.toward_true_sun(), [0.0, -1.0, 0.0]);
    for pose in [&midnight, &noon] {
        assert_near(pose.sun.toward_sun, [0.0, 1.0, 0.0]);
    }
    assert!(
        midnight.sunlight.z > 2.0 * midnight.sunlight.x
            && midnight.sunlight.z < noon.sunlight.z / 2.0
    );
}
