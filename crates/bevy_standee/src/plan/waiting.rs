//! Holding back what the lookup can't draw, until it has been compiled for that.
//!
//! The shaders simply ignore a blob, a cookie or a tint that they lack, and use another filter. Only
//! what would cost the picture shadows that it has is held back here.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use standee::{Character, Features, Filter};

use super::inputs::PlanInputs;
use super::lights::{PlannedSun, Suns};
use super::plans::ShadowPlans;
use super::ready::FILTERS;
use crate::base::Limits;
use crate::base::lamps::CastingLamps;

/// Also notes which features the game's settings need.
pub(super) fn hold_back(
    mut suns: ResMut<Suns>,
    mut inputs: ResMut<PlanInputs>,
    mut plans: ResMut<ShadowPlans>,
    cameras: Query<Option<&RenderLayers>, With<Camera3d>>,
    lamps: CastingLamps,
    limits: Res<Limits>,
) {
    let share_a_camera = |one: &PlannedSun, other: &PlannedSun| {
        let mut layers = cameras.iter().map(Option::unwrap_or_default);
        layers.any(|own| own.intersects(&one.layers) && own.intersects(&other.layers))
    };
    let ready = plans.ready_features;
    plans.wanted_features = wanted_features(&suns, &inputs, share_a_camera);
    // A basic device has nowhere to say where a lamp's maps are.
    if limits.has_lookup
        && !limits.is_basic
        && !inputs.characters.is_empty()
        && lamps.iter().next().is_some()
    {
        let under_lamps = inputs.characters.iter().filter(|(own, _)| own.shadow.lamps > 0);
        plans
            .wanted_features
            .extend(under_lamps.map(|(own, _)| own.features() | Features::LAMP_CLOSE_UPS));
    }
    plans.is_waiting = suns.stand_in_for_cascades || !ready.contains(plans.wanted_features);
    inputs.needs_every_sun = false;
    if !plans.is_waiting {
        return;
    }
    inputs.characters.retain_mut(|(character, _)| make_drawable(character, ready));
    // Of two suns that can't both be drawn, the one that has been shining stays.
    let is_new = |own: &PlannedSun| !plans.views.keys().any(|key| key.1 == Some(own.entity));
    suns.shining.sort_by_key(|own| (is_new(own), own.sun.daylight() == 0.0));
    // With no filter, the shaders are still Bevy's own, and so are the shadows.
    let candidates = std::mem::take(&mut suns.shining);
    for mut own in candidates.into_iter().filter(|_| ready.intersects(FILTERS)) {
        let has_rival = suns.shining.iter().any(|other| share_a_camera(&own, other));
        if has_rival && !ready.contains(Features::MANY_SUNS) {
            suns.hidden.extend(own.has_own_settings.then_some(own.entity));
            continue;
        }
        if own.replaces_cascades && !ready.contains(Features::MANY_MAPS) {
            (own.sun.shadow.cascades, own.sun.shadow.follow_view) = (1, false);
        }
        suns.shining.push(own);
    }
}

fn wanted_features(
    suns: &Suns,
    inputs: &PlanInputs,
    share_a_camera: impl Fn(&PlannedSun, &PlannedSun) -> bool,
) -> Features {
    let mut wanted = Features::empty();
    let lasting =
        || suns.shining.iter().filter(|own| own.has_own_settings || inputs.needs_every_sun);
    for (index, own) in lasting().enumerate() {
        wanted |= own.sun.features();
        if lasting().take(index).any(|other| share_a_camera(own, other)) {
            wanted |= Features::MANY_SUNS;
        }
    }
    if !wanted.is_empty() {
        wanted.extend(inputs.characters.iter().map(|(character, _)| character.features()));
    }
    wanted.set(Features::BLOBS, !inputs.blobs.is_empty());
    wanted
}

/// Has the soft filter stand in for a character's own. Returns whether it can then have a map.
fn make_drawable(character: &mut Character, ready: Features) -> bool {
    if !ready.contains(character.features()) {
        character.shadow.filter = Filter::Soft;
    }
    ready.contains(character.features() - FILTERS)
}
