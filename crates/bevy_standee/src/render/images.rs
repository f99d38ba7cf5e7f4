//! Finding an image that our shaders can read.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::texture::GpuImage;

/// `None` while it loads, or if it is of a kind whose binding would fail the whole frame.
pub(super) fn plain_picture(
    images: &RenderAssets<GpuImage>,
    id: AssetId<Image>,
) -> Option<&GpuImage> {
    let image = images.get(id)?;
    let texture = &image.texture;
    let sample_type = texture.format().sample_type(None, None);
    let is_one_layer = match (image.texture_view_descriptor.as_ref())
        .and_then(|view| view.dimension)
    {
        Some(dimension) => dimension == TextureViewDimension::D2,
        None => texture.dimension() == TextureDimension::D2 && texture.depth_or_array_layers() == 1,
    };
    let is_plain = matches!(sample_type, Some(TextureSampleType::Float { .. }))
        && is_one_layer
        && texture.sample_count() == 1
        && texture.usage().contains(TextureUsages::TEXTURE_BINDING);
    if !is_plain {
        warn_once!("Standee ignores the image {id}: it isn't one 2D picture of colours.");
    }
    is_plain.then_some(image)
}
