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
use standee_sheets::plumbing::{ALPHA_CUTOFF, image_size};

use super::{
    buffers::{Buffers, Uri},
    schema::{self, Document, item},
    toon,
};
use crate::{error::Cause, files::Files};

/// How much of clear glass shows, in place of its reflections.
const GLASS_OPACITY: f32 = 0.2;

/// A material, and how a primitive's vertices address its texture.
#[derive(Clone, Default)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub finish: Finish,
    pub uv_set: u32,
    pub texture_from_uv: Affine2,
}

/// An image's file, if it has one of its own, and its width and height.
pub(crate) type ImageSize = (Option<PathBuf>, [u32; 2]);

/// Where an image is.
enum Stored<'a> {
    Inside(Cow<'a, [u8]>),
    File(PathBuf),
}

/// Loads the materials that are used, and only their colour images, once each.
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
            None => Surface {
                finish: Finish { casts_backs: false, ..Finish::default() },
                ..Surface::default()
            },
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
        let Some(info) = &base.texture else {
            return Ok(Surface { material: Arc::new(material), finish, ..Surface::default() });
        };
        material.texture = self.texture(info.index, buffers)?;
        let transform = &info.extensions.transform;
        Ok(Surface {
            material: Arc::new(material),
            finish,
            uv_set: transform.tex_coord.unwrap_or(info.tex_coord),
            // The rotation is counter-clockwise as seen, and v points down.
            texture_from_uv: Affine2::from_scale_angle_translation(
                transform.scale.map_or(Vec2::ONE, Vec2::from),
                -transform.rotation,
                transform.offset.into(),
            ),
        })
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
        let transmission = source.extensions.transmission.as_ref();
        let transmission = transmission.map(|own| own.transmission_factor.min(1.0));
        let glass = transmission.filter(|&share| share >= standee::LEAST_GLASS_TRANSMISSION);
        Ok(Finish {
            // MToon says that it is unlit only for readers that don't know it.
            receives: source.extensions.unlit.is_none() || toon.is_some(),
            casts_backs: source.double_sided,
            blends: source.alpha_mode.as_deref() == Some("BLEND") || glass.is_some(),
            opacity: glass.map_or(1.0, |share| 1.0 - share * (1.0 - GLASS_OPACITY)),
            toon,
            ..Finish::default()
        })
    }

    /// `None` if only an extension holds the image, as for KTX2.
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
        Ok(Some(Texture {
            image: self
                .image(source, buffers)
                .map_err(|cause| format!("image {source}: {cause}"))?,
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            nearest: sampler.mag_filter == Some(NEAREST),
        }))
    }

    fn image(&mut self, index: usize, buffers: &Buffers) -> Result<Arc<RgbaImage>, Cause> {
        if let Some(image) = self.images.get(&index) {
            return Ok(image.clone());
        }
        let image = match self.stored(index, buffers)? {
            Stored::Inside(bytes) => self.files.images.decode(&bytes)?,
            Stored::File(path) => self.files.image(&path)?,
        };
        self.images.insert(index, image.clone());
        Ok(image)
    }

    /// Of every image that [`get`](Self::get) may decode, from its header.
    pub fn image_sizes(&mut self, buffers: &Buffers) -> Result<Vec<ImageSize>, Cause> {
        let document = self.document;
        let bases = document.used_materials();
        let bases = bases.filter_map(|material| Some(material.base().texture.as_ref()?.index));
        let shades = document.used_material_indices();
        let shades = shades.filter_map(|index| toon::shade(document, index)?.texture);
        let textures = bases.chain(shades).filter_map(|index| document.textures.get(index));
        let images: BTreeSet<usize> = textures.filter_map(schema::Texture::image).collect();
        let mut size = |index| match self.stored(index, buffers)? {
            Stored::Inside(bytes) => Ok((None, image_size(&bytes)?)),
            Stored::File(path) => self.files.image_size(&path).map(|size| (Some(path), size)),
        };
        let named = |index| size(index).map_err(|cause| format!("image {index}: {cause}"));
        images.into_iter().map(named).collect()
    }

    fn stored<'b>(&mut self, index: usize, buffers: &'b Buffers) -> Result<Stored<'b>, Cause> {
        let source = item(&self.document.images, index, "image")?;
        Ok(match (source.buffer_view, &source.uri) {
            (Some(view), _) => Stored::Inside(buffers.view(view)?.into()),
            (None, Some(uri)) => match Uri::parse(uri, self.model, self.files)? {
                Uri::Data(bytes) => Stored::Inside(bytes.into()),
                Uri::File(path) => Stored::File(path),
            },
            (None, None) => return Err("it has neither a URI nor a buffer view".into()),
        })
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
