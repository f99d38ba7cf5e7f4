//! What meshes cast and receive: rules for a model and its nodes.

mod component;
mod own_model;
mod rules;

use std::sync::LazyLock;

use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};
use standee::MeshCard;
use standee::gpu::Overlaid;

pub use component::MeshShadows;

use crate::base::{ExtractStep, MainStep, StandeeSystems};
use crate::bevy_patch::{CardUse, CarriedCards};
use crate::maps::Shadows;
use crate::meshes::MeshFacts;
use crate::plan::PlanInputs;

/// Metres. `stnd_spared_reach` in the WGSL starts from this.
const LEAST_REACH: f32 = 0.2;
/// The definitions for each doubling of it. A game's own shader then needn't say which mesh it draws.
const REACHES: [&[&str]; 8] = [
    &["STND_SPARED"],
    &["STND_SPARED", "STND_SPARED_TIMES_2"],
    &["STND_SPARED", "STND_SPARED_TIMES_4"],
    &["STND_SPARED", "STND_SPARED_TIMES_4", "STND_SPARED_TIMES_2"],
    &["STND_SPARED", "STND_SPARED_TIMES_16"],
    &["STND_SPARED", "STND_SPARED_TIMES_16", "STND_SPARED_TIMES_2"],
    &["STND_SPARED", "STND_SPARED_TIMES_16", "STND_SPARED_TIMES_4"],
    &["STND_SPARED", "STND_SPARED_TIMES_16", "STND_SPARED_TIMES_4", "STND_SPARED_TIMES_2"],
];

/// For each reach: a mesh that is only spared, and one that spares too.
static USES: LazyLock<[[CardUse; 2]; REACHES.len()]> = LazyLock::new(|| {
    REACHES.map(|when_drawn| {
        [false, true].map(|casts_late| CardUse { when_drawn, casts_late, turns: false })
    })
});

pub(super) fn plugin(app: &mut App) {
    let ask_for_plans = |mut inputs: ResMut<PlanInputs>, facts: Res<MeshFacts>| {
        inputs.needs_every_sun |= !facts.sparing.is_empty();
    };
    app.register_type::<MeshShadows>().init_resource::<rules::MeshRoles>().add_systems(
        PostUpdate,
        (
            rules::assign_roles
                .before(VisibilitySystems::CheckVisibility)
                .before(StandeeSystems::Plan),
            own_model::measure_sparing.in_set(MainStep::DescribeMeshes),
            ask_for_plans.in_set(MainStep::GatherInputs),
            own_model::hide_from_lights
                .after(SimulationLightSystems::CheckLightVisibility)
                .after(StandeeSystems::Plan),
            rules::hide_from_cameras.in_set(StandeeSystems::FindCasters),
        ),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, carry_reaches.in_set(ExtractStep::Features));
    }
}

fn carry_reaches(
    mut carried: ResMut<CarriedCards>,
    mut shadows: ResMut<Shadows>,
    facts: Extract<Res<MeshFacts>>,
    layers: Extract<Query<&RenderLayers>>,
) {
    // A mesh has room for one card, and one that is part of a card never shades itself anyway.
    for (&mesh, own) in facts.sparing.iter().filter(|(mesh, _)| !facts.cards.contains_key(*mesh)) {
        let doublings = ((own.reach / LEAST_REACH).log2().ceil() as usize).min(REACHES.len() - 1);
        carried.insert(
            mesh,
            MeshCard::new(Vec3::ZERO),
            &USES[doublings][usize::from(own.spares_any)],
        );
        shadows.overlaid.push((
            Overlaid::sparing(own.world_bounds),
            layers.get(mesh).cloned().unwrap_or_default(),
        ));
    }
}
