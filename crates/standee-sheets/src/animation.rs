//! Loops of frames.

use std::sync::Arc;

use crate::error::Cause;

/// A loop of a sheet's frames. Clones share their steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// Each frame, and the second at which it ends. Never empty.
    steps: Arc<[(u32, f64)]>,
}

/// Which way an Aseprite tag plays.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

impl Animation {
    /// Holds one frame.
    pub fn still(frame: u32) -> Self {
        Self {
            steps: [(frame, 1.0)].into(),
        }
    }

    /// Shows each frame for its number of seconds.
    #[doc(hidden)]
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
        Ok(Self { steps })
    }

    /// Plays the frames from `first` to `last` of a file whose frames last `durations` seconds.
    pub(crate) fn from_tag(
        [first, last]: [u32; 2],
        direction: Direction,
        durations: &[f64],
    ) -> Result<Self, Cause> {
        if first > last || last as usize >= durations.len() {
            return Err(format!(
                "a tag's frames {first} to {last} are out of range: there are {}",
                durations.len()
            ));
        }
        let (all, inner) = (first..=last, first + 1..last);
        let frames: Vec<u32> = match direction {
            Direction::Forward => all.collect(),
            Direction::Reverse => all.rev().collect(),
            Direction::Pingpong => all.chain(inner.rev()).collect(),
            Direction::PingpongReverse => all.rev().chain(inner).collect(),
        };
        Self::new(
            frames
                .into_iter()
                .map(|frame| (frame, durations[frame as usize])),
        )
    }

    /// The frame that shows at `seconds`.
    pub fn frame_at(&self, seconds: f32) -> u32 {
        // 0.7 as an `f32` is just short of seven frames of 0.1.
        const SLACK: f64 = 1e-5;
        let (_, length) = self.steps[self.steps.len() - 1];
        let time = (f64::from(seconds) + SLACK).rem_euclid(length);
        self.steps[self.steps.partition_point(|&(_, end)| end <= time) % self.steps.len()].0
    }

    /// Its frames, in the order that they show.
    pub fn frames(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().map(|&(frame, _)| frame)
    }
}
