//! A scene whose files are in memory, as in a browser.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use standee_scene::{FileKind, LooseFiles};

use super::{BUILT_IN_ART_NOTE, DroppedFile, OpenScene, mentions, read_loose};
use crate::viewer::tuning;

impl OpenScene {
    /// Adds files to those at hand, and returns the scene that they make. `None` if they belong to
    /// this one, which has been read again.
    pub fn take_files(&mut self, files: Vec<DroppedFile>) -> Result<Option<Self>> {
        let mut dropped = LooseFiles::new();
        for (name, bytes) in &files {
            let other = dropped.insert(self.name_at_hand(name, &files), bytes.clone());
            ensure!(
                other.is_none_or(|other| other == *bytes),
                "two of the files are named {name}; open the folder that holds them both"
            );
        }
        let mut paths: Vec<PathBuf> = dropped.keys().map(Into::into).collect();
        self.at_hand.extend(dropped);
        paths.extend(self.unopened.clone().filter(|earlier| self.waits_for(earlier, &paths)));

        let open = |path: &Path| Ok(Self::of(read_loose(path, &self.at_hand)?, path, &[]));
        let read = |path: &Path| self.at_hand[&*path.to_string_lossy()].to_vec();
        let chosen = self.choose(&paths, open, read);
        let first = paths.iter().min_by_key(|path| FileKind::of(path));
        let first = first.filter(|path| FileKind::of(path) < FileKind::Image).cloned();
        match chosen {
            Ok(Some(mut opened)) => {
                opened.unopened = first.filter(|first| *first != opened.source);
                let mut at_hand = self.at_hand.clone();
                if opened.unopened.is_none() {
                    let is_kept = |path: &Path| opened.uses(path) || paths.contains(&path.into());
                    at_hand.retain(|name, _| is_kept(name.as_ref()));
                }
                (opened.at_hand, opened.is_in_memory) = (at_hand, true);
                Ok(Some(opened))
            }
            Ok(None) => {
                self.reload();
                self.note_unused(&paths);
                Ok(None)
            }
            Err(error) => {
                self.unopened = first.or(self.unopened.take());
                Err(error)
            }
        }
    }

    /// Art that comes again, with more or fewer of its folders, takes the place of its old self.
    fn name_at_hand(&self, name: &str, dropped: &[DroppedFile]) -> String {
        let is_alike = |a: &str, b: &str| Path::new(a).ends_with(b) || Path::new(b).ends_with(a);
        let is_old_self = |old: &&String| is_alike(old, name) && self.uses(old.as_ref());
        match self.at_hand.keys().filter(is_old_self).collect::<Vec<_>>()[..] {
            [old] if dropped.iter().filter(|(new, _)| is_alike(old, new)).count() == 1 => {
                old.clone()
            }
            _ => name.into(),
        }
    }

    /// Whether these may be files for want of which an earlier one didn't open.
    fn waits_for(&self, earlier: &Path, paths: &[PathBuf]) -> bool {
        let is_named = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let mut files = self.at_hand.iter();
            files.any(|(own, bytes)| {
                FileKind::of(own.as_ref()) < FileKind::Image && mentions(bytes, &name)
            })
        };
        paths.iter().all(|path| FileKind::of(path) > FileKind::of(earlier))
            && (paths.iter().any(is_named) || read_loose(earlier, &self.at_hand).is_ok())
    }

    /// The name and text of a scene file that opens to the picture that is shown. The viewer goes on
    /// from one with the settings alone, so that what the view has switched off can come back.
    pub fn save_in_memory(&mut self) -> Result<(String, String)> {
        let mut text = tuning::edited(self.as_read.text(), &self.setting_changes())?;
        if self.built_in.is_some() && !text.contains(BUILT_IN_ART_NOTE) {
            text = format!("{BUILT_IN_ART_NOTE}\n{text}");
        }
        let with_view = tuning::edited(&text, &self.view_changes())?;
        let source = self.source.with_extension("toml");
        let (name, mut files) = (source.to_string_lossy().into_owned(), self.at_hand.clone());
        for text in [&with_view, &text] {
            files.insert(name.clone(), text.as_bytes().into());
            read_loose(&source, &files).context("nothing was saved")?;
        }
        let file_name = source.file_name().unwrap_or_default().display().to_string();
        (self.source, self.at_hand, self.is_in_memory) = (source, files, true);
        self.take_up_saved(Vec::new());
        Ok((file_name, with_view))
    }
}

#[cfg(test)]
mod tests;
