//! Choosing the directional lights to plan for.

use bevy::camera::visibility::RenderLayers;
use bevy::light::{Atmosphere, CascadeShadowConfig, DirectionalLightShadowMap};
use bevy::prelude::*;
use standee::{Features, Sun};

use super::inputs::PlanInputs;
use super::plans::ShadowPlans;
use super::ready::{FILTERS, ReadyFeatures};
use super::sun::SunShadow;
use crate::base::spaces::forward;
use crate::base::{Limits, Warnings};
use crate::sprites::Batches;

#[derive(Resource, Default)]
pub(super) struct Suns {
    pub shining: Vec<PlannedSun>,
    /// The lights that must give no light, such as one that has set while another shines.
    pub hidden: Vec<Entity>,
    /// Whether our maps serve a light only until the lookup can use Bevy's cascades.
    pub stand_in_for_cascades: bool,
}

/// A light that casts shadows in this frame.
pub(super) struct PlannedSun {
    pub entity: Entity,
    pub sun: Sun,
    /// Whether its settings come from a [`SunShadow`], rather than from Bevy's cascades.
    pub has_own_settings: bool,
    pub replaces_cascades: bool,
    pub layers: RenderLayers,
}

pub(super) fn collect_suns(
    mut suns: ResMut<Suns>,
    mut plans: ResMut<ShadowPlans>,
    mut inputs: ResMut<PlanInputs>,
    limits: Res<Limits>,
    bevy_map: Res<DirectionalLightShadowMap>,
    sprites: Res<Batches>,
    ready: Res<ReadyFeatures>,
    atmospheres: Query<(), With<Atmosphere>>,
    lights: Query<(
        Entity,
        &DirectionalLight,
        Option<&SunShadow>,
        &CascadeShadowConfig,
        &GlobalTransform,
        &InheritedVisibility,
        Option<&RenderLayers>,
    )>,
    mut warnings: Local<Warnings>,
) {
    warnings.begin_frame();
    suns.shining.clear();
    suns.hidden.clear();
    inputs.needs_every_sun |= !sprites.is_empty();
    let ready = ready.get();
    plans.ready_features = ready;
    // The lookup has taken the place of Bevy's, and can't yet hand a light back to it.
    let lacks_cascades = ready.intersects(FILTERS) && !ready.contains(Features::BEVY_CASCADES);
    plans.has_bevy_cascades = false;
    for (entity, light, shadow, cascades, transform, visibility, layers) in &lights {
        if !(light.shadow_maps_enabled && visibility.get()) {
            continue;
        }
        let toward_sun = -forward(transform);
        let own = shadow.filter(|_| limits.has_lookup).and_then(|shadow| {
            let mut sun = shadow.to_sun(toward_sun);
            sun.cookie = inputs.cookies.get(&entity).copied();
            checked(sun, entity, &limits, &mut warnings)
        });
        let like_bevys = || {
            let map_size = bevy_map.size.min(limits.max_resolution() as usize);
            let sun = SunShadow::like_cascades(cascades, map_size).to_sun(toward_sun);
            let is_needed = limits.has_lookup && (inputs.needs_every_sun || lacks_cascades);
            (is_needed && sun.validate().is_ok()).then_some(sun)
        };
        let sun = own.or_else(like_bevys);
        // On a basic device, one of Bevy's cascades would fill the only layer.
        let is_ours = own.is_some() || sun.is_some() && limits.is_basic && inputs.needs_every_sun;
        plans.has_bevy_cascades |= !is_ours;
        let Some(mut sun) = sun else {
            continue;
        };
        limits.fit_sun(&mut sun.shadow);
        suns.shining.push(PlannedSun {
            entity,
            sun,
            has_own_settings: own.is_some(),
            replaces_cascades: is_ours || lacks_cascades,
            layers: layers.cloned().unwrap_or_default(),
        });
    }
    suns.stand_in_for_cascades = plans.has_bevy_cascades && lacks_cascades;
    // A sky that scatters sunlight has its twilight from a sun below the horizon.
    if atmospheres.is_empty() {
        suns.hide_those_that_have_set();
    }
}

/// A sun within the device's limits, or `None` if a setting is out of range.
fn checked(mut sun: Sun, light: Entity, limits: &Limits, warnings: &mut Warnings) -> Option<Sun> {
    if let Err(error) = sun.validate() {
        warnings.report(light, "keeps Bevy's cascades", error);
        return None;
    }
    if sun.shadow.resolution > limits.max_resolution() {
        warnings.report(light, "gets smaller maps", "the device has none so large");
        sun.shadow.resolution = limits.max_resolution();
    }
    Some(sun)
}

impl Suns {
    /// Bevy would light every pixel with them, to no effect. If all have set, one stays, so that
    /// shaders find the night dark.
    fn hide_those_that_have_set(&mut self) {
        let has_set = |own: &PlannedSun| own.has_own_settings && own.sun.daylight() == 0.0;
        let kept = usize::from(self.shining.iter().all(has_set)).min(self.shining.len());
        self.hidden
            .extend(self.shining.extract_if(kept.., |own| has_set(own)).map(|own| own.entity));
    }
}

pub(super) fn hide_suns(suns: Res<Suns>, mut lights: Query<&mut ViewVisibility, With<SunShadow>>) {
    for &light in &suns.hidden {
        if let Ok(mut visibility) = lights.get_mut(light) {
            *visibility = ViewVisibility::HIDDEN;
        }
    }
}
