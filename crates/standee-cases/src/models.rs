//! Small glTF models, made of boxes and sheets.

use glam::Vec3;

use crate::Set;
use crate::set::toward;

/// A node with a mesh and a material of its own.
pub struct Piece {
    pub name: &'static str,
    pub triangles: Vec<[Vec3; 3]>,
    /// The members of its material's JSON.
    pub material: String,
}

impl Piece {
    /// A box, whose faces are seen from outside.
    pub fn block(name: &'static str, size: [f32; 3], middle: [f32; 3]) -> Self {
        let face = |(axis, side): (usize, f32)| {
            let [out, right, up] =
                [0, 1, 2].map(|step| Vec3::AXES[(axis + step) % 3] * Vec3::from(size) / 2.0);
            quad(Vec3::from(middle) + side * out, side * right, up)
        };
        let faces = (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]);
        Self { name, triangles: faces.flat_map(face).collect(), material: String::new() }
    }

    /// A level square, which faces up.
    pub fn sheet(name: &'static str, side: f32, middle: [f32; 3]) -> Self {
        let triangles = quad(middle.into(), Vec3::Z * side / 2.0, Vec3::X * side / 2.0).into();
        Self { name, triangles, material: String::new() }
    }

    /// A ball of few facets, 2 m tall, which stands on the origin.
    pub fn ball(name: &'static str) -> Self {
        let at = |x: u8, y: u8| Vec3::Y + toward(30.0 * f32::from(x), 22.5 * f32::from(y) - 90.0);
        let facet = |index: u8| {
            let (x, y) = (index % 12, index / 12);
            [[at(x, y), at(x + 1, y), at(x + 1, y + 1)], [at(x, y), at(x + 1, y + 1), at(x, y + 1)]]
        };
        Self { name, triangles: (0..96).flat_map(facet).collect(), material: String::new() }
    }

    pub fn inside_out(mut self) -> Self {
        self.triangles.iter_mut().for_each(|corners| corners.reverse());
        self
    }

    pub fn of(self, material: impl Into<String>) -> Self {
        Self { material: material.into(), ..self }
    }
}

pub fn quad(middle: Vec3, right: Vec3, up: Vec3) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] = [-right - up, right - up, right + up, up - right].map(|to| middle + to);
    [[a, b, c], [a, c, d]]
}

impl Set {
    /// With one more mesh, of these pieces and inline keys.
    pub(crate) fn model(&self, name: &str, pieces: &[Piece], keys: &str) -> Self {
        let (mut bytes, mut lists) = (Vec::new(), <[Vec<String>; 5]>::default());
        for (index, Piece { name, triangles, material }) in pieces.iter().enumerate() {
            let (corners, start) = (triangles.as_flattened(), bytes.len());
            bytes.extend(corners.iter().flat_map(|at| at.to_array()).flat_map(f32::to_le_bytes));
            let standee::Aabb { min, max, .. } = standee::Aabb::around(corners.iter().copied());
            let entries = [
                format!(r#""name": "{name}", "mesh": {index}"#),
                format!(
                    r#""primitives": [{{"attributes": {{"POSITION": {index}}}, "material": {index}}}]"#
                ),
                material.clone(),
                format!(
                    r#""bufferView": {index}, "componentType": 5126, "type": "VEC3", "count": {}, "min": {min:?}, "max": {max:?}"#,
                    corners.len()
                ),
                format!(
                    r#""buffer": 0, "byteOffset": {start}, "byteLength": {}"#,
                    bytes.len() - start
                ),
            ];
            lists
                .iter_mut()
                .zip(entries)
                .for_each(|(list, entry)| list.push(format!("{{{entry}}}")));
        }
        let [nodes, meshes, materials, accessors, views] = lists.map(|list| list.join(", "));
        let model = format!(
            r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": {:?}}}], "nodes": [{nodes}],
            "meshes": [{meshes}], "materials": [{materials}], "accessors": [{accessors}], "bufferViews": [{views}],
            "buffers": [{{"uri": "{name}.bin", "byteLength": {}}}]}}"#,
            Vec::from_iter(0..pieces.len()),
            bytes.len(),
        );
        let set = self.file(&format!("{name}.bin"), bytes).file(&format!("{name}.gltf"), model);
        set.mesh(format!("{keys} name = '{name}', file = '{name}.gltf'"))
    }
}
