//! What of a glTF file is refused, and what is left out.

use std::collections::BTreeSet;

use super::schema::{Document, Material};
use crate::error::Cause;

/// The extensions that are read.
const SUPPORTED: [&str; 13] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "VRMC_materials_mtoon",
];
/// Families of extensions that a shadow can do without, by the word after the vendor's prefix.
const SHADING_ONLY: [&str; 5] = ["materials", "texture", "lights", "techniques", "xmp"];

pub(super) fn check(document: &Document) -> Result<(), Cause> {
    if !document.asset.version.starts_with("2.") {
        return Err(format!(
            "its glTF version is {:?}, and only 2 is supported",
            document.asset.version
        ));
    }
    let harmless = |name: &str| {
        let family = name.split('_').nth(1);
        // VRM's extensions describe an avatar that is a whole glTF model without them.
        name.starts_with("VRM") || family.is_some_and(|family| SHADING_ONLY.contains(&family))
    };
    match unsupported(&document.extensions_required).find(|name| !harmless(name)) {
        Some(name) => Err(format!("it requires the extension {name}, which isn't supported")),
        None => Ok(()),
    }
}

fn unsupported(extensions: &[String]) -> impl Iterator<Item = &str> {
    let names = extensions.iter().map(String::as_str);
    names.filter(|name| !SUPPORTED.contains(name))
}

/// Everything in the file that the loader passes over, as a list in words. `None` if there is nothing.
pub(super) fn left_out(document: &Document) -> Option<String> {
    let primitives = || document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let any_material = |has: &dyn Fn(&Material) -> bool| document.used_materials().any(has);
    let lacks_image = |material: &Material| {
        let info = material.base().texture.as_ref();
        let texture = info.and_then(|info| document.textures.get(info.index));
        texture.is_some_and(|texture| texture.image().is_none())
    };
    let mut channels = document.animations.iter().flat_map(|clip| &clip.channels);
    let mut lights = document.extensions.punctual.lights.iter();
    let kinds = [
        ("points and lines", primitives().any(|primitive| !primitive.is_triangles())),
        (
            "primitives with no positions",
            primitives().any(|primitive| !primitive.attributes.contains_key("POSITION")),
        ),
        ("colour textures that aren't PNG, JPEG or WebP", any_material(&lacks_image)),
        ("normal maps", any_material(&|material| material.normal_texture.is_some())),
        ("occlusion maps", any_material(&|material| material.occlusion_texture.is_some())),
        (
            "metal and roughness maps",
            any_material(&|material| material.base().shine_texture.is_some()),
        ),
        ("glow maps", any_material(&|material| material.emissive_texture.is_some())),
        (
            "animation of anything but nodes",
            channels.any(|channel| channel.target.property().is_none()),
        ),
        ("directional lights", lights.any(|light| light.kind == "directional")),
        ("cameras", !document.cameras.is_empty()),
        ("scenes other than its default", document.scenes.len() > 1),
    ];
    let kinds = kinds.into_iter().filter_map(|(kind, is_there)| is_there.then_some(kind));
    let extensions: BTreeSet<&str> = unsupported(&document.extensions_used)
        .chain(unsupported(&document.extensions_required))
        .collect();
    let all: Vec<&str> = kinds.chain(extensions).collect();
    (!all.is_empty()).then(|| all.join("; "))
}
