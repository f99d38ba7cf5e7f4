//! Times a benchmark scene in Bevy, with the plugin or with stock Bevy and `bevy_sprite3d`, and
//! prints JSON. `scripts/benchmark` runs it for every comparison.
//!
//! ```sh
//! cargo run --release -p bevy_standee --example bench -- crowd --count 10000 --stock
//! ```

#[path = "../scene/offscreen.rs"]
mod offscreen;
#[path = "../scene/posing.rs"]
mod posing;

#[cfg(feature = "check")]
mod checking;
mod gpu_times;
mod request;
mod scenery;
mod sets;
mod stock;

use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::{RenderAdapterInfo, RenderDevice, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::time::TimeUpdateStrategy;
use bevy_sprite3d::prelude::Sprite3dPlugin;
use bevy_standee::{ShadowPlans, Standee, StandeePlugin};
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

/// From now on the next frame is simulated while one is rendered, and the GPU draws the one before.
fn start_pipelining(app: &mut App) {
    // This does what a window's swap chain would.
    let wait_for_last_frame = |device: Res<RenderDevice>,
                               queue: Res<RenderQueue>,
                               mut last: Local<Option<_>>|
     -> Result {
        if let submission_index @ Some(_) = Option::replace(&mut *last, queue.submit([])) {
            device.poll(PollType::Wait { submission_index, timeout: None })?;
        }
        Ok(())
    };
    app.sub_app_mut(RenderApp)
        .add_systems(Render, wait_for_last_frame.in_set(RenderSystems::Cleanup));
    PipelinedRenderingPlugin.build(app);
    PipelinedRenderingPlugin.cleanup(app);
}

fn time_frame(app: &mut App, waits_for_gpu: bool) -> Result<Frame, Box<dyn Error>> {
    let start = Instant::now();
    let elapsed_ms = || start.elapsed().as_secs_f32() * 1e3;
    app.update();
    let cpu_ms = elapsed_ms();
    if waits_for_gpu {
        app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    }
    Ok(Frame {
        whole_ms: elapsed_ms(),
        cpu_ms,
        shadow_gpu_ms: gpu_times::shadow_ms(app),
        picture_gpu_ms: gpu_times::picture_ms(app),
    })
}

fn time_frames(
    app: &mut App,
    count: u32,
    waits_for_gpu: bool,
) -> Result<Vec<Frame>, Box<dyn Error>> {
    let frames = (0..WARM_UP + count).map(|_| time_frame(app, waits_for_gpu));
    let mut frames = frames.collect::<Result<Vec<_>, _>>()?;
    Ok(frames.split_off(WARM_UP as usize))
}

fn run(request: &Request) -> Result<(), Box<dyn Error>> {
    let launch = Instant::now();
    let logger = LogPlugin { level: Level::WARN, ..default() };
    let common = (logger, gpu_times::plugin, scenery::plugin);
    let mut offscreen = match request.is_stock {
        true if request.is_idle => Offscreen::new((common, Sprite3dPlugin, StandeePlugin)),
        true => Offscreen::new((common, Sprite3dPlugin)),
        #[cfg(feature = "check")]
        false if request.times_check => {
            let check = bevy_standee::check::ShadowCheckPlugin;
            Offscreen::new((common, StandeePlugin, check))
        }
        false => Offscreen::new((common, StandeePlugin)),
    };
    let step = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60);
    offscreen.app.insert_resource(step);
    let [camera, sun] = scenery::spawn(&mut offscreen, request)?;
    offscreen.first_picture();
    let launch_seconds = launch.elapsed().as_secs_f32();

    let app = &mut offscreen.app;
    let frames = time_frames(app, request.frames, true)?;
    // A median would hide that a moving sun makes some frames dearer than the rest.
    let mean = |read: fn(&Frame) -> Option<f32>| {
        let times = Vec::from_iter(frames.iter().filter_map(read));
        times.iter().sum::<f32>() / times.len() as f32
    };
    let mut sprites = app.world_mut().query_filtered::<(), Or<(With<Standee>, With<Sprite>)>>();
    let world = app.world();
    let sprite_count = sprites.iter(world).count();
    let texel_size = match world.get_resource::<ShadowPlans>().filter(|_| !request.is_stock) {
        Some(plans) => plans.get(camera, sun).and_then(|plan| plan.texel_size_at(Vec3::Y)),
        None => stock::texel_size(world, camera, sun),
    };
    let memory = world.resource::<RenderDevice>().wgpu_device().generate_allocator_report();
    let mut results = serde_json::json!({
        "scene": request.set.name(),
        "adapter": world.resource::<RenderAdapterInfo>().name,
        "count": request.count,
        "sprites": sprite_count,
        "texel_m": texel_size,
        "launch_s": launch_seconds,
        "gpu_mb": memory.map(|own| own.total_allocated_bytes as f32 / 1e6),
        "frame_ms": mean(|frame| Some(frame.whole_ms)),
        "cpu_ms": mean(|frame| Some(frame.cpu_ms)),
        "shadow_gpu_ms": mean(|frame| frame.shadow_gpu_ms),
        "picture_gpu_ms": mean(|frame| frame.picture_gpu_ms),
    });
    if let Some(path) = &request.output {
        let saved = offscreen.first_picture().save(path);
        saved.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    #[cfg(feature = "check")]
    if request.times_check && !request.is_stock {
        results["check"] = checking::time_check(&mut offscreen.app, camera)?;
    }
    if request.times_pipelined {
        start_pipelining(&mut offscreen.app);
        let frames = time_frames(&mut offscreen.app, request.frames, false)?;
        let whole_ms = || frames.iter().map(|frame| frame.whole_ms);
        results["pipelined_frame_ms"] = (whole_ms().sum::<f32>() / frames.len() as f32).into();
        results["pipelined_slow_ms"] = Benchmark::quantile(whole_ms(), 0.95).into();
    }
    println!("{results:#}");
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
