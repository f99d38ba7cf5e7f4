//! Where walls cut the casters that turn to a light.

use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, ParallelSliceMut};
use standee::gpu::CutData;
use standee::{CutJob, TurningCard, TurningLight, Walls};

/// This frame's table of cuts, for all lights.
#[derive(Resource, Default)]
pub(crate) struct WallCuts {
    /// By the bits of their entities.
    pub walls: Walls,
    version: u64,
}

impl WallCuts {
    /// Never empty.
    pub fn entries(&self) -> &[CutData] {
        self.walls.entries()
    }

    /// It changes whenever the entries do.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// As [`Walls::cut`].
    pub fn cut(
        &mut self,
        cards: impl IntoIterator<Item = TurningCard>,
        have_cards_changed: bool,
        lights: &[TurningLight],
        read: &(dyn Fn(u64) -> Vec<[[f32; 3]; 3]> + Sync),
    ) {
        let has_changed = self.walls.cut(cards, have_cards_changed, lights, read, |mut jobs| {
            let run = |_, some: &mut [CutJob]| some.iter_mut().for_each(CutJob::run);
            jobs.par_splat_map_mut(ComputeTaskPool::get(), None, run);
        });
        self.version += u64::from(has_changed);
    }
}
