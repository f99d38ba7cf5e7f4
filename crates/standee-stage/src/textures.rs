//! Images as textures.

use image::RgbaImage;
use image::imageops::thumbnail;
use standee_scene::Wrap;
use wgpu::util::DeviceExt;

use crate::Gpu;

/// What an image holds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Content {
    /// sRGB, with mip levels.
    Surface,
    /// sRGB, read pixel by pixel.
    Sprites,
    /// Linear.
    Data,
}

pub(crate) fn upload(gpu: &Gpu, image: &RgbaImage, content: Content) -> wgpu::TextureView {
    let (width, height) = image.dimensions();
    let levels = match content {
        Content::Surface => width.max(height).ilog2() + 1,
        Content::Sprites | Content::Data => 1,
    };
    let format = match content {
        Content::Surface | Content::Sprites => wgpu::TextureFormat::Rgba8UnormSrgb,
        Content::Data => wgpu::TextureFormat::Rgba8Unorm,
    };
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = gpu.texture([width, height, 1], format, [levels, 1], usage);
    let mut level = std::borrow::Cow::Borrowed(image);
    for mip_level in 0..levels {
        let size = texture.size().mip_level_size(mip_level, texture.dimension());
        if mip_level > 0 {
            level = std::borrow::Cow::Owned(thumbnail(&*level, size.width, size.height));
        }
        let destination = wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(4 * size.width),
            ..Default::default()
        };
        gpu.queue.write_texture(destination, &level, layout, size);
    }
    texture.create_view(&Default::default())
}

/// One pixel, for a binding with no image.
pub(crate) fn plain(gpu: &Gpu, pixel: [u8; 4]) -> wgpu::TextureView {
    upload(gpu, &RgbaImage::from_pixel(1, 1, pixel.into()), Content::Data)
}

/// A row of numbers that a shader reads as they are.
pub(crate) fn numbers(gpu: &Gpu, texels: &[[f32; 4]]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: texels.len() as u32, ..Default::default() },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let (order, bytes) = (Default::default(), bytemuck::cast_slice(texels));
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, order, bytes);
    texture.create_view(&Default::default())
}

pub(crate) fn sampler(gpu: &Gpu, wrap: [Wrap; 2], nearest: bool) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let filter = if nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}
