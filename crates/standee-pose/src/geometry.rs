//! Triangles and what they look like.

use std::sync::Arc;

use image::RgbaImage;

/// A corner of a triangle, laid out for a vertex buffer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vertex {
    /// In its part's local space.
    pub position: [f32; 3],
    /// Of unit length.
    pub normal: [f32; 3],
    /// Into the material's texture, from its top left, with any texture transform applied.
    pub uv: [f32; 2],
    /// Linear. Multiplies the material's colour.
    pub color: [f32; 4],
}

/// A list of triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, counter-clockwise from the front. Each is within `vertices`.
    pub indices: Vec<u32>,
}

/// What a surface looks like.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    /// Linear, with alpha.
    pub color: [f32; 4],
    /// Multiplies the colour.
    pub texture: Option<Texture>,
    /// Linear light that the surface gives off.
    pub emissive: [f32; 3],
    /// Where alpha is under this, the surface is a hole. `None` ignores alpha.
    pub alpha_cutoff: Option<f32>,
    /// Whether it is seen from behind too.
    pub double_sided: bool,
    /// Whether it shows its colour whatever the light.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            color: [1.0; 4],
            texture: None,
            emissive: [0.0; 3],
            alpha_cutoff: None,
            double_sided: false,
            unlit: false,
        }
    }
}

/// An image and how to sample it.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// In sRGB, with straight alpha.
    pub image: Arc<RgbaImage>,
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Whether texels show as squares rather than blend.
    pub nearest: bool,
}

/// What a texture shows beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Itself again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// Its last texel.
    Clamp,
}
