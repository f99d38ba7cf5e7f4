//! Drawing a camera's maps.

use bevy::diagnostic::FrameCount;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{Shadow, SpecializedShadowMaterialPipelineCache};
use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::{TrackedRenderPass, ViewBinnedRenderPhases};
use bevy::render::render_resource::PipelineCache;
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::ExtractedView;
use standee::Reuse;

use super::cache::Cache;
use super::cookies::CookiePipeline;
use super::depth_passes::{DepthPasses, begin_depth_pass, draw_within};
use super::frame::{CasterList, PlacedMap, Shadows};
use super::highest_depths::HighestDepths;
use super::internals::depth_texture::DepthTexture;
use super::resting::{RestingLayer, RestingLayers};

/// What Bevy has queued for our views.
#[derive(SystemParam)]
pub(super) struct Queued<'w, 's> {
    world: &'w World,
    phases: Res<'w, ViewBinnedRenderPhases<Shadow>>,
    specialized: Res<'w, SpecializedShadowMaterialPipelineCache>,
    views: Query<'w, 's, &'static ExtractedView>,
}

impl Queued<'_, '_> {
    fn draw<'p>(&'p self, pass: &mut TrackedRenderPass<'p>, view: Option<Entity>) -> Option<()> {
        let phase = self
            .phases
            .get(&self.views.get(view?).ok()?.retained_view_entity)?;
        let drawn = phase.render(pass, self.world, view?);
        drawn
            .inspect_err(|error| error_once!("A shadow map is missing casters: {error}"))
            .ok()
    }

    /// Whether each of them has all that it needs to be drawn.
    fn has_all(
        &self,
        casters: &CasterList,
        view: Option<Entity>,
        pipelines: &PipelineCache,
    ) -> bool {
        let view = view.and_then(|view| self.views.get(view).ok());
        let specialized = view.and_then(|view| self.specialized.get(&view.retained_view_entity));
        casters.iter().all(|(_, mesh)| {
            let pipeline = specialized.and_then(|specialized| specialized.get(mesh));
            pipeline.is_some_and(|&(id, ..)| pipelines.get_render_pipeline(id).is_some())
        })
    }
}

/// Keeps a pass's draws to a map, or to some of its texels.
fn draw_within_map(pass: &mut TrackedRenderPass, placed: &PlacedMap, texels: Option<URect>) {
    draw_within(pass, placed.tile, UVec2::splat(placed.map.resolution()));
    if let Some(texels) = texels {
        let corner = UVec2::from(placed.tile.corner) + texels.min;
        pass.set_scissor_rect(corner.x, corner.y, texels.width(), texels.height());
    }
}

pub(super) fn draw_maps(
    camera: Res<CurrentView>,
    (shadows, texture, queued): (Res<Shadows>, Res<DepthTexture>, Queued),
    (cookie_pipeline, highest_depths, cache): (Res<CookiePipeline>, Res<HighestDepths>, Res<Cache>),
    (pipelines, passes): (Res<PipelineCache>, Res<DepthPasses>),
    (frame, mut resting): (Res<FrameCount>, Local<RestingLayers>),
    mut context: RenderContext,
) {
    let rested = resting.take(camera.0, frame.0);
    let Some((camera, array)) = shadows.camera(camera.0).zip(texture.array()) else {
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
    for (layer, layer_view) in (0..).zip(&texture.layer_views) {
        let in_layer = || maps().filter(|placed| placed.tile.layer == layer);
        let cookies = suns.iter().filter_map(|sun| sun.cookie.as_ref());
        let mut cookies = cookies
            .filter(|cookie| cookie.tile.layer == layer)
            .peekable();
        if in_layer().next().is_none() && cookies.peek().is_none() {
            continue;
        }
        // Only the sun's maps rest or are cached, and each has a layer to itself.
        let mut at_rest = suns.iter().find_map(|sun| {
            let own = sun.maps.iter().find(|placed| placed.tile.layer == layer)?;
            RestingLayer::of(layer_view, sun, own)
        });
        let was_stirred = at_rest.as_ref().and_then(|own| {
            let older = rested
                .iter()
                .find(|older| own.has_same_still_casters(older))?;
            Some(older.stirred)
        });
        let was_calm = was_stirred.is_some_and(|texels| texels.is_empty());
        if let Some(same) = at_rest.take_if(|own| was_calm && own.stirred.is_empty()) {
            resting.layers.push(same);
            continue;
        }
        let cached = in_layer().find_map(|placed| Some((placed, placed.still.as_ref()?)));
        let is_held = cached.is_some_and(|(_, still)| still.reuse == Reuse::Held);
        // Then all but the last frame's moving casters can stay.
        let stale = was_stirred.filter(|_| is_held);
        let mut pass = begin_depth_pass(&mut context, layer_view, stale.is_none());
        if let Some((placed, still)) = cached {
            draw_within_map(&mut pass, placed, stale);
            cache.restore(&mut pass, (&pipelines, &passes), still);
            let is_drawn = queued.draw(&mut pass, still.view).is_some();
            at_rest = at_rest.filter(|_| is_held);
            if matches!(still.reuse, Reuse::Renew { .. })
                && is_drawn
                && queued.has_all(&still.casters, still.view, &pipelines)
            {
                drop(pass);
                cache.keep(&mut context, (&pipelines, &passes), still, (array, layer));
                pass = begin_depth_pass(&mut context, layer_view, false);
            }
        }
        for cookie in cookies {
            cookie_pipeline.draw(&pipelines, &mut pass, cookie);
        }
        for placed in in_layer() {
            // A caster that strays from its bounds is cut off, or it would leave a trail.
            draw_within_map(&mut pass, placed, placed.stirred.filter(|_| is_held));
            let is_drawn = queued.draw(&mut pass, placed.view).is_some();
            let has_all = |casters| queued.has_all(casters, placed.view, &pipelines);
            at_rest = at_rest.filter(|_| is_drawn && placed.casters.as_ref().is_some_and(has_all));
        }
        resting.layers.extend(at_rest);
    }
    if let Some(placed) = &camera.highest_depths {
        let target = &texture.layer_views[placed.tile.layer as usize];
        highest_depths.draw(&mut context, (&pipelines, &passes), [array, target], placed);
    }
    span.end(context.command_encoder());
}
