//! Finding room in the depth texture for all that Bevy has no layer for.

use std::cmp::Reverse;

use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use standee::gpu::{Packer, Tile};
use standee::{Map, Role};

use super::cookies::CookiePipeline;
use super::depth_passes::DepthPasses;
use super::frame::{Shadows, SunShadows, tile_at};
use super::highest_depths::HighestDepths;
use super::images::plain_picture;

/// The side of a cookie's tile, where it shares a layer with all of its sun's maps.
const SHARING_COOKIE_SIDE: u32 = 512;

fn is_suns(map: &Map) -> bool {
    matches!(map.role(), Role::Sun { .. })
}

/// The sun's come first, so that its first is in the corner where Bevy's fog looks for it.
fn packing_order(map: &Map) -> impl Ord + use<> {
    (!is_suns(map), Reverse(map.resolution()))
}

/// For a basic device: the least side, from Bevy's up, at which each sun's tiles fit one layer.
pub(super) fn side_of_one_layer(shadows: &Shadows) -> u32 {
    let fits = |sun: &SunShadows, side| {
        let mut maps: Vec<_> = sun.plan.maps().iter().collect();
        maps.sort_by_key(|map| packing_order(map));
        let cookie = sun.cookie_image.map(|_| SHARING_COOKIE_SIDE.min(side));
        let mut packer = Packer::new(side, 0);
        let mut sides = maps.into_iter().map(Map::resolution).chain(cookie);
        sides.all(|own| packer.place(own).0 == 0)
    };
    let suns = || shadows.cameras.iter().flat_map(|camera| &camera.suns);
    let mut side = shadows.layer_side;
    while 2 * side <= shadows.limits.max_layer_side && !suns().all(|sun| fits(sun, side)) {
        side *= 2;
    }
    side
}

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
    let shadows = &mut *shadows;
    let (side, gpu) = (shadows.layer_side, (&*device, &*pipelines));
    let mut place_cookie = |sun: &mut SunShadows, max_side, packer: &mut Packer| {
        let image = sun.cookie_image.and_then(|id| plain_picture(&images, id));
        sun.cookie = image.and_then(|image| cookies.place(gpu, image, max_side, packer));
    };
    if shadows.limits.is_basic {
        for sun in shadows.cameras.iter_mut().flat_map(|own| &mut own.suns) {
            let mut packer = Packer::new(side, sun.first_layer);
            let mut maps: Vec<_> = sun.maps.iter_mut().collect();
            maps.sort_by_key(|placed| packing_order(&placed.map));
            for placed in maps {
                // Should they ever overflow, overlapping for a frame beats a layer that isn't there.
                let tile = tile_at(packer.place(placed.map.resolution()));
                placed.tile = Tile {
                    layer: sun.first_layer,
                    ..tile
                };
            }
            place_cookie(sun, SHARING_COOKIE_SIDE.min(side), &mut packer);
            (sun.cookie).take_if(|cookie| cookie.tile.layer != sun.first_layer);
        }
        return;
    }
    let empty = Packer::new(side, shadows.layer_count);
    for camera in &mut shadows.cameras {
        let mut packer = empty;
        let maps = camera.suns.iter_mut().flat_map(|sun| &mut sun.maps);
        let mut maps: Vec<_> = maps.filter(|placed| !is_suns(&placed.map)).collect();
        maps.sort_by_key(|placed| packing_order(&placed.map));
        for placed in maps {
            placed.tile = tile_at(packer.place(placed.map.resolution()));
        }
        (camera.suns.iter_mut()).for_each(|sun| place_cookie(sun, side, &mut packer));
        camera.highest_depths =
            highest_depths.place(gpu, &mut passes, &camera.suns, side, &mut packer);
        shadows.layer_count = packer.end_layer().max(shadows.layer_count);
    }
}
