//! Loads glTF files, checking all that posing relies on.

mod accessor;
mod animation;
mod buffers;
mod census;
mod draco;
mod glass;
mod material;
mod meshopt;
mod nodes;
mod numbers;
mod primitive;
mod schema;
mod support;
mod toon;

use std::path::Path;

use standee_sheets::plumbing::listed;

use self::{
    accessor::Accessors,
    buffers::Buffers,
    material::{ImageSize, Surfaces},
    schema::Document,
};
use crate::{
    error::Cause,
    files::{Files, extension, unreadable},
    limits::{self, Budget},
    model::{Model, Primitive},
};

/// The extensions of the files that are read. A `.vrm` is a GLB.
pub(crate) const EXTENSIONS: &[&str] = &["gltf", "glb", "vrm"];

pub(crate) fn load(path: &Path, files: &mut Files) -> Result<Model, Cause> {
    let bytes = files.read(path)?;
    parse(&bytes, path, files).map_err(unreadable(path))
}

/// The images that [`load`] would decode.
pub(crate) fn image_sizes(path: &Path, files: &mut Files) -> Result<Vec<ImageSize>, Cause> {
    let bytes = files.read(path)?;
    let sizes = open(&bytes, path).and_then(|(document, binary_chunk)| {
        let buffers = Buffers::load(&document, binary_chunk, path, files)?;
        Surfaces::new(&document, path, files).image_sizes(&buffers)
    });
    sizes.map_err(unreadable(path))
}

/// The JSON, if it is supported and within the limits, and a GLB's binary chunk.
fn open<'a>(bytes: &'a [u8], path: &Path) -> Result<(Document, &'a [u8]), Cause> {
    let (json, binary_chunk) = buffers::split_chunks(bytes)?;
    // Windows editors may start it with a byte-order mark.
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    // Parsed, `{}` may take a hundred times its size.
    limits::MODEL_OBJECTS.check(json.iter().filter(|&&byte| byte == b'{').count())?;
    let document =
        serde_json::from_slice(&numbers::with_plain_integers(json)).map_err(|error| {
            if EXTENSIONS.contains(&extension(path).as_str()) {
                error.to_string()
            } else {
                format!("it isn't glTF. A model is one of: {}", listed(EXTENSIONS))
            }
        })?;
    support::check(&document)?;
    census::check(&document)?;
    Ok((document, binary_chunk))
}

fn parse(bytes: &[u8], path: &Path, files: &mut Files) -> Result<Model, Cause> {
    let (document, binary_chunk) = open(bytes, path)?;
    if let Some(list) = support::left_out(&document) {
        files.warn(path, &format!("left out: {list}"));
    }
    let mut buffers = Buffers::load(&document, binary_chunk, path, files)?;
    buffers.expand()?;
    let mut accessors = Accessors::new(&document, buffers);
    let (nodes, parents_first) = nodes::load(&document, &mut accessors)?;
    let meshes = meshes(&document, &mut accessors, Surfaces::new(&document, path, files))?;
    let skins = each(&document.skins, "skin", |skin| nodes::skin(skin, &nodes, &mut accessors))?;
    let clips = each(&document.animations, "animation", |clip| {
        animation::load(clip, &nodes, &mut accessors)
    })?;
    let model = Model {
        nodes,
        parents_first,
        meshes,
        skins,
        clips,
        faces_away: document.extensions.old_vrm.is_some(),
    };
    check_placements(&model)?;
    Ok(model)
}

/// Loads every item of a list, and says which one failed.
fn each<S, T>(
    list: &[S],
    kind: &str,
    mut load: impl FnMut(&S) -> Result<T, Cause>,
) -> Result<Vec<T>, Cause> {
    let load = |(index, source)| load(source).map_err(|cause| format!("{kind} {index}: {cause}"));
    list.iter().enumerate().map(load).collect()
}

fn meshes(
    document: &Document,
    accessors: &mut Accessors,
    mut surfaces: Surfaces,
) -> Result<Vec<Vec<Primitive>>, Cause> {
    let mut vertex_budget = Budget::new(limits::VERTICES);
    each(&document.meshes, "mesh", |mesh| {
        let primitives = each(&mesh.primitives, "primitive", |source| {
            let mut surface = surfaces.get(source.material, &accessors.buffers)?;
            let glass = surface.glass.take();
            let main = primitive::load(source, surface, accessors, &mut vertex_budget)?;
            let glass = main.as_ref().zip(glass).map(|(main, (material, finish))| Primitive {
                material,
                finish,
                ..main.clone()
            });
            Ok([main, glass])
        })?;
        Ok(primitives.into_iter().flatten().flatten().collect())
    })
}

/// Checks what depends on which node shows which mesh.
fn check_placements(model: &Model) -> Result<(), Cause> {
    // Each node that deforms a mesh has a copy of its own.
    let mut deformed_vertices = Budget::new(limits::VERTICES);
    for node in &model.nodes {
        for primitive in node.mesh.map_or(&[][..], |mesh| &model.meshes[mesh]) {
            if node.skin.is_some() || !node.weights.is_empty() {
                deformed_vertices.spend(primitive.geometry.vertices.len())?;
            }
            let Some(skin) = node.skin else { continue };
            for set in &primitive.influences {
                let pairs = set.joints.as_flattened().iter().zip(set.weights.as_flattened());
                // Exporters leave any joint in a slot that has no weight.
                if let Some(joint) =
                    pairs.filter(|(_, weight)| **weight > 0.0).map(|(&joint, _)| joint).max()
                {
                    schema::item(&model.skins[skin], joint as usize, "joint")?;
                }
            }
        }
    }
    Ok(())
}
