//! Turns a glTF primitive into a triangle list with normals.

use std::sync::Arc;

use standee_pose::{Geometry, Vertex};

use super::{
    accessor::Accessors,
    draco,
    material::Surface,
    schema::{self, Attributes, TRIANGLES},
};
use crate::{
    error::Cause,
    geometry::{set_flat_normals, unit_normal},
    limits::Budget,
    model::{Influences, MorphTarget, Primitive},
};

const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

/// `None` for points and lines, and where there are no triangles.
pub(super) fn load(
    source: &schema::Primitive,
    surface: Surface,
    accessors: &mut Accessors,
    vertex_budget: &mut Budget,
) -> Result<Option<Primitive>, Cause> {
    let mode = source.mode.unwrap_or(TRIANGLES);
    let Some(positions) = source.triangle_positions() else {
        return Ok(None);
    };
    let compressed = source.extensions.draco.as_ref();
    let expanded =
        compressed.map(|draco| draco::decode(draco, &source.attributes, accessors)).transpose()?;
    let count = accessors.count(positions)?;
    vertex_budget.spend(count)?;
    let (mode, corners) = match (expanded, source.indices) {
        (Some(corners), _) => (TRIANGLES, corners),
        (None, Some(accessor)) => (mode, accessors.indices::<1>(accessor)?.into_flattened()),
        (None, None) => (mode, (0..count as u32).collect()),
    };
    if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
        return Err(format!("vertex index {index} is out of range: there are {count}"));
    }
    accessors.reserve(if mode == TRIANGLES { 0 } else { 3 * corners.len() })?;
    let mut indices = triangle_list(mode, corners)?;
    if indices.is_empty() {
        return Ok(None);
    }

    // Flat normals differ from triangle to triangle, so no vertex can be shared.
    let flat = !source.attributes.contains_key("NORMAL");
    let mut unshared = None;
    if flat {
        vertex_budget.spend(indices.len().saturating_sub(count))?;
        let in_order = (0..indices.len() as u32).collect();
        unshared = Some(std::mem::replace(&mut indices, in_order));
    }
    let mut reader = AttributeReader { accessors, count, unshared };
    let mut vertices = reader.vertices(&source.attributes, &surface)?;
    if flat {
        set_flat_normals(&mut vertices);
    }
    let targets = source.targets.iter().map(|target| reader.morph_target(target));
    Ok(Some(Primitive {
        targets: targets.collect::<Result<_, _>>()?,
        influences: reader.influences(&source.attributes)?,
        geometry: Arc::new(Geometry { vertices, indices }),
        material: surface.material,
        finish: surface.finish,
        flat,
    }))
}

fn triangle_list(mode: u32, mut corners: Vec<u32>) -> Result<Vec<u32>, Cause> {
    let steps = 0..corners.len().saturating_sub(2);
    Ok(match mode {
        TRIANGLES => {
            corners.truncate(corners.len() / 3 * 3);
            corners
        }
        TRIANGLE_STRIP => {
            steps.flat_map(|i| [i, i + 1 + i % 2, i + 2 - i % 2]).map(|i| corners[i]).collect()
        }
        TRIANGLE_FAN => steps.flat_map(|i| [i + 1, i + 2, 0]).map(|i| corners[i]).collect(),
        _ => return Err(format!("primitive mode {mode} is unknown")),
    })
}

/// Quantised weights don't sum to 1.
fn normalize_weights(sets: &mut [Influences]) {
    for vertex in 0..sets.first().map_or(0, |set| set.weights.len()) {
        let weights = sets.iter().flat_map(|set| set.weights[vertex]);
        let total: f64 = weights.map(|weight| f64::from(weight.max(0.0))).sum();
        for weight in sets.iter_mut().flat_map(|set| &mut set.weights[vertex]) {
            *weight = if *weight > 0.0 { (f64::from(*weight) / total) as f32 } else { 0.0 };
        }
    }
}

/// Reads attributes with one value for each final vertex.
struct AttributeReader<'a, 'file> {
    accessors: &'a mut Accessors<'file>,
    /// How many vertices the file stores.
    count: usize,
    /// The stored vertex behind each final one, where they differ.
    unshared: Option<Vec<u32>>,
}

impl AttributeReader<'_, '_> {
    fn vertices(
        &mut self,
        attributes: &Attributes,
        surface: &Surface,
    ) -> Result<Vec<Vertex>, Cause> {
        let positions = self.floats(attributes, "POSITION")?;
        let normals = self.floats(attributes, "NORMAL")?;
        let uvs = self.floats(attributes, &format!("TEXCOORD_{}", surface.mapping.uv_set))?;
        let colors = match attributes.get("COLOR_0") {
            // MToon ignores them, so avatars keep other data there.
            _ if surface.finish.toon.is_some() => Vec::new(),
            Some(&accessor) if self.accessors.describe(accessor)?.shape == "VEC3" => {
                let colors = self.floats(attributes, "COLOR_0")?.into_iter();
                colors.map(|[r, g, b]| [r, g, b, 1.0]).collect()
            }
            _ => self.floats(attributes, "COLOR_0")?,
        };
        let vertex = |(i, position)| Vertex {
            position,
            normal: unit_normal(normals.get(i).copied().unwrap_or([0.0; 3]).into()),
            uv: surface
                .mapping
                .texture_from_uv
                .transform_point2(uvs.get(i).copied().unwrap_or([0.0; 2]).into())
                .into(),
            color: colors.get(i).copied().unwrap_or([1.0; 4]),
        };
        let vertices: Vec<Vertex> = positions.into_iter().enumerate().map(vertex).collect();
        if !vertices.iter().flat_map(|vertex| vertex.uv).all(f32::is_finite) {
            return Err("its texture transform is infinite".into());
        }
        Ok(vertices)
    }

    fn morph_target(&mut self, attributes: &Attributes) -> Result<MorphTarget, Cause> {
        Ok(MorphTarget {
            positions: self.floats(attributes, "POSITION")?,
            normals: self.floats(attributes, "NORMAL")?,
        })
    }

    fn influences(&mut self, attributes: &Attributes) -> Result<Vec<Influences>, Cause> {
        let mut sets = Vec::new();
        while let Some(&accessor) = attributes.get(&format!("JOINTS_{}", sets.len())) {
            let name = format!("WEIGHTS_{}", sets.len());
            let weights = self.floats(attributes, &name)?;
            if weights.is_empty() {
                return Err(format!("it has joints but no {name}"));
            }
            let joints = self.accessors.indices(accessor)?;
            sets.push(Influences { joints: self.per_vertex(joints, "JOINTS")?, weights });
        }
        normalize_weights(&mut sets);
        Ok(sets)
    }

    /// Empty if the attribute is absent.
    fn floats<const N: usize>(
        &mut self,
        attributes: &Attributes,
        name: &str,
    ) -> Result<Vec<[f32; N]>, Cause> {
        let Some(&accessor) = attributes.get(name) else {
            return Ok(Vec::new());
        };
        let stored = self.accessors.floats(accessor)?;
        self.per_vertex(stored, name)
    }

    fn per_vertex<T: Copy, const N: usize>(
        &mut self,
        stored: Vec<[T; N]>,
        name: &str,
    ) -> Result<Vec<[T; N]>, Cause> {
        if stored.len() != self.count {
            return Err(format!("it has {} vertices but {} of {name}", self.count, stored.len()));
        }
        let Some(unshared) = &self.unshared else {
            return Ok(stored);
        };
        self.accessors.reserve(unshared.len() * N)?;
        Ok(unshared.iter().map(|&index| stored[index as usize]).collect())
    }
}
