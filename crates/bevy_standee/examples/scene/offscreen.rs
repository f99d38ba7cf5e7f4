//! A Bevy app that draws into an image, one frame at a time.

use std::time::Duration;

use bevy::app::{PluginGroupBuilder, Plugins, PluginsState};
use bevy::asset::UnapprovedPathMode;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::{Backends, WgpuSettings};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_standee::{CameraCut, testing};
use image::RgbaImage;

/// How long pipelines may take to compile.
pub const PATIENCE: Duration = Duration::from_secs(300);
/// Bevy fits its clusters of lamps to what the GPU reported some frames before.
const QUIET_FRAMES: u32 = 3;
/// On a device with no storage buffers, Bevy queues this pipeline but never loads its shader.
const NEVER_READY: &str = "sparse buffer update pipeline";

/// An app with no window. It has no logger either, since a process can have only one.
pub struct Offscreen {
    pub app: App,
    pub image: Handle<Image>,
}

/// Bevy's default plugins, with no window.
pub fn headless_plugins(renderer: RenderPlugin) -> PluginGroupBuilder {
    let defaults = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(renderer)
        .set(AssetPlugin {
            file_path: concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art").into(),
            unapproved_path_mode: UnapprovedPathMode::Deny,
            ..default()
        })
        .disable::<LogPlugin>()
        .disable::<WinitPlugin>();
    #[cfg(not(target_arch = "wasm32"))]
    let defaults = defaults.disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    defaults
}

/// One whose frames wait for the pipelines that they need.
pub fn waiting_renderer(device: WgpuSettings) -> RenderPlugin {
    RenderPlugin {
        render_creation: device.into(),
        synchronous_pipeline_compilation: true,
        ..default()
    }
}

impl Offscreen {
    /// One that draws each frame before it starts the next.
    pub fn new<M>(plugins: impl Plugins<M>) -> Self {
        // The tests' builds have GL too, and some drivers can hang in it.
        let backends = WgpuSettings::default().backends.filter(|all| !all.is_all());
        let device = WgpuSettings { backends: backends.or(Some(Backends::PRIMARY)), ..default() };
        let defaults = headless_plugins(waiting_renderer(device));
        #[cfg(not(target_arch = "wasm32"))]
        let defaults =
            defaults.disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        Self::start(defaults, plugins)
    }

    pub fn start<M>(defaults: PluginGroupBuilder, plugins: impl Plugins<M>) -> Self {
        let mut app = App::new();
        // Fades go by the clock, and pictures mustn't depend on how long they took to draw.
        let frame = TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60);
        app.add_plugins(defaults).insert_resource(frame).add_plugins(plugins);
        while app.plugins_state() == PluginsState::Adding {
            #[cfg(not(target_arch = "wasm32"))]
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();
        let mut image = Image::new_target_texture(1, 1, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = app.world_mut().add_asset(image);
        Self { app, image }
    }

    /// What a camera needs to draw into the picture, which takes this size.
    pub fn target(&mut self, [width, height]: [u32; 2]) -> RenderTarget {
        let mut images = self.app.world_mut().resource_mut::<Assets<Image>>();
        if let Some(mut image) = images.get_mut(&self.image)
            && image.size() != uvec2(width, height)
        {
            image.resize(Extent3d { width, height, depth_or_array_layers: 1 });
        }
        self.image.clone().into()
    }

    /// Runs frames until the level has loaded, and returns the first picture after that.
    pub fn first_picture(&mut self) -> RgbaImage {
        let mut loading = Loading::default();
        loop {
            self.app.update();
            assert!(self.app.should_exit().is_none(), "Bevy met a rendering error");
            if loading.is_over(self.app.sub_app(RenderApp).world()) {
                break;
            }
        }
        cut(self.app.world_mut());
        self.app.update();
        read_picture(self.app.sub_app(RenderApp).world(), &self.image)
    }
}

/// Has every camera start a new shot, as a game does when its loading screen ends.
pub fn cut(world: &mut World) {
    let mut cameras = world.query_filtered::<Entity, With<Camera3d>>();
    let cuts: Vec<_> = cameras.iter(world).map(|own| (own, CameraCut)).collect();
    world.insert_batch(cuts);
}

/// Watches for the end of loading: some frames in a row that ask for no new pipeline.
pub struct Loading {
    start: Instant,
    pipeline_count: usize,
    quiet_frames: u32,
}

impl Default for Loading {
    fn default() -> Self {
        Self { start: Instant::now(), pipeline_count: 0, quiet_frames: 0 }
    }
}

impl Loading {
    /// Call it after each frame.
    pub fn is_over(&mut self, render_world: &World) -> bool {
        let cache = render_world.resource::<PipelineCache>();
        let unready = unready_labels(cache);
        assert!(self.start.elapsed() < PATIENCE, "these pipelines never compiled: {unready:?}");
        let count = cache.pipelines().count();
        let is_quiet = std::mem::replace(&mut self.pipeline_count, count) == count
            && unready.is_empty()
            && !testing::is_compiling_lookup(render_world);
        self.quiet_frames = if is_quiet { self.quiet_frames + 1 } else { 0 };
        self.quiet_frames >= QUIET_FRAMES
    }
}

/// What the last frame drew into an image.
pub fn read_picture(world: &World, image: &Handle<Image>) -> RgbaImage {
    let image = world.resource::<RenderAssets<GpuImage>>().get(image);
    let texture = &image.expect("the picture has been drawn").texture;
    let device = world.resource::<RenderDevice>();
    let row_bytes = 4 * texture.width() as usize;
    let padded_row_bytes = RenderDevice::align_copy_bytes_per_row(row_bytes);
    let buffer = device.create_buffer(&BufferDescriptor {
        label: None,
        size: padded_row_bytes as u64 * u64::from(texture.height()),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let destination = TexelCopyBufferInfo {
        buffer: &buffer,
        layout: TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes as u32), ..default() },
    };
    let mut encoder = device.create_command_encoder(&default());
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    world.resource::<RenderQueue>().submit([encoder.finish()]);
    buffer.map_async(MapMode::Read, .., |mapped| mapped.expect("the buffer can be read"));
    device.poll(PollType::wait_indefinitely()).expect("the GPU finishes the frame");
    let padded = buffer.get_mapped_range(..);
    #[cfg(bevy_0_20)]
    let padded = padded.expect("the buffer is mapped");
    let rows = padded.chunks(padded_row_bytes);
    let bytes = rows.flat_map(|row| &row[..row_bytes]).copied().collect();
    RgbaImage::from_raw(texture.width(), texture.height(), bytes).expect("a pixel is four bytes")
}

/// The pipelines that a picture may still be waiting for. It panics if one never will compile.
fn unready_labels(cache: &PipelineCache) -> Vec<&str> {
    for (id, pipeline) in cache.pipelines().enumerate() {
        if let CachedPipelineState::Err(error) = &pipeline.state {
            // Bevy gives up in the frame after, when it logs the cause.
            assert!(cache.waiting_pipelines().any(|own| own == id), "{error}");
        }
    }
    let is_unready = |own: &&CachedPipeline| !matches!(own.state, CachedPipelineState::Ok(_));
    let labels = cache.pipelines().filter(is_unready).map(|own| match &own.descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(own) => own.label.as_deref(),
        PipelineDescriptor::ComputePipelineDescriptor(own) => own.label.as_deref(),
        #[cfg(bevy_0_20)]
        PipelineDescriptor::MeshPipelineDescriptor(own) => own.label.as_deref(),
    });
    let labels = labels.map(Option::unwrap_or_default);
    labels.filter(|&label| label != NEVER_READY).collect()
}
