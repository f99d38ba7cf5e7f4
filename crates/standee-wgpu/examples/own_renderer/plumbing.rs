//! What any renderer already has: a device, meshes, pipelines and a target.

#![expect(dead_code, reason = "each example uses its own part of this")]

use std::error::Error;
use std::f32::consts::PI;

use glam::Vec3;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

pub const SIZE: u32 = 512;
const COLOR: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

/// Which entry points a pipeline runs.
pub enum Stages {
    DepthOnly(wgpu::PrimitiveState, wgpu::DepthStencilState),
    Mesh,
    Card,
    /// Into a [`Gpu::depth_map`].
    CardCaster,
}

impl Gpu {
    pub fn new(wanted: wgpu::Features) -> Result<Self, Box<dyn Error>> {
        let adapter =
            pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wanted,
                ..Default::default()
            }))?;
        Ok(Self { device, queue })
    }

    pub fn uniform(
        &self,
        contents: impl bytemuck::Pod,
    ) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
        let kind = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let buffer = self.buffer(bytemuck::bytes_of(&contents), BufferUsages::UNIFORM);
        self.group_of(kind, buffer.as_entire_binding())
    }

    fn group_of(
        &self,
        ty: wgpu::BindingType,
        resource: wgpu::BindingResource,
    ) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
        let layout = self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            }],
        });
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        (layout, group)
    }

    /// A red pawn, 16 × 32 pixels.
    pub fn figure_texture(&self) -> wgpu::TextureView {
        let art = image::RgbaImage::from_fn(16, 32, |x, y| {
            let (x, y) = (x as f32 - 7.5, y as f32);
            let is_solid = x.hypot(y - 6.0) < 5.5 || x.abs() < (y - 4.0) / 3.5;
            [220, 70, 60, u8::MAX * u8::from(is_solid)].into()
        });
        let descriptor = texture([16, 32], COLOR, TextureUsages::TEXTURE_BINDING);
        self.device
            .create_texture_with_data(&self.queue, &descriptor, Default::default(), &art)
            .create_view(&Default::default())
    }

    pub fn pipeline(
        &self,
        source: String,
        groups: &[&wgpu::BindGroupLayout],
        stages: Stages,
    ) -> wgpu::RenderPipeline {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let positions_and_normals = [Some(wgpu::VertexBufferLayout {
            array_stride: 24,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
        })];
        let (vertex, buffers, fragment) = match stages {
            Stages::DepthOnly(..) => ("mesh_vertex", &positions_and_normals[..], None),
            Stages::Mesh => ("mesh_vertex", &positions_and_normals[..], Some("mesh_fragment")),
            Stages::Card => ("card_vertex", &[][..], Some("card_fragment")),
            Stages::CardCaster => ("caster_vertex", &[][..], Some("caster_fragment")),
        };
        let target_count = usize::from(!matches!(stages, Stages::CardCaster));
        let (primitive, depth) = match stages {
            Stages::DepthOnly(primitive, depth) => (primitive, depth),
            _ => (
                Default::default(),
                wgpu::DepthStencilState {
                    format: DEPTH,
                    depth_write_enabled: Some(true),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                },
            ),
        };
        let targets = [Some(COLOR.into())];
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
                ..Default::default()
            })),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets[..target_count],
            }),
            primitive,
            depth_stencil: Some(depth),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }

    /// Draws a map of depths, and returns it for shaders to read.
    pub fn depth_map(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let map = self
            .device
            .create_texture(&texture([SIZE; 2], DEPTH, usage))
            .create_view(&Default::default());
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared(&map)),
            ..Default::default()
        }));
        let kind = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: false },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        self.group_of(kind, wgpu::BindingResource::TextureView(&map))
    }

    /// Ends a frame with a main pass, and reads its picture.
    pub fn picture(
        &self,
        mut encoder: wgpu::CommandEncoder,
        size: u32,
        draw: impl FnOnce(&mut wgpu::RenderPass),
    ) -> Result<image::RgbaImage, Box<dyn Error>> {
        let usage = TextureUsages::RENDER_ATTACHMENT;
        let color =
            self.device.create_texture(&texture([size; 2], COLOR, usage | TextureUsages::COPY_SRC));
        let depth = self.device.create_texture(&texture([size; 2], DEPTH, usage));
        let store = wgpu::StoreOp::Store;
        draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(cleared(&depth.create_view(&Default::default()))),
            ..Default::default()
        }));
        let mut picture = image::RgbaImage::new(size, size);
        let buffer = &self.buffer(&picture, BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size), ..Default::default() };
        encoder.copy_texture_to_buffer(
            color.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            color.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., drop);
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        picture.copy_from_slice(&buffer.get_mapped_range(..)?);
        Ok(picture)
    }

    fn buffer(&self, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    }
}

fn cleared(view: &wgpu::TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    wgpu::RenderPassDepthStencilAttachment {
        view,
        depth_ops: Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(1.0),
            store: wgpu::StoreOp::Store,
        }),
        stencil_ops: None,
    }
}

fn texture(
    [width, height]: [u32; 2],
    format: TextureFormat,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub struct Mesh {
    vertices: wgpu::Buffer,
    pub triangles: Vec<[[f32; 3]; 3]>,
}

impl Mesh {
    /// A floor, and a tall egg around `center`.
    pub fn floor_and_ball(gpu: &Gpu, center: Vec3) -> Self {
        let quad = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)];
        let mut vertices =
            quad.map(|(x, z)| [Vec3::new(x - 0.5, 0.0, z - 0.5) * 40.0, Vec3::Y]).to_vec();
        let radii = Vec3::new(0.5, 1.0, 0.5);
        for cell in 0..48 * 24 {
            vertices.extend(quad.map(|(x, y)| {
                let (around, down) =
                    (((cell % 48) as f32 + x) * PI / 24.0, ((cell / 48) as f32 + y) * PI / 24.0);
                let unit =
                    Vec3::new(around.cos() * down.sin(), down.cos(), around.sin() * down.sin());
                [center + unit * radii, unit / radii]
            }));
        }
        Self {
            vertices: gpu.buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            triangles: Vec::from_iter(
                vertices
                    .as_chunks()
                    .0
                    .iter()
                    .map(|corners: &[_; 3]| corners.map(|[position, _]| position.into())),
            ),
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..3 * self.triangles.len() as u32, 0..1);
    }
}
