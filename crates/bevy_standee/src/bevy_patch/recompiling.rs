//! Compiling the lookup with only the features that the game has used.
//!
//! The core's module goes straight into the pipeline cache. As an asset it would arrive a frame
//! after the plan that needs it.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedPipelineState, PipelineCache, PipelineDescriptor};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp};
use standee::{Features, MAX_SUN_MAPS};

use super::carriers::features_to_read;
use super::lookup::LookupParts;
use super::standby::{self, Standby};
use crate::base::{Compiling, IS_WEBGL, RenderStep};
use crate::maps::Shadows;
use crate::plan::{ReadyFeatures, ShadowDebugView};

const CORE: Handle<Shader> = uuid_handle!("6f0c1f0e-52a7-4b0f-9a53-1d6f7e0c84b2");

/// Parts of the shadow lookup to compile from the start. Any other is compiled when the game first
/// uses it, and shows once that is done. Name here those that must show in their very first frame:
///
/// ```
/// # use bevy_standee::{Features, ShadowFeatures};
/// # bevy::app::App::new()
/// .insert_resource(ShadowFeatures(Features::BLOBS | Features::COOKIE));
/// ```
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShadowFeatures(pub Features);

/// Those of the latest module, which may still be compiling. `None` until there is one.
#[derive(Resource, Default)]
struct Requested(Option<Features>);

pub(super) fn plugin(app: &mut App) {
    let extract = |mut own: ResMut<ShadowFeatures>, named: Extract<Res<ShadowFeatures>>| {
        *own = **named;
    };
    let ready = app.world().resource::<ReadyFeatures>().clone();
    let render_app = app.sub_app_mut(RenderApp);
    if *render_app.world().resource::<Compiling>() == Compiling::InBackground {
        ready.set(Features::empty());
    }
    standby::build(render_app);
    render_app
        .insert_resource(ready)
        .init_resource::<ShadowFeatures>()
        .init_gpu_resource::<Requested>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, compile_new_features.in_set(RenderStep::Finish));
}

/// Whether the last frame went without a feature that was still being compiled.
pub fn is_compiling_lookup(render_world: &World) -> bool {
    render_world.get_resource::<Shadows>().is_some_and(|shadows| shadows.is_waiting)
}

/// `features`, and all that this frame has a use for.
fn with_those_in_use(mut features: Features, shadows: &Shadows) -> Features {
    features |= shadows.wanted_features;
    if shadows.cameras.iter().any(|camera| camera.debug_view != ShadowDebugView::Off) {
        features |= Features::DEBUG_VIEWS;
    }
    // With no feature at all, Bevy's shaders are as it wrote them, cascades and all.
    if shadows.has_bevy_cascades && !features.is_empty() {
        features |= Features::BEVY_CASCADES;
    }
    // With one light in the uniform, none is ever spare.
    if IS_WEBGL && !features.is_empty() {
        features |= Features::MANY_SUNS;
    }
    features
}

/// Whether any pipeline that may hold the lookup is ready. None is while a level first loads.
fn is_drawing_meshes(cache: &PipelineCache) -> bool {
    let mut ready = cache.pipelines().filter(|own| matches!(own.state, CachedPipelineState::Ok(_)));
    ready.any(|pipeline| match &pipeline.descriptor {
        PipelineDescriptor::RenderPipelineDescriptor(own) => {
            let defs = &own.vertex.shader_defs;
            ["MESH_PIPELINE", "PREPASS_PIPELINE"].iter().any(|&name| defs.contains(&name.into()))
        }
        _ => false,
    })
}

/// Features are only ever added, so a game compiles each at most once.
fn compile_new_features(
    mut shadows: ResMut<Shadows>,
    named: Res<ShadowFeatures>,
    parts: Res<LookupParts>,
    compiling: Res<Compiling>,
    ready: Res<ReadyFeatures>,
    mut requested: ResMut<Requested>,
    mut standby: ResMut<Standby>,
    mut cache: ResMut<PipelineCache>,
) {
    let mut features = requested.0.unwrap_or_default() | named.0.with_companions();
    let mut is_urgent = false;
    for camera in &shadows.cameras {
        // Where lights have crowded a sun out of their uniform, the lookup would read them as its data.
        let maps = camera.suns.iter().flat_map(|sun| &sun.maps);
        let suns_maps = maps.filter(|own| own.map.role().is_suns());
        is_urgent |= !shadows.features.contains(features_to_read(camera, suns_maps.count()));
        features |= features_to_read(camera, MAX_SUN_MAPS);
    }
    features = with_those_in_use(features, &shadows);
    // Once the planner has been told of a module, the next waits for that one to be in use.
    let is_promised = standby.is_under_way() && requested.0 == Some(ready.get());
    if requested.0 != Some(features) && (is_urgent || !is_promised) {
        debug!("Compiling the shadow lookup with {features:?}.");
        requested.0 = Some(features);
        standby.start(CORE.id(), parts.core(features, &shadows.limits));
    }
    if let Some(coming) = requested.0.filter(|_| standby.is_under_way()) {
        // A module goes into use in the very frame whose plans first count on it.
        let is_due =
            shadows.planned_with.contains(coming) || is_urgent || !is_drawing_meshes(&cache);
        if is_due {
            standby.finish(&mut cache);
            shadows.features = coming;
        }
        if (is_due || standby.advance(&mut cache)) && *compiling == Compiling::InBackground {
            ready.set(coming);
        }
    }
    shadows.is_waiting |= shadows.features != features;
}
