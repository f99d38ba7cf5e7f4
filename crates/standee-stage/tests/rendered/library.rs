//! The least renderer that the wgpu library can serve, with nothing of the stage's or a scene's.

use image::RgbaImage;
use standee::{Camera, Frame, Lens, Planner, Shot, Sprite, Sun};
use standee_wgpu::{LookupPipelines, Shadows, SpriteBatch};
use wgpu::util::DeviceExt;

use crate::host::gpu;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Its rows need no padding.
pub const SIDE: u32 = 64;

pub struct Renderer {
    pub shadows: Shadows,
    /// Its atlas is solid white.
    pub batch: SpriteBatch,
    planner: Planner,
}

impl Renderer {
    pub fn new(frames: &[Frame]) -> Self {
        let shadows = Shadows::new(&gpu().device, &gpu().queue);
        let atlas = white_texture().create_view(&Default::default());
        Self {
            batch: SpriteBatch::new(&shadows, &atlas, frames),
            shadows,
            planner: Planner::default(),
        }
    }

    /// With one sprite, whose art is a square metre.
    pub fn with_square(mut sprite: Sprite) -> Self {
        let mut renderer = Self::new(&[Frame::new([0; 2], [1; 2])]);
        sprite.pixels_per_meter = 1.0;
        renderer.batch.set(&[sprite]).unwrap();
        renderer
    }

    pub fn draw_maps(&mut self, shot: Shot) {
        let mut encoder = gpu().device.create_command_encoder(&Default::default());
        let plan = self.planner.plan(shot);
        self.shadows.draw(&mut encoder, plan, [&self.batch], |_, _| ()).unwrap();
        gpu().queue.submit([encoder.finish()]);
    }

    /// The shader has the lookup at group 0, and may have sprites at group 1.
    pub fn pipeline(&self, source: String) -> wgpu::RenderPipeline {
        let device = &gpu().device;
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        });
        let layouts = [self.shadows.lookup_layout(), self.shadows.sprite_layout()];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts.map(Some),
            ..Default::default()
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Draws the batch over a clear background.
    pub fn picture(&self, pipeline: &wgpu::RenderPipeline) -> RgbaImage {
        let (gpu, target) = (gpu(), white_texture());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, self.shadows.bind_group(), &[]);
        self.batch.draw(&mut pass, 1);
        drop(pass);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIDE * SIDE).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(4 * SIDE),
                ..Default::default()
            },
        };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
        let (sender, mapped) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            sender.send(result).unwrap()
        });
        gpu.queue.submit([encoder.finish()]);
        gpu.wait().unwrap();
        mapped.recv().unwrap().unwrap();
        RgbaImage::from_raw(SIDE, SIDE, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap()
    }

    /// The sunlight, of 255, on level surfaces at some points.
    pub fn light_at<const N: usize>(&self, points: [[f32; 3]; N]) -> [u8; N] {
        let mut probes = LookupPipelines::new(0);
        let make = |lookup_wgsl| self.pipeline(lookup_wgsl + probe_wgsl(&points).as_str());
        let picture = self.picture(probes.get(&self.shadows, make));
        std::array::from_fn(|column| picture[(column as u32, 0)][0])
    }
}

/// Fills each column of the picture with the sun's visibility at one of the points.
pub fn probe_wgsl(points: &[[f32; 3]]) -> String {
    let vector = |[x, y, z]: &[f32; 3]| format!("vec3f({x:?}, {y:?}, {z:?}),");
    let (count, points) = (points.len(), String::from_iter(points.iter().map(vector)));
    format!(
        "@vertex
        fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {{
            return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
        }}
        @fragment
        fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {{
            var points = array({points});
            let point = points[u32(pixel.x) % {count}u];
            return vec4f(sun_visibility(standee_mesh_receiver_from(point, vec3f(0.0), vec3f(0.0, 1.0, 0.0))));
        }}"
    )
}

/// It sees all within 4 m of the origin.
pub fn camera() -> Camera {
    Camera::looking_at([0.0, 3.0, 5.0], [0.0; 3], Lens::Orthographic { height: 9.0 }, 1.0)
}

/// With a small map, and all else as it comes.
pub fn sun(toward_sun: [f32; 3]) -> Sun {
    let mut sun = Sun::new(toward_sun);
    (sun.shadow.resolution, sun.shadow.distance) = (256, Some(6.0));
    sun
}

fn white_texture() -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    let pixels = RgbaImage::from_pixel(SIDE, SIDE, [u8::MAX; 4].into());
    gpu().device.create_texture_with_data(&gpu().queue, &descriptor, Default::default(), &pixels)
}

#[cfg(target_os = "linux")]
#[test]
fn a_gl_context_that_would_read_garbage_is_refused() {
    if standee_cases::rerun_on_bad_gl("library::a_gl_context_that_would_read_garbage_is_refused") {
        return;
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: wgpu::Backends::GL,
        flags: standee_stage::Gpu::instance_flags(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = standee_stage::Gpu::device_descriptor(&adapter);
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut encoder = device.create_command_encoder(&Default::default());
    let drawn =
        Shadows::new(&device, &queue).draw(&mut encoder, &Default::default(), [], |_, _| ());
    assert_eq!(drawn, Err(standee_wgpu::Error::UnusableGl));
}
