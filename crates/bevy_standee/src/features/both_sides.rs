//! Walls and roofs cast from both sides, though their materials have only one.

mod forms;
mod verdicts;

use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

use crate::base::{ExtractStep, MainStep};
use crate::bevy_patch::BackFaces;
use crate::meshes::MeshFacts;
use crate::plan::ShadowPlans;

pub(super) fn plugin(app: &mut App) {
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else {
        return;
    };
    render_app.add_systems(ExtractSchedule, extract.in_set(ExtractStep::Features));
    app.init_resource::<forms::Known>().init_resource::<verdicts::Verdicts>().add_systems(
        PostUpdate,
        (forms::follow_assets, verdicts::judge_meshes).chain().in_set(MainStep::RefinePlans),
    );
}

fn extract(
    mut faces: ResMut<BackFaces>,
    verdicts: Extract<Res<verdicts::Verdicts>>,
    facts: Extract<Res<MeshFacts>>,
    plans: Extract<Res<ShadowPlans>>,
    suns: Extract<Query<Entity, With<DirectionalLight>>>,
) {
    for &mesh in &facts.with_new_sides {
        faces.set(mesh, verdicts.restored_face(mesh));
    }
    // A key light from below must pass up through the floor, as it does in Bevy.
    let above = || {
        plans.views.iter().filter(|(_, view)| {
            view.plan().sun().toward_sun[1] >= 0.0 || !view.plan().sun().is_up()
        })
    };
    let is_planned = |sun| above().any(|(&(_, light), _)| light == Some(sun));
    faces.spare(suns.iter().filter(|&sun| !is_planned(sun)).collect());
}
