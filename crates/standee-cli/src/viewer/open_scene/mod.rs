//! The scene in the window, and all that the user has done to it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use glam::Vec2;
use standee_scene::{Pose, Scene};

use super::hero::{Hero, Steering};
use super::orbit::Orbit;
use super::tuning;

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
        let scene = Scene::open(source, overrides).inspect(crate::warnings::print)?;
        Ok(Self {
            source: source.to_owned(),
            overrides: overrides.to_vec(),
            hero: Hero::find(&scene),
            tuned: scene.clone(),
            as_read: scene,
            reload_error: None,
            follows_hero: false,
            has_cookie: true,
            seconds: 0.0,
            is_playing: true,
            is_cut: true,
        })
    }

    /// Reads the source again. What the user has changed stays, unless the file changed it too.
    pub fn reload(&mut self) {
        let read = Scene::open(&self.source, &self.overrides).inspect(crate::warnings::print);
        self.reload_error = read.as_ref().err().map(ToString::to_string);
        let Ok(read) = read else { return };

        let mut tuned = read.clone();
        tuning::carry_over(&self.as_read, &self.tuned, &mut tuned);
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
        (self.as_read, self.tuned) = (read, tuned);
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
        (self.source.extension()).is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
    }

    /// Writes the settings that the user changed to the scene file, and returns how many.
    pub fn save(&mut self) -> Result<usize> {
        ensure!(self.has_scene_file(), "only a scene file can hold settings");
        // Edits find their objects by index, so they must be made against the file as it is now.
        self.reload();
        ensure!(self.reload_error.is_none(), "mend the scene file first");
        let edits = tuning::edits(&self.as_read, &self.tuned);
        if !edits.is_empty() {
            // An override would hide what was saved under its key.
            let mut overrides = self.overrides.clone();
            overrides.retain(|assignment| !edits.iter().any(|edit| edit.is_set_by(assignment)));
            tuning::save(&self.source, &edits, &overrides).context("nothing was saved")?;
            self.overrides = overrides;
            self.reload();
        }
        Ok(edits.len())
    }
}

#[cfg(test)]
mod tests;
