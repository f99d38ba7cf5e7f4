//! Times a benchmark scene in Bevy, with the plugin or with stock Bevy and `bevy_sprite3d`, and
//! prints JSON. `scripts/benchmark` runs it for every comparison.
//!
//! ```sh
//! cargo run --release -p bevy_standee --example bench -- crowd --count 10000 --stock
//! ```

#[path = "../scene/offscreen.rs"]
mod offscreen;
#[path = "../scene/posing.rs"]
#[expect(dead_code, reason = "it draws no single pictures")]
mod posing;

mod gpu_times;
mod request;
mod scenery;
mod stock;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice};
use bevy::time::TimeUpdateStrategy;
use bevy_sprite3d::prelude::Sprite3dPlugin;
use bevy_standee::{ShadowPlans, StandeePlugin};
use offscreen::Offscreen;
use request::{Request, USAGE};
use standee_scene::Benchmark;

/// Frames that grow buffers, and are not timed.
const WARM_UP: u32 = 8;

struct Frame {
    whole_ms: f32,
    /// Until the frame is submitted.
    cpu_ms: f32,
    shadow_gpu_ms: Option<f32>,
    picture_gpu_ms: Option<f32>,
}

fn time_frame(app: &mut App) -> Result<Frame, Box<dyn Error>> {
    let start = Instant::now();
    let elapsed_ms = || start.elapsed().as_secs_f32() * 1e3;
    app.update();
    let cpu_ms = elapsed_ms();
    (app.world().resource::<RenderDevice>()).poll(PollType::wait_indefinitely())?;
    Ok(Frame {
        whole_ms: elapsed_ms(),
        cpu_ms,
        shadow_gpu_ms: gpu_times::shadow_ms(app),
        picture_gpu_ms: gpu_times::picture_ms(app),
    })
}

fn run(request: &Request) -> Result<(), Box<dyn Error>> {
    let logger = LogPlugin {
        level: Level::WARN,
        ..default()
    };
    let common = (logger, gpu_times::plugin, scenery::plugin);
    let mut offscreen = match request.is_stock {
        true => Offscreen::new(default(), (common, Sprite3dPlugin)),
        false => Offscreen::new(default(), (common, StandeePlugin)),
    };
    let step = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60);
    offscreen.app.insert_resource(step);
    let [camera, sun] = scenery::spawn(&mut offscreen, request)?;
    offscreen.next_picture(true);

    let app = &mut offscreen.app;
    let frames = (0..WARM_UP + request.frames).map(|_| time_frame(app));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    let at = |share, read: fn(&Frame) -> Option<f32>| {
        Benchmark::quantile(frames[WARM_UP as usize..].iter().filter_map(read), share)
    };
    let world = app.world();
    let texel_size = match world.get_resource::<ShadowPlans>() {
        Some(plans) => (plans.get(camera, sun)).and_then(|plan| plan.texel_size_at(Vec3::Y)),
        None => stock::texel_size(world, camera, sun),
    };
    let results = serde_json::json!({
        "scene": request.benchmark.name(),
        "adapter": world.resource::<RenderAdapterInfo>().name,
        "count": request.count,
        "texel_m": texel_size,
        "frame_ms": at(0.5, |frame| Some(frame.whole_ms)),
        "frame_quartiles_ms": ([0.25, 0.75].map(|share| at(share, |frame| Some(frame.whole_ms)))),
        "cpu_ms": at(0.5, |frame| Some(frame.cpu_ms)),
        "shadow_gpu_ms": at(0.5, |frame| frame.shadow_gpu_ms),
        "picture_gpu_ms": at(0.5, |frame| frame.picture_gpu_ms),
    });
    println!("{results:#}");
    if let Some(path) = &request.output {
        let saved = offscreen.next_picture(false).save(path);
        saved.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match Request::parse(std::env::args().skip(1)).map(|request| run(&request)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
        Err(problem) => {
            eprintln!("{problem}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}
