//! Expands primitives that use `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

use super::{
    accessor::{Accessors, Expanded},
    schema::{Attributes, Draco},
};
use crate::{error::Cause, limits};

/// Fills the accessors that `attributes` names, and returns the triangles' corners.
pub(super) fn decode(
    draco: &Draco,
    attributes: &Attributes,
    accessors: &mut Accessors,
) -> Result<Vec<u32>, Cause> {
    let most_vertices = limits::VERTICES.most as u64;
    let within = DecodeLimits::default()
        .with_max_points(most_vertices)
        .with_max_faces(2 * most_vertices)
        .with_max_decoded_bytes(limits::FILE_BYTES.most as u64);
    let mut compressed =
        DecoderBuffer::new(accessors.buffers.view(draco.buffer_view)?).with_limits(within);
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut compressed, &mut mesh)
        .map_err(|error| format!("its Draco data is corrupt: {error}"))?;

    for (name, &id) in draco.attributes.iter() {
        let Some(&accessor) = attributes.get(name) else {
            continue;
        };
        let attribute = u32::try_from(id).ok().and_then(|id| mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(|| format!("its Draco data has no {name}"))?;
        let (count, width) = (mesh.num_points(), usize::from(attribute.num_components()));
        accessors.reserve(count * width)?;
        accessors
            .expanded
            .insert(accessor, Expanded { count, numbers: attribute.read_f32s(count, width) });
    }
    accessors.reserve(3 * mesh.num_faces())?;
    Ok(mesh.faces().iter().flatten().map(|point| point.0).collect())
}
