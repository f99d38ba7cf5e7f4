//! Drawing one of the sun's maps with as little work as the cache allows.

use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::RenderContext;
use standee::Reuse;
use standee::gpu::{DepthPass, Texels};

use super::kept::{Cache, Kept};
use super::resting::{RestingLayer, RestingLayers};
use crate::bevy_patch::can_draw_all;
use crate::maps::{Drawn, MapLayer, MeshList, PlacedMap, begin_depth_pass, draw_only, draw_within};

/// How many of the last frame's maps took their still meshes from the cache.
pub fn reused_maps(render_world: &World) -> usize {
    render_world.resource::<Cache>().reused_count.load(Relaxed)
}

/// `None` unless the layer is the cache's to draw. Such a layer holds one map and nothing else.
pub(super) fn draw_layer(layer: &MapLayer, context: &mut RenderContext) -> Option<Drawn> {
    let cache = layer.world.resource::<Cache>();
    let resting = layer.world.resource::<RestingLayers>();
    let pipelines = layer.world.resource::<PipelineCache>();
    let found = layer.maps().find_map(|(sun, placed)| {
        let key = (layer.camera.entity, sun.light, placed.map.role());
        Some((sun, placed, cache.maps.get(&key)?))
    });
    let (sun, placed, cached) = found?;

    let mut at_rest = cached.stirred.map(|own| RestingLayer::new(layer.target, sun, placed, own));
    let stale = at_rest.as_ref().and_then(|own| resting.stale_texels(own));
    let was_calm = stale.is_some_and(|texels| texels.is_empty());
    if let Some(unchanged) = at_rest.take_if(|own| was_calm && own.stirred.is_empty()) {
        cache.reused_count.fetch_add(1, Relaxed);
        resting.leave(unchanged);
        return Some(Drawn { scissor: Some(default()) });
    }

    let still = cached.still.as_ref().zip(cached.kept.as_ref());
    let is_held = still.is_some_and(|(still, _)| still.reuse == Reuse::Held);
    // Then all but the last frame's moving casters can stay.
    let stale = stale.filter(|_| is_held);
    let mut pass = begin_depth_pass(context, layer.target, stale.is_none());
    if let Some((still, kept)) = still {
        draw_within_map(&mut pass, placed, stale);
        let shift = match still.reuse {
            Reuse::Held => Some([0; 2]),
            Reuse::Renew { scroll } => scroll,
            Reuse::None => None,
        };
        if let Some(shift) = shift {
            cache.reused_count.fetch_add(1, Relaxed);
            let copy = DepthPass::new(0, shift);
            cache.copier.draw(pipelines, &mut pass, &kept.depths.source, copy);
        }
        let drawn = still.drawn().filter(|own| layer.draw_view(&mut pass, own.view));
        if matches!(still.reuse, Reuse::Renew { .. })
            && drawn.is_some_and(|own| is_ready(layer, own.view, &own.meshes))
        {
            drop(pass);
            keep(layer, context, kept);
            pass = begin_depth_pass(context, layer.target, false);
        }
    }
    // A caster that strays from its bounds is cut off, or it would leave a trail.
    let scissor = cached.stirred.filter(|_| is_held);
    draw_within_map(&mut pass, placed, scissor);
    let is_drawn = layer.draw_view(&mut pass, placed.view);
    let is_whole = || placed.meshes.as_ref().is_some_and(|own| is_ready(layer, placed.view, own));
    if let Some(at_rest) =
        at_rest.filter(|_| is_drawn && (is_held || still.is_none()) && is_whole())
    {
        resting.leave(at_rest);
    }
    Some(Drawn { scissor })
}

/// Keeps a pass's draws to a map, or to some of its texels.
fn draw_within_map(pass: &mut TrackedRenderPass, placed: &PlacedMap, texels: Option<Texels>) {
    draw_within(pass, placed.tile, UVec2::splat(placed.map.resolution()));
    if let Some(texels) = texels {
        draw_only(pass, texels.within(placed.tile.corner, 1));
    }
}

/// Whether each of a view's meshes has all that it needs to be drawn.
fn is_ready(layer: &MapLayer, view: Option<Entity>, meshes: &MeshList) -> bool {
    view.is_some_and(|view| can_draw_all(layer.world, view, meshes))
}

/// Copies the layer, which by now holds all of its map's still meshes and nothing else.
fn keep(layer: &MapLayer, context: &mut RenderContext, kept: &Kept) {
    let copier = &layer.world.resource::<Cache>().copier;
    let pipelines = layer.world.resource::<PipelineCache>();
    let source = copier.source(context.render_device(), pipelines, layer.array);
    let mut pass = begin_depth_pass(context, &kept.depths.target, true);
    copier.draw(pipelines, &mut pass, &source, DepthPass::new(layer.index, [0; 2]));
    kept.is_whole.store(true, Relaxed);
}
