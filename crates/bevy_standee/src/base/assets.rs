//! Helpers for images, materials and shaders.

use std::borrow::Cow;

use bevy::asset::UntypedAssetId;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::texture::GpuImage;

use super::version;

/// The asset that an event says was added, edited or removed.
pub(crate) fn changed_asset<A: Asset>(event: &AssetEvent<A>) -> Option<UntypedAssetId> {
    match *event {
        AssetEvent::Added { id } | AssetEvent::Modified { id } | AssetEvent::Removed { id } => {
            Some(id.untyped())
        }
        _ => None,
    }
}

pub(crate) fn is_written_by_gpu(image: &Image) -> bool {
    let gpu_writes = TextureUsages::RENDER_ATTACHMENT | TextureUsages::STORAGE_BINDING;
    image.texture_descriptor.usage.intersects(gpu_writes)
}

/// The image that a material's shadow depends on, if any.
pub(crate) fn mask_of(material: &StandardMaterial) -> Option<AssetId<Image>> {
    let image = material.base_color_texture.as_ref()?;
    (material.alpha_mode != AlphaMode::Opaque).then(|| image.id())
}

/// An image that our shaders can read. `None` while it loads, or if it is of a kind whose binding
/// would fail the whole frame.
pub(crate) fn plain_picture(
    images: &RenderAssets<GpuImage>,
    id: AssetId<Image>,
) -> Option<&GpuImage> {
    let image = images.get(id)?;
    let texture = &image.texture;
    let sample_type = texture.format().sample_type(None, None);
    let is_one_layer = match image.texture_view_descriptor.as_ref().and_then(|view| view.dimension)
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

/// Adds a shader of plain WGSL, which imports nothing.
pub(crate) fn add_wgsl(
    app: &mut App,
    handle: &Handle<Shader>,
    name: &str,
    source: impl Into<Cow<'static, str>>,
) {
    let shader = Shader::from_wgsl(source, format!("bevy_standee/{name}.wgsl"));
    let mut shaders = app.world_mut().resource_mut::<Assets<Shader>>();
    shaders.insert(handle, shader).expect("an asset with a UUID can always be inserted");
}

/// Adds a module that shaders import as `bevy_standee::{name}`.
pub(crate) fn add_wgsl_module(app: &mut App, name: &str, source: &str) {
    let source = format!("#define_import_path bevy_standee::{name}\n{source}");
    let shader = version::shader(&source, &format!("bevy_standee/{name}.wgsl"));
    // Nothing holds a handle to an imported module, so this one is never dropped.
    std::mem::forget(app.world_mut().add_asset::<Shader>(shader));
}
