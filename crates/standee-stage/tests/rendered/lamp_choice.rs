//! Which lamps cast, when there isn't room for them all.

use standee_scene::{Pose, Scene};
use standee_stage::{Show, Stage};

use crate::host::gpu;

/// Five torches in a row along X, 3 m apart, seen from above `camera_x`.
fn street(camera_x: f32, overrides: &[&str]) -> Pose {
    let torches = [-6, -3, 0, 3, 6]
        .map(|x| format!("{{ kind = 'point', position = [{x}, 2, 0], range = 4, shadow = true }}"));
    let text = format!(
        "camera = {{ position = [{camera_x}, 8, 12], target = [{camera_x}, 0, 0] }}
        sun = {{ azimuth = 0, elevation = -20, shadow.resolution = 256 }}
        light = [{}]",
        torches.join(", ")
    );
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    Scene::from_toml(&text, "street.toml".as_ref(), &overrides).unwrap().pose(0.0)
}

fn left_out(stage: &mut Stage, pose: &Pose) -> Vec<usize> {
    stage.picture(pose, Show::Shadow, [16, 9]).unwrap();
    stage.lamps_left_out().to_vec()
}

#[test]
fn the_lamp_that_matters_least_to_the_picture_is_left_out() {
    let mut stage = Stage::new(gpu());
    let second_camera = "split_screen=[{ position = [-6, 4, 4], target = [-6, 2, 0] }]";
    let cases: [(f32, &[&str], &[usize]); 9] = [
        (2.0, &[], &[0]),
        (-2.0, &[], &[4]),
        (2.0, &["camera.height=8"], &[0]),
        (0.0, &["light.2.intensity=0.05"], &[2]),
        (0.0, &["light.1.range=0.5"], &[1]),
        (0.0, &["light.3.position=[0, 12, 20]"], &[3]),
        (0.0, &["light.3.kind=spot", "light.3.angle=5"], &[3]),
        (2.0, &[second_camera, "camera.fov=60", "light.4.position=[30, 2, 0]"], &[4]),
        (0.0, &["light.0.kind=spot", "light.1.kind=spot"], &[]),
    ];
    for (camera_x, overrides, expected) in cases {
        stage.cut();
        assert_eq!(left_out(&mut stage, &street(camera_x, overrides)), expected, "{overrides:?}");
    }
}

#[test]
fn a_camera_that_shakes_as_it_pans_swaps_lamps_once() {
    let mut stage = Stage::new(gpu());
    let path = (-20..=20).map(|step| 0.1 * step as f32 + if step % 2 == 0 { 0.15 } else { -0.15 });
    let mut choices: Vec<_> = path.map(|x| left_out(&mut stage, &street(x, &[]))).collect();
    choices.dedup();
    assert_eq!(choices, [[4], [0]]);
}
