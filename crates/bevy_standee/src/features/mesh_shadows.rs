//! What meshes cast and receive: rules for a model and its nodes.

mod component;
mod rules;

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

pub use component::MeshShadows;

use crate::base::assets::add_wgsl_module;
use crate::base::{ExtractStep, MainStep, StandeeSystems};
use crate::bevy_patch::Edit::{After, Replace};
use crate::bevy_patch::{CardUse, CarriedCards, ModuleEdits, Patch, Patches, add_patch};
use crate::meshes::MeshFacts;

static AS_SPARED_MODEL: CardUse =
    CardUse { when_drawn: &[], when_casting: &["STND_SPARES_MODEL"], turns: false };

static NOT_ON_SELF: Patch = Patch {
    loss: "`Cast::NotOnSelf` casts on its own model too",
    modules: &[ModuleEdits {
        name: "mesh_functions",
        imports: &["mesh_card", "mesh_shadows"],
        edits: &[
            After(
                "fn get_world_from_local(instance_index: u32) -> mat4x4<f32> {",
                "\n#ifdef STND_SPARES_MODEL\nmesh_card::note_instance(instance_index);\n#endif\n",
            ),
            Replace("fn mesh_position_local_to_world(", "fn unmoved_position_local_to_world("),
        ],
        ending: include_str!("mesh_shadows/not_on_self.wgsl"),
    }],
};

pub(super) fn plugin(app: &mut App) {
    app.register_type::<MeshShadows>().init_resource::<rules::MeshRoles>().add_systems(
        PostUpdate,
        (
            rules::assign_roles
                .before(VisibilitySystems::CheckVisibility)
                .before(StandeeSystems::Plan),
            rules::measure_spared_models.in_set(MainStep::DescribeMeshes),
            rules::hide_from_cameras.in_set(StandeeSystems::FindCasters),
        ),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, carry_measures.in_set(ExtractStep::Features));
        add_wgsl_module(app, "mesh_shadows", include_str!("mesh_shadows/past_model.wgsl"));
        add_patch(app, &NOT_ON_SELF);
    }
}

fn carry_measures(
    mut carried: ResMut<CarriedCards>,
    facts: Extract<Res<MeshFacts>>,
    patches: Extract<Res<Patches>>,
) {
    for (&mesh, model) in &facts.spared_models {
        // A mesh has room for one card, and one that is part of a card never shades itself anyway.
        if patches.holds(&NOT_ON_SELF) && !facts.cards.contains_key(&mesh) {
            carried.insert(mesh, model.measures, &AS_SPARED_MODEL);
        }
    }
}
