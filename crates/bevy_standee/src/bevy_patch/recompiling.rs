//! Compiling the lookup with only the features that the game has used.
//!
//! The core's module goes straight into the pipeline cache. As an asset it would arrive a frame
//! after the plan that needs it.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache};
use bevy::render::{Extract, GpuResourceAppExt, Render};
use standee::Features;

use super::carriers::fits_uniform;
use super::lookup::LookupParts;
use crate::base::{IS_WEBGL, RenderStep};
use crate::maps::{CameraShadows, Shadows};
use crate::plan::ShadowDebugView;

const CORE: Handle<Shader> = uuid_handle!("6f0c1f0e-52a7-4b0f-9a53-1d6f7e0c84b2");

/// Parts of the shadow lookup to compile from the start. Any other is compiled when the game first
/// uses it, and that frame waits for its shaders. Name here those that first come in mid-game:
///
/// ```
/// # use bevy_standee::{Features, ShadowFeatures};
/// # bevy::app::App::new()
/// .insert_resource(ShadowFeatures(Features::BLOBS | Features::COOKIE));
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShadowFeatures(pub Features);

/// `None` until the module is in the cache.
#[derive(Resource, Default)]
struct Compiled(Option<Features>);

pub(super) fn build(render_app: &mut SubApp) {
    let extract = |mut own: ResMut<ShadowFeatures>, named: Extract<Res<ShadowFeatures>>| {
        *own = **named;
    };
    render_app
        .init_resource::<ShadowFeatures>()
        .init_gpu_resource::<Compiled>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, compile_new_features.in_set(RenderStep::Finish));
}

fn features_of(camera: &CameraShadows) -> Features {
    let mut features: Features = camera.suns.iter().map(|sun| sun.plan.features()).collect();
    features.set(Features::MANY_SUNS, !fits_uniform(camera));
    features.set(Features::DEBUG_VIEWS, camera.debug_view != ShadowDebugView::Off);
    features
}

/// Features are only ever added, so a game compiles each at most once.
fn compile_new_features(
    mut shadows: ResMut<Shadows>,
    named: Res<ShadowFeatures>,
    parts: Res<LookupParts>,
    mut compiled: ResMut<Compiled>,
    mut cache: ResMut<PipelineCache>,
) {
    let used: Features = shadows.cameras.iter().map(features_of).collect();
    let mut features = compiled.0.unwrap_or_default() | named.0 | used;
    // With no feature at all, Bevy's shaders are as it wrote them, cascades and all.
    if shadows.has_bevy_cascades && !features.is_empty() {
        features |= Features::BEVY_CASCADES;
    }
    // With one light in the uniform, none is ever spare.
    if IS_WEBGL && !features.is_empty() {
        features |= Features::MANY_SUNS;
    }
    shadows.features = features;
    if compiled.0.replace(features) == Some(features) {
        return;
    }
    debug!("Compiling the shadow lookup with {features:?}.");
    let ids = (0..cache.pipelines().count()).map(CachedRenderPipelineId::new);
    let in_use: Vec<_> = ids.filter(|&id| cache.get_render_pipeline(id).is_some()).collect();
    cache.set_shader(CORE.id(), parts.core(features, &shadows.limits));
    // Bevy has dropped every pipeline that imports it, and would draw nothing with them meanwhile.
    cache.process_queue();
    for id in in_use {
        cache.block_on_render_pipeline(id);
    }
}
