//! Loops of frames.

use std::sync::Arc;

use standee::Directions;

use crate::error::Cause;

/// How long a frame shows where its file doesn't say: Aseprite's own default, and browsers'.
pub(crate) const DEFAULT_SECONDS: f64 = 0.1;

/// A loop of a sheet's frames. Clones share their steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Each frame, and the second at which it ends. Never empty.
    steps: Arc<[(u32, f64)]>,
    /// If it was made of a tag for each side: those sides, and the first one's tag.
    sides: Option<Arc<(Directions, Self)>>,
}

impl Animation {
    /// Holds one frame.
    pub fn still(frame: u32) -> Self {
        Self { steps: [(frame, 1.0)].into(), sides: None }
    }

    /// Shows each frame for its number of seconds.
    ///
    /// # Errors
    ///
    /// If there are no steps.
    pub fn new(steps: impl Iterator<Item = (u32, f64)>) -> Result<Self, Cause> {
        let mut end = 0.0;
        let steps = steps.map(|(frame, seconds)| {
            end += seconds;
            (frame, end)
        });
        let steps: Arc<[_]> = steps.collect();
        if steps.is_empty() {
            return Err("an animation needs at least one frame".into());
        }
        Ok(Self { steps, sides: None })
    }

    pub(crate) fn of_sides(self, directions: Directions, first: Self) -> Self {
        Self { sides: Some(Arc::new((directions, first))), ..self }
    }

    /// The sides that follow each of its frames, if it is one of [`SidedTags`](crate::SidedTags).
    pub fn directions(&self) -> Option<Directions> {
        self.sides.as_ref().map(|sides| sides.0)
    }

    /// Its first side's tag as the sheet has it, or else itself.
    pub fn first_side(&self) -> &Self {
        self.sides.as_ref().map_or(self, |sides| &sides.1)
    }

    /// The share of its length at which each frame ends.
    pub fn end_shares(&self) -> impl Iterator<Item = f64> {
        self.steps.iter().map(|step| step.1 / self.steps[self.steps.len() - 1].1)
    }

    /// The frame that shows at `seconds`.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        // 0.7 as an `f32` is just short of seven frames of 0.1.
        const SLACK: f64 = 1e-5;
        let (_, length) = self.steps[self.steps.len() - 1];
        let time = (f64::from(seconds) + SLACK).rem_euclid(length);
        self.steps[self.steps.partition_point(|&(_, end)| end <= time) % self.steps.len()].0
    }

    /// The seconds that it takes to play once.
    pub fn seconds(&self) -> f32 {
        self.steps[self.steps.len() - 1].1 as f32
    }

    /// Its frames, in the order that they show.
    pub fn frames(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().map(|&(frame, _)| frame)
    }
}
