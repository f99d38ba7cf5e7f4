//! Meshes' materials on the GPU.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use image::RgbaImage;
use standee_scene::{Material, Texture, Toon, Wrap};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::gpu::{COLOR_TEXTURE, NUMBER_TEXTURE};
use crate::uploads::Uploads;
use crate::{Gpu, textures};

/// The texels that `read_material` and `read_toon` in WGSL read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct MaterialData {
    color: [f32; 4],
    emissive: [f32; 3],
    alpha_cutoff: f32,
    double_sided: f32,
    unlit: f32,
    ramp: [f32; 2],
    shade_color: [f32; 3],
    _padding: f32,
}

pub(crate) struct Materials {
    pub layout: wgpu::BindGroupLayout,
    groups: Uploads<Material, wgpu::BindGroup>,
    images: Uploads<RgbaImage, wgpu::TextureView>,
    samplers: HashMap<([Wrap; 2], bool), wgpu::Sampler>,
    white: wgpu::TextureView,
}

impl Materials {
    pub fn new(gpu: &Gpu) -> Self {
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            layout: gpu.layout(&[NUMBER_TEXTURE, COLOR_TEXTURE, sampler, COLOR_TEXTURE]),
            groups: Uploads::default(),
            images: Uploads::default(),
            samplers: HashMap::new(),
            white: textures::plain(gpu, [u8::MAX; 4]),
        }
    }

    /// A material's `toon` never changes.
    pub fn get(
        &mut self,
        gpu: &Gpu,
        material: &Arc<Material>,
        toon: Option<&Toon>,
    ) -> wgpu::BindGroup {
        let upload = || {
            let data = MaterialData {
                color: material.color,
                emissive: material.emissive,
                alpha_cutoff: material.alpha_cutoff.unwrap_or(0.0),
                double_sided: material.double_sided.into(),
                unlit: material.unlit.into(),
                ramp: toon.map_or([0.0; 2], |toon| toon.ramp),
                shade_color: toon.map_or([0.0; 3], |toon| toon.shade_color),
                _padding: 0.0,
            };
            let mut view_of = |texture: Option<&Texture>| {
                let view = texture.map_or(&self.white, |Texture { image, .. }| {
                    let upload = || textures::upload(gpu, image, textures::Content::Surface);
                    self.images.get(image, upload)
                });
                view.clone()
            };
            let textures =
                [material.texture.as_ref(), toon.and_then(|toon| toon.shade_texture.as_ref())];
            let [color, shade] = textures.map(&mut view_of);
            let (wrap, nearest) = textures[0]
                .or(textures[1])
                .map_or(([Wrap::Clamp; 2], true), |own| (own.wrap, own.nearest));
            let sampler = self.samplers.entry((wrap, nearest));
            let sampler = sampler.or_insert_with(|| textures::sampler(gpu, wrap, nearest));
            let numbers = textures::numbers(gpu, bytemuck::cast_slice(&[data]));
            let resources =
                [TextureView(&numbers), TextureView(&color), Sampler(sampler), TextureView(&shade)];
            gpu.bind_group(&self.layout, &resources)
        };
        self.groups.get(material, upload).clone()
    }

    pub fn free_unused(&mut self) {
        self.groups.free_unused();
        self.images.free_unused();
    }
}
