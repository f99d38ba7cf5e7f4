//! Reading a mesh's triangles on the CPU.

use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

pub(crate) struct Triangles<'a> {
    pub positions: &'a [[f32; 3]],
    indices: Option<&'a Indices>,
    is_strip: bool,
}

impl<'a> Triangles<'a> {
    /// `None` if it is of lines or points, or if only the GPU has its vertices.
    pub fn of(mesh: &'a Mesh) -> Option<Self> {
        Some(Self {
            positions: mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?,
            indices: mesh.try_indices_option().ok()?,
            is_strip: match mesh.primitive_topology() {
                PrimitiveTopology::TriangleList => false,
                PrimitiveTopology::TriangleStrip => true,
                _ => return None,
            },
        })
    }

    pub fn count(&self) -> usize {
        let corners = self.indices.map_or(self.positions.len(), Indices::len);
        if self.is_strip { corners.saturating_sub(2) } else { corners / 3 }
    }

    /// Its vertices, counter-clockwise from the front. `None` if the mesh lacks one of them.
    pub fn vertices(&self, triangle: usize) -> Option<[usize; 3]> {
        let corners = match self.is_strip {
            true => [0, 1 + triangle % 2, 2 - triangle % 2].map(|step| triangle + step),
            false => [0, 1, 2].map(|step| 3 * triangle + step),
        };
        let [a, b, c] = corners.map(|corner| {
            let vertex = match self.indices {
                Some(Indices::U16(indices)) => (*indices.get(corner)?).into(),
                Some(Indices::U32(indices)) => *indices.get(corner)? as usize,
                None => corner,
            };
            (vertex < self.positions.len()).then_some(vertex)
        });
        Some([a?, b?, c?])
    }

    pub fn corners(&self, triangle: usize) -> Option<[[f32; 3]; 3]> {
        Some(self.vertices(triangle)?.map(|vertex| self.positions[vertex]))
    }
}
