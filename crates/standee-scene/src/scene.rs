//! A scene's content, and its pose at any instant.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use glam::{DVec3, Vec2, Vec3};
use image::RgbaImage;
use standee::{Cookie, Sun, SunShadow};
use standee_pose::{Light, Pose, Sky, Viewpoint};

use crate::{
    Day, Dolly, MeshObject, SpriteObject,
    day::{Daylight, moonlight},
    mesh::pose_meshes,
    sprite::pose_sprites,
};

/// A scene with its files loaded. Its fields may be changed between poses.
#[derive(Clone, Debug)]
pub struct Scene {
    /// One for each panel of the picture, from left to right.
    pub viewpoints: Vec<Viewpoint>,
    /// Moves the first of them.
    pub dolly: Option<Dolly>,
    /// The sun at time zero.
    pub sun: SceneSun,
    /// The light that reaches into the shade, by full day.
    pub ambient: Ambient,
    /// The background, by full day.
    pub sky: Sky,
    /// Turns the sun and colours the light.
    pub day: Option<Day>,
    /// Point and spot lights, apart from those inside models.
    pub lights: Vec<SceneLight>,
    /// Shapes and models.
    pub meshes: Vec<MeshObject>,
    /// Cut-out characters and props.
    pub sprites: Vec<SpriteObject>,
    /// The seconds at which the viewer opens it, paused.
    pub paused_at: Option<f32>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) warnings: Vec<String>,
    pub(crate) text: Arc<str>,
    /// The latest pose's names, which the next shares unless they have changed.
    pub(crate) names: Arc<Mutex<Arc<[String]>>>,
}

/// The `[sun]` table.
#[derive(Clone, Debug)]
pub struct SceneSun {
    /// Degrees: 0 is +Z and 90 is +X.
    pub azimuth: f32,
    /// Degrees above the horizon.
    pub elevation: f32,
    /// 1 lights a white surface that faces it to about white.
    pub intensity: f32,
    /// Linear.
    pub color: Vec3,
    /// Degrees.
    pub angular_diameter: f32,
    /// How it casts shadows.
    pub shadow: SunShadow,
    /// A pattern that dims it.
    pub cookie: Option<SceneCookie>,
}

/// A grey image that tiles the ground and dims the sun.
#[derive(Clone, Debug)]
pub struct SceneCookie {
    /// White lets all of the sun through.
    pub image: Arc<RgbaImage>,
    /// Its file, as the scene writes it.
    pub path: String,
    /// One tile's side.
    pub size: f32,
    /// Metres a second along X and Z.
    pub scroll: Vec2,
}

/// A `[[light]]` table.
#[derive(Clone, Debug, PartialEq)]
pub struct SceneLight {
    /// Its place, colour and reach.
    pub light: Light,
    /// The names of the meshes and sprites that don't cast for it.
    pub ignores: Vec<String>,
}

/// The `[ambient]` table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ambient {
    /// In the sun's units.
    pub intensity: f32,
    /// Linear.
    pub color: Vec3,
}

impl Scene {
    /// Every file that was read but the built-in ones, to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// What was left out of its files, guessed at or doubted, for a program to show its user.
    /// Each is a complete message that names the file, of several lines if it quotes it.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The TOML that it was read from, without overrides. A bare model's or sheet's is made for it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The scene `seconds` after its start. A time that isn't finite counts as zero.
    pub fn pose(&self, seconds: f32) -> Pose {
        let seconds = if seconds.is_finite() { seconds } else { 0.0 };
        let mut toward_sun = self.sun.toward_sun();
        let mut daylight = Daylight {
            sunlight: self.sun.color * self.sun.intensity,
            ambient: self.ambient.color * self.ambient.intensity,
            sky: self.sky,
        };
        let mut is_moonlit = false;
        if let Some(day) = self.day {
            toward_sun = day.toward_sun(toward_sun, seconds);
            let elevation = toward_sun.y.clamp(-1.0, 1.0).asin().to_degrees() as f32;
            daylight = daylight.at_elevation(elevation);
            is_moonlit = day.moon && elevation < 0.0;
            if is_moonlit {
                toward_sun = -toward_sun;
                daylight.sunlight = self.sun.intensity * moonlight(-elevation);
            }
        }
        let names = self.shared_names();
        let mut pose = Pose {
            viewpoints: self.viewpoints_at(seconds),
            sun: self.sun.posed(toward_sun, seconds),
            is_moonlit,
            cookie: self.sun.cookie.as_ref().map(|cookie| cookie.image.clone()),
            sunlight: if toward_sun.y < 0.0 { Vec3::ZERO } else { daylight.sunlight },
            ambient: daylight.ambient,
            sky: daylight.sky,
            lights: self.lights.iter().map(|own| own.posed(&names)).collect(),
            parts: Vec::new(),
            mesh_cards: BTreeMap::new(),
            crowds: Vec::new(),
            blobs: Vec::new(),
            characters: Vec::new(),
            names,
        };
        pose_meshes(&self.meshes, seconds, &mut pose);
        pose_sprites(&self.sprites, self.meshes.len(), seconds, &mut pose);
        pose.blobs = pose.blobs.iter().map(|&blob| pose.landed(blob)).collect();
        pose
    }

    /// Where the cameras are at that time.
    pub fn viewpoints_at(&self, seconds: f32) -> Vec<Viewpoint> {
        let mut viewpoints = self.viewpoints.clone();
        if let (Some(dolly), Some(first)) = (self.dolly, viewpoints.first_mut()) {
            *first = dolly.carrying(*first, seconds);
        }
        viewpoints
    }

    fn shared_names(&self) -> Arc<[String]> {
        let names = || {
            self.meshes
                .iter()
                .map(|mesh| &mesh.name)
                .chain(self.sprites.iter().map(|sprite| &sprite.name))
        };
        let mut shared = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        if !names().eq(shared.iter()) {
            *shared = names().cloned().collect();
        }
        shared.clone()
    }
}

impl SceneLight {
    fn posed(&self, names: &[String]) -> Light {
        let mut light = self.light.clone();
        for ignored in &self.ignores {
            let objects = (0..names.len()).filter(|&object| names[object] == *ignored);
            light.ignored.extend(objects);
        }
        light
    }
}

impl SceneSun {
    /// In `f64`, the cosine of a quarter turn is tiny but positive, so an overhead sun keeps its azimuth.
    fn toward_sun(&self) -> DVec3 {
        let (east, south) = f64::from(self.azimuth).to_radians().sin_cos();
        let (rise, run) = f64::from(self.elevation).to_radians().sin_cos();
        DVec3::new(east * run, rise, south * run)
    }

    pub(crate) fn posed(&self, toward_sun: DVec3, seconds: f32) -> Sun {
        let mut sun = Sun::new(toward_sun.as_vec3());
        sun.angular_diameter = self.angular_diameter.to_radians();
        sun.shadow = self.shadow;
        sun.cookie =
            self.cookie.as_ref().map(|cookie| Cookie::new(cookie.size, cookie.scroll * seconds));
        sun
    }
}
