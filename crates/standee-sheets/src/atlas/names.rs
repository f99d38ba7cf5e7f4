//! The animations that frames' names make.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::parts::{Atlas, Region};
use crate::{
    Animation,
    error::Cause,
    limits::{self, Budget},
};

/// Adobe Animate numbers a symbol's frames with this many digits.
const ANIMATE_DIGITS: usize = 4;

/// A frame's title, and its number among the frames of that title.
type Numbered<'a> = (&'a str, Option<u32>);

/// Splits `walk_07.png` into `walk` and 7.
pub(super) fn split_number(name: &str) -> Numbered<'_> {
    split_digits(name, usize::MAX)
}

fn split_digits(name: &str, most_digits: usize) -> Numbered<'_> {
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
        _ => name,
    };
    let digits = stem.bytes().rev().take_while(u8::is_ascii_digit).take(most_digits).count();
    let (title, number) = stem.split_at(stem.len() - digits);
    match number.parse() {
        Ok(number) => (title.trim_end_matches([' ', '_', '-', '/', '.']), Some(number)),
        Err(_) => (stem, None),
    }
}

/// [`split_number`] for each region, but `attack20001` is frame 1 of `attack2`: no animation is so
/// long, and Animate puts nothing between a symbol's name and its frames' numbers.
pub(super) fn split_numbers(regions: &[Region]) -> Vec<Numbered<'_>> {
    let is_too_large = |number| number >= 10_u32.pow(ANIMATE_DIGITS as u32);
    let plain = || regions.iter().map(|region| split_number(&region.name));
    let long = plain().filter(|(_, number)| number.is_some_and(is_too_large));
    let symbols: HashSet<&str> = long.map(|(title, _)| title).collect();
    let split = plain().zip(regions).map(|(plain, region)| match symbols.contains(plain.0) {
        true => split_digits(&region.name, ANIMATE_DIGITS),
        false => plain,
    });
    split.collect()
}

impl Atlas {
    /// Adds the animations that it lists by name. If it has no others, numbered frames make them.
    pub(super) fn add_named_animations(&mut self) -> Result<(), Cause> {
        self.add_frame_lists()?;
        if self.tags.is_empty() {
            let regions = &self.regions;
            let plain = regions.iter().map(|region| split_number(&region.name));
            let mut joined = numbered_runs(regions, plain)?;
            let tags = numbered_runs(regions, split_numbers(regions))?;
            joined.retain(|title, _| !tags.contains_key(title));
            (self.tags, self.joined_tags) = (Vec::from_iter(tags), Vec::from_iter(joined));
        }
        Ok(())
    }

    fn add_frame_lists(&mut self) -> Result<(), Cause> {
        let names = self.regions.iter().map(|region| region.name.as_str());
        let indices: HashMap<&str, usize> = names.zip(0..).collect();
        let mut budget = Budget::new(limits::TAGGED_FRAMES);
        let mut lists: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (name, frames) in &self.frame_lists {
            budget.spend(frames.len())?;
            merge(lists.entry(name).or_default(), frames);
        }
        for (name, frames) in lists {
            let Some(unknown) = frames.iter().find(|frame| !indices.contains_key(*frame)) else {
                let run = frames.iter().map(|frame| indices[frame]);
                self.tags.push((name.to_owned(), animation(&self.regions, run)?));
                continue;
            };
            let cause = format!("animation `{name}` has the unknown frame `{unknown}`");
            // The frame may be in a pack that was left out.
            if self.related.is_empty() {
                return Err(cause);
            }
            self.warnings.push(format!("{cause}, and is left out"));
        }
        Ok(())
    }
}

/// Each file of a multipack lists either all of an animation, or only its own share.
fn merge<'a>(list: &mut Vec<&'a str>, more: &'a [String]) {
    let listed: HashSet<&str> = list.iter().copied().collect();
    let new = more.iter().map(String::as_str).filter(|frame| !listed.contains(frame));
    let count = list.len();
    list.extend(new);
    if 0 < count && count < list.len() {
        list.sort_by_key(|frame| split_number(frame).1);
    }
}

/// An animation for each title that numbered frames share, unless a frame has that name already.
fn numbered_runs<'a>(
    regions: &[Region],
    names: impl IntoIterator<Item = Numbered<'a>>,
) -> Result<BTreeMap<String, Animation>, Cause> {
    let taken: HashSet<&str> = regions.iter().map(|region| region.name.as_str()).collect();
    let mut runs: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for (index, name) in names.into_iter().enumerate() {
        if let (title, Some(number)) = name
            && !title.is_empty()
            && !taken.contains(title)
        {
            runs.entry(title).or_default().push((number, index));
        }
    }
    let tag = |(title, mut run): (&str, Vec<(u32, usize)>)| {
        run.sort_unstable();
        Ok((title.to_owned(), animation(regions, run.into_iter().map(|(_, index)| index))?))
    };
    runs.into_iter().map(tag).collect()
}

fn animation(regions: &[Region], run: impl Iterator<Item = usize>) -> Result<Animation, Cause> {
    Animation::new(run.map(|index| (index as u32, regions[index].seconds)))
}
