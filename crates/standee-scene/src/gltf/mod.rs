//! Loads `.gltf` and `.glb` files, checking all that posing relies on.

mod accessor;
mod animation;
mod buffers;
mod draco;
mod material;
mod meshopt;
mod nodes;
mod primitive;
mod schema;

use std::path::Path;

use self::{accessor::Accessors, buffers::Buffers, material::Surfaces, schema::Document};
use crate::{
    error::Cause,
    files::{Files, parse_json, unreadable},
    limits::{self, Budget},
    model::{Model, Primitive},
};

/// Extensions that change what is where, and that we implement.
const SUPPORTED: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];
/// Families of extensions that a shadow can do without, by the word after the vendor's prefix.
const SHADING_ONLY: [&str; 5] = ["materials", "texture", "lights", "techniques", "xmp"];

pub(crate) fn load(path: &Path, files: &mut Files) -> Result<Model, Cause> {
    let bytes = files.read(path)?;
    parse(&bytes, path, files).map_err(unreadable(path))
}

fn parse(bytes: &[u8], path: &Path, files: &mut Files) -> Result<Model, Cause> {
    let (json, binary_chunk) = buffers::split_chunks(bytes)?;
    let document: Document = parse_json(json)?;
    check_support(&document)?;
    let mut accessors = Accessors::new(
        &document,
        Buffers::load(&document, binary_chunk, path, files)?,
    );
    let (nodes, parents_first) = nodes::load(&document, &mut accessors)?;
    let meshes = meshes(
        &document,
        &mut accessors,
        Surfaces::new(&document, path, files),
    )?;
    let skins = each(&document.skins, "skin", |skin| {
        nodes::skin(skin, &nodes, &mut accessors)
    })?;
    let clips = each(&document.animations, "animation", |clip| {
        animation::load(clip, &nodes, &mut accessors)
    })?;
    let model = Model {
        nodes,
        parents_first,
        meshes,
        skins,
        clips,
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

fn check_support(document: &Document) -> Result<(), Cause> {
    if !document.asset.version.starts_with("2.") {
        return Err(format!(
            "its glTF version is {:?}, and only 2 is supported",
            document.asset.version
        ));
    }
    let harmless = |name: &str| {
        name.split('_')
            .nth(1)
            .is_some_and(|family| SHADING_ONLY.contains(&family))
    };
    match document
        .extensions_required
        .iter()
        .find(|name| !SUPPORTED.contains(&name.as_str()) && !harmless(name))
    {
        Some(name) => Err(format!(
            "it requires the extension {name}, which isn't supported"
        )),
        None => Ok(()),
    }
}

fn meshes(
    document: &Document,
    accessors: &mut Accessors,
    mut surfaces: Surfaces,
) -> Result<Vec<Vec<Primitive>>, Cause> {
    let mut vertex_budget = Budget::new(limits::VERTICES);
    each(&document.meshes, "mesh", |mesh| {
        let primitives = each(&mesh.primitives, "primitive", |source| {
            let surface = surfaces.get(source.material, &accessors.buffers)?;
            primitive::load(source, surface, accessors, &mut vertex_budget)
        })?;
        Ok(primitives.into_iter().flatten().collect())
    })
}

/// Checks what depends on which node shows which mesh.
fn check_placements(model: &Model) -> Result<(), Cause> {
    let mut parts = Budget::new(limits::PARTS);
    // Each node that deforms a mesh has a copy of its own.
    let mut deformed_vertices = Budget::new(limits::VERTICES);
    for node in &model.nodes {
        for primitive in node.mesh.map_or(&[][..], |mesh| &model.meshes[mesh]) {
            parts.spend(node.node_from_instances.len().max(1))?;
            if node.skin.is_some() || !node.weights.is_empty() {
                deformed_vertices.spend(primitive.geometry.vertices.len())?;
            }
            let Some(skin) = node.skin else { continue };
            for set in &primitive.influences {
                let pairs = set
                    .joints
                    .as_flattened()
                    .iter()
                    .zip(set.weights.as_flattened());
                // Exporters leave any joint in a slot that has no weight.
                if let Some(joint) = pairs
                    .filter(|(_, weight)| **weight > 0.0)
                    .map(|(&joint, _)| joint)
                    .max()
                {
                    schema::item(&model.skins[skin], joint as usize, "joint")?;
                }
            }
        }
    }
    Ok(())
}
