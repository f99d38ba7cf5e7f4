//! Sun shadows for game characters: settings, planning and shaders, with no GPU or engine.
//!
//! A [`Planner`] turns a camera and a [`Sun`] into a [`Plan`]: a short list of texel-snapped
//! [`Map`]s along the sunlight. A host such as `standee-wgpu` or `bevy_standee` draws casters
//! into them and shades with the functions in [`wgsl`].
//!
//! ```
//! use standee::{Camera, Lens, Planner, Shot, Sun};
//!
//! let lens = Lens::Perspective { fov_y: 0.6 };
//! let camera = Camera::looking_at([0.0, 6.0, 8.0], [0.0; 3], lens, 16.0 / 9.0);
//! let mut sun = Sun::new([1.0, 1.0, 0.5]);
//! sun.shadow.distance = Some(16.0);
//!
//! let mut planner = Planner::default();
//! let plan = planner.plan(Shot::new(&camera, &sun));
//! assert_eq!(plan.maps()[0].texel_size(), 32.0 / 2048.0);
//! ```
//!
//! Lengths are metres and angles radians. The axes are right-handed with +Y up. Vectors are
//! arrays, which every maths crate converts to.

mod aabb;
mod blending;
mod blob;
mod camera;
mod character;
mod chunks;
mod close_ups;
mod cuts;
mod depth_pass;
mod directions;
mod error;
mod facing;
mod features;
mod frame;
pub mod gpu;
mod grid;
mod lamp;
mod limits;
mod map;
mod mesh_card;
mod mips;
mod modes;
mod overlays;
mod packer;
mod peaks;
mod pick;
mod plan;
mod reuse;
mod shot;
mod side_places;
pub mod sides;
mod skinning;
mod sprite;
mod steps;
mod style;
mod sun;
mod sun_maps;
mod surroundings;
mod tile;
mod visible;
mod walls;
pub mod wgsl;

pub use aabb::Aabb;
pub use blending::{BlendedDraw, Blending, blended_runs, veil_runs};
pub use blob::Blob;
pub use camera::{Camera, Lens};
pub use character::{Character, Focus, UniqueShadow};
pub use directions::Directions;
pub use error::SettingError;
pub use features::Features;
pub use frame::Frame;
pub use lamp::Lamp;
pub use limits::{
    MAX_BLOBS, MAX_CASCADES, MAX_CHARACTERS, MAX_LAMP_MAPS, MAX_LAMPS, MAX_MAPS, MAX_SUN_MAPS,
    RESOLUTIONS,
};
pub use map::{Map, Role};
pub use mesh_card::MeshCard;
pub use mips::Mips;
pub use modes::{
    Activation, Alpha, Billboard, Cast, Caster, Filter, Lookup, Quality, Sampling, Side,
};
pub use pick::SpriteHit;
pub use plan::{Plan, Planner};
#[doc(hidden)]
pub use reuse::{Reuse, ReuseHistory};
pub use shot::Shot;
pub use side_places::{SidePlace, SidePlaces};
pub use skinning::{SkinnedVertex, skin_vertex};
pub use sprite::Sprite;
pub use style::Style;
pub use sun::{Cookie, Sun, SunShadow};
#[doc(hidden)]
pub use surroundings::Surroundings;
#[doc(hidden)]
pub use walls::{CutJob, TurningCard, TurningLight};
pub use walls::{Wall, Walls};

/// From this share of transmission on, a material is glass: it is see-through, and casts nothing.
pub const LEAST_GLASS_TRANSMISSION: f32 = 0.5;
