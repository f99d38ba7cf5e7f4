//! Tags that show one animation from several sides, such as `walk-down`, `walk_left` and `IdleUp`.

use standee::{Directions, Frame, Side};

use crate::Animation;

/// The most frames that sprites can tell apart.
const MOST_FRAMES: usize = 1 << 16;

/// The words for each way across the screen, and its steps right and up.
const WAYS: [(&[&str], [i8; 2]); 4] = [
    (&["down", "south", "front", "s"], [0, -1]),
    (&["up", "north", "back", "n"], [0, 1]),
    (&["left", "west", "w"], [-1, 0]),
    (&["right", "east", "side", "e"], [1, 0]),
];

/// A sheet's tags that differ only in their sides, as one animation each.
#[derive(Clone, Debug, Default)]
pub struct SidedTags {
    /// The sheet's frames, followed by those that the animations show: each step's sides in a row.
    pub frames: Vec<Frame>,
    animations: Vec<(String, Animation)>,
}

impl SidedTags {
    /// Finds them among a sheet's tags.
    pub fn new(frames: &[Frame], tags: &[(String, Animation)]) -> Self {
        let mut groups: Vec<(String, Vec<(Side, &Animation)>)> = Vec::new();
        for (tag, animation) in tags {
            let has_frames = animation.frames().all(|frame| (frame as usize) < frames.len());
            let Some((name, side)) = split_side(tag).filter(|_| has_frames) else { continue };
            match groups.iter_mut().find(|group| group.0 == name) {
                Some((_, sides)) if sides.iter().any(|own| own.0 == side) => {}
                Some((_, sides)) => sides.push((side, animation)),
                None => groups.push((name, vec![(side, animation)])),
            }
        }
        let mut all = Self { frames: frames.to_vec(), animations: Vec::new() };
        for (name, sides) in groups {
            let animation = all.lay_out(&sides);
            all.animations.extend(animation.map(|animation| (name, animation)));
        }
        all
    }

    /// The one that a name stands for, whatever its case and punctuation.
    pub fn get(&self, name: &str) -> Option<&Animation> {
        let letters =
            || name.chars().filter(|own| own.is_alphanumeric()).flat_map(char::to_lowercase);
        let found = self.animations.iter().find(|(own, _)| own.chars().eq(letters()));
        found.map(|(_, animation)| animation)
    }

    /// Their names, in lower case.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.animations.iter().map(|(name, _)| name.as_str())
    }

    /// The sides may differ in their frames' count and times, so each is stretched to the first's
    /// length, and a step ends wherever one of theirs does.
    fn lay_out(&mut self, sides: &[(Side, &Animation)]) -> Option<Animation> {
        const SAME_SHARE: f64 = 1e-4;
        let directions = Directions::new(&Vec::from_iter(sides.iter().map(|own| own.0)), 1).ok()?;
        let mut ends: Vec<_> = sides.iter().flat_map(|own| own.1.end_shares()).collect();
        ends.sort_by(f64::total_cmp);
        ends.dedup_by(|later, earlier| *later - *earlier < SAME_SHARE);
        if self.frames.len() + ends.len() * sides.len() > MOST_FRAMES {
            return None;
        }
        let (first, mut start) = (sides[0].1, 0.0);
        let steps = ends.into_iter().map(|end| {
            let index = self.frames.len() as u32;
            for (_, side) in sides {
                let frame = side.frame_at(side.seconds() * f64::midpoint(start, end) as f32);
                self.frames.push(self.frames[frame as usize]);
            }
            (index, f64::from(first.seconds()) * (end - std::mem::replace(&mut start, end)))
        });
        Some(Animation::new(steps).ok()?.of_sides(directions, first.clone()))
    }
}

/// In lower case. They part at punctuation and at capitals.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    let mut last = ' ';
    for letter in name.chars() {
        if letter.is_alphanumeric() {
            if !last.is_alphanumeric() || (letter.is_uppercase() && !last.is_uppercase()) {
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|word| word.extend(letter.to_lowercase()));
        }
        last = letter;
    }
    words
}

/// One way, or two at right angles with nothing between them.
fn side_named(name: &str) -> Option<Side> {
    let ways =
        || WAYS.iter().flat_map(|(words, step)| words.iter().map(move |word| (*word, *step)));
    let [x, y] = ways().find_map(|(word, [x, y])| match name.strip_prefix(word)? {
        "" => Some([x, y]),
        rest => {
            let (_, [across, up]) = ways().find(|own| own.0 == rest)?;
            (x * across + y * up == 0).then_some([x + across, y + up])
        }
    })?;
    let eighths = f32::from(x).atan2(-f32::from(y)) / std::f32::consts::FRAC_PI_4;
    Some(Side::ALL[(eighths.round() as i32).rem_euclid(8) as usize])
}

/// A tag's name without its side, which comes last or else first, and that side.
fn split_side(tag: &str) -> Option<(String, Side)> {
    let words = words(tag);
    let counts = [2, 1].into_iter().filter(|&count| count < words.len());
    let last = counts.clone().map(|count| words.split_at(words.len() - count));
    let first = counts.map(|count| (&words[count..], &words[..count]));
    last.chain(first).find_map(|(name, side)| Some((name.concat(), side_named(&side.concat())?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_found_however_it_is_written() {
        for (tag, name, side) in [
            ("walk-down", "walk", Side::Down),
            ("walk_left", "walk", Side::Left),
            ("IdleUp", "idle", Side::Up),
            ("Heavy Attack UpLeft", "heavyattack", Side::UpLeft),
            ("run_NE", "run", Side::UpRight),
            ("run/southwest", "run", Side::DownLeft),
            ("right_down_walk", "walk", Side::DownRight),
            ("get-up-left", "get", Side::UpLeft),
            ("walk side", "walk", Side::Right),
        ] {
            assert_eq!(split_side(tag), Some((name.into(), side)), "{tag}");
        }
        for tag in ["walk", "up", "setup", "", "--", "news"] {
            assert_eq!(split_side(tag), None, "{tag}");
        }
    }

    #[test]
    fn sides_of_unlike_lengths_keep_in_step() {
        let frames: Vec<_> = (0..9).map(|index| Frame::new([index, 0], [1, 1])).collect();
        let tag = |name: &str, frames: &[u32]| {
            (name.into(), Animation::new(frames.iter().map(|&frame| (frame, 0.1))).unwrap())
        };
        let tags =
            [tag("idle-down", &[0]), tag("walk-down", &[1, 2]), tag("walk-left", &[7, 4, 5])];
        let sided = SidedTags::new(&frames, &tags);
        let shown = |name, seconds, degrees: f32| {
            let animation = sided.get(name).unwrap();
            let (offset, is_mirrored) = animation.directions().unwrap().pick(degrees.to_radians());
            let frame = sided.frames[(animation.frame_at(seconds) + offset) as usize];
            (frame.atlas_position[0], is_mirrored)
        };
        assert_eq!([0.05, 0.08, 0.12, 0.19].map(|at| shown("Walk", at, 0.0).0), [1, 1, 2, 2]);
        assert_eq!([0.05, 0.08, 0.12, 0.19].map(|at| shown("Walk", at, -90.0).0), [7, 4, 4, 5]);
        assert_eq!([shown("walk", 0.0, 90.0), shown("idle", 0.0, 90.0)], [(7, true), (0, false)]);
    }
}
