//! A scene that a case adjusts key by key.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use glam::Vec3;
use image::{RgbImage, RgbaImage};
use standee_scene::{Pose, Scene};
use standee_trace::{Comparison, EdgeWidth, Tracer};
use toml::Value;

use crate::picture::Picture;
use crate::{Host, art};

/// One texel of the default set's map.
pub const TEXEL: f32 = 12.0 / 1024.0;

const PLAIN: &str = r#"
    camera = { position = [0, 6.7, 8.2], target = [0, 1, 0], height = 4 }
    sun = { azimuth = 30, elevation = 40, shadow = { resolution = 1024, distance = 6 } }
    sky = { zenith = [0, 0, 0], horizon = [0, 0, 0] }
    mesh = [{ name = "ground", shape = "plane", size = [60, 60] }]
"#;

/// A plain, seen from +Z and 35° above, and whatever a case has added.
#[derive(Clone)]
pub struct Set {
    folder: Rc<tempfile::TempDir>,
    overrides: Vec<String>,
    mesh_count: usize,
    sprite_count: usize,
    size: [u32; 2],
}

impl Set {
    /// The bare plain.
    pub fn plain() -> Self {
        let set = Self {
            folder: Rc::new(tempfile::tempdir().expect("there is a scratch folder")),
            overrides: Vec::new(),
            mesh_count: 1,
            sprite_count: 0,
            size: [192, 192],
        };
        set.art("figure.png", art::CELL, |x, y| art::cut_out(art::figure(x, y)))
    }

    /// The plain with a lopsided sprite named `hero` at the origin.
    pub fn with_hero() -> Self {
        Self::plain().sprite(r#"name = "hero", image = "figure.png""#)
    }

    /// With one more `key=value`.
    pub fn set(&self, assignment: impl Into<String>) -> Self {
        let mut set = self.clone();
        set.overrides.push(assignment.into());
        set
    }

    /// With one more mesh, of the given inline keys.
    pub fn mesh(&self, keys: impl AsRef<str>) -> Self {
        let mut set = self.set(format!("mesh.{}={{ {} }}", self.mesh_count, keys.as_ref()));
        set.mesh_count += 1;
        set
    }

    /// With one more box.
    pub fn block(&self, name: &str, size: [f32; 3], position: [f32; 3]) -> Self {
        self.mesh(format!(
            r#"name = "{name}", shape = "box", size = {size:?}, position = {position:?}"#
        ))
    }

    /// With one more sprite, of the given inline keys.
    pub fn sprite(&self, keys: impl AsRef<str>) -> Self {
        let mut set = self.set(format!("sprite.{}={{ {} }}", self.sprite_count, keys.as_ref()));
        set.sprite_count += 1;
        set
    }

    /// With the sun moved, in degrees.
    pub fn sun(&self, azimuth: f32, elevation: f32) -> Self {
        self.set(format!("sun.azimuth={azimuth}")).set(format!("sun.elevation={elevation}"))
    }

    /// With an orthographic camera that sees `height` metres, from `offset` away.
    pub fn view(&self, target: impl Into<Vec3>, offset: impl Into<Vec3>, height: f32) -> Self {
        self.camera(target.into(), offset.into(), format!("height = {height}"))
    }

    /// With a perspective camera, from `offset` away.
    pub fn perspective(&self, target: impl Into<Vec3>, offset: impl Into<Vec3>, fov: f32) -> Self {
        self.camera(target.into(), offset.into(), format!("fov = {fov}"))
    }

    /// Seen straight down, where upright cards hide nothing. Its right is +X.
    pub fn overhead(&self, target: impl Into<Vec3>, height: f32) -> Self {
        self.view(target, 8.0 * Vec3::Y, height)
    }

    /// With pictures of another size.
    pub fn size(&self, size: [u32; 2]) -> Self {
        Self { size, ..self.clone() }
    }

    /// With one more image beside the scene.
    pub fn art(&self, name: &str, size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        art::save(&self.folder.path().join(name), size, pixel);
        self.clone()
    }

    /// With one more file beside the scene.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        std::fs::write(self.folder.path().join(name), contents)
            .expect("the scratch folder is writable");
        self.clone()
    }

    /// The scene.
    pub fn scene(&self) -> Scene {
        let path = self.folder.path().join("case.toml");
        Scene::from_toml(PLAIN, &path, &self.overrides).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Writes it to a folder, as `scene.toml` and that file's art.
    pub fn save(&self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for file in fs::read_dir(self.folder.path())? {
            let file = file?;
            fs::copy(file.path(), folder.join(file.file_name()))?;
        }
        let mut scene = Value::Table(PLAIN.parse().expect("it is TOML"));
        for (key, text) in self.overrides.iter().filter_map(|own| own.split_once('=')) {
            *key.split('.').fold(&mut scene, slot) = text.parse().unwrap_or_else(|_| text.into());
        }
        fs::write(folder.join("scene.toml"), toml::to_string(&scene).map_err(io::Error::other)?)
    }

    pub(crate) fn mesh_count(&self) -> usize {
        self.mesh_count
    }

    /// Its first instant.
    pub fn pose(&self) -> Pose {
        self.scene().pose(0.0)
    }

    /// Its shadow view, as a new shot.
    pub(crate) fn shoot(&self, host: &mut dyn Host) -> Picture {
        host.cut();
        self.next_frame(host)
    }

    /// Its shadow view, as the next frame of a shot.
    pub(crate) fn next_frame(&self, host: &mut dyn Host) -> Picture {
        Picture::take(host, self.pose(), self.size)
    }

    /// Its view of the lamps' shadows, as a new shot.
    pub(crate) fn lamps(&self, host: &mut dyn Host) -> Picture {
        host.cut();
        let pose = self.pose();
        Picture { shadow: host.lamps(&pose, self.size), pose }
    }

    /// The same, once it has been judged to be as traced.
    #[track_caller]
    pub(crate) fn lamps_as_traced(&self, host: &mut dyn Host) -> Picture {
        let picture = self.lamps(host);
        let tracer = Tracer::new(&picture.pose, self.size);
        let judgement = tracer.judge_lamps(&picture.shadow, &Default::default());
        let (findings, shown) = (&judgement.findings, &judgement.comparison.side_by_side);
        assert!(judgement.passed(), "see {}: {findings:?} in {self}", kept(shown).display());
        picture
    }

    /// Its lit picture, as a new shot.
    pub(crate) fn color(&self, host: &mut dyn Host) -> RgbaImage {
        host.cut();
        host.color(&self.pose(), self.size)
    }

    /// Asserts that under 0.1% of the pixels over `edge_width` metres from a true edge are wrong.
    #[track_caller]
    pub(crate) fn assert_as_traced(&self, host: &mut dyn Host, edge_width: f32) -> Picture {
        let picture = self.shoot(host);
        let Comparison { total: errors, side_by_side, .. } = self.compare(&picture, edge_width);
        let is_right = errors.clear > 1000 && errors.wrong_share() < 0.001;
        assert!(is_right, "see {}: {errors:?} in {self}", kept(&side_by_side).display());
        picture
    }

    pub(crate) fn compare(&self, picture: &Picture, edge_width: f32) -> Comparison {
        Tracer::new(&picture.pose, self.size)
            .compare(&picture.shadow, EdgeWidth::Meters(edge_width))
    }

    fn camera(&self, target: Vec3, offset: Vec3, lens: String) -> Self {
        let [position, target] = [target + offset, target].map(|point| point.to_array());
        self.set(format!("camera={{ position = {position:?}, target = {target:?}, {lens} }}"))
    }
}

impl std::fmt::Display for Set {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the plain with {}", self.overrides.join("; "))
    }
}

/// Saves a wrong picture where it outlives the test.
fn kept(picture: &RgbImage) -> PathBuf {
    let file = tempfile::Builder::new().prefix("standee-").suffix(".png").tempfile();
    let path = file.ok().and_then(|file| file.keep().ok()).expect("there is a scratch folder").1;
    picture.save(&path).expect("the scratch folder is writable");
    path
}

/// A table's key or a list's item, which is made if it is missing, as an override makes it.
fn slot<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    let blank = || Value::Table(Default::default());
    let Ok(index) = key.parse::<usize>() else {
        return parent.as_table_mut().expect("it has keys").entry(key).or_insert_with(blank);
    };
    if !parent.is_array() {
        *parent = Value::Array(Vec::new());
    }
    let items = parent.as_array_mut().expect("it is a list");
    items.resize_with(items.len().max(index + 1), blank);
    &mut items[index]
}

/// The unit vector at an azimuth and elevation, in degrees.
pub fn toward(azimuth: f32, elevation: f32) -> Vec3 {
    let (azimuth, elevation) = (azimuth.to_radians(), elevation.to_radians());
    Vec3::new(azimuth.sin() * elevation.cos(), elevation.sin(), azimuth.cos() * elevation.cos())
}
