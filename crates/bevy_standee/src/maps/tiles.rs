//! Finding room in the depth texture for all that Bevy has no layer for.

use std::cmp::Reverse;

use bevy::prelude::*;
use standee::gpu::{Packer, Tile};

use super::depth_passes::Gpu;
use super::frame::{PlacedCookie, PlacedMap, Shadows, SunShadows, tile_at};
use super::peaks::Peaks;

/// The side of a cookie's tile, where it shares a layer with all of its sun's maps.
const SHARING_COOKIE_SIDE: u32 = 512;

/// The sun's come first, so that its first is in the corner where Bevy's fog looks for it.
fn packing_order(placed: &PlacedMap) -> impl Ord + use<> {
    (placed.cascade().is_none(), Reverse(placed.map.resolution()))
}

/// The side of each layer: `bevy_side`, or more if our maps need it.
pub(super) fn layer_side(shadows: &Shadows, bevy_side: u32) -> u32 {
    let suns = || shadows.cameras.iter().flat_map(|camera| &camera.suns);
    let drawn = suns().flat_map(|sun| &sun.maps).filter(|placed| placed.meshes.is_some());
    let largest = drawn.map(|placed| placed.map.resolution()).max().unwrap_or(0);
    let max_side = shadows.limits.max_layer_side;
    // Bevy snaps its cascades to texels, which a side that is a power of two preserves.
    let mut side = largest.next_power_of_two().max(bevy_side).min(max_side);
    while shadows.limits.is_basic
        && 2 * side <= max_side
        && !suns().all(|sun| fits_one_layer(sun, side))
    {
        side *= 2;
    }
    side
}

fn fits_one_layer(sun: &SunShadows, side: u32) -> bool {
    let mut maps: Vec<_> = sun.maps.iter().collect();
    maps.sort_by_key(|placed| packing_order(placed));
    let cookie = sun.plan.sun().cookie.map(|_| SHARING_COOKIE_SIDE.min(side));
    let mut packer = Packer::new(side, 0);
    let mut sides = maps.iter().map(|placed| placed.map.resolution()).chain(cookie);
    sides.all(|own| packer.place(own).0 == 0)
}

/// Cameras are drawn one after another, so they all use the same layers.
pub(super) fn place_tiles(mut shadows: ResMut<Shadows>, mut peaks: ResMut<Peaks>, gpu: Gpu) {
    let shadows = &mut *shadows;
    let side = shadows.layer_side;
    if shadows.limits.is_basic {
        for sun in shadows.cameras.iter_mut().flat_map(|own| &mut own.suns) {
            place_in_one_layer(sun, side);
        }
        return;
    }
    let empty = Packer::new(side, shadows.layer_count);
    for camera in &mut shadows.cameras {
        let mut packer = empty;
        let maps = camera.suns.iter_mut().flat_map(|sun| &mut sun.maps);
        place_maps(maps.filter(|placed| placed.cascade().is_none()), &mut packer);
        for sun in &mut camera.suns {
            place_cookie(sun, side, &mut packer);
        }
        camera.peaks = peaks.place(&gpu, &camera.suns, side, &mut packer);
        shadows.layer_count = packer.end_layer().max(shadows.layer_count);
    }
}

fn place_in_one_layer(sun: &mut SunShadows, side: u32) {
    let layer = sun.first_layer;
    let mut packer = Packer::new(side, layer);
    place_maps(sun.maps.iter_mut(), &mut packer);
    // Should they ever overflow, overlapping for a frame beats a layer that isn't there.
    for placed in &mut sun.maps {
        placed.tile = Tile { layer, ..placed.tile };
    }
    place_cookie(sun, SHARING_COOKIE_SIDE.min(side), &mut packer);
    sun.cookie.take_if(|cookie| cookie.tile.layer != layer);
}

fn place_maps<'a>(maps: impl Iterator<Item = &'a mut PlacedMap>, packer: &mut Packer) {
    let mut maps: Vec<_> = maps.collect();
    maps.sort_by_key(|placed| packing_order(placed));
    for placed in maps {
        placed.tile = tile_at(packer.place(placed.map.resolution()));
    }
}

fn place_cookie(sun: &mut SunShadows, max_side: u32, packer: &mut Packer) {
    sun.cookie = sun.cookie_size.map(|image_size| {
        let size = image_size.min(UVec2::splat(max_side - 1));
        let tile = tile_at(packer.place(size.max_element() + 1));
        PlacedCookie { tile, size }
    });
}
