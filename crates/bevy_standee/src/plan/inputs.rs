//! What features ask of the planner.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

/// Each list is refilled by its one writer, in `MainStep::GatherInputs`.
#[derive(Resource, Default)]
pub(crate) struct PlanInputs {
    pub characters: Vec<Shown<standee::Character>>,
    /// For each mesh that casts on its own character alone, that character's id.
    pub private_casters: EntityHashMap<u64>,
    pub blobs: Vec<Shown<standee::Blob>>,
    /// By light.
    pub cookies: EntityHashMap<standee::Cookie>,
    /// Set in each frame by a feature that is in use, even if it has nothing to show just now.
    /// Lights that keep Bevy's cascades are planned only while something needs them.
    pub needs_every_sun: bool,
}

/// Something, and the layers of the cameras that see it.
pub(crate) type Shown<T> = (T, RenderLayers);

/// Those that a camera sees.
pub(crate) fn seen_by<T: Copy>(
    all: &[Shown<T>],
    camera_layers: &RenderLayers,
) -> impl Iterator<Item = T> {
    all.iter().filter(|(_, layers)| layers.intersects(camera_layers)).map(|&(seen, _)| seen)
}
