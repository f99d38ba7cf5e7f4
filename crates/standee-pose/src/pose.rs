//! A scene at one instant: all that a renderer or the ray tracer needs.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use image::RgbaImage;
use standee::{Aabb, Blob, MeshCard};

use crate::{Crowd, Part};

/// A scene at one instant, with every animation applied.
#[derive(Clone, Debug)]
pub struct Pose {
    /// One for each panel of the picture, from left to right. Never empty.
    pub viewpoints: Vec<Viewpoint>,
    /// The sun's direction and shadow settings.
    pub sun: standee::Sun,
    /// Whether `sun` is the moon, which stands opposite the true sun.
    pub is_moonlit: bool,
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
    /// For each mesh that has a `billboard`, by its index in `names`: the card that its parts make.
    pub mesh_cards: BTreeMap<usize, MeshCard>,
    /// The sprites, grouped by sheet.
    pub crowds: Vec<Crowd>,
    /// Dark spots below sprites.
    pub blobs: Vec<Blob>,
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

    /// Holds all of an object's parts.
    pub fn mesh_bounds(&self, object: usize) -> Aabb {
        let own = self.parts.iter().filter(|part| part.object == object);
        own.fold(Aabb::EMPTY, |all, part| all.union(part.world_bounds))
    }

    /// A blob that ends at the first floor below it.
    pub fn landed(&self, blob: Blob) -> Blob {
        let is_floor = |part: &&Part| part.finish.receives && part.finish.cast.is_drawn();
        let column = blob.column();
        let below = self.parts.iter().filter(|part| part.world_bounds.overlaps(&column));
        blob.landed(below.filter(is_floor).flat_map(Part::world_triangles))
    }

    /// Points at the true sun, even while the moon has taken its place.
    pub fn toward_true_sun(&self) -> [f32; 3] {
        let sign = if self.is_moonlit { -1.0 } else { 1.0 };
        self.sun.toward_sun.map(|axis| sign * axis)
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
#[derive(Clone, Debug, PartialEq)]
pub struct Light {
    /// Where it hangs.
    pub position: Vec3,
    /// Its linear colour times what it gives at 1 m.
    pub color: Vec3,
    /// Where it has faded to nothing.
    pub range: f32,
    /// The size of what glows.
    pub radius: f32,
    /// A spot's cone; `None` for a point light.
    pub cone: Option<Cone>,
    /// Whether it casts shadows.
    pub shadow: bool,
    /// The objects that don't cast for it, as indices into [`Pose::names`].
    pub ignored: Vec<usize>,
}

/// Where a spot light shines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    /// The unit axis.
    pub direction: Vec3,
    /// Radians from the axis to the rim, under a quarter turn.
    pub angle: f32,
}
