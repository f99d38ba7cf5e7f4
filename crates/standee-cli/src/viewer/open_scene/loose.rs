//! A scene whose files are in memory, as in a browser.

use anyhow::{Context, Result};
use standee_scene::{LooseFiles, Scene};

use super::OpenScene;
use crate::viewer::tuning;

impl OpenScene {
    pub fn from_loose_files(files: LooseFiles) -> Result<Self> {
        let name = Scene::main_file(&files).context("no file was opened")?;
        let mut open = Self::of(Scene::open_loose(name, &files)?, name.as_ref(), &[]);
        open.loose_files = Some(files);
        Ok(open)
    }

    /// The name and text of a scene file with the user's settings. The viewer goes on from that.
    pub fn save_in_memory(&mut self) -> Result<(String, String)> {
        let text = tuning::edited(self.as_read.text(), &self.edits())?;
        let name = self.source.with_extension("toml").display().to_string();
        let mut files = self.loose_files.clone().unwrap_or_default();
        files.insert(name.clone(), text.as_bytes().into());
        Scene::open_loose(&name, &files).context("nothing was saved")?;
        (self.source, self.loose_files) = (name.clone().into(), Some(files));
        self.take_up_saved(Vec::new());
        Ok((name, text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_scene_opens_again_beside_the_art_that_was_dropped() {
        let art = Scene::built_in_files().iter().find(|file| file.0 == "art/hero.png");
        let mut files = LooseFiles::from([("mine.png".into(), art.unwrap().1.into())]);
        let mut open = OpenScene::from_loose_files(files.clone()).unwrap();
        open.tuned.sun.elevation = 17.0;
        assert!(open.has_unsaved());
        let (name, text) = open.save_in_memory().unwrap();
        assert!(name == "mine.toml" && !open.has_unsaved());

        files.insert(name, text.as_bytes().into());
        let again = OpenScene::from_loose_files(files).unwrap();
        assert_eq!((again.tuned.sun.elevation, again.tuned.sprites.len()), (17.0, 1));
    }
}
