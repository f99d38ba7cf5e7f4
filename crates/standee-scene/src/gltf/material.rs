//! Reduces glTF materials to a base colour, a glow, an alpha and a toon's shade.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Affine2, Vec2, Vec3};
use image::RgbaImage;
use standee_pose::{Finish, Material, Texture, Toon, Wrap};
use standee_sheets::plumbing::{ALPHA_CUTOFF, image_size, is_image};

use super::{
    buffers::{Buffers, Uri},
    glass::{self, Mask},
    schema::{self, Document, item},
    toon,
};
use crate::{
    error::Cause,
    files::{Files, unreadable},
};

/// A material, and how a primitive's vertices address its texture.
#[derive(Clone, Default)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub finish: Finish,
    pub mapping: Mapping,
    /// If only parts of it are glass, they are holes in `material`, and this fills them.
    pub glass: Option<(Arc<Material>, Finish)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mapping {
    pub uv_set: u32,
    pub texture_from_uv: Affine2,
}

impl Mapping {
    fn of(info: &schema::TextureInfo) -> Self {
        let transform = &info.extensions.transform;
        Self {
            uv_set: transform.tex_coord.unwrap_or(info.tex_coord),
            // The rotation is counter-clockwise as seen, and v points down.
            texture_from_uv: Affine2::from_scale_angle_translation(
                transform.scale.map_or(Vec2::ONE, Vec2::from),
                -transform.rotation,
                transform.offset.into(),
            ),
        }
    }
}

/// An image's file, if it has one of its own, and its width and height.
pub(crate) type ImageSize = (Option<PathBuf>, [u32; 2]);

/// An image that isn't decoded yet.
struct Stored<'a> {
    bytes: Cow<'a, [u8]>,
    /// If it has one of its own.
    file: Option<PathBuf>,
}

/// Loads the materials that are used, and only their colour images and glass masks, once each.
pub(super) struct Surfaces<'a> {
    document: &'a Document,
    model: &'a Path,
    files: &'a mut Files,
    surfaces: HashMap<Option<usize>, Surface>,
    images: HashMap<usize, Arc<RgbaImage>>,
}

impl<'a> Surfaces<'a> {
    pub fn new(document: &'a Document, model: &'a Path, files: &'a mut Files) -> Self {
        Self { document, model, files, surfaces: HashMap::new(), images: HashMap::new() }
    }

    pub fn get(&mut self, material: Option<usize>, buffers: &Buffers) -> Result<Surface, Cause> {
        if let Some(surface) = self.surfaces.get(&material) {
            return Ok(surface.clone());
        }
        let surface = match material {
            Some(index) => self.load(index, buffers)?,
            None => Surface::default(),
        };
        self.surfaces.insert(material, surface.clone());
        Ok(surface)
    }

    fn load(&mut self, index: usize, buffers: &Buffers) -> Result<Surface, Cause> {
        let source = item(&self.document.materials, index, "material")?;
        let finish = self.finish(index, buffers)?;
        let base = source.base();
        let mut material = Material {
            color: base.factor.unwrap_or([1.0; 4]),
            texture: None,
            emissive: emissive(source).into(),
            alpha_cutoff: match source.alpha_mode.as_deref() {
                Some("MASK") => Some(source.alpha_cutoff.unwrap_or(ALPHA_CUTOFF)),
                Some("BLEND") => Some(ALPHA_CUTOFF),
                _ => None,
            },
            double_sided: source.double_sided,
            unlit: !finish.receives,
        };
        if !material.color.iter().chain(&material.emissive).all(|channel| channel.is_finite()) {
            return Err("a material's colour is infinite".into());
        }
        let mut mapping = Mapping::default();
        if let Some(info) = &base.texture {
            (material.texture, mapping) = (self.texture(info.index, buffers)?, Mapping::of(info));
        }
        let mut surface = Surface { material: Arc::new(material), finish, mapping, glass: None };
        if let Some(transmission) = &source.extensions.transmission {
            self.add_glass(&mut surface, transmission, buffers)?;
        }
        Ok(surface)
    }

    fn add_glass(
        &mut self,
        surface: &mut Surface,
        source: &schema::Transmission,
        buffers: &Buffers,
    ) -> Result<(), Cause> {
        let Some((mask, mapping)) = self.mask(source, buffers) else {
            surface.finish = glass::finish(&surface.finish, source.transmission_factor);
            return Ok(());
        };
        let finish = glass::finish(&surface.finish, mask.transmission);
        if 0.0 < mask.glass_share && mask.glass_share < 1.0 {
            if surface.material.texture.is_none() || mapping == surface.mapping {
                let pixels = &mut self.files.images.pixels;
                surface.glass = Some((mask.cut(&surface.material, true, pixels)?.into(), finish));
                surface.material = mask.cut(&surface.material, false, pixels)?.into();
                surface.mapping = mapping;
                return Ok(());
            }
            let warning = "a transmission map has other coordinates than its colour texture, so \
                           its material is all glass or all solid, as most of the map is";
            self.files.warn(self.model, warning);
        }
        if mask.glass_share > 0.5 {
            surface.finish = finish;
        }
        Ok(())
    }

    fn mask(
        &mut self,
        source: &schema::Transmission,
        buffers: &Buffers,
    ) -> Option<(Mask, Mapping)> {
        let factor = source.transmission_factor;
        let may_be_glass = factor >= standee::LEAST_GLASS_TRANSMISSION;
        let info = source.transmission_texture.as_ref().filter(|_| may_be_glass)?;
        let texture = self.texture(info.index, buffers);
        match texture.and_then(|texture| Ok(texture.ok_or("it isn't PNG, JPEG or WebP")?)) {
            Ok(texture) => Some((Mask::new(texture, factor), Mapping::of(info))),
            Err(cause) => {
                self.files.warn(self.model, &format!("a transmission map is left out: {cause}"));
                None
            }
        }
    }

    fn finish(&mut self, index: usize, buffers: &Buffers) -> Result<Finish, Cause> {
        let source = &self.document.materials[index];
        let mut toon = None;
        if let Some(shade) = toon::shade(self.document, index) {
            if !(shade.color.is_finite() && Vec2::from(shade.ramp).is_finite()) {
                return Err("a material's shade is infinite".into());
            }
            let texture = shade.texture.map(|index| self.texture(index, buffers));
            toon = Some(Arc::new(Toon {
                shade_color: shade.color.into(),
                shade_texture: texture.transpose()?.flatten(),
                ramp: shade.ramp,
            }));
        }
        Ok(Finish {
            // MToon says that it is unlit only for readers that don't know it.
            receives: source.extensions.unlit.is_none() || toon.is_some(),
            blends: source.alpha_mode.as_deref() == Some("BLEND"),
            toon,
            ..Finish::default()
        })
    }

    /// `None` if it has no image in a format that is read, as for KTX2.
    fn texture(&mut self, index: usize, buffers: &Buffers) -> Result<Option<Texture>, Cause> {
        const NEAREST: u32 = 9728;
        const CLAMP_TO_EDGE: u32 = 33071;
        const MIRRORED_REPEAT: u32 = 33648;
        let texture = item(&self.document.textures, index, "texture")?;
        let Some(source) = texture.image() else {
            return Ok(None);
        };
        let sampler = match texture.sampler {
            Some(index) => item(&self.document.samplers, index, "sampler")?,
            None => &schema::Sampler::default(),
        };
        let image =
            self.image(source, buffers).map_err(|cause| format!("image {source}: {cause}"))?;
        Ok(image.map(|image| Texture {
            image,
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            nearest: sampler.mag_filter == Some(NEAREST),
        }))
    }

    fn image(&mut self, index: usize, buffers: &Buffers) -> Result<Option<Arc<RgbaImage>>, Cause> {
        if let Some(image) = self.images.get(&index) {
            return Ok(Some(image.clone()));
        }
        let image = match self.stored(index, buffers)? {
            Some(Stored { bytes, file: Some(path) }) => {
                self.files.images.decode_file(&path, &bytes)?
            }
            Some(Stored { bytes, file: None }) => self.files.images.decode(&bytes)?,
            None => return Ok(None),
        };
        self.images.insert(index, image.clone());
        Ok(Some(image))
    }

    /// Of every colour image that [`get`](Self::get) may decode, from its header.
    pub fn image_sizes(&mut self, buffers: &Buffers) -> Result<Vec<ImageSize>, Cause> {
        let document = self.document;
        let bases = document.used_materials();
        let bases = bases.filter_map(|material| Some(material.base().texture.as_ref()?.index));
        let shades = document.used_material_indices();
        let shades = shades.filter_map(|index| toon::shade(document, index)?.texture);
        let textures = bases.chain(shades).filter_map(|index| document.textures.get(index));
        let images: BTreeSet<usize> = textures.filter_map(schema::Texture::image).collect();
        let mut size = |index| match self.stored(index, buffers)? {
            Some(Stored { bytes, file: Some(path) }) => {
                Ok(Some((Some(path.clone()), image_size(&bytes).map_err(unreadable(&path))?)))
            }
            Some(Stored { bytes, file: None }) => Ok(Some((None, image_size(&bytes)?))),
            None => Ok(None),
        };
        let named = |index| size(index).map_err(|cause: Cause| format!("image {index}: {cause}"));
        images.into_iter().map(named).filter_map(Result::transpose).collect()
    }

    /// `None`, with a warning, if it is in a format that isn't read.
    fn stored<'b>(
        &mut self,
        index: usize,
        buffers: &'b Buffers,
    ) -> Result<Option<Stored<'b>>, Cause> {
        let source = item(&self.document.images, index, "image")?;
        let (bytes, file) = match (source.buffer_view, &source.uri) {
            (Some(view), _) => (buffers.view(view)?.into(), None),
            (None, Some(uri)) => match Uri::parse(uri, self.model, self.files)? {
                Uri::Data(bytes) => (bytes.into(), None),
                Uri::File(path) => (self.files.read(&path)?, Some(path)),
            },
            (None, None) => return Err("it has neither a URI nor a buffer view".into()),
        };
        if !is_image(&bytes) {
            let name = file.map(|path| format!(" ({})", path.display())).unwrap_or_default();
            let warning = format!("image {index}{name} is left out: it isn't PNG, JPEG or WebP");
            self.files.warn(self.model, &warning);
            return Ok(None);
        }
        Ok(Some(Stored { bytes, file }))
    }
}

fn emissive(source: &schema::Material) -> Vec3 {
    // A glow map lights a few spots. Its factor alone would light the whole surface.
    if source.emissive_texture.is_some() {
        return Vec3::ZERO;
    }
    let strength =
        source.extensions.emissive.as_ref().and_then(|extension| extension.emissive_strength);
    Vec3::from(source.emissive_factor) * strength.unwrap_or(1.0)
}
