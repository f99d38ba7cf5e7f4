//! Keeping the indirect draws of Bevy's shadow views until the camera's pass, which replays some.
//!
//! Bevy 0.19 zeroes every view's counts of instances before each lamp's face and each camera. For a
//! camera, it then counts those of its cascades again. So for that step, lamps' views pose as those.
//! Bevy 0.20 keeps the counts, but only the draws that it built last.

use std::sync::atomic::Ordering::Relaxed;

use bevy::core_pipeline::schedule::Core3d;
use bevy::pbr::{
    EARLY_SHADOW_PASS, LATE_SHADOW_PASS, LightEntity, ViewLightEntities, early_gpu_preprocess,
    early_prepass_build_indirect_parameters, main_build_indirect_parameters, per_view_shadow_pass,
    unpack_bins,
};
use bevy::prelude::*;
use bevy::render::renderer::CurrentView;
use bevy::render::view::ExtractedView;

use super::set_aside::SetAside;
use crate::base::version;
use crate::maps::Shadows;

/// The views that pose as cascades, and what they really are.
#[derive(Resource, Default)]
struct Posing(Vec<(Entity, LightEntity)>);

pub(super) fn build(render_app: &mut SubApp) {
    if version::ZEROES_ALL_INDIRECT_DRAWS {
        let pose = pose.after(unpack_bins).before(early_gpu_preprocess);
        let restore = (restore.after(early_gpu_preprocess))
            .before(early_prepass_build_indirect_parameters)
            .before(per_view_shadow_pass::<EARLY_SHADOW_PASS>);
        render_app.init_resource::<Posing>().add_systems(Core3d, (pose, restore));
    }
    let rebuild = rebuild.after(per_view_shadow_pass::<LATE_SHADOW_PASS>);
    render_app.add_systems(Core3d, rebuild.before(main_build_indirect_parameters));
}

fn rebuild(
    mut builds: version::IndirectBuilds,
    current: Res<CurrentView>,
    shadows: Res<Shadows>,
    set_aside: Res<SetAside>,
    views: Query<&ExtractedView>,
) {
    let Some(camera) = shadows.camera(current.0).and_then(|own| views.get(own.entity).ok()) else {
        return;
    };
    let replayed =
        shadows.maps().filter_map(|own| own.view.filter(|&view| set_aside.has_draws_in(view)));
    for view in replayed.filter_map(|view| views.get(view).ok()) {
        builds.build_with(camera.retained_view_entity, view.retained_view_entity);
    }
}

fn pose(
    mut posing: ResMut<Posing>,
    current: Res<CurrentView>,
    shadows: Res<Shadows>,
    set_aside: Res<SetAside>,
    mut cameras: Query<&mut ViewLightEntities>,
    mut lights: Query<&mut LightEntity>,
) {
    let camera = cameras.get_mut(current.0).ok();
    let Some(mut camera) = camera.filter(|_| !shadows.are_lamps_drawn.load(Relaxed)) else {
        return;
    };
    let views = shadows.lamps.iter().flat_map(|lamp| &lamp.maps).filter_map(|placed| placed.view);
    for view in views.filter(|&view| set_aside.has_draws_in(view)) {
        if let Ok(mut light) = lights.get_mut(view) {
            let cascade = LightEntity::Directional { light_entity: view, cascade_index: 0 };
            posing.0.push((view, std::mem::replace(light.bypass_change_detection(), cascade)));
            camera.lights.push(view);
        }
    }
}

fn restore(
    mut posing: ResMut<Posing>,
    current: Res<CurrentView>,
    mut cameras: Query<&mut ViewLightEntities>,
    mut lights: Query<&mut LightEntity>,
) {
    for (view, real) in posing.0.drain(..) {
        if let (Ok(mut camera), Ok(mut light)) = (cameras.get_mut(current.0), lights.get_mut(view))
        {
            camera.lights.pop();
            *light.bypass_change_detection() = real;
        }
    }
}
