//! The scene in the window, and all that the user has done to it.

#[cfg(any(target_arch = "wasm32", test))]
mod loose;
#[cfg(not(target_arch = "wasm32"))]
mod on_disk;

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Vec2;
use standee_scene::{LooseFiles, Pose, Scene};

use super::hero::{Hero, Steering};
use super::orbit::Orbit;
use super::tuning::{self, Edit, Matches};

pub struct OpenScene {
    /// A file, or the name of a built-in scene.
    pub source: PathBuf,
    /// In a browser, the files that the source is among.
    loose_files: Option<LooseFiles>,
    overrides: Vec<String>,
    /// The last good reading of the source.
    pub as_read: Scene,
    /// That reading with the user's changes.
    pub tuned: Scene,
    /// Why the source no longer reads.
    pub reload_error: Option<String>,
    /// The user's changes that reloads have dropped, each with the reason, until they are dismissed.
    pub dropped: Vec<String>,
    /// Whether the user has dismissed the scene's warnings as they are now.
    pub has_seen_warnings: bool,
    /// The object being edited, among the meshes and then the sprites. `None` is all of the sprites.
    pub chosen: Option<usize>,
    pub hero: Option<Hero>,
    pub follows_hero: bool,
    pub has_cookie: bool,
    pub seconds: f32,
    pub is_playing: bool,
    /// Whether the next frame starts a new shot.
    pub is_cut: bool,
}

impl OpenScene {
    pub fn new(source: &Path, overrides: &[String]) -> Result<Self> {
        Ok(Self::of(Scene::open(source, overrides)?, source, overrides))
    }

    fn of(scene: Scene, source: &Path, overrides: &[String]) -> Self {
        Self {
            source: source.to_owned(),
            loose_files: None,
            overrides: overrides.to_vec(),
            hero: Hero::find(&scene),
            tuned: scene.clone(),
            as_read: scene,
            reload_error: None,
            dropped: Vec::new(),
            has_seen_warnings: false,
            chosen: None,
            follows_hero: false,
            has_cookie: true,
            seconds: 0.0,
            is_playing: true,
            is_cut: true,
        }
    }

    /// Reads the source again. What the user has changed follows its object, or joins `dropped`.
    pub fn reload(&mut self) {
        let Some(read) = self.read() else { return };
        let matches = Matches::find(&self.as_read, &read);
        let edits = self.edits();
        let old = self.take_up(read, &matches);
        let losses = edits.iter().filter_map(|edit| edit.loss(&old, &self.tuned, &matches));
        self.dropped.extend(losses);
    }

    fn read(&mut self) -> Option<Scene> {
        let read = match &self.loose_files {
            Some(files) => Scene::open_loose(&self.source.to_string_lossy(), files),
            None => Scene::open(&self.source, &self.overrides),
        };
        self.reload_error = read.as_ref().err().map(ToString::to_string);
        read.ok()
    }

    /// Moves what the user has done to a new reading, and returns the old one.
    fn take_up(&mut self, read: Scene, matches: &Matches) -> Scene {
        let mut tuned = read.clone();
        tuning::carry_over(&self.as_read, &self.tuned, &mut tuned, matches);
        self.has_seen_warnings &= read.warnings() == self.as_read.warnings();
        self.chosen = self.chosen.and_then(|object| matches.object(object));
        if read.viewpoints == self.as_read.viewpoints {
            tuned.viewpoints.clone_from(&self.tuned.viewpoints);
        } else {
            self.is_cut = true;
        }
        let start = |scene| Hero::find(scene).map(|hero| hero.world_ground);
        match (&mut self.hero, Hero::find(&read)) {
            (Some(hero), Some(new)) if start(&self.as_read) == start(&read) => {
                (hero.sprite, hero.walls) = (new.sprite, new.walls);
            }
            (hero, new) => *hero = new,
        }
        self.tuned = tuned;
        std::mem::replace(&mut self.as_read, read)
    }

    /// Drops the user's settings, and keeps their cameras.
    pub fn revert(&mut self) {
        let viewpoints = std::mem::take(&mut self.tuned.viewpoints);
        self.tuned = self.as_read.clone();
        self.tuned.viewpoints = viewpoints;
        self.has_cookie = true;
    }

    pub fn reset_cameras(&mut self) {
        self.tuned.viewpoints.clone_from(&self.as_read.viewpoints);
        self.is_cut = true;
    }

    /// Shows the first camera alone, or all of the file's, or failing those a second from the side.
    pub fn set_split_screen(&mut self, is_split: bool) {
        let views = &mut self.tuned.viewpoints;
        views.truncate(1);
        if is_split {
            views.extend(&self.as_read.viewpoints[1..]);
        }
        if is_split && views.len() == 1 {
            let mut side_view = views[0];
            side_view.turn(Vec2::new(-0.3, 0.05));
            views.push(side_view);
        }
    }

    /// Lets `seconds` pass. Returns whether anything is in motion.
    pub fn advance(&mut self, steering: Steering, seconds: f32) -> bool {
        /// How fast the camera closes on the hero: the gap shrinks by e in 1/4 s.
        const FOLLOW_RATE: f32 = 4.0;
        if self.is_playing {
            self.seconds += seconds;
        }
        let Some(hero) = &mut self.hero else {
            return self.is_playing;
        };
        let view = &mut self.tuned.viewpoints[0];
        hero.advance(steering, view, seconds);
        hero.place(&mut self.tuned.sprites[hero.sprite], &self.as_read.sprites[hero.sprite]);
        let gap = (hero.world_ground - view.target).with_y(0.0);
        let is_following = self.follows_hero && gap.length() > 0.01;
        if is_following {
            view.shift(gap * (1.0 - (-FOLLOW_RATE * seconds).exp()));
        }
        self.is_playing || hero.is_moving() || is_following
    }

    pub fn pose(&self) -> Pose {
        let mut pose = self.tuned.pose(self.seconds);
        if !self.has_cookie {
            (pose.cookie, pose.sun.cookie) = (None, None);
        }
        if let Some(hero) = &self.hero {
            pose.blobs.extend(hero.landing_blob(&self.tuned.sprites[hero.sprite]));
        }
        pose
    }

    /// Whether the user has changed any setting that can be saved.
    pub fn has_unsaved(&self) -> bool {
        tuning::edits(&self.as_read, &self.tuned).next().is_some()
    }

    fn edits(&self) -> Vec<Edit> {
        tuning::edits(&self.as_read, &self.tuned).collect()
    }

    fn take_up_saved(&mut self, overrides: Vec<String>) {
        self.overrides = overrides;
        if let Some(read) = self.read() {
            let matches = Matches::in_order(&self.as_read, &read);
            self.take_up(read, &matches);
        }
    }
}

#[cfg(test)]
mod tests;
