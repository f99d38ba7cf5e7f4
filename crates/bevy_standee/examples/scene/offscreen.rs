//! A Bevy app that draws into an image, one frame at a time.

use std::time::{Duration, Instant};

use bevy::app::{Plugins, PluginsState};
use bevy::asset::UnapprovedPathMode;
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::settings::WgpuSettings;
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::shader::ShaderCacheError;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_standee::StandeeSystems;
use image::RgbaImage;

const PATIENCE: Duration = Duration::from_secs(300);
/// On a device with no storage buffers, Bevy queues this pipeline but never loads its shader.
const NEVER_READY: &str = "sparse buffer update pipeline";

/// Set while a frame is drawn again, so that maps don't fade further than one frame's worth.
#[derive(Resource)]
struct Redrawing;

/// An app with no window. It has no logger either, since a process can have only one.
pub struct Offscreen {
    pub app: App,
    image: Handle<Image>,
}

impl Offscreen {
    pub fn new<M>(device: WgpuSettings, plugins: impl Plugins<M>) -> Self {
        let renderer = RenderPlugin {
            render_creation: device.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        };
        Self::with_renderer(renderer, plugins)
    }

    pub fn with_renderer<M>(renderer: RenderPlugin, plugins: impl Plugins<M>) -> Self {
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
        let defaults = defaults
            .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
            .disable::<bevy::render::pipelined_rendering::PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins(defaults).add_plugins(plugins);
        let is_new_frame = not(resource_exists::<Redrawing>);
        app.configure_sets(PostUpdate, StandeeSystems::Plan.run_if(is_new_frame));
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
            image.resize(Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            });
        }
        self.image.clone().into()
    }

    /// Runs one frame, and draws it again until no pipeline is missing from it. An asset that is
    /// new in the frame may reach the GPU only in the next.
    pub fn next_picture(&mut self, has_new_assets: bool) -> RgbaImage {
        let start = Instant::now();
        let mut ready_count = self.ready_pipelines();
        let mut is_whole = !has_new_assets;
        loop {
            self.app.update();
            assert!(
                self.app.should_exit().is_none(),
                "Bevy met a rendering error"
            );
            assert!(
                start.elapsed() < PATIENCE,
                "Bevy's pipelines never settled. Unready: {:?}",
                unready_labels(self.pipeline_cache())
            );
            let earlier_count = std::mem::replace(&mut ready_count, self.ready_pipelines());
            if is_whole && ready_count.is_some() && ready_count == earlier_count {
                break;
            }
            is_whole = true;
            self.app.insert_resource(Redrawing);
        }
        self.app.world_mut().remove_resource::<Redrawing>();
        self.read_picture()
    }

    fn pipeline_cache(&self) -> &PipelineCache {
        self.app.sub_app(RenderApp).world().resource()
    }

    /// How many pipelines there are, if all are ready.
    fn ready_pipelines(&self) -> Option<usize> {
        let cache = self.pipeline_cache();
        for (id, pipeline) in cache.pipelines().enumerate() {
            if let CachedPipelineState::Err(ShaderCacheError::ProcessShaderError(error)) =
                &pipeline.state
            {
                // Bevy logs the shader's lines in the frame after.
                assert!(cache.waiting_pipelines().any(|own| own == id), "{error}");
            }
        }
        (unready_labels(cache).is_empty()).then(|| cache.pipelines().count())
    }

    /// What the last frame drew, whole or not.
    pub fn read_picture(&self) -> RgbaImage {
        let world = self.app.sub_app(RenderApp).world();
        let image = world.resource::<RenderAssets<GpuImage>>().get(&self.image);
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
            layout: TexelCopyBufferLayout {
                bytes_per_row: Some(padded_row_bytes as u32),
                ..default()
            },
        };
        let mut encoder = device.create_command_encoder(&default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.map_async(MapMode::Read, .., |mapped| {
            mapped.expect("the buffer can be read")
        });
        (device.poll(PollType::wait_indefinitely())).expect("the GPU finishes the frame");
        let padded = buffer.get_mapped_range(..);
        #[cfg(bevy_0_20)]
        let padded = padded.expect("the buffer is mapped");
        let rows = padded.chunks(padded_row_bytes);
        let bytes = rows.flat_map(|row| &row[..row_bytes]).copied().collect();
        RgbaImage::from_raw(texture.width(), texture.height(), bytes)
            .expect("a pixel is four bytes")
    }
}

/// The pipelines that a picture may still be waiting for.
pub fn unready_labels(cache: &PipelineCache) -> Vec<&str> {
    let is_unready = |own: &&CachedPipeline| !matches!(own.state, CachedPipelineState::Ok(_));
    let labels = cache
        .pipelines()
        .filter(is_unready)
        .map(|own| match &own.descriptor {
            PipelineDescriptor::RenderPipelineDescriptor(own) => own.label.as_deref(),
            PipelineDescriptor::ComputePipelineDescriptor(own) => own.label.as_deref(),
            #[cfg(bevy_0_20)]
            PipelineDescriptor::MeshPipelineDescriptor(own) => own.label.as_deref(),
        });
    let labels = labels.map(Option::unwrap_or_default);
    labels.filter(|&label| label != NEVER_READY).collect()
}
