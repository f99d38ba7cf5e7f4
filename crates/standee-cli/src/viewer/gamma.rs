//! Handing an sRGB texture to egui, which shows a texture's values as they are read.
//!
//! WebGL 2 can neither view such a texture as a plain one nor copy it to one, so it is drawn to one.

use standee_stage::Gpu;
use wgpu::{TextureUsages, TextureView};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Gamma {
    gpu: Gpu,
    pipeline: wgpu::RenderPipeline,
    copy: Option<TextureView>,
}

impl Gamma {
    pub fn new(gpu: &Gpu) -> Self {
        let module = &gpu.device.create_shader_module(wgpu::include_wgsl!("gamma.wgsl"));
        let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("gamma"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });
        Self { gpu: gpu.clone(), pipeline, copy: None }
    }

    /// A plain texture with the same bytes. It stays the same one until the size changes.
    pub fn encoded(&mut self, picture: &TextureView) -> TextureView {
        if picture.texture().format() == FORMAT {
            return picture.clone();
        }
        let (device, size) = (&self.gpu.device, picture.texture().size());
        self.copy.take_if(|copy| copy.texture().size() != size);
        let copy = self.copy.get_or_insert_with(|| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: Some("gamma"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: FORMAT,
                usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        });
        let resource = wgpu::BindingResource::TextureView(picture);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: copy,
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        copy.clone()
    }
}
