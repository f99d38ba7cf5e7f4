//! What Standee knows of a game's meshes.

mod facts;
mod materials;
mod triangles;

use bevy::prelude::*;

pub(crate) use facts::{MeshFacts, OwnMaterial, SparedModel};
#[cfg(feature = "check")]
pub(crate) use materials::is_glass;
pub(crate) use materials::is_half_clear;
pub(crate) use triangles::Triangles;

use crate::base::MainStep;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MeshFacts>().add_systems(
        PostUpdate,
        (materials::sort_materials, materials::find_second_materials)
            .in_set(MainStep::DescribeMeshes),
    );
}
