//! Finding room in the depth texture for all that Bevy has no layer for.

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use standee::Role;
use standee::gpu::Packer;

use super::cookies::CookiePipeline;
use super::depth_passes::DepthPasses;
use super::frame::{Shadows, tile_at};
use super::highest_depths::HighestDepths;
use super::images::plain_picture;

/// Cameras are drawn one after another, so they all use the same layers.
pub(super) fn place_other_tiles(
    mut shadows: ResMut<Shadows>,
    (mut cookies, mut highest_depths, mut passes): (
        ResMut<CookiePipeline>,
        ResMut<HighestDepths>,
        ResMut<DepthPasses>,
    ),
    (device, pipelines, images): (
        Res<RenderDevice>,
        Res<PipelineCache>,
        Res<RenderAssets<GpuImage>>,
    ),
) {
    let (side, empty) = (
        shadows.layer_side,
        Packer::new(shadows.layer_side, shadows.layer_count),
    );
    let Shadows {
        cameras,
        layer_count,
        ..
    } = &mut *shadows;
    for camera in cameras {
        let mut packer = empty;
        let maps = camera.suns.iter_mut().flat_map(|sun| &mut sun.maps);
        let mut maps: Vec<_> =
            (maps.filter(|placed| !matches!(placed.map.role(), Role::Sun { .. }))).collect();
        maps.sort_by_key(|placed| std::cmp::Reverse(placed.map.resolution()));
        for placed in maps {
            placed.tile = tile_at(packer.place(placed.map.resolution()));
        }
        let gpu = (&*device, &*pipelines);
        for sun in &mut camera.suns {
            let image = sun.cookie_image.and_then(|id| plain_picture(&images, id));
            sun.cookie = image.and_then(|image| cookies.place(gpu, image, side, &mut packer));
        }
        camera.highest_depths =
            highest_depths.place(gpu, &mut passes, &camera.suns, side, &mut packer);
        *layer_count = packer.end_layer().max(*layer_count);
    }
}
