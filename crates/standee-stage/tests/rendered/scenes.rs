//! The built-in scenes, against the ray tracer.

use image::DynamicImage;
use standee::Filter;
use standee_scene::{Pose, Scene};
use standee_stage::{Show, Stage};
use standee_trace::{Comparison, EdgeWidth, Tracer};

use crate::host::gpu;

const SIZE: [u32; 2] = [384, 216];
/// Of a picture. The rest is sky, or too near a shadow's edge to judge.
const LEAST_JUDGED_SHARE: f64 = 0.6;
/// Of his 20,000 pixels that are judged, one to three are wrong, by where the texels fall.
const MOST_WRONG_ON_KNIGHT: f64 = 0.0002;

fn pose(name: &str, overrides: &[&str], seconds: f32) -> Pose {
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    Scene::open(name.as_ref(), &overrides).unwrap().pose(seconds)
}

fn compare(stage: &mut Stage, pose: &Pose, edge_width: EdgeWidth) -> Comparison {
    let rendered =
        DynamicImage::from(stage.picture(pose, Show::Shadow, SIZE).unwrap()).into_luma8();
    Tracer::following(pose, SIZE, stage.plans()).compare(&rendered, edge_width)
}

#[track_caller]
pub fn assert_built_in_is_as_traced(stage: &mut Stage, name: &str, overrides: &[&str]) {
    assert_as_traced(stage, &pose(name, overrides, 0.0), name);
}

#[track_caller]
fn assert_as_traced(stage: &mut Stage, pose: &Pose, context: &str) {
    stage.cut();
    let errors = compare(stage, pose, EdgeWidth::default()).total;
    let judged_share = errors.clear as f64 / f64::from(SIZE[0] * SIZE[1]);
    assert!(
        judged_share > LEAST_JUDGED_SHARE
            && errors.wrong_share() < 0.001
            && errors.self_shadowed == 0,
        "{context}: {errors:?}"
    );
}

#[test]
fn the_demo_is_as_traced_under_any_sun() {
    let mut stage = Stage::new(gpu());
    let mut demo = Scene::open("demo".as_ref(), &[]).unwrap();
    demo.sun.shadow.filter = Filter::Pcss;
    assert_as_traced(&mut stage, &demo.pose(0.0), "PCSS");
    for (index, elevation) in [5, 17, 29, 41, 54, 66, 78, 90].into_iter().enumerate() {
        for (filter, turn) in [(Filter::Soft, 0), (Filter::Hard, 195)] {
            let azimuth = (135 * index + turn) % 360;
            (demo.sun.azimuth, demo.sun.elevation) = (azimuth as f32, elevation as f32);
            demo.sun.shadow.filter = filter;
            let context = format!("{filter:?}, at azimuth {azimuth} and elevation {elevation}");
            assert_as_traced(&mut stage, &demo.pose(0.0), &context);
        }
    }
}

#[test]
fn the_gallery_is_as_traced() {
    assert_built_in_is_as_traced(&mut Stage::new(gpu()), "gallery", &[]);
}

#[test]
fn the_knights_map_is_right_in_any_pose_where_cascades_are_not() {
    let mut stage = Stage::new(gpu());
    let near = [
        "camera.position=[-0.9, 1.5, 2.2]",
        "camera.target=[-1.1, 1.3, 0]",
        "mesh.0.animation=Salute",
    ];
    let mut knight = |overrides: &[&str], seconds| {
        compare(&mut stage, &pose("closeup", overrides, seconds), EdgeWidth::Meters(0.003)).objects
            [0]
    };
    let with_map = [0.0, 1.2].map(|seconds| knight(&near, seconds));
    let mut stage = Stage::new(gpu());
    let without = pose("closeup", &[&near[..], &["mesh.0.unique_shadow=false"]].concat(), 0.0);
    let cascades = compare(&mut stage, &without, EdgeWidth::Meters(0.003)).objects[0];
    for errors in with_map {
        assert!(errors.clear > 20_000 && errors.wrong_share() < MOST_WRONG_ON_KNIGHT, "{errors:?}");
    }
    assert!(cascades.wrong_share() > 0.05, "{cascades:?}");
}

#[test]
fn the_debug_views_show_each_map() {
    let (mut stage, pose) = (Stage::new(gpu()), pose("closeup", &[], 0.0));
    let surfaces = Tracer::new(&pose, SIZE).surfaces();
    let coverage = stage.picture(&pose, Show::Coverage, SIZE).unwrap();
    let red_share = |object| {
        let own = coverage
            .pixels()
            .zip(&surfaces)
            .filter(|(_, seen)| seen.is_some_and(|seen| seen.0 == object));
        let reds: Vec<_> = own.map(|(pixel, _)| pixel[0] > pixel[1]).collect();
        reds.iter().filter(|&&is_red| is_red).count() as f32 / reds.len() as f32
    };
    assert!(red_share(0) > 0.98 && red_share(1) < 0.02, "{} {}", red_share(0), red_share(1));

    let maps = stage.picture(&pose, Show::Maps, [600, 400]).unwrap();
    let has_depths = |cell: u32| {
        let row = (20..180).map(|x| maps[(200 * (cell % 3) + x, 200 * (cell / 3) + 120)][0]);
        row.collect::<std::collections::BTreeSet<_>>().len() > 3
    };
    assert_eq!([0, 1, 2, 3, 4, 5].map(has_depths), [true, true, true, true, true, false]);
}
