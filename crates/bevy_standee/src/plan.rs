//! Fitting each camera's maps under each sun, and finding what casts into them.
//!
//! Features hand the planner what it needs through [`PlanInputs`] and the facts about meshes, so it
//! knows none of them.

mod camera;
mod casters;
mod fitting;
mod inputs;
mod lights;
mod plans;
mod ready;
mod receivers;
mod sun;
mod waiting;

use bevy::light::SimulationLightSystems;
use bevy::prelude::*;

pub use camera::{CameraCut, ShadowDebugView, ShadowTarget};
pub(crate) use inputs::{PlanInputs, Shown, seen_by};
pub use plans::ShadowPlans;
pub(crate) use plans::{StillList, SunView};
pub(crate) use ready::ReadyFeatures;
pub use sun::SunShadow;

use crate::base::{MainStep, StandeeSystems};
use crate::meshes::MeshChanges;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<SunShadow>()
        .register_type::<ShadowTarget>()
        .register_type::<CameraCut>()
        .register_type::<ShadowDebugView>()
        .init_resource::<PlanInputs>()
        .init_resource::<lights::Suns>()
        .init_resource::<ReadyFeatures>()
        .init_resource::<ShadowPlans>()
        .add_systems(
            PostUpdate,
            (
                (lights::collect_suns, waiting::hold_back, fitting::fit_maps, seek_changes)
                    .chain()
                    .in_set(MainStep::FitMaps),
                fitting::forget_cuts.after(MainStep::FitMaps),
                lights::hide_suns
                    .in_set(StandeeSystems::FindCasters)
                    .before(SimulationLightSystems::CheckLightVisibility),
                casters::find_casters.in_set(MainStep::ListCasters),
            ),
        );
}

fn seek_changes(
    mut changes: ResMut<MeshChanges>,
    plans: Res<ShadowPlans>,
    suns: Query<(), With<SunShadow>>,
) {
    changes.are_sought = !(plans.views.is_empty() && suns.is_empty());
}
