//! A game's own flat meshes, treated as sprites are.

mod cards;
mod culling;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};
use standee::gpu::Overlaid;

pub use cards::MeshStandee;

use crate::base::assets::add_wgsl_module;
use crate::base::{ExtractStep, MainStep, StandeeSystems};
use crate::bevy_patch::Edit::{After, Replace};
use crate::bevy_patch::{CardUse, CarriedCards, ModuleEdits, Patch, Patches, add_patch};
use crate::maps::Shadows;
use crate::meshes::MeshFacts;
use crate::plan::PlanInputs;

static AS_CARD: CardUse = CardUse { when_drawn: &["STND_CARD"], casts_late: false, turns: true };

/// Statements for the pipelines of a `MeshStandee`, and those for any other.
macro_rules! on_cards {
    ($text:literal $(, $otherwise:literal)?) => {
        concat!("\n#ifdef STND_CARD\n", $text, $("\n#else\n", $otherwise,)? "\n#endif\n")
    };
}

static CARDS: Patch = Patch {
    loss: "a `MeshStandee` casts and receives as a plain mesh",
    modules: &[
        ModuleEdits {
            name: "mesh_functions",
            imports: &["mesh_standee"],
            edits: &[
                Replace("fn get_world_from_local(", "fn unturned_world_from_local("),
                Replace(
                    "fn get_previous_world_from_local(",
                    "fn unturned_previous_world_from_local(",
                ),
            ],
            ending: include_str!("mesh_standee/mesh_functions_ending.wgsl"),
        },
        ModuleEdits {
            name: "skinning",
            imports: &["mesh_standee"],
            edits: &[
                Replace("fn skin_model(", "fn unturned_skin_model("),
                Replace("fn skin_prev_model(", "fn unturned_skin_prev_model("),
            ],
            ending: include_str!("mesh_standee/skinning_ending.wgsl"),
        },
        ModuleEdits {
            name: "view_transformations",
            imports: &["mesh_standee"],
            edits: &[Replace("fn position_world_to_clip(", "fn leaning_position_world_to_clip(")],
            ending: include_str!("mesh_standee/view_transformations_ending.wgsl"),
        },
        ModuleEdits {
            name: "pbr_fragment",
            imports: &["mesh_card"],
            edits: &[After(
                "pbr_input.frag_coord = in.position;",
                on_cards!("mesh_card::note_instance(in.instance_index);"),
            )],
            ending: "",
        },
        ModuleEdits {
            name: "pbr_functions",
            imports: &["mesh_card", "mesh_standee"],
            edits: &[
                Replace(
                    "let cluster_index = clustering::view_fragment_cluster_index(in.frag_coord.xy, view_z, in.is_orthographic);",
                    on_cards!(
                        "let cluster_index = shading::cluster_at(stnd_standing_position(in));",
                        "$0"
                    ),
                ),
                Replace(
                    "var light_contrib = lighting::directional_light(i, &lighting_input, enable_diffuse);",
                    concat!(
                        "$0",
                        on_cards!(
                            "stnd_card_sunlight(i, in, lighting_input.diffuse_color, &light_contrib);"
                        )
                    ),
                ),
                Replace(
                    "let light_contrib = lighting::point_light(light_id, &lighting_input, enable_diffuse, true);",
                    on_cards!(
                        "let light_contrib = stnd_card_lamplight(light_id, false, in, &lighting_input, &shadow);",
                        "$0"
                    ),
                ),
                Replace(
                    "let light_contrib = lighting::spot_light(light_id, &lighting_input, enable_diffuse);",
                    on_cards!(
                        "let light_contrib = stnd_card_lamplight(light_id, true, in, &lighting_input, &shadow);",
                        "$0"
                    ),
                ),
            ],
            ending: include_str!("mesh_standee/pbr_functions_ending.wgsl"),
        },
    ],
};

pub(super) fn plugin(app: &mut App) {
    let ask_for_plans = |mut inputs: ResMut<PlanInputs>, facts: Res<MeshFacts>| {
        inputs.needs_every_sun |= !facts.cards.is_empty();
    };
    app.register_type::<MeshStandee>().add_systems(
        PostUpdate,
        (
            cards::turn_to_camera
                .in_set(StandeeSystems::Turn)
                .run_if(any_with_component::<MeshStandee>),
            culling::refit_spared_bounds
                .in_set(VisibilitySystems::CalculateBounds)
                .after(AssetEventSystems),
            cards::collect_cards.in_set(MainStep::DescribeMeshes),
            ask_for_plans.in_set(MainStep::GatherInputs),
            culling::spare_turned_cards
                .after(MainStep::DescribeMeshes)
                .before(SimulationLightSystems::CheckLightVisibility),
        ),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, carry_cards.in_set(ExtractStep::Features));
        add_wgsl_module(app, "mesh_standee", include_str!("mesh_standee/turning.wgsl"));
        add_patch(app, &CARDS);
    }
}

fn carry_cards(
    mut carried: ResMut<CarriedCards>,
    mut shadows: ResMut<Shadows>,
    facts: Extract<Res<MeshFacts>>,
    layers: Extract<Query<&RenderLayers>>,
    patches: Extract<Res<Patches>>,
) {
    if patches.holds(&CARDS) {
        for (&mesh, &card) in &facts.cards {
            carried.insert(mesh, card, &AS_CARD);
            let overlaid = Overlaid { cards: card.world_bounds(), ..Overlaid::EMPTY };
            shadows.overlaid.push((overlaid, layers.get(mesh).cloned().unwrap_or_default()));
        }
    }
}
