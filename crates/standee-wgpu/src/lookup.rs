//! What a receiving shader binds.

use standee::gpu::StanceData;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::util::DeviceExt;

use crate::bindings::{self, LookupData};
use crate::depth_texture::DepthTexture;

#[derive(Debug)]
pub(crate) struct Lookup {
    pub buffer: wgpu::Buffer,
    pub stance: wgpu::Buffer,
    pub cookie: wgpu::TextureView,
    pub bind_group: wgpu::BindGroup,
    /// For the depths, and for the cookie.
    samplers: [wgpu::Sampler; 2],
}

impl Lookup {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
        [maps, peaks]: [&DepthTexture; 2],
    ) -> Self {
        let [buffer, stance] = [size_of::<LookupData>(), size_of::<StanceData>()]
            .map(|size| bindings::buffer(device, size, wgpu::BufferUsages::UNIFORM));
        let clear_sky = wgpu::TextureDescriptor {
            label: Some("standee clear sky"),
            size: wgpu::Extent3d::default(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let cookie =
            device.create_texture_with_data(queue, &clear_sky, Default::default(), &[u8::MAX]);
        let cookie = cookie.create_view(&Default::default());
        let tiling = wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        };
        let samplers = [Default::default(), tiling].map(|sampler| device.create_sampler(&sampler));
        Self {
            bind_group: bind(
                device,
                layout,
                [&buffer, &stance],
                [&maps.array, &cookie, &peaks.array],
                &samplers,
            ),
            buffer,
            stance,
            cookie,
            samplers,
        }
    }

    /// Binds again, after the maps' texture or the cookie has been replaced.
    pub fn rebind(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        [maps, peaks]: [&DepthTexture; 2],
    ) {
        let (buffers, textures) =
            ([&self.buffer, &self.stance], [&maps.array, &self.cookie, &peaks.array]);
        self.bind_group = bind(device, layout, buffers, textures, &self.samplers);
    }
}

fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    [lookup, stance]: [&wgpu::Buffer; 2],
    [depths, cookie, peaks]: [&wgpu::TextureView; 3],
    [depth_sampler, cookie_sampler]: &[wgpu::Sampler; 2],
) -> wgpu::BindGroup {
    let resources = [
        lookup.as_entire_binding(),
        stance.as_entire_binding(),
        TextureView(depths),
        Sampler(depth_sampler),
        TextureView(cookie),
        Sampler(cookie_sampler),
        TextureView(peaks),
    ];
    bindings::bind_group(device, layout, resources)
}
