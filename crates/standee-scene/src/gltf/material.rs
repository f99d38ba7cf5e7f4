//! Reduces glTF materials to a base colour, a glow and a cut-out.

use std::{collections::HashMap, path::Path, sync::Arc};

use glam::{Affine2, Vec2, Vec3};
use image::RgbaImage;

use super::{
    buffers::{Buffers, Uri},
    schema::{self, Document, item},
};
use crate::{Material, Texture, Wrap, error::Cause, files::Files, geometry::ALPHA_CUTOFF};

/// A material, and how a primitive's vertices address its texture.
#[derive(Clone, Default)]
pub(super) struct Surface {
    pub material: Arc<Material>,
    pub uv_set: u32,
    pub texture_from_uv: Affine2,
}

/// Loads the materials that are used, and only their base colour images, once each.
pub(super) struct Surfaces<'a> {
    document: &'a Document,
    model: &'a Path,
    files: &'a mut Files,
    surfaces: HashMap<Option<usize>, Surface>,
    images: HashMap<usize, Arc<RgbaImage>>,
}

impl<'a> Surfaces<'a> {
    pub fn new(document: &'a Document, model: &'a Path, files: &'a mut Files) -> Self {
        Self {
            document,
            model,
            files,
            surfaces: HashMap::new(),
            images: HashMap::new(),
        }
    }

    pub fn get(&mut self, material: Option<usize>, buffers: &Buffers) -> Result<Surface, Cause> {
        if let Some(surface) = self.surfaces.get(&material) {
            return Ok(surface.clone());
        }
        let surface = match material {
            Some(index) => {
                self.load(item(&self.document.materials, index, "material")?, buffers)?
            }
            None => Surface::default(),
        };
        self.surfaces.insert(material, surface.clone());
        Ok(surface)
    }

    fn load(&mut self, source: &schema::Material, buffers: &Buffers) -> Result<Surface, Cause> {
        let base = source
            .extensions
            .diffuse
            .as_ref()
            .unwrap_or(&source.pbr_metallic_roughness);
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
            unlit: source.extensions.unlit.is_some(),
        };
        if !material
            .color
            .iter()
            .chain(&material.emissive)
            .all(|channel| channel.is_finite())
        {
            return Err("a material's colour is infinite".into());
        }
        let Some(info) = &base.texture else {
            return Ok(Surface {
                material: Arc::new(material),
                ..Surface::default()
            });
        };
        material.texture = self.texture(info.index, buffers)?;
        let transform = &info.extensions.transform;
        Ok(Surface {
            material: Arc::new(material),
            uv_set: transform.tex_coord.unwrap_or(info.tex_coord),
            // The rotation is counter-clockwise as seen, and v points down.
            texture_from_uv: Affine2::from_scale_angle_translation(
                transform.scale.map_or(Vec2::ONE, Vec2::from),
                -transform.rotation,
                transform.offset.into(),
            ),
        })
    }

    /// `None` if only an extension holds the image, as for WebP and KTX2.
    fn texture(&mut self, index: usize, buffers: &Buffers) -> Result<Option<Texture>, Cause> {
        const NEAREST: u32 = 9728;
        const CLAMP_TO_EDGE: u32 = 33071;
        const MIRRORED_REPEAT: u32 = 33648;
        let texture = item(&self.document.textures, index, "texture")?;
        let Some(source) = texture.source else {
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
        let source = item(&self.document.images, index, "image")?;
        let image = match (source.buffer_view, &source.uri) {
            (Some(view), _) => self.files.images.decode(buffers.view(view)?)?,
            (None, Some(uri)) => match Uri::parse(uri, self.model)? {
                Uri::Data(bytes) => self.files.images.decode(&bytes)?,
                Uri::File(path) => self.files.image(&path)?,
            },
            (None, None) => return Err("it has neither a URI nor a buffer view".into()),
        };
        self.images.insert(index, image.clone());
        Ok(image)
    }
}

fn emissive(source: &schema::Material) -> Vec3 {
    // A glow map lights a few spots. Its factor alone would light the whole surface.
    if source.emissive_texture.is_some() {
        return Vec3::ZERO;
    }
    let strength = source
        .extensions
        .emissive
        .as_ref()
        .and_then(|extension| extension.emissive_strength);
    Vec3::from(source.emissive_factor) * strength.unwrap_or(1.0)
}
