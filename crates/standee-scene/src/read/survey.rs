//! Adds up a scene's images from their headers, so that too many are refused before any is decoded.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use standee_sheets::plumbing::PixelCount;

use super::{
    document::Fault,
    field::{Field, Table},
    keys,
    library::{ColorKey, Library},
    sheet,
};
use crate::{
    error::Cause,
    files::{Files, identity, unreadable},
    gltf,
};

/// What a file is named as.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Model,
    Texture,
    Sheet(Option<ColorKey>),
}

pub(super) fn check_scene<'a>(scene: Table<'a>, library: &mut Library) -> Result<(), Fault> {
    let mut survey = Survey::default();
    // A crowd names one file many times.
    let mut seen = HashSet::new();
    let mut visit = |field: Field<'a>, role: Role| {
        if !seen.insert((field.text()?, role)) {
            return Ok(());
        }
        let (path, files) = (library.path(field)?, &mut library.files);
        let counted = match role {
            Role::Model => survey.add_model(&path, files),
            Role::Texture => files
                .image_size(&path)
                .and_then(|size| survey.add_image(&path, size, None).map_err(unreadable(&path))),
            Role::Sheet(color_key) => files.sheet_size(&path).and_then(|(image, size)| {
                survey.add_image(&image, size, color_key).map_err(unreadable(&path))
            }),
        };
        counted.map_err(|cause| field.fault(cause))
    };
    let sun = scene.required("sun")?.table(keys::SUN)?;
    if let Some(cookie) = sun.switched_on("cookie") {
        visit(cookie.table(keys::COOKIE)?.required("image")?, Role::Texture)?;
    }
    for mesh in scene.each("mesh")? {
        let mesh = mesh.table(keys::MESH)?;
        match (mesh.switched_on("file"), mesh.switched_on("texture")) {
            (Some(file), _) => visit(file, Role::Model)?,
            (None, Some(texture)) => visit(texture, Role::Texture)?,
            (None, None) => {}
        }
    }
    for sprite in scene.each("sprite")? {
        let sprite = sprite.table(keys::SPRITE)?;
        let color_key = sheet::color_key(sprite, None)?;
        visit(sprite.required("image")?, Role::Sheet(color_key))?;
        if let Some(normal_map) = sprite.switched_on("normal_map") {
            visit(normal_map, Role::Sheet(None))?;
        }
        for layer in sprite.each("layer")? {
            let layer = layer.table(keys::LAYER)?;
            let color_key = sheet::color_key(layer, color_key)?;
            visit(layer.required("image")?, Role::Sheet(color_key))?;
        }
    }
    Ok(())
}

/// For a model that is opened by itself.
pub(super) fn check_model(path: &Path, files: &mut Files) -> Result<(), Cause> {
    Survey::default().add_model(path, files)
}

#[derive(Default)]
struct Survey {
    pixels: PixelCount,
    /// Images by their file. One with a colour key is a copy of the one without.
    images: HashSet<(PathBuf, Option<ColorKey>)>,
    models: HashSet<PathBuf>,
}

impl Survey {
    fn add_image(
        &mut self,
        file: &Path,
        size: [u32; 2],
        color_key: Option<ColorKey>,
    ) -> Result<(), Cause> {
        for color_key in [None, color_key] {
            if self.images.insert((identity(file), color_key)) {
                self.pixels.add(size)?;
            }
        }
        Ok(())
    }

    fn add_model(&mut self, path: &Path, files: &mut Files) -> Result<(), Cause> {
        if !self.models.insert(identity(path)) {
            return Ok(());
        }
        for (file, size) in gltf::image_sizes(path, files)? {
            let counted = match file {
                Some(file) => self.add_image(&file, size, None),
                None => self.pixels.add(size),
            };
            counted.map_err(unreadable(path))?;
        }
        Ok(())
    }
}
