//! Holds a model to the limits by what its JSON declares, before any buffer is read.
//!
//! These counts are never more than the true ones, which the loader checks as it goes.

use super::schema::{Document, Primitive};
use crate::{
    error::Cause,
    limits::{self, Budget},
};

pub(super) fn check(document: &Document) -> Result<(), Cause> {
    let count = |accessor: usize| document.accessors.get(accessor).map_or(0, |found| found.count);
    let mut numbers = Budget::new(limits::MODEL_NUMBERS);
    let mut read = |accessor: usize| {
        let width = document.accessors.get(accessor).and_then(|found| found.width());
        numbers.spend(count(accessor).saturating_mul(width.unwrap_or(0)))
    };

    let mut vertices = Budget::new(limits::VERTICES);
    let mut parts_in_meshes = Vec::new();
    for mesh in &document.meshes {
        let mut parts: usize = 0;
        for primitive in &mesh.primitives {
            let Some(positions) = primitive.triangle_positions() else {
                continue;
            };
            parts += 1;
            // With no normals, each corner becomes a vertex of its own.
            let is_flat = !primitive.attributes.contains_key("NORMAL");
            let corners = primitive.indices.filter(|_| is_flat).map_or(0, count);
            vertices.spend(count(positions).max(corners / 3 * 3))?;
            accessors_read(primitive).try_for_each(&mut read)?;
        }
        parts_in_meshes.push(parts);
    }
    for animation in &document.animations {
        for channel in &animation.channels {
            if channel.target.property().is_some()
                && let Some(sampler) = animation.samplers.get(channel.sampler)
            {
                read(sampler.input)?;
                read(sampler.output)?;
            }
        }
    }

    let mut parts = Budget::new(limits::PARTS);
    for node in &document.nodes {
        let instancing = node.extensions.instancing.iter();
        let accessors = instancing.flat_map(|instancing| instancing.attributes.values());
        let instances = accessors.copied().map(count).fold(1, usize::max);
        if let Some(in_mesh) = node.mesh.and_then(|mesh| parts_in_meshes.get(mesh)) {
            parts.spend(in_mesh.saturating_mul(instances))?;
        }
    }
    Ok(())
}

fn accessors_read(primitive: &Primitive) -> impl Iterator<Item = usize> {
    const ALWAYS_READ: [&str; 4] = ["POSITION", "NORMAL", "JOINTS_", "WEIGHTS_"];
    let attributes = primitive.targets.iter().chain([&primitive.attributes]);
    attributes
        .flat_map(|attributes| attributes.iter())
        .filter(|(name, _)| ALWAYS_READ.iter().any(|read| name.starts_with(read)))
        .map(|(_, &accessor)| accessor)
        .chain(primitive.indices)
}
