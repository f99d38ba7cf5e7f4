//! Soft dark spots below characters.

mod component;
mod landing;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

pub use component::Blob;

use crate::base::MainStep;
use crate::bevy_patch::{Edit, ModuleEdits, Patch, add_patch, extend_lookup};
use crate::plan::PlanInputs;
use crate::sprites::Batches;

static AMBIENT_LIGHT: Patch = Patch {
    loss: "a `Blob` doesn't show on meshes that are in the shade, or under lamps",
    modules: &[ModuleEdits {
        name: "pbr_functions",
        imports: &["core", "shading"],
        edits: &[
            Edit::Before(
                "// directional lights (direct)",
                "if (in.flags & MESH_FLAGS_SHADOW_RECEIVER_BIT) != 0u { \
                 direct_light *= core::stnd_blobs_under_lamps(in.world_position.xyz, normalize(in.world_normal).y); } ",
            ),
            Edit::Before("var emissive_light = ", "indirect_light *= shading::ambient_share(); "),
        ],
        ending: "",
    }],
};

pub(super) fn plugin(app: &mut App) {
    add_patch(app, &AMBIENT_LIGHT);
    extend_lookup(app, include_str!("blob/lookup.wgsl"));
    app.register_type::<Blob>().add_systems(
        PostUpdate,
        (
            gather_blobs.in_set(MainStep::GatherInputs),
            landing::land_blobs.in_set(MainStep::RefinePlans),
        ),
    );
}

fn gather_blobs(
    mut inputs: ResMut<PlanInputs>,
    blobs: Query<(Entity, &Blob, &GlobalTransform, &InheritedVisibility, Option<&RenderLayers>)>,
    sprites: Res<Batches>,
) {
    inputs.needs_every_sun |= !blobs.is_empty();
    inputs.blobs.clear();
    for (entity, blob, transform, visibility, layers) in &blobs {
        if visibility.get() {
            let mut blob = blob.below(transform.translation());
            blob.strength *= sprites.ranges.share_of(entity);
            inputs.blobs.push((blob, layers.cloned().unwrap_or_default()));
        }
    }
}
