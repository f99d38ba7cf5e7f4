//! The scene in the window, and all that the user has done to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use glam::Vec2;
use standee_scene::{Pose, Scene};

use super::hero::{Hero, Steering};
use super::orbit::Orbit;
use super::tuning::{self, Edit, Matches};

pub struct OpenScene {
    /// A file, or the name of a built-in scene.
    pub source: PathBuf,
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
        let scene = Scene::open(source, overrides)?;
        Ok(Self {
            source: source.to_owned(),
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
        })
    }

    /// Reads the source again. What the user has changed follows its object, or joins `dropped`.
    pub fn reload(&mut self) {
        let Some(read) = self.read() else { return };
        let matches = Matches::find(&self.as_read, &read);
        let edits = self.edits();
        let old = self.take_up(read, &matches);
        let losses = (edits.iter()).filter_map(|edit| edit.loss(&old, &self.tuned, &matches));
        self.dropped.extend(losses);
    }

    fn read(&mut self) -> Option<Scene> {
        let read = Scene::open(&self.source, &self.overrides);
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
                hero.sprite = new.sprite;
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
        hero.place(
            &mut self.tuned.sprites[hero.sprite],
            &self.as_read.sprites[hero.sprite],
        );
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
            (pose.blobs).extend(hero.landing_blob(&self.tuned.sprites[hero.sprite]));
        }
        pose
    }

    /// Whether settings have a scene file to go to, which a built-in scene or a bare model lacks.
    pub fn has_scene_file(&self) -> bool {
        is_toml(&self.source)
    }

    /// Whether the user has changed any setting that can be saved.
    pub fn has_unsaved(&self) -> bool {
        tuning::edits(&self.as_read, &self.tuned).next().is_some()
    }

    fn edits(&self) -> Vec<Edit> {
        tuning::edits(&self.as_read, &self.tuned).collect()
    }

    /// Writes the settings that the user changed to the scene file, and returns how many.
    pub fn save(&mut self) -> Result<usize> {
        ensure!(self.has_scene_file(), "only a scene file can hold settings");
        self.reload();
        ensure!(self.reload_error.is_none(), "mend the scene file first");
        let edits = self.edits();
        if !edits.is_empty() {
            let overrides = self.overrides_after(&edits)?;
            tuning::save(&self.source, &self.as_read, &edits, &overrides)
                .context("nothing was saved")?;
            self.take_up_saved(overrides);
        }
        Ok(edits.len())
    }

    /// Writes a scene that has no file to a new one, with the user's settings, and goes on from that.
    pub fn save_copy(&mut self, copy: &Path) -> Result<()> {
        ensure!(is_toml(copy), "scenes are TOML, so name it .toml");
        let edits = self.edits();
        let overrides = self.overrides_after(&edits)?;
        tuning::save_copy(&self.source, copy, &self.as_read, &edits, &overrides)
            .context("nothing was saved")?;
        self.source = copy.to_owned();
        self.take_up_saved(overrides);
        Ok(())
    }

    fn take_up_saved(&mut self, overrides: Vec<String>) {
        self.overrides = overrides;
        if let Some(read) = self.read() {
            let matches = Matches::in_order(&self.as_read, &read);
            self.take_up(read, &matches);
        }
    }

    /// The overrides, less those that would hide what is saved under their keys.
    fn overrides_after(&self, edits: &[Edit]) -> Result<Vec<String>> {
        let saved: Vec<_> = edits.iter().map(Edit::key).collect();
        let mut kept = Vec::new();
        for assignment in &self.overrides {
            let parts = assignment.split('=').next().unwrap_or_default().split('.');
            let key = parts.map(str::trim).collect::<Vec<_>>().join(".");
            // What the user sees there is not what the file has: it may be another object.
            let table = format!("{key}.");
            if let Some(hidden) = saved.iter().find(|saved| saved.starts_with(&table)) {
                bail!("nothing was saved: --set {key} replaces the table that holds {hidden}");
            }
            if !saved.contains(&key) {
                kept.push(assignment.clone());
            }
        }
        Ok(kept)
    }
}

fn is_toml(path: &Path) -> bool {
    (path.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

#[cfg(test)]
mod tests;
