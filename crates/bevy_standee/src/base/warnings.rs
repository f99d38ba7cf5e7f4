//! Warnings about settings that stay wrong from frame to frame.

use std::fmt::Display;

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Reports a problem once, however many frames it lasts.
#[derive(Default)]
pub(crate) struct Warnings {
    current: HashSet<(Entity, &'static str)>,
    previous: HashSet<(Entity, &'static str)>,
}

impl Warnings {
    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
        self.current.clear();
    }

    pub fn report(&mut self, entity: Entity, outcome: &'static str, cause: impl Display) {
        if self.current.insert((entity, outcome)) && !self.previous.contains(&(entity, outcome)) {
            warn!("{entity} {outcome}: {cause}.");
        }
    }
}
