//! Boxes, planes and spheres, one unit across, so that shapes of every size can share them.

use std::f32::consts::{PI, TAU};

use glam::{UVec3, Vec2, Vec3};
use standee_pose::{Geometry, Vertex};

/// Longer triangles rasterise too imprecisely in `f32` to match their own shadow.
const LONGEST_EDGE: f32 = 64.0;
const MOST_CELLS: f32 = 64.0;
const SPHERE_CELLS: [u32; 2] = [64, 32];

/// A mesh that needs no file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Six faces.
    Box,
    /// One face, toward +Y.
    Plane,
    /// A ball, which an uneven size stretches.
    Sphere,
}

/// All that a shape's geometry depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tessellation {
    pub shape: Shape,
    cells: UVec3,
    /// The bits of the shape's size in art pixels, or zeros.
    pixels: [u32; 3],
    texture_size: [u32; 2],
}

impl Tessellation {
    /// For a shape that is `size` metres across in the world.
    pub fn new(shape: Shape, size: Vec3) -> Self {
        let cells = match shape {
            Shape::Sphere => UVec3::ONE,
            _ => (size / LONGEST_EDGE).ceil().clamp(Vec3::ONE, Vec3::splat(MOST_CELLS)).as_uvec3(),
        };
        Self { shape, cells, pixels: [0; 3], texture_size: [1; 2] }
    }

    /// Tiles a texture from the shape's centre, when it is `pixels` art pixels across.
    pub fn textured(self, pixels: Vec3, texture_size: [u32; 2]) -> Self {
        Self { pixels: pixels.to_array().map(f32::to_bits), texture_size, ..self }
    }

    pub fn build(&self) -> Geometry {
        const X: Vec3 = Vec3::X;
        const Y: Vec3 = Vec3::Y;
        const Z: Vec3 = Vec3::Z;
        let mut geometry = Geometry::default();
        match self.shape {
            Shape::Plane => self.add_face(&mut geometry, X, -Z, 0.0),
            Shape::Box => {
                for (right, up) in [(X, Y), (-X, Y), (-Z, Y), (Z, Y), (X, -Z), (X, Z)] {
                    self.add_face(&mut geometry, right, up, 0.5);
                }
            }
            Shape::Sphere => self.add_sphere(&mut geometry),
        }
        geometry
    }

    fn pixels(&self) -> Vec3 {
        self.pixels.map(f32::from_bits).into()
    }

    /// `pixel` is right and up from the texture's top left.
    fn vertex(&self, position: Vec3, normal: Vec3, pixel: Vec2) -> Vertex {
        let [width, height] = self.texture_size.map(|side| side as f32);
        Vertex {
            position: position.into(),
            normal: normal.into(),
            uv: [pixel.x / width, -pixel.y / height],
            color: [1.0; 4],
        }
    }

    fn add_face(&self, geometry: &mut Geometry, right: Vec3, up: Vec3, distance: f32) {
        let normal = right.cross(up);
        let cells = self.cells.as_vec3();
        add_grid(
            geometry,
            [right, up].map(|axis| cells.dot(axis.abs()) as u32),
            |[column, row]| {
                // Counting from the centre gives neighbouring faces the very same edge, so no crack opens.
                let along = |axis: Vec3, step: u32| axis * ((step as f32 - 0.5 * cells) / cells);
                let position = along(right, column) + along(up, row) + distance * normal;
                let pixel = position * self.pixels();
                self.vertex(position, normal, Vec2::new(pixel.dot(right), pixel.dot(up)))
            },
        );
    }

    fn add_sphere(&self, geometry: &mut Geometry) {
        let [columns, rows] = SPHERE_CELLS;
        add_grid(geometry, SPHERE_CELLS, |[column, row]| {
            let longitude = |column: u32| TAU * (column as f32 / columns as f32 - 0.5);
            let latitude = PI * (row as f32 / rows as f32 - 0.5);
            // The seam and the poles close exactly.
            let (east, ahead) = longitude(column % columns).sin_cos();
            let ring = if row % rows == 0 { 0.0 } else { latitude.cos() };
            let normal = Vec3::new(east * ring, latitude.sin(), ahead * ring);
            let pixel = Vec2::new(longitude(column), latitude) * 0.5 * self.pixels().truncate();
            self.vertex(0.5 * normal, normal, pixel)
        });
    }
}

/// Columns run right and rows up, seen from the front. Triangles that close to a line are left out.
fn add_grid(
    geometry: &mut Geometry,
    [columns, rows]: [u32; 2],
    vertex: impl Fn([u32; 2]) -> Vertex,
) {
    let first = geometry.vertices.len() as u32;
    let corners = (0..=rows).flat_map(|row| (0..=columns).map(move |column| [column, row]));
    geometry.vertices.extend(corners.map(vertex));
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let low = first + row * (columns + 1) + column;
        let high = low + columns + 1;
        for triangle in [[low, low + 1, high + 1], [low, high + 1, high]] {
            let [a, b, c] = triangle.map(|index| geometry.vertices[index as usize].position);
            if a != b && b != c {
                geometry.indices.extend(triangle);
            }
        }
    }
}
