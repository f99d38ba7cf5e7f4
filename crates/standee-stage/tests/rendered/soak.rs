//! A long game, in which everything comes and goes.

use standee::Filter;
use standee_cases::Set;
use standee_stage::{Gpu, Show, Stage};

const FRAMES: usize = 10_000;
/// The frames after which the changes repeat.
const ROUND: usize = 60;
/// wgpu keeps a pool of command encoders, each with a table of framebuffers and lists of barriers
/// that never shrink. They grow by some 35 kB until each encoder has had its turn at the largest
/// pass, which takes 9 rounds.
const WARM_UP_ROUNDS: usize = 16;
/// The heap rises and falls by a kilobyte, as wgpu sweeps up dead bind groups and the timer's
/// channel swaps blocks. Its median over this many rounds doesn't.
const WINDOW_ROUNDS: usize = 32;
/// Less than a leak of 8 bytes in each round comes to, or of one byte in every seventh frame.
const MAX_GROWTH_BYTES: i64 = 700;

/// How far the heap's median rose from the first rounds to the last.
fn lasting_growth(growths: &[i64]) -> i64 {
    let heap = growths.iter().scan(0, |heap, growth| {
        *heap += growth;
        Some(*heap)
    });
    let heap: Vec<_> = heap.collect();
    let median = |rounds: &[i64]| *rounds.to_vec().select_nth_unstable(WINDOW_ROUNDS / 2).1;
    median(&heap[heap.len() - WINDOW_ROUNDS..]) - median(&heap[..WINDOW_ROUNDS])
}

fn play_round(set: &Set, gpu: &Gpu, stage: &mut Stage) {
    let mut scene = set.scene();
    for step in 0..ROUND {
        if step % 20 == 19 {
            scene = set.scene();
        }
        let (hero, statue) = (scene.sprites[0].clone(), scene.meshes[1].clone());
        scene.sprites.resize(1 + step * 7 % 23, hero);
        scene.meshes.resize(2 + step % 3, statue);
        scene.viewpoints.resize(1 + usize::from(step == 9), scene.viewpoints[0]);
        scene.sun.elevation = 70.0 - 1.3 * ((step + 10) % ROUND) as f32;
        let shadow = &mut scene.sun.shadow;
        (shadow.resolution, shadow.cascades) = (256 << (step / 13 % 2), 1 + step as u32 / 17);
        shadow.filter = [Filter::Soft, Filter::Hard, Filter::Pcss][step % 3];
        shadow.cache = step % 11 < 8;
        let mut pose = scene.pose(0.0);
        pose.characters.truncate(step % 4);
        let size = [8 + step as u32 % 2, 8];
        stage.render(&pose, Show::Shadow, size).unwrap();
        gpu.wait().unwrap();
    }
}

/// The stage turns validation errors into errors of its own, so any would fail this.
#[test]
#[ignore = "plays 10,000 frames: run `scripts/soak`"]
fn spawning_removing_and_retuning_leave_memory_flat() {
    let set = Set::with_hero()
        .set("sprite.0.unique_shadow={ resolution = 256 }")
        .mesh(r#"shape = "box", unique_shadow = { resolution = 512 }"#);
    // A device of its own, so that other tests' objects are not counted.
    let gpu = Gpu::new().unwrap();
    let mut stage = Stage::new(&gpu);
    let play = |_| {
        let mut on_gpu = 0;
        // Reading the stats frees memory too, so it must be counted.
        let round = || {
            play_round(&set, &gpu, &mut stage);
            let report = gpu.device.generate_allocator_report();
            on_gpu = report.map_or(stage.stats().bytes, |report| report.total_allocated_bytes);
        };
        let heap_growth = allocation_counter::measure(round).bytes_current;
        (heap_growth, on_gpu)
    };
    let rounds = WARM_UP_ROUNDS + FRAMES.div_ceil(ROUND);
    let played = (0..rounds).map(play).skip(WARM_UP_ROUNDS);
    let (heap_growths, on_gpu): (Vec<_>, Vec<_>) = played.unzip();

    let growth = lasting_growth(&heap_growths);
    assert!(growth < MAX_GROWTH_BYTES, "{growth}: {heap_growths:?}");
    let leaking: Vec<_> = heap_growths.iter().map(|bytes| bytes + 8).collect();
    assert!(lasting_growth(&leaking) >= MAX_GROWTH_BYTES, "{leaking:?}");
    let (early_on_gpu, late_on_gpu) = (on_gpu[0], on_gpu[on_gpu.len() - 1]);
    assert!(
        late_on_gpu <= early_on_gpu + early_on_gpu / 50,
        "{early_on_gpu} bytes grew to {late_on_gpu}"
    );
}
