//! Loads each of a scene's models, shapes and sheets once.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Affine3A, Vec3};
use image::RgbaImage;
use standee_sheets::plumbing::{Format, Grid};

use super::field::{self, Field};
use crate::{
    Geometry, Material, Sheet, Texture, Wrap,
    error::Cause,
    files::{Files, beside, identity, unreadable},
    geometry::{ALPHA_CUTOFF, is_solid},
    gltf,
    model::{Figure, Model},
    shapes::{Shape, Tessellation},
};

/// All that a scene has loaded so far.
pub(super) struct Library<'a> {
    pub scene: &'a Path,
    pub files: Files,
    models: HashMap<PathBuf, Arc<Model>>,
    /// By model, clip and hidden nodes.
    figures: HashMap<(PathBuf, Option<usize>, Vec<String>), Arc<Figure>>,
    geometries: HashMap<Tessellation, Arc<Geometry>>,
    /// By texture, and whether the shape is a plane.
    materials: HashMap<(Option<*const RgbaImage>, bool), Arc<Material>>,
    sheets: HashMap<(PathBuf, Grid), Arc<Sheet>>,
}

impl<'a> Library<'a> {
    pub fn new(scene: &'a Path, files: Files) -> Self {
        Self {
            scene,
            files,
            models: HashMap::new(),
            figures: HashMap::new(),
            geometries: HashMap::new(),
            materials: HashMap::new(),
            sheets: HashMap::new(),
        }
    }

    /// The file that a field names.
    pub fn path(&self, field: Field) -> field::Result<PathBuf> {
        Ok(beside(self.scene, field.text()?))
    }

    pub fn image(&mut self, field: Field) -> field::Result<Arc<RgbaImage>> {
        let path = self.path(field)?;
        self.files.image(&path).map_err(|cause| field.fault(cause))
    }

    pub fn model(&mut self, path: &Path) -> Result<Arc<Model>, Cause> {
        cached(&mut self.models, identity(path), || {
            gltf::load(path, &mut self.files)
        })
    }

    pub fn figure(
        &mut self,
        path: &Path,
        clip: Option<usize>,
        hidden: &[String],
    ) -> Result<Arc<Figure>, Cause> {
        let model = self.model(path)?;
        let key = (identity(path), clip, hidden.to_vec());
        cached(&mut self.figures, key, || {
            Figure::new(model, clip, hidden).map_err(unreadable(path))
        })
    }

    /// A unit shape stretched to `size`.
    pub fn shape(
        &mut self,
        tessellation: Tessellation,
        size: Vec3,
        texture: Option<Arc<RgbaImage>>,
    ) -> Arc<Figure> {
        let geometry = self
            .geometries
            .entry(tessellation)
            .or_insert_with(|| Arc::new(tessellation.build()));
        let is_plane = tessellation.shape == Shape::Plane;
        let material = self
            .materials
            .entry((texture.as_ref().map(Arc::as_ptr), is_plane))
            .or_insert_with(|| {
                let has_holes = texture
                    .as_ref()
                    .is_some_and(|image| !image.pixels().all(is_solid));
                Arc::new(Material {
                    texture: texture.map(|image| Texture {
                        image,
                        wrap: [Wrap::Repeat; 2],
                        nearest: true,
                    }),
                    alpha_cutoff: has_holes.then_some(ALPHA_CUTOFF),
                    double_sided: is_plane || has_holes,
                    ..Material::default()
                })
            });
        Arc::new(Figure::still(
            geometry.clone(),
            material.clone(),
            Affine3A::from_scale(size),
        ))
    }

    /// `grid` applies only to a plain image.
    pub fn sheet(&mut self, path: &Path, grid: Grid) -> Result<Arc<Sheet>, Cause> {
        if Format::lists_frames(path) {
            return cached(&mut self.sheets, (identity(path), Grid::default()), || {
                self.files.sheet(path)
            });
        }
        cached(&mut self.sheets, (identity(path), grid), || {
            grid.cut(self.files.image(path)?)
                .map_err(|cause| format!("can't cut {}: {cause}", path.display()))
        })
    }
}

fn cached<K: Eq + Hash, T>(
    cache: &mut HashMap<K, Arc<T>>,
    key: K,
    load: impl FnOnce() -> Result<T, Cause>,
) -> Result<Arc<T>, Cause> {
    Ok(match cache.entry(key) {
        Entry::Occupied(entry) => entry.get().clone(),
        Entry::Vacant(entry) => entry.insert(Arc::new(load()?)).clone(),
    })
}
