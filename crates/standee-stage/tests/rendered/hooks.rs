//! A game's own WGSL, through the wgpu library alone.

use standee::{Camera, Frame, Lens, Planner, Shot, Sprite, Sun};
use standee_stage::Gpu;
use standee_wgpu::{HookedCaster, Hooks, Shadows, SpriteBatch};
use wgpu::util::DeviceExt;

use crate::host::gpu;

/// Draws the sun's visibility at four points of the ground, 1 m apart from x = 0 on.
const PROBES: &str = "
    @vertex
    fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
        return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
    }
    @fragment
    fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
        let up = vec3f(0.0, 1.0, 0.0);
        return vec4f(sun_visibility(standee_mesh_receiver(standee_lookup.sun, vec3f(floor(pixel.x), 0.0, -0.5), up, up)));
    }";

fn texture(gpu: &Gpu, format: wgpu::TextureFormat, pixels: &[u8]) -> wgpu::Texture {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 4,
            ..Default::default()
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    };
    (gpu.device).create_texture_with_data(&gpu.queue, &descriptor, Default::default(), pixels)
}

/// The light behind a square metre of sprite whose first number is 2.
fn probe(hooks: Option<Hooks>) -> [u8; 4] {
    let gpu = gpu();
    let mut shadows = Shadows::new(&gpu.device, &gpu.queue);
    let atlas = texture(gpu, wgpu::TextureFormat::Rgba8UnormSrgb, &[255; 16]);
    let mut batch = SpriteBatch::new(
        &shadows,
        &atlas.create_view(&Default::default()),
        &[Frame::new([0; 2], [1; 2])],
    );
    let mut sprite = Sprite::new([0.0; 3]);
    (sprite.pixels_per_meter, sprite.style_mut().numbers[0]) = (1.0, 2.0);
    batch.set(&[sprite]).unwrap();
    batch.set_hooks(hooks.map(|hooks| HookedCaster::new(&shadows, &hooks, None)));
    let camera = Camera::looking_at(
        [0.0, 3.0, 5.0],
        [0.0; 3],
        Lens::Orthographic { height: 9.0 },
        1.0,
    );
    let mut sun = Sun::new([0.0, 1.0, 1.0]);
    (sun.shadow.resolution, sun.shadow.distance) = (256, Some(6.0));
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let plan = Planner::default().plan(Shot::new(&camera, &sun)).clone();
    (shadows.draw(&mut encoder, &plan, [&batch], |_, _| ())).unwrap();

    let module = gpu
        .device
        .create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl((standee_wgpu::lookup_wgsl(0) + PROBES).into()),
        });
    let layout = gpu
        .device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(shadows.lookup_layout())],
            ..Default::default()
        });
    let target = texture(gpu, wgpu::TextureFormat::R8Unorm, &[0; 4]);
    let pipeline = gpu
        .device
        .create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
                targets: &[Some(target.format().into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, shadows.bind_group(), &[]);
    pass.draw(0..3, 0..1);
    drop(pass);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 4,
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &buffer,
        layout: Default::default(),
    };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    let (sender, mapped) = std::sync::mpsc::channel();
    encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
        sender.send(result).unwrap()
    });
    gpu.queue.submit([encoder.finish()]);
    gpu.wait().unwrap();
    mapped.recv().unwrap().unwrap();
    buffer.get_mapped_range(..).unwrap()[..].try_into().unwrap()
}

#[test]
fn hooks_move_and_eat_a_sprites_shadow() {
    let moves = "fn standee_move(corner: StandeeCorner) -> vec2f {
        return corner.offset + vec2f(corner.numbers.x, 0.0);
    }";
    let paints = "fn standee_paint(texel: StandeeTexel) -> StandeeTexel {
        var out = texel;
        out.color.a = 0.0;
        return out;
    }";
    let moving = Hooks::default().moving(moves);
    assert_eq!(probe(None), [0, 255, 255, 255]);
    assert_eq!(probe(Some(moving)), [255, 255, 0, 255]);
    assert_eq!(probe(Some(moving.painting(paints))), [255; 4]);
}
