//! Standee's scene files, models, sprite sheets and posing, with no GPU.
//!
//! A [`Scene`] is plain data, read from the TOML that `docs/scene-file.md` describes.
//! [`Scene::pose`] turns it into a [`Pose`]: the triangles, sprites and lights of one instant.
//!
//! ```
//! use standee_scene::Scene;
//!
//! let text = r#"
//!     camera = { position = [0, 6, 8], target = [0, 0, 0] }
//!     sun = { azimuth = 60, elevation = 40 }
//!     mesh = [{ shape = "box", size = [1, 2, 1], path = [[4, 0, 0]] }]
//! "#;
//! let scene = Scene::from_toml(text, "box.toml".as_ref(), &["mesh.0.speed=2".into()])?;
//! let pose = scene.pose(1.5);
//! assert_eq!(pose.parts[0].world_from_local.translation.x, 3.0);
//! # Ok::<(), standee_scene::Error>(())
//! ```

mod benchmark;
mod close_up;
mod cutting;
mod day;
mod dolly;
mod error;
mod file_kind;
mod files;
mod geometry;
mod gltf;
#[doc(hidden)]
pub mod lamp_maps;
mod lanterns;
mod limits;
mod loose;
mod mesh;
mod model;
mod read;
mod route;
mod scene;
pub mod settings;
mod shapes;
mod source;
mod sprite;
mod srgb;
mod words;

pub use benchmark::Benchmark;
pub use close_up::{CloseUp, FocusVolume};
pub use day::Day;
pub use dolly::Dolly;
pub use error::Error;
pub use file_kind::FileKind;
pub use loose::LooseFiles;
pub use mesh::MeshObject;
pub use model::NodeRules;
pub use scene::{Ambient, Scene, SceneCookie, SceneLight, SceneSun};
pub use shapes::Shape;
pub use source::{MeshSource, SheetSource};
pub use sprite::{SpriteLayer, SpriteObject};
// A scene is made of these too.
pub use standee_pose::{
    Cast, Cone, Crowd, Finish, Geometry, Light, Material, Part, Pose, SheetArt, Sky, Texture, Toon,
    Vertex, Viewpoint, Wrap,
};
