//! Matches the frames of an Aseprite export with its tags.
//!
//! Aseprite writes every tag with the frame numbers of the source file, even when it exports one
//! tag alone or leaves out empty frames. Only the frames' names say which are there.

use std::collections::HashMap;

use super::{
    names::split_number,
    parts::{Atlas, Region},
};
use crate::{
    error::Cause,
    tag::{self, Tag},
};

impl Atlas {
    /// Puts the regions in the source file's order, and adds the tags that play them.
    pub(super) fn add_aseprite_tags(&mut self, tags: &[Tag]) -> Result<(), Cause> {
        let count = self.regions.len() as u32;
        let fit_in_order = tags.iter().all(|tag| tag.last < count);
        self.aseprite_numbers = (0..count).collect();
        if tags.is_empty() {
            return Ok(());
        }
        if let Some(numbers) = numbers_from_names(&self.regions, tags) {
            // A tool that sorts keys puts `hero 10` before `hero 2`.
            let mut numbered: Vec<_> = numbers.into_iter().zip(self.regions.drain(..)).collect();
            numbered.sort_by_key(|&(number, _)| number);
            let numbers: Vec<u32>;
            (numbers, self.regions) = numbered.into_iter().unzip();
            // Names may count from 1, or from any other number, with no frame left out.
            if !(fit_in_order && numbers.is_sorted_by(|&a, &b| b - a == 1)) {
                self.aseprite_numbers = numbers;
            }
        } else if !fit_in_order {
            self.warnings.push(format!(
                "its tags are left out: they need more than its {count} frames, whose names don't \
                 say which were exported. Export it with Aseprite's default names for items"
            ));
            return Ok(());
        }
        let durations: Vec<f64> = self.regions.iter().map(|region| region.seconds).collect();
        self.tags = tag::animations(tags, &self.aseprite_numbers, &durations)?;
        Ok(())
    }
}

/// Each region's frame in the source file, if the names tell them all.
fn numbers_from_names(regions: &[Region], tags: &[Tag]) -> Option<Vec<u32>> {
    let names: Vec<_> = regions.iter().map(|region| split_number(&region.name)).collect();
    numbers_within_tags(&names, tags).or_else(|| numbers_within_file(&names))
}

/// Names such as `hero #walk 0.aseprite` count from the start of their tag.
fn numbers_within_tags(names: &[(&str, Option<u32>)], tags: &[Tag]) -> Option<Vec<u32>> {
    let by_name: HashMap<&str, &Tag> = tags.iter().map(|tag| (&*tag.name, tag)).collect();
    let (file, _) = names.first()?.0.split_once(" #")?;
    let number = |&(title, number): &(&str, Option<u32>)| {
        let tag = by_name.get(title.strip_prefix(file)?.strip_prefix(" #")?)?;
        // A tag of one frame has no number in its name.
        let in_file = tag.first.checked_add(number.unwrap_or(0))?;
        // Past the tag's end, the names must be counting from the file's start after all.
        (in_file <= tag.last).then_some(in_file)
    };
    names.iter().map(number).collect()
}

/// Names such as `hero 4.aseprite`. Those of split layers or of several files repeat their numbers.
fn numbers_within_file(names: &[(&str, Option<u32>)]) -> Option<Vec<u32>> {
    let numbers: Vec<u32> = names.iter().map(|&(_, number)| number).collect::<Option<_>>()?;
    let mut sorted = numbers.clone();
    sorted.sort_unstable();
    let is_complete = sorted.iter().copied().eq(0..names.len() as u32);
    let has_one_title = names.iter().all(|(title, _)| *title == names[0].0);
    (is_complete || (has_one_title && sorted.is_sorted_by(|a, b| a < b))).then_some(numbers)
}
