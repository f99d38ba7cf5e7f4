//! Aseprite's tags: named runs of frames.

use crate::{
    Animation,
    error::Cause,
    limits::{self, Budget},
};

/// A run of frames, by their numbers in the Aseprite file.
pub(crate) struct Tag {
    pub name: String,
    pub first: u32,
    pub last: u32,
    pub direction: Direction,
}

/// Which way a tag plays.
#[derive(Clone, Copy, Debug, Default, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

/// The animations of a sheet whose frames had `numbers` in the Aseprite file, in rising order, and
/// last for `durations` seconds. An export may lack some of a tag's frames, or all of them.
pub(crate) fn animations(
    tags: &[Tag],
    numbers: &[u32],
    durations: &[f64],
) -> Result<Vec<(String, Animation)>, Cause> {
    let mut steps = Budget::new(limits::TAGGED_FRAMES);
    let mut animations = Vec::new();
    for tag in tags {
        if tag.first > tag.last {
            return Err(format!("tag `{}` ends before it starts", tag.name));
        }
        let start = numbers.partition_point(|&number| number < tag.first);
        let end = numbers.partition_point(|&number| number <= tag.last);
        if start == end {
            continue;
        }
        steps.spend(end - start)?;
        let mut frames: Vec<usize> = (start..end).collect();
        // Tags that overlap, exported one by one, each bring a copy of the frames that they share.
        frames.dedup_by_key(|frame| numbers[*frame]);
        if let Direction::Reverse | Direction::PingpongReverse = tag.direction {
            frames.reverse();
        }
        if let Direction::Pingpong | Direction::PingpongReverse = tag.direction
            && let [_, inner @ .., _] = &frames[..]
        {
            steps.spend(inner.len())?;
            frames.extend(inner.iter().rev().copied().collect::<Vec<_>>());
        }
        let timed = frames.iter().map(|&frame| (frame as u32, durations[frame]));
        animations.push((tag.name.clone(), Animation::new(timed)?));
    }
    Ok(animations)
}
