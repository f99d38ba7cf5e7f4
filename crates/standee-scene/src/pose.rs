//! A scene at one instant: all that a renderer or the ray tracer needs.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use image::RgbaImage;

use crate::{Geometry, Material, Sheet, Vertex};

/// A scene at one instant, with every animation applied. See also its [`extras`](Self::extras).
#[derive(Clone, Debug)]
pub struct Pose {
    /// One for each panel of the picture, from left to right. Never empty.
    pub viewpoints: Vec<Viewpoint>,
    /// The sun's direction and shadow settings.
    pub sun: standee::Sun,
    /// The image that `sun.cookie` places.
    pub cookie: Option<Arc<RgbaImage>>,
    /// The sun's linear colour times its intensity.
    pub sunlight: Vec3,
    /// The ambient light's linear colour times its intensity.
    pub ambient: Vec3,
    /// The background.
    pub sky: Sky,
    /// Point and spot lights.
    pub lights: Vec<Light>,
    /// Every visible piece of every mesh, in an order that doesn't change with time.
    pub parts: Vec<Part>,
    /// The sprites, grouped by sheet.
    pub crowds: Vec<Crowd>,
    /// Dark spots below sprites.
    pub blobs: Vec<standee::Blob>,
    /// The objects that ask for a unique shadow. Their ids index `names`.
    pub characters: Vec<standee::Character>,
    /// Each object's name: the meshes, then the sprites.
    pub names: Arc<[String]>,
}

impl Pose {
    /// The columns that a viewpoint fills in a picture of `width` pixels.
    pub fn panel_columns(&self, viewpoint: usize, width: u32) -> std::ops::Range<u32> {
        let edge = |panel: usize| (panel * width as usize / self.viewpoints.len()) as u32;
        edge(viewpoint)..edge(viewpoint + 1)
    }
}

/// A camera, before the picture's shape is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// Where it stands.
    pub position: Vec3,
    /// What it looks at.
    pub target: Vec3,
    /// How much it sees.
    pub lens: standee::Lens,
}

impl Viewpoint {
    /// The camera for a picture whose width is `aspect` times its height.
    pub fn camera(&self, aspect: f32) -> standee::Camera {
        standee::Camera::looking_at(self.position, self.target, self.lens, aspect)
    }

    /// The distance to a perspective lens's near plane. GL passes depth through -1..1, so there
    /// far surfaces merge unless that plane is far too.
    #[doc(hidden)]
    pub fn near_distance(&self, is_gl: bool) -> f32 {
        let share = if is_gl { 0.04 } else { 0.001 };
        share * self.position.distance(self.target)
    }
}

/// The background's linear colours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Straight up.
    pub zenith: Vec3,
    /// At and below the horizon.
    pub horizon: Vec3,
    /// The distance at which half of a surface's colour is the horizon's.
    pub haze: Option<f32>,
}

/// A point or spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it hangs.
    pub position: Vec3,
    /// Its linear colour times what it gives at 1 m.
    pub color: Vec3,
    /// Where it has faded to nothing.
    pub range: f32,
    /// A spot's cone; `None` for a point light.
    pub cone: Option<Cone>,
    /// Whether it casts shadows.
    pub shadow: bool,
}

/// Where a spot light shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// The unit axis.
    pub direction: Vec3,
    /// Radians from the axis to the rim, under a quarter turn.
    pub angle: f32,
}

/// Triangles of one material, placed in the world.
#[derive(Clone, Debug)]
pub struct Part {
    /// The index of its object in [`Pose::names`].
    pub object: usize,
    /// The triangles at rest. Parts that look alike share one allocation, from pose to pose too.
    pub geometry: Arc<Geometry>,
    /// Replaces the geometry's vertices when a skin or morph target has moved them.
    /// While they hold still, every pose shares one allocation.
    pub deformed: Option<Arc<[Vertex]>>,
    /// Shared as the geometry is.
    pub material: Arc<Material>,
    /// Multiplies the material's linear colour.
    pub color: Vec3,
    /// May mirror, which reverses the winding.
    pub world_from_local: Affine3A,
    /// Holds the posed vertices.
    pub world_bounds: standee::Aabb,
    /// Whether a clip or a path moves it, or it turns with its [card](crate::Extras::mesh_cards).
    pub moves: bool,
}

impl Part {
    /// The posed vertices, in local space.
    pub fn vertices(&self) -> &[Vertex] {
        self.deformed.as_deref().unwrap_or(&self.geometry.vertices)
    }
}

/// The sprites that share a sheet and a normal map and, if they are filtered, a cutoff.
#[derive(Clone, Debug)]
pub struct Crowd {
    /// Every pose shares one allocation.
    pub sheet: Arc<Sheet>,
    /// Laid out like the sheet's image.
    pub normal_map: Option<Arc<RgbaImage>>,
    /// Each layer of a character is a sprite of its own.
    pub sprites: Vec<standee::Sprite>,
    /// For each sprite, the index of its object in [`Pose::names`].
    pub objects: Vec<usize>,
}
