//! Drawing a camera's maps.

use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::ViewBinnedRenderPhases;
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::ExtractedView;

use super::cookies::CookiePipeline;
use super::extract::Shadows;
use super::layers::Layers;
use super::peaks::Peaks;
use super::tiles::{begin_depth_pass, draw_within};

pub(super) fn draw_maps(
    world: &World,
    camera: Res<CurrentView>,
    (shadows, layers): (Res<Shadows>, Res<Layers>),
    phases: Res<ViewBinnedRenderPhases<Shadow>>,
    (cookie_pipeline, peaks, cache): (Res<CookiePipeline>, Res<Peaks>, Res<PipelineCache>),
    views: Query<&ExtractedView>,
    mut context: RenderContext,
) {
    let Some(camera) = shadows.camera(camera.0) else {
        return;
    };
    let suns = &camera.suns;
    let maps = || (suns.iter().flat_map(|sun| &sun.maps)).filter(|placed| placed.casters.is_some());
    if maps().next().is_none() {
        return;
    }
    let recorder = context.diagnostic_recorder();
    let recorder = recorder.as_deref();
    let span = recorder.time_span(context.command_encoder(), "standee_maps");
    for (layer, layer_view) in (0..).zip(&layers.views) {
        let mut in_layer = maps()
            .filter(|placed| placed.tile.layer == layer)
            .peekable();
        let cookies = suns.iter().filter_map(|sun| sun.cookie.as_ref());
        let mut cookies = cookies
            .filter(|cookie| cookie.tile.layer == layer)
            .peekable();
        if in_layer.peek().is_none() && cookies.peek().is_none() {
            continue;
        }
        let mut pass = begin_depth_pass(&mut context, layer_view, true);
        for cookie in cookies {
            cookie_pipeline.draw(&cache, &mut pass, cookie);
        }
        for placed in in_layer {
            let view = placed
                .view
                .and_then(|entity| Some((entity, views.get(entity).ok()?)));
            if let Some((entity, view)) = view
                && let Some(phase) = phases.get(&view.retained_view_entity)
            {
                draw_within(
                    &mut pass,
                    placed.tile,
                    UVec2::splat(placed.map.resolution()),
                );
                if let Err(error) = phase.render(&mut pass, world, entity) {
                    error_once!("A shadow map is missing casters: {error}");
                }
            }
        }
    }
    if let Some(placed) = &camera.peaks {
        peaks.draw(&mut context, &cache, &layers, placed);
    }
    span.end(context.command_encoder());
}
