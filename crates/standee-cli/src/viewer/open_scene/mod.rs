//! The scene in the window, and all that the user has done to it.

mod dropping;
#[cfg(any(target_arch = "wasm32", test))]
mod loose;
#[cfg(not(target_arch = "wasm32"))]
mod on_disk;

use std::path::{Path, PathBuf};

use anyhow::Result;
use glam::Vec2;
use standee_scene::{FileKind, LooseFiles, Pose, Scene, Viewpoint};

use super::hero::{Hero, Steering};
use super::orbit::Orbit;
use super::tuning::{self, Change, Edit, Matches};

/// A file's path, with any folders that came with it, and its contents.
#[cfg(any(target_arch = "wasm32", test))]
pub type DroppedFile = (String, std::sync::Arc<[u8]>);

/// Heads a built-in scene that is downloaded. No other scene file gets the built-in art.
const BUILT_IN_ART_NOTE: &str =
    "# Its art is Standee's own, from the repository's `scenes` folder.";

#[derive(Clone)]
pub struct OpenScene {
    /// A file, or the name of a built-in scene.
    pub source: PathBuf,
    /// The built-in scene that it started as.
    pub built_in: Option<&'static str>,
    /// In a browser, the files that have been dropped and may yet be needed.
    at_hand: LooseFiles,
    /// Whether the source is one of those.
    pub is_in_memory: bool,
    /// One of those that didn't open, perhaps for want of files that are still to come.
    #[cfg(any(target_arch = "wasm32", test))]
    unopened: Option<PathBuf>,
    /// Why each of the files that came with it was left out, until they are dismissed.
    pub unused: Vec<String>,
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
            built_in: Scene::built_in_names().into_iter().find(|name| {
                scene.files().is_empty() && source.as_os_str().eq_ignore_ascii_case(name)
            }),
            at_hand: LooseFiles::new(),
            is_in_memory: false,
            #[cfg(any(target_arch = "wasm32", test))]
            unopened: None,
            unused: Vec::new(),
            overrides: overrides.to_vec(),
            hero: Hero::find(&scene),
            seconds: scene.paused_at.unwrap_or(0.0),
            is_playing: scene.paused_at.is_none(),
            tuned: scene.clone(),
            as_read: scene,
            reload_error: None,
            dropped: Vec::new(),
            has_seen_warnings: false,
            chosen: None,
            follows_hero: false,
            has_cookie: true,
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
        let read = match self.is_in_memory {
            true => read_loose(&self.source, &self.at_hand),
            false => Scene::open(&self.source, &self.overrides),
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
        if let Some(seconds) = read.paused_at.filter(|_| read.paused_at != self.as_read.paused_at) {
            (self.seconds, self.is_playing) = (seconds, false);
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

    /// A camera for the user to move, from where its dolly has brought it.
    pub fn take_camera(&mut self, index: usize) -> &mut Viewpoint {
        self.tuned.viewpoints[index] = self.tuned.viewpoints_at(self.seconds)[index];
        &mut self.tuned.viewpoints[index]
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

    pub fn bevy_code(&self) -> String {
        tuning::bevy_code(&self.tuned, &self.pose(), self.seconds)
    }

    /// Whether the user has changed any setting that can be saved.
    pub fn has_unsaved(&self) -> bool {
        tuning::edits(&self.as_read, &self.tuned).next().is_some()
    }

    fn edits(&self) -> Vec<Edit> {
        tuning::edits(&self.as_read, &self.tuned).collect()
    }

    fn setting_changes(&self) -> Vec<Change> {
        tuning::edits(&self.as_read, &self.tuned).map(Edit::change).collect()
    }

    /// What else it takes for the scene to open to the picture that is shown.
    pub fn view_changes(&self) -> Vec<Change> {
        let mut shown = self.tuned.clone();
        shown.paused_at = (!self.is_playing).then_some(self.seconds);
        shown.sun.cookie.take_if(|_| !self.has_cookie);
        if let Some(hero) = &self.hero {
            shown.sprites[hero.sprite].position = hero.world_ground;
        }
        tuning::view_changes(&self.as_read, &shown)
    }

    fn take_up_saved(&mut self, overrides: Vec<String>) {
        self.overrides = overrides;
        if let Some(read) = self.read() {
            let matches = Matches::in_order(&self.as_read, &read);
            self.take_up(read, &matches);
        }
    }
}

fn read_loose(source: &Path, files: &LooseFiles) -> Result<Scene, standee_scene::Error> {
    let (name, mut files) = (source.to_string_lossy(), files.clone());
    let is_scene = FileKind::of(source) == FileKind::Scene;
    if is_scene && files.get(&*name).is_some_and(|text| mentions(text, BUILT_IN_ART_NOTE)) {
        for &(path, bytes) in Scene::built_in_files() {
            files.entry(path.into()).or_insert_with(|| bytes.into());
        }
    }
    Scene::open_loose(&name, &files)
}

fn mentions(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len().max(1)).any(|window| window == text.as_bytes())
}

#[cfg(test)]
mod tests;
