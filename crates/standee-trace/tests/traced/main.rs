//! The tracer and its judge, with no GPU.

mod judging;
mod truth;
mod turning;

use image::GrayImage;
use standee_scene::{Pose, Scene};
use standee_trace::Tracer;

/// Seen straight down, 8 m across, with +X to the right and +Z at the bottom. A shadow lies as far
/// toward −Z as its caster is high.
const PLAIN: &str = r#"
    camera = { position = [0, 0.01, 0], target = [0, 0, 0], height = 8 }
    sun = { azimuth = 0, elevation = 45 }
    mesh = [{ name = "ground", shape = "plane", size = [60, 60] }]
"#;
const SIDE: u32 = 160;
/// 1.5 m wide and 2 m tall.
const BAKER: &str = "image = 'art/baker.png', frame_size = [24, 32]";

fn plain(overrides: &[&str]) -> Pose {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/plain.toml");
    let overrides: Vec<_> = overrides.iter().map(ToString::to_string).collect();
    Scene::from_toml(PLAIN, path.as_ref(), &overrides).unwrap().pose(0.0)
}

fn traced(pose: &Pose) -> GrayImage {
    Tracer::new(pose, [SIDE; 2]).picture(|| ())
}

fn light_at(picture: &GrayImage, x: f32, z: f32) -> f32 {
    let [column, row] = [x, z].map(|meters| ((meters / 8.0 + 0.5) * SIDE as f32) as u32);
    f32::from(picture[(column, row)][0]) / 255.0
}

/// The square metres of shade where `counts` is true of X and Z.
fn shade_where(picture: &GrayImage, counts: impl Fn(f32, f32) -> bool) -> f32 {
    let meters = |pixel: u32| ((pixel as f32 + 0.5) / SIDE as f32 - 0.5) * 8.0;
    let counted = picture.enumerate_pixels().filter(|&(x, y, _)| counts(meters(x), meters(y)));
    let pixels: f32 = counted.map(|(_, _, light)| 1.0 - f32::from(light[0]) / 255.0).sum();
    pixels * (8.0 / SIDE as f32).powi(2)
}

fn lamplit(pose: &Pose) -> GrayImage {
    Tracer::new(pose, [SIDE; 2]).lamps_picture()
}

/// Makes an object's parts stop this share of the light.
fn veil(pose: &mut Pose, object: usize, opacity: f32) {
    for part in pose.parts.iter_mut().filter(|part| part.object == object) {
        (part.finish.blends, part.finish.opacity) = (true, opacity);
    }
}
