//! A long game, in which everything comes and goes.

use standee::Filter;
use standee_cases::Set;
use standee_stage::{Gpu, Show, Stage};

/// 10,000 with `STANDEE_SOAK_FRAMES`, which takes minutes on a software adapter.
const FRAMES: usize = 600;

/// The stage turns validation errors into errors of its own, so any would fail this.
#[test]
fn spawning_removing_and_retuning_leave_memory_flat() {
    let frames =
        std::env::var("STANDEE_SOAK_FRAMES").map_or(FRAMES, |frames| frames.parse().unwrap());
    let set = Set::with_hero()
        .set("sprite.0.unique_shadow={ resolution = 256 }")
        .mesh(r#"shape = "box", unique_shadow = { resolution = 512 }"#);
    // A device of its own, so that other tests' objects are not counted.
    let gpu = Gpu::new().unwrap();
    let mut stage = Stage::new(&gpu);
    let mut scene = set.scene();
    let mut at_each_round = Vec::new();
    for frame in 0..frames {
        let step = frame % 60;
        if step % 20 == 0 {
            scene = set.scene();
        }
        let (hero, statue) = (scene.sprites[0].clone(), scene.meshes[1].clone());
        scene.sprites.resize(1 + step * 7 % 23, hero);
        scene.meshes.resize(2 + step % 3, statue);
        scene.viewpoints.resize(1 + step / 59, scene.viewpoints[0]);
        scene.sun.elevation = 70.0 - 1.3 * step as f32;
        let shadow = &mut scene.sun.shadow;
        (shadow.resolution, shadow.cascades) = (256 << (step / 13 % 2), 1 + step as u32 / 17);
        (shadow.filter, shadow.cache) = (
            [Filter::Soft, Filter::Hard, Filter::Pcss][step % 3],
            step % 11 < 8,
        );
        let mut pose = scene.pose(0.0);
        pose.characters.truncate(step % 4);
        stage
            .render(&pose, Show::Shadow, [8 + step as u32 % 2, 8])
            .unwrap();
        gpu.wait().unwrap();
        if step == 50 {
            let held = gpu
                .device
                .generate_allocator_report()
                .map(|report| report.total_allocated_bytes);
            at_each_round.push((stage.stats().bytes, held.unwrap_or(0)));
        }
    }
    let (early, late) = (at_each_round[2], at_each_round[at_each_round.len() - 1]);
    assert!(
        late.0 == early.0 && late.1 <= early.1 + early.1 / 50,
        "{at_each_round:?}"
    );
}
