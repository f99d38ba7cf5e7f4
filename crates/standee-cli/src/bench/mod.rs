//! The `bench` command.

mod floor;
mod workload;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use standee_scene::Benchmark;
use standee_stage::{Gpu, Show, Stage};

use self::workload::Workload;
use crate::args::Size;
use crate::console;
use crate::output::Output;
use crate::progress::progress_bar;

/// Frames that compile pipelines and fill caches, and are not timed.
const WARM_UP: u32 = 5;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// The scene; all three if left out
    #[arg(ignore_case = true, value_parser = benchmark_parser())]
    scene: Option<Benchmark>,
    /// Sprites in `crowd` (10000), still meshes in `town` (5000), or knights with a map in `closeup` (1)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=2_000_000))]
    count: Option<u32>,
    /// Frames to time
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value_t = Size([1920, 1080]))]
    size: Size,
    /// Pans the camera at a walking pace
    #[arg(long)]
    pan: bool,
    /// Holds everything still
    #[arg(long)]
    still: bool,
    /// Saves the last frame
    #[arg(short, long, value_name = "OUT.png", requires = "scene")]
    output: Option<PathBuf>,
    /// Prints the results as JSON: an object for one scene, or a list for all
    #[arg(long)]
    json: bool,
}

fn benchmark_parser() -> impl TypedValueParser<Value = Benchmark> {
    PossibleValuesParser::new(Benchmark::ALL.iter().map(|benchmark| benchmark.name()))
        .try_map(|name| Benchmark::named(&name).ok_or("no such scene"))
}

/// Times are medians, in milliseconds. GPU times are missing where the adapter has no timestamps.
#[derive(Serialize)]
struct Results {
    scene: &'static str,
    adapter: String,
    count: u32,
    frames: u32,
    size: [u32; 2],
    /// From handing over a pose until the GPU has finished it.
    frame_ms: f32,
    /// Its first and third quartiles.
    frame_quartiles_ms: [f32; 2],
    /// Until the frame is submitted.
    cpu_ms: f32,
    /// Planning the maps, and culling, recording and submitting their passes.
    shadow_cpu_ms: f32,
    shadow_gpu_ms: Option<f32>,
    plan_ms: f32,
    /// The pass that draws the picture, with its shadow lookups.
    picture_gpu_ms: Option<f32>,
    /// In `crowd`: the same casters, opaque and with no fragment shader.
    floor_gpu_ms: Option<f32>,
    shadow_draws: u32,
    map_bytes: u64,
    sprite_bytes: u64,
    sprite_bytes_uploaded: usize,
}

struct Frame {
    frame_ms: f32,
    cpu_ms: f32,
    picture_ms: Option<f32>,
    stats: standee_stage::Stats,
}

pub fn run(args: &BenchArgs, overrides: &[String]) -> Result<()> {
    let gpu = Gpu::new()?;
    let all = Benchmark::ALL
        .iter()
        .filter(|&&kind| args.scene.is_none_or(|scene| scene == kind))
        .map(|&kind| measure(&gpu, kind, args, overrides));
    let all = all.collect::<Result<Vec<_>>>()?;
    let text = match (args.json, args.scene) {
        (true, Some(_)) => serde_json::to_string_pretty(&all[0])?,
        (true, None) => serde_json::to_string_pretty(&all)?,
        (false, _) => {
            format!("{}, {}, median milliseconds\n{}", gpu.name(), args.size, table(&all))
        }
    };
    console::print(text + "\n")
}

fn table(all: &[Results]) -> String {
    let mut lines = vec![format!(
        "{:8} {:>9} {:>9} {:>11} {:>11}",
        "scene", "count", "frame", "shadow CPU", "shadow GPU"
    )];
    for Results { scene, count, frame_ms, shadow_cpu_ms, shadow_gpu_ms, .. } in all {
        let gpu_ms = shadow_gpu_ms.map_or("no timestamps".into(), |ms| format!("{ms:.3}"));
        lines.push(format!("{scene:8} {count:9} {frame_ms:9.3} {shadow_cpu_ms:11.3} {gpu_ms:>11}"));
    }
    lines.join("\n")
}

/// The scene's time for each frame, so that every machine does the same work.
const FRAME_SECONDS: f32 = 1.0 / 60.0;

fn measure(gpu: &Gpu, kind: Benchmark, args: &BenchArgs, overrides: &[String]) -> Result<Results> {
    let count = args.count.unwrap_or(kind.default_count());
    let mut workload = Workload::new(kind, count, overrides)?;
    let output = args.output.as_deref().map(|path| Output::still(path, &workload.scene));
    let output = output.transpose()?;
    let mut stage = Stage::new(gpu);
    stage.set_frame_seconds(FRAME_SECONDS);
    let picture_timer = standee_stage::PassTimer::new(gpu);
    stage.time_picture_with(picture_timer.clone());
    let mut frames = Vec::new();
    let bar = progress_bar("Timing", (WARM_UP + args.frames).into());
    for frame in bar.wrap_iter(0..WARM_UP + args.frames) {
        let seconds = frame as f32 * FRAME_SECONDS;
        let pose = workload
            .advance(if args.still { 0.0 } else { seconds }, if args.pan { seconds } else { 0.0 });
        let start = Instant::now();
        stage.render(pose, Show::Color, args.size.0)?;
        let elapsed_ms = || start.elapsed().as_secs_f32() * 1e3;
        let cpu_ms = elapsed_ms();
        gpu.wait()?;
        let frame_ms = elapsed_ms();
        let picture_ms = picture_timer.as_ref().map(|timer| timer.read_ms(gpu)).transpose()?;
        frames.push(Frame { frame_ms, cpu_ms, picture_ms, stats: stage.stats() });
    }
    bar.finish_and_clear();

    let frames = &frames[WARM_UP as usize..];
    let last = &frames[frames.len() - 1].stats;
    let at = |share, read: fn(&Frame) -> Option<f32>| {
        Benchmark::quantile(frames.iter().filter_map(read), share)
    };
    let frame_ms = |share| at(share, |frame| Some(frame.frame_ms)).unwrap_or_default();
    let floor = match (kind, stage.plans().next()) {
        (Benchmark::Crowd, Some(plan)) => {
            floor::time(gpu, plan, &workload.pose.crowds, args.frames)?
        }
        _ => Vec::new(),
    };
    if let Some(output) = output {
        output.write_png(stage.picture(&workload.pose, Show::Color, args.size.0)?)?;
    }
    Ok(Results {
        scene: kind.name(),
        adapter: gpu.name(),
        count,
        frames: args.frames,
        size: args.size.0,
        frame_ms: frame_ms(0.5),
        frame_quartiles_ms: [0.25, 0.75].map(frame_ms),
        cpu_ms: at(0.5, |frame| Some(frame.cpu_ms)).unwrap_or_default(),
        shadow_cpu_ms: at(0.5, |frame| Some(frame.stats.cpu_ms)).unwrap_or_default(),
        shadow_gpu_ms: at(0.5, |frame| frame.stats.gpu_ms),
        plan_ms: at(0.5, |frame| Some(frame.stats.plan_ms)).unwrap_or_default(),
        picture_gpu_ms: at(0.5, |frame| frame.picture_ms),
        floor_gpu_ms: Benchmark::quantile(floor.into_iter(), 0.5),
        shadow_draws: last.maps.iter().map(|map| map.draws).sum(),
        map_bytes: last.bytes,
        sprite_bytes: last.sprite_bytes,
        sprite_bytes_uploaded: last.sprite_bytes_uploaded,
    })
}
