//! Running the core's planner for each camera under each sun.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::light::Cascades;
use bevy::prelude::*;
use standee::{Blob, Character, Features, Lamp, MAX_BLOBS, MAX_CASCADES, MAX_SUN_MAPS, Shot, Sun};

use super::camera::{CameraCut, ShadowTarget};
use super::inputs::{PlanInputs, seen_by};
use super::lights::Suns;
use super::plans::ShadowPlans;
use super::receivers::{ReceiverList, Receivers};
use crate::base::lamps::CastingLamps;
use crate::base::spaces::{core_camera, forward};
use crate::base::{Limits, Warnings};
use crate::meshes::MeshFacts;

/// What one camera sees. The lists are kept for their memory.
#[derive(Default)]
pub(super) struct Seen {
    blobs: Vec<Blob>,
    characters: Vec<Character>,
    lamps: Vec<Lamp>,
}

pub(super) fn fit_maps(
    mut plans: ResMut<ShadowPlans>,
    suns: Res<Suns>,
    inputs: Res<PlanInputs>,
    limits: Res<Limits>,
    // Not the game's clock, since the camera of a paused game may still move.
    time: Res<Time<Real>>,
    mut receivers: Receivers,
    cameras: Query<
        (
            Entity,
            &Camera,
            &GlobalTransform,
            Option<&RenderLayers>,
            Option<&ShadowTarget>,
            Has<CameraCut>,
        ),
        With<Camera3d>,
    >,
    mut bevy_cascades: Query<&mut Cascades>,
    transforms: Query<&GlobalTransform>,
    lamps: CastingLamps,
    facts: Res<MeshFacts>,
    mut seen: Local<Seen>,
    mut receiver_lists: Local<EntityHashMap<ReceiverList>>,
    mut warnings: Local<Warnings>,
) {
    let mut older_lists = std::mem::take(&mut *receiver_lists);
    warnings.begin_frame();
    plans.cut_cameras.clear();
    let has_lamp_maps =
        (plans.wanted_features & plans.ready_features).contains(Features::LAMP_CLOSE_UPS);
    for (entity, camera, transform, layers, target, has_cut) in &cameras {
        if has_cut {
            plans.cut_cameras.push(entity);
            plans.views.retain(|(camera, _), _| *camera != entity);
        }
        let size = camera.physical_viewport_size().unwrap_or_default();
        if !camera.is_active || size.min_element() == 0 {
            continue;
        }
        let layers = layers.unwrap_or_default();
        let target = target.copied().unwrap_or_default();
        let target = target.world_position(camera.clip_from_view(), transform, &transforms);
        seen.characters.clear();
        seen.characters.extend(seen_by(&inputs.characters, layers));
        seen.blobs.clear();
        seen.blobs.extend(seen_by(&inputs.blobs, layers));
        let suns = || suns.shining.iter().filter(|sun| sun.layers.intersects(layers));
        if suns().any(|planned| planned.sun.shadow.distance.is_none()) {
            let list = receivers.list(transform.translation(), layers, older_lists.remove(&entity));
            receiver_lists.insert(entity, list);
        }
        let receiver_bounds = receiver_lists.get(&entity).map_or(&[][..], |own| &own.world_bounds);

        let needs_plan = receivers.has_cards()
            || !seen.blobs.is_empty()
            || has_lamp_maps
            || !facts.sparing.is_empty();
        let no_sun = (suns().next().is_none() && needs_plan).then_some(None);
        for (index, planned) in suns().map(Some).chain(no_sun).enumerate() {
            let light = planned.map(|planned| planned.entity);
            let view = plans.views.entry((entity, light)).or_default();
            view.is_current = true;
            view.replaces_cascades = planned.is_some_and(|planned| planned.replaces_cascades);
            view.light_layers = planned.map_or_else(default, |planned| planned.layers.clone());
            view.lamps.clear();
            seen.lamps.clear();
            let takes_lamps = has_lamp_maps && index == 0 && !seen.characters.is_empty();
            for own in takes_lamps.then(|| lamps.iter()).into_iter().flatten() {
                if own.layers.intersects(layers) && own.lamp.validate().is_ok() {
                    view.lamps.push((own.entity, own.layers.clone()));
                    seen.lamps.push(own.lamp);
                }
            }
            let target = if planned.is_some_and(|planned| planned.has_own_settings) {
                target
            } else {
                // Bevy's cascades reach out from the camera, even when there is only one.
                transform.translation() + forward(transform)
            };
            // With no light, a sun below the horizon stands in. It has no maps.
            let sun = planned.map_or(Sun::new(Vec3::NEG_Y), |planned| planned.sun);
            let follows_view = sun.shadow.follows_view();
            let camera = core_camera(camera.clip_from_view(), transform, target, follows_view);
            let max_sun_maps = match (view.replaces_cascades, limits.is_basic) {
                // Bevy draws these cascades, so there can be no others.
                (false, _) => 0,
                (true, true) => MAX_CASCADES,
                (true, false) => MAX_SUN_MAPS,
            };
            let shot = Shot::new(&camera, &sun)
                .delta_seconds(time.delta_secs())
                .max_sun_maps(max_sun_maps)
                .receivers(receiver_bounds)
                .characters(&seen.characters)
                .engines_lamps(&seen.lamps)
                .blobs(&seen.blobs);
            let plan = view.planner.plan(shot);
            if let Some(error) = plan.error() {
                warnings.report(entity, "shows no sun shadows", error);
            }
            if plan.missing_blob_count() > 0 {
                warn_once!("Over {MAX_BLOBS} blobs are in view, so the smallest are left out.");
            }
            // This spares Bevy from finding casters for cascades that nobody draws.
            if view.replaces_cascades
                && let Some(mut own) = light.and_then(|light| bevy_cascades.get_mut(light).ok())
            {
                own.cascades.entry(entity).or_default().clear();
            }
        }
    }
    plans.views.retain(|_, view| std::mem::take(&mut view.is_current));
}

/// Apart from the fitting, since all that follows a system with commands waits for every other thread.
pub(super) fn forget_cuts(mut commands: Commands, plans: Res<ShadowPlans>) {
    for &camera in &plans.cut_cameras {
        if let Ok(mut camera) = commands.get_entity(camera) {
            camera.try_remove::<CameraCut>();
        }
    }
}
