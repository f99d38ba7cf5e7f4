//! The tracer and its judge, with no GPU.

mod judging;
mod truth;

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

/// Makes an object's parts stop this share of the light.
fn veil(pose: &mut Pose, object: usize, opacity: f32) {
    for part in pose.parts.iter_mut().filter(|part| part.object == object) {
        (part.finish.blends, part.finish.opacity) = (true, opacity);
    }
}
