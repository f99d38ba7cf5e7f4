//! Compiling the lookup with only the features that the game has used.
//!
//! The core's module goes straight into the pipeline cache. As an asset it would arrive a frame
//! after the plan that needs it.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache};
use standee::Features;

use super::view_data::fits_uniform;
use crate::limits::IS_WEBGL;
use crate::render::frame::{CameraShadows, Shadows};
use crate::{ShadowDebugView, shaders};

const CORE: Handle<Shader> = uuid_handle!("6f0c1f0e-52a7-4b0f-9a53-1d6f7e0c84b2");

/// `None` until the module is in the cache.
#[derive(Resource, Default)]
pub(in crate::render) struct Compiled(Option<Features>);

impl Compiled {
    pub(super) fn has(&self, features: Features) -> bool {
        self.0.is_some_and(|compiled| compiled.contains(features))
    }
}

fn features_of(camera: &CameraShadows) -> Features {
    let mut features: Features = camera.suns.iter().map(|sun| sun.plan.features()).collect();
    features.set(Features::MANY_SUNS, !fits_uniform(camera));
    features.set(
        Features::DEBUG_VIEWS,
        camera.debug_view != ShadowDebugView::Off,
    );
    features
}

/// Features are only ever added, so a game compiles each at most once.
pub(in crate::render) fn compile_new_features(
    shadows: Res<Shadows>,
    mut compiled: ResMut<Compiled>,
    mut cache: ResMut<PipelineCache>,
) {
    let used: Features = shadows.cameras.iter().map(features_of).collect();
    let mut features = compiled.0.unwrap_or_default() | shadows.named_features | used;
    // With no feature at all, Bevy's shaders are as it wrote them, cascades and all.
    if shadows.has_bevy_cascades && !features.is_empty() {
        features |= Features::BEVY_CASCADES;
    }
    // With one light in the uniform, none is ever spare.
    if IS_WEBGL && !features.is_empty() {
        features |= Features::MANY_SUNS;
    }
    if compiled.0.replace(features) == Some(features) {
        return;
    }
    debug!("Compiling the shadow lookup with {features:?}.");
    let ids = (0..cache.pipelines().count()).map(CachedRenderPipelineId::new);
    let in_use: Vec<_> = ids
        .filter(|&id| cache.get_render_pipeline(id).is_some())
        .collect();
    cache.set_shader(CORE.id(), shaders::core(features, &shadows.limits));
    // Bevy has dropped every pipeline that imports it, and would draw nothing with them meanwhile.
    cache.process_queue();
    for id in in_use {
        cache.block_on_render_pipeline(id);
    }
}
