//! Drawing a camera's maps.

use std::sync::atomic::Ordering::Relaxed;

use bevy::pbr::Shadow;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::{TrackedRenderPass, ViewBinnedRenderPhases};
use bevy::render::render_resource::TextureView;
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::ExtractedView;
use standee::gpu::Texels;

use super::casting::Casting;
use super::depth_passes::{begin_depth_pass, draw_within};
use super::frame::{CameraShadows, PlacedMap, Shadows, SunShadows};
use super::overlay_pass::{Group, OverlayPasses};
use super::peaks::Peaks;
use super::texture::DepthTexture;

/// Each of these may draw a layer's solid meshes in place of the plain pass.
#[derive(Resource, Default)]
pub(crate) struct LayerDrawers(pub Vec<fn(&MapLayer, &mut RenderContext) -> Option<Drawn>>);

/// A layer whose solid meshes have been drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct Drawn {
    /// The only texels of its map that cards may be drawn in, if any must be left as they are.
    pub scissor: Option<Texels>,
}

/// One layer of the depth texture, as a camera is about to fill it.
pub(crate) struct MapLayer<'a> {
    pub world: &'a World,
    pub camera: &'a CameraShadows,
    pub index: u32,
    pub target: &'a TextureView,
    /// The whole texture.
    pub array: &'a TextureView,
}

impl<'a> MapLayer<'a> {
    /// Those that we draw into it, each with its sun.
    pub fn maps(&self) -> impl Iterator<Item = (&'a SunShadows, &'a PlacedMap)> {
        let suns = self.camera.suns.iter();
        let all = suns.flat_map(|sun| sun.maps.iter().map(move |placed| (sun, placed)));
        all.filter(|(_, placed)| placed.meshes.is_some() && placed.tile.layer == self.index)
    }

    /// The same, with those under lamps.
    fn all_maps(&self) -> impl Iterator<Item = &'a PlacedMap> {
        self.camera
            .maps()
            .filter(|placed| placed.meshes.is_some() && placed.tile.layer == self.index)
    }

    /// Draws what Bevy has queued for one of our views, and returns whether it could.
    pub fn draw_view<'p>(&'p self, pass: &mut TrackedRenderPass<'p>, view: Option<Entity>) -> bool {
        let phases = self.world.resource::<ViewBinnedRenderPhases<Shadow>>();
        let extracted = view.and_then(|view| self.world.get::<ExtractedView>(view));
        let phase = extracted.and_then(|own| phases.get(&own.retained_view_entity));
        phase.zip(view).is_some_and(|(phase, view)| {
            phase
                .render(pass, self.world, view)
                .inspect_err(|error| error_once!("A shadow map is missing casters: {error}"))
                .is_ok()
        })
    }

    fn draw_plainly(&self, context: &mut RenderContext) -> Drawn {
        let mut pass = begin_depth_pass(context, self.target, true);
        for placed in self.all_maps() {
            draw_within(&mut pass, placed.tile, UVec2::splat(placed.map.resolution()));
            self.draw_view(&mut pass, placed.view);
        }
        Drawn::default()
    }
}

pub(super) fn draw_maps(
    world: &World,
    current: Res<CurrentView>,
    shadows: Res<Shadows>,
    texture: Res<DepthTexture>,
    drawers: Res<LayerDrawers>,
    peaks: Res<Peaks>,
    mut context: RenderContext,
) {
    let Some((camera, all)) = shadows.camera(current.0).zip(texture.layers.as_ref()) else {
        return;
    };
    let array = &all.array;
    let layers = (0..).zip(&all.views).map(|(index, target)| MapLayer {
        world,
        camera,
        index,
        target,
        array,
    });
    let mut layers = layers.filter(|layer| layer.all_maps().next().is_some()).peekable();
    let bindings = world.resource::<Casting>().0.as_ref();
    if layers.peek().is_none() && bindings.is_none() {
        return;
    }
    let recorder = context.diagnostic_recorder();
    let recorder = recorder.as_deref();
    let span = recorder.time_span(context.command_encoder(), "standee_maps");
    let mut drawn = HashMap::new();
    for layer in layers {
        let own = drawers.0.iter().find_map(|draw| draw(&layer, &mut context));
        drawn.insert(layer.index, own.unwrap_or_else(|| layer.draw_plainly(&mut context)));
    }
    if let Some(bindings) = bindings {
        let (is_basic, cleared) = (shadows.limits.is_basic, drawn.keys().copied().collect());
        let mut passes = OverlayPasses { world, bindings, is_basic, cleared };
        for lamp in shadows.lamps.iter().filter(|_| !shadows.are_lamps_drawn.load(Relaxed)) {
            if let Some(layers) = if lamp.is_point() { texture.cubes.as_ref() } else { Some(all) } {
                let group = Group { maps: &lamp.maps, layers, all_cast_twice: true, scissor: None };
                passes.draw(&mut context, &group);
            }
        }
        shadows.are_lamps_drawn.store(true, Relaxed);
        for own in &camera.under_lamps {
            let maps = std::slice::from_ref(&own.placed);
            passes.draw(
                &mut context,
                &Group { maps, layers: all, all_cast_twice: true, scissor: None },
            );
        }
        for sun in &camera.suns {
            for placed in &sun.maps {
                let group = Group {
                    maps: std::slice::from_ref(placed),
                    layers: all,
                    all_cast_twice: sun.plan.has_second_cards(&placed.map),
                    scissor: drawn.get(&placed.tile.layer).and_then(|own| own.scissor),
                };
                passes.draw(&mut context, &group);
            }
        }
    }
    if let Some(placed) = &camera.peaks {
        let target = &all.views[placed.tile.layer as usize];
        peaks.draw(&mut context, world.resource(), array, target, placed);
    }
    span.end(context.command_encoder());
}
