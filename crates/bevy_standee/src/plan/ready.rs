//! Which parts of the lookup have been compiled.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bevy::prelude::*;
use standee::Features;

pub(super) const FILTERS: Features =
    Features::HARD_FILTER.union(Features::SOFT_FILTER).union(Features::PCSS);

/// Those that a plan may use. Both worlds have it. Where frames wait for their pipelines, it is all.
#[derive(Resource, Clone)]
pub(crate) struct ReadyFeatures(Arc<AtomicU32>);

impl Default for ReadyFeatures {
    fn default() -> Self {
        Self(Arc::new(Features::all().bits().into()))
    }
}

impl ReadyFeatures {
    pub fn set(&self, features: Features) {
        self.0.store(features.bits(), Relaxed);
    }

    pub fn get(&self) -> Features {
        Features::from_bits_truncate(self.0.load(Relaxed))
    }
}
