//! Drawing a camera's maps.

use bevy::pbr::Shadow;
use bevy::prelude::*;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::{TrackedRenderPass, ViewBinnedRenderPhases};
use bevy::render::render_resource::TextureView;
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::ExtractedView;

use super::depth_passes::{begin_depth_pass, draw_within};
use super::frame::{CameraShadows, PlacedMap, Shadows, SunShadows};
use super::peaks::Peaks;
use super::texture::DepthTexture;

/// Each of these may draw a layer in place of the plain pass, and returns whether it has.
#[derive(Resource, Default)]
pub(crate) struct LayerDrawers(pub Vec<fn(&MapLayer, &mut RenderContext) -> bool>);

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

    fn draw_plainly(&self, context: &mut RenderContext) {
        let mut pass = begin_depth_pass(context, self.target, true);
        for (_, placed) in self.maps() {
            draw_within(&mut pass, placed.tile, UVec2::splat(placed.map.resolution()));
            self.draw_view(&mut pass, placed.view);
        }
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
    let Some((camera, array)) = shadows.camera(current.0).zip(texture.array()) else {
        return;
    };
    let layers = (0..).zip(&texture.layer_views).map(|(index, target)| MapLayer {
        world,
        camera,
        index,
        target,
        array,
    });
    let mut layers = layers.filter(|layer| layer.maps().next().is_some()).peekable();
    if layers.peek().is_none() {
        return;
    }
    let recorder = context.diagnostic_recorder();
    let recorder = recorder.as_deref();
    let span = recorder.time_span(context.command_encoder(), "standee_maps");
    for layer in layers {
        if !drawers.0.iter().any(|draw| draw(&layer, &mut context)) {
            layer.draw_plainly(&mut context);
        }
    }
    if let Some(placed) = &camera.peaks {
        let target = &texture.layer_views[placed.tile.layer as usize];
        peaks.draw(&mut context, world.resource(), array, target, placed);
    }
    span.end(context.command_encoder());
}
