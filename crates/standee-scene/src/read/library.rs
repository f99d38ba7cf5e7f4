//! Loads each of a scene's models, shapes and sheets once.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Affine3A, Vec3};
use image::RgbaImage;
use standee_pose::{Geometry, Material, SheetArt, Texture, Wrap};
use standee_sheets::{
    Sheet, clear_color,
    plumbing::{ALPHA_CUTOFF, Arrangement, Grid, is_solid},
};

use super::{
    document::{BACKSLASH_HINT, Fault},
    field::{self, Field},
};
use crate::{
    error::Cause,
    files::{Art, Files, beside, identity, unreadable},
    gltf,
    model::{Figure, Model, NodeRules},
    shapes::{Shape, Tessellation},
};

type Sided = (Arc<Sheet>, Option<Arc<standee_sheets::SidedTags>>);

/// The sRGB colour that is clear in a sheet.
pub(super) type ColorKey = [u8; 3];

/// The key that art most often has.
const MAGENTA: [u8; 4] = [255, 0, 255, 255];

/// What a scene does to a sheet's file.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Treatment {
    /// It applies only to a still image.
    pub grid: Grid,
    pub color_key: Option<ColorKey>,
    /// The left, top, width and height of the part of each frame that is shown.
    pub rect: Option<[u32; 4]>,
    /// Whether each frame's pivot is its middle.
    pub centered: bool,
}

/// All that a scene has loaded so far.
pub(super) struct Library<'a> {
    pub scene: &'a Path,
    pub files: Files,
    /// Values that are taken as they are written, but may not be what was meant.
    pub doubts: Vec<Fault>,
    models: HashMap<PathBuf, Arc<Model>>,
    /// By model, clip and nodes.
    figures: HashMap<(PathBuf, Option<usize>, NodeRules), Arc<Figure>>,
    geometries: HashMap<Tessellation, Arc<Geometry>>,
    /// By texture, and whether the shape is a plane.
    materials: HashMap<(Option<*const RgbaImage>, bool), Arc<Material>>,
    art: HashMap<PathBuf, Arc<Art>>,
    sheets: HashMap<(*const Art, Treatment), Arc<Sheet>>,
    /// By the image that they are copies of.
    keyed_images: HashMap<(*const RgbaImage, ColorKey), Arc<RgbaImage>>,
    /// By the map that they are copies of, and their blank colour.
    arranged_maps: HashMap<(*const RgbaImage, *const Arrangement, [u8; 4]), Arc<RgbaImage>>,
    sheet_arts: HashMap<*const Sheet, Arc<SheetArt>>,
    sided: HashMap<*const Sheet, Sided>,
}

impl<'a> Library<'a> {
    pub fn new(scene: &'a Path, files: Files) -> Self {
        Self {
            scene,
            files,
            doubts: Vec::new(),
            models: HashMap::new(),
            figures: HashMap::new(),
            geometries: HashMap::new(),
            materials: HashMap::new(),
            art: HashMap::new(),
            sheets: HashMap::new(),
            keyed_images: HashMap::new(),
            arranged_maps: HashMap::new(),
            sheet_arts: HashMap::new(),
            sided: HashMap::new(),
        }
    }

    /// A crowd repeats its mistakes, so only the first of each kind is kept.
    pub fn doubt(&mut self, doubt: Fault) {
        const MOST: usize = 8;
        if self.doubts.len() < MOST && self.doubts.iter().all(|known| known.cause != doubt.cause) {
            self.doubts.push(doubt);
        }
    }

    /// The file that a field names.
    pub fn path(&self, field: Field) -> field::Result<PathBuf> {
        let text = field.text()?;
        // No file's name has a tab in it, but "art\tree.png" does.
        if text.contains(char::is_control) {
            return Err(
                field.fault(format!("the path {text:?} has an escape in it; {BACKSLASH_HINT}"))
            );
        }
        Ok(beside(self.scene, text))
    }

    pub fn image(&mut self, field: Field) -> field::Result<Arc<RgbaImage>> {
        let path = self.path(field)?;
        self.files.image(&path).map_err(|cause| field.fault(cause))
    }

    pub fn model(&mut self, path: &Path) -> Result<Arc<Model>, Cause> {
        cached(&mut self.models, identity(path), || gltf::load(path, &mut self.files))
    }

    pub fn figure(
        &mut self,
        path: &Path,
        clip: Option<usize>,
        rules: &NodeRules,
    ) -> Result<Arc<Figure>, Cause> {
        let model = self.model(path)?;
        let key = (identity(path), clip, rules.clone());
        cached(&mut self.figures, key, || Figure::new(model, clip, rules).map_err(unreadable(path)))
    }

    /// A unit shape stretched to `size`.
    pub fn shape(
        &mut self,
        tessellation: Tessellation,
        size: Vec3,
        texture: Option<Arc<RgbaImage>>,
    ) -> Arc<Figure> {
        let geometry =
            self.geometries.entry(tessellation).or_insert_with(|| Arc::new(tessellation.build()));
        let is_plane = tessellation.shape == Shape::Plane;
        let material = self
            .materials
            .entry((texture.as_ref().map(Arc::as_ptr), is_plane))
            .or_insert_with(|| {
                let has_holes = texture.as_ref().is_some_and(|image| !image.pixels().all(is_solid));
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
        Arc::new(Figure::still(geometry.clone(), material.clone(), Affine3A::from_scale(size)))
    }

    /// What is drawn of one of this library's sheets.
    pub fn sheet_art(&mut self, sheet: &Arc<Sheet>) -> Arc<SheetArt> {
        let copy =
            || Arc::new(SheetArt { image: sheet.image.clone(), frames: sheet.frames.clone() });
        let entry = self.sheet_arts.entry(Arc::as_ptr(sheet));
        entry.or_insert_with(copy).clone()
    }

    /// If they are wanted, a sheet's tags of several sides, and the sheet with their frames.
    pub fn with_sides(&mut self, sheet: &Arc<Sheet>, is_wanted: bool) -> Sided {
        let make = || {
            let (sided, mut longer) =
                (standee_sheets::SidedTags::new(&sheet.frames, &sheet.tags), Sheet::clone(sheet));
            longer.frames.clone_from(&sided.frames);
            (Arc::new(longer), Some(Arc::new(sided)))
        };
        match is_wanted {
            true => self.sided.entry(Arc::as_ptr(sheet)).or_insert_with(make).clone(),
            false => (sheet.clone(), None),
        }
    }

    /// A sheet's file as it is.
    pub fn art(&mut self, path: &Path) -> Result<Arc<Art>, Cause> {
        cached(&mut self.art, identity(path), || self.files.art(path))
    }

    pub fn sheet(&mut self, path: &Path, mut treatment: Treatment) -> Result<Arc<Sheet>, Cause> {
        let art = self.art(path)?;
        if !art.can_be_cut {
            treatment.grid = Grid::default();
        }
        cached(&mut self.sheets, (Arc::as_ptr(&art), treatment), || {
            let mut sheet = if treatment.grid == Grid::default() {
                art.sheet.clone()
            } else {
                let cut = treatment.grid.cut(&art.sheet);
                let cut = cut.map_err(|cause| format!("can't cut {}: {cause}", path.display()))?;
                cut.warnings.iter().for_each(|warning| self.files.warn(path, warning));
                cut
            };
            if let Some(key) = treatment.color_key {
                let original = &sheet.image;
                sheet.image = cached(&mut self.keyed_images, (Arc::as_ptr(original), key), || {
                    let size = original.dimensions().into();
                    self.files.images.pixels.add(size).map_err(unreadable(path))?;
                    let mut copy = RgbaImage::clone(original);
                    clear_color(&mut copy, key);
                    Ok(copy)
                })?;
            } else if sheet.image[(0, 0)].0 == MAGENTA {
                let advice = "if its magenta is a background, `color_key = \"#ff00ff\"` clears it";
                self.files.warn(path, advice);
            }
            if let Some([left, top, width, height]) = treatment.rect {
                for frame in &mut sheet.frames {
                    *frame = frame.cropped([left, top], [width, height]);
                }
            }
            if treatment.centered {
                sheet.center_pivots();
            }
            Ok(sheet)
        })
    }

    /// One of this library's images, laid out as one of its sheets is.
    pub fn arranged(
        &mut self,
        map: &Arc<RgbaImage>,
        arrangement: &Arc<Arrangement>,
        blank: [u8; 4],
    ) -> Result<Arc<RgbaImage>, Cause> {
        cached(&mut self.arranged_maps, (Arc::as_ptr(map), Arc::as_ptr(arrangement), blank), || {
            self.files.images.pixels.add(arrangement.size)?;
            Ok(arrangement.apply(map, blank))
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
