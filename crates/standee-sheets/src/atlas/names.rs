//! What frames' names say about their order.

use std::collections::{BTreeMap, HashSet};

use super::parts::Region;
use crate::{Animation, error::Cause};

/// Splits `walk_07.png` into `walk` and 7.
pub(super) fn split_number(name: &str) -> (&str, Option<u32>) {
    let stem = match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
        _ => name,
    };
    let title = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match stem[title.len()..].parse() {
        Ok(number) => (title.trim_end_matches([' ', '_', '-', '/', '.']), Some(number)),
        Err(_) => (stem, None),
    }
}

/// An animation for each title that numbered frames share, unless a frame has that name already.
pub(super) fn numbered_runs(regions: &[Region]) -> Result<Vec<(String, Animation)>, Cause> {
    let taken: HashSet<&str> = regions.iter().map(|region| region.name.as_str()).collect();
    let mut runs: BTreeMap<&str, Vec<(u32, usize)>> = BTreeMap::new();
    for (index, region) in regions.iter().enumerate() {
        if let (title, Some(number)) = split_number(&region.name)
            && !title.is_empty()
            && !taken.contains(title)
        {
            runs.entry(title).or_default().push((number, index));
        }
    }
    let animation = |(title, mut run): (&str, Vec<(u32, usize)>)| {
        run.sort_unstable();
        let steps = run.iter().map(|&(_, index)| (index as u32, regions[index].seconds));
        Ok((title.to_owned(), Animation::new(steps)?))
    };
    runs.into_iter().map(animation).collect()
}
