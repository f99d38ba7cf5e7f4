//! What Standee knows of a game's meshes.

mod changes;
mod facts;
mod materials;
mod triangles;
mod wall_cuts;

use bevy::prelude::*;

pub(crate) use changes::MeshChanges;
pub(crate) use facts::{IgnoredByLamps, MeshFacts, ModelCast, OwnMaterial, Sparing};
#[cfg(feature = "check")]
pub(crate) use materials::is_glass;
pub(crate) use materials::is_half_clear;
pub(crate) use triangles::Triangles;
pub(crate) use wall_cuts::WallCuts;

use crate::base::MainStep;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<MeshFacts>()
        .init_resource::<MeshChanges>()
        .init_resource::<WallCuts>()
        .add_systems(
            PostUpdate,
            (
                (changes::find_changes, materials::sort_materials).chain(),
                materials::find_second_materials,
            )
                .in_set(MainStep::DescribeMeshes),
        );
}
