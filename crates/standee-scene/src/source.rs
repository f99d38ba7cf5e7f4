//! Where each object's art comes from, for a program that writes the scene in another form.

use glam::Vec3;
use standee_sheets::plumbing::Grid;

use crate::{model::NodeRules, shapes::Shape};

/// The keys by which a sprite or a layer names its art. Paths are as the scene writes them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetSource {
    /// Its `image`.
    pub path: String,
    /// Whether that file says where its frames are. If not it is a still image, which `grid` cuts.
    pub lists_frames: bool,
    /// Its `frame_size`, `margin` and `spacing`.
    pub grid: Grid,
    /// The left, top, width and height of the part of each frame that is shown.
    pub rect: Option<[u32; 4]>,
    /// The sRGB colour that is clear.
    pub color_key: Option<[u8; 3]>,
    /// Whether each frame's pivot is its middle.
    pub is_centered: bool,
    /// Whether its pivot is found from its lowest pixels.
    pub stands_on_feet: bool,
    /// The file's tag that it plays.
    pub tag: Option<String>,
    /// Its `normal_map`.
    pub normal_map: Option<String>,
    /// Its `glow_map`.
    pub glow_map: Option<String>,
}

/// What a mesh is made from. Paths are as the scene writes them.
#[derive(Clone, Debug)]
pub enum MeshSource {
    /// A `shape`.
    Shape {
        /// Which one.
        shape: Shape,
        /// In metres, before the mesh's scale.
        size: Vec3,
        /// The art that tiles it.
        texture: Option<String>,
    },
    /// A `file`.
    Model {
        /// The model's.
        path: String,
        /// The index of the clip that it plays.
        clip: Option<usize>,
        /// Its nodes that are treated otherwise than the rest.
        rules: NodeRules,
    },
}
