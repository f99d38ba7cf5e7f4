//! Finding room in the depth texture for all that Bevy has no layer for.

use std::cmp::Reverse;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use standee::Features;
use standee::gpu::{Overlaid, Overlays, Packer, Tile};

use super::depth_passes::Gpu;
use super::frame::{PlacedCookie, PlacedMap, Shadows, SunShadows, tile_at};
use super::overlay_pass::OverlayPipelines;
use super::peaks::Peaks;
use crate::base::Compiling;
use crate::plan::{Shown, seen_by};

/// The side of a cookie's tile, where it shares a layer with all of its sun's maps.
const SHARING_COOKIE_SIDE: u32 = 512;
/// On a basic device, overlays never make the one layer larger than this.
const OVERLAID_BASIC_SIDE: u32 = 4096;
/// The most layers for the overlays of all lamps. Those of any further lamps are left out.
const LAMP_LAYERS: u32 = 16;

/// The sun's come first, so that its first is in the corner where Bevy's fog looks for it.
fn packing_order(placed: &PlacedMap) -> impl Ord + use<> {
    (placed.cascade().is_none(), Reverse(placed.map.resolution()))
}

/// Also asks for what overlays need.
pub(super) fn choose_layer_side(
    mut shadows: ResMut<Shadows>,
    mut pipelines: ResMut<OverlayPipelines>,
    mut cache: ResMut<PipelineCache>,
    compiling: Res<Compiling>,
) {
    shadows.layer_side = layer_side(&shadows);
    if shadows.overlaid.iter().any(|(own, _)| own.half_clear.is_valid())
        && shadows.limits.has_lookup
    {
        shadows.wanted_features |= Features::HALF_CLEAR;
    }
    // Where Bevy compiles pipelines at once, this readies them for the present frame.
    if !shadows.overlaid.is_empty()
        && !pipelines.request(&cache, shadows.limits.is_basic)
        && *compiling != Compiling::InBackground
    {
        cache.process_queue();
    }
}

/// Bevy's, or more if our maps need it.
fn layer_side(shadows: &Shadows) -> u32 {
    let suns = || shadows.cameras.iter().flat_map(|camera| &camera.suns);
    let drawn = shadows.maps().filter(|placed| placed.meshes.is_some());
    let largest = drawn.map(|placed| placed.map.resolution()).max().unwrap_or(0);
    let max_side = shadows.limits.max_layer_side;
    // Bevy snaps its cascades to texels, which a side that is a power of two preserves.
    let mut side = largest.next_power_of_two().max(shadows.bevy_side).min(max_side);
    if shadows.limits.is_basic && !shadows.overlaid.is_empty() {
        side = side.max((2 * largest.next_power_of_two()).min(OVERLAID_BASIC_SIDE).min(max_side));
    }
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
pub(super) fn place_tiles(
    mut shadows: ResMut<Shadows>,
    mut peaks: ResMut<Peaks>,
    mut pipelines: ResMut<OverlayPipelines>,
    gpu: Gpu,
) {
    let shadows = &mut *shadows;
    let (side, is_basic) = (shadows.layer_side, shadows.limits.is_basic);
    let placer = OverlayPlacer {
        all: &shadows.overlaid,
        has_overlays: !shadows.overlaid.is_empty() && pipelines.request(&gpu.pipelines, is_basic),
        has_veils: shadows.planned_with.contains(Features::HALF_CLEAR) && shadows.limits.has_lookup,
    };
    let mut packer = Packer::new(side, shadows.layer_count);
    // A basic device has nowhere to say where a lamp's are.
    let end_layer = shadows.layer_count + if is_basic { 0 } else { LAMP_LAYERS };
    for lamp in &mut shadows.lamps {
        placer.place(&mut lamp.maps, &lamp.light_layers, &mut packer, end_layer);
    }
    if is_basic {
        for sun in shadows.cameras.iter_mut().flat_map(|own| &mut own.suns) {
            let mut packer = place_in_one_layer(sun, side);
            placer.place(&mut sun.maps, &sun.light_layers, &mut packer, sun.first_layer + 1);
        }
        return;
    }
    shadows.layer_count = packer.end_layer().min(end_layer);
    let empty = Packer::new(side, shadows.layer_count);
    for camera in &mut shadows.cameras {
        let mut packer = empty;
        for placed in camera.suns.iter_mut().flat_map(|sun| &mut sun.maps) {
            // The cache wants each of the sun's maps to have a layer to itself.
            if placed.map.role().is_suns() && placed.bevy_cascade().is_none() {
                placed.tile = tile_at(packer.place(side));
            }
        }
        let maps = camera.suns.iter_mut().flat_map(|sun| &mut sun.maps);
        let under_lamps = camera.under_lamps.iter_mut().map(|own| &mut own.placed);
        place_maps(
            maps.filter(|placed| !placed.map.role().is_suns()).chain(under_lamps),
            &mut packer,
        );
        for sun in &mut camera.suns {
            place_cookie(sun, side, &mut packer);
        }
        camera.peaks = peaks.place(&gpu, &camera.suns, side, &mut packer);
        // They start a layer of their own, which their first pass clears.
        packer = Packer::new(side, packer.end_layer());
        let max_layers = shadows.limits.max_layers as u32;
        for sun in &mut camera.suns {
            placer.place(&mut sun.maps, &sun.light_layers, &mut packer, max_layers);
        }
        for own in &mut camera.under_lamps {
            placer.place(
                std::slice::from_mut(&mut own.placed),
                &own.light_layers,
                &mut packer,
                max_layers,
            );
        }
        shadows.layer_count = packer.end_layer().min(max_layers).max(shadows.layer_count);
    }
}

struct OverlayPlacer<'a> {
    all: &'a [Shown<Overlaid>],
    /// Whether they can be drawn yet, and whether the lookup can read veils.
    has_overlays: bool,
    has_veils: bool,
}

impl OverlayPlacer<'_> {
    /// Finds what is overlaid on one light's maps, and room for their overlays before a layer.
    fn place(
        &self,
        maps: &mut [PlacedMap],
        layers: &RenderLayers,
        packer: &mut Packer,
        end_layer: u32,
    ) {
        for placed in maps.iter_mut() {
            placed.overlaid = Overlaid::in_map(&placed.map, seen_by(self.all, layers));
        }
        let wanted = maps.iter().map(|own| match (self.has_overlays, self.has_veils) {
            (true, true) => (&own.map, own.overlaid),
            (true, false) => (&own.map, Overlaid { cards: own.overlaid.cards, ..Overlaid::EMPTY }),
            (false, _) => (&own.map, Overlaid::EMPTY),
        });
        let all = Overlays::place(&Vec::from_iter(wanted), packer);
        for (placed, overlays) in maps.iter_mut().zip(all) {
            placed.overlays = overlays;
            placed.overlays.keep_before(end_layer);
        }
    }
}

/// Returns the packer, for any more.
fn place_in_one_layer(sun: &mut SunShadows, side: u32) -> Packer {
    let layer = sun.first_layer;
    let mut packer = Packer::new(side, layer);
    place_maps(sun.maps.iter_mut(), &mut packer);
    // Should they ever overflow, overlapping for a frame beats a layer that isn't there.
    for placed in &mut sun.maps {
        placed.tile = Tile { layer, ..placed.tile };
    }
    place_cookie(sun, SHARING_COOKIE_SIDE.min(side), &mut packer);
    sun.cookie.take_if(|cookie| cookie.tile.layer != layer);
    packer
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
