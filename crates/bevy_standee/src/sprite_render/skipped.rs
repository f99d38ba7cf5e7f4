//! The sprites that some views leave out.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::MainEntity;

use crate::sprites::Batches;

/// Their slots, by the camera or lamp that leaves them out and by their batch. A camera's are left out
/// of its sun's maps too. Features add to it in `ExtractStep::Features`.
#[derive(Resource, Default)]
pub(crate) struct SkippedSprites(HashMap<(MainEntity, u64), HashSet<u32>>);

impl SkippedSprites {
    pub fn insert(&mut self, viewer: Entity, sprite: Entity, batches: &Batches) {
        if let Some((batch, slot)) = batches.slot_of(sprite) {
            self.0.entry((viewer.into(), batch)).or_default().insert(slot);
        }
    }

    pub(super) fn slots(&self, viewer: MainEntity, batch: u64) -> Option<&HashSet<u32>> {
        self.0.get(&(viewer, batch))
    }
}

pub(super) fn skip_those_out_of_range(
    mut skipped: ResMut<SkippedSprites>,
    batches: Extract<Res<Batches>>,
) {
    skipped.0.clear();
    for &(camera, sprite) in &batches.ranges.unseen {
        skipped.insert(camera, sprite, &batches);
    }
}
