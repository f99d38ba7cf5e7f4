//! A world at one instant, as plain data: its triangles, sprites, lights and cameras.
//!
//! `standee-scene` makes a [`Pose`] from a scene file, and the Bevy plugin's check makes one from
//! a running game. `standee-trace` ray-traces it, and `standee-stage` draws it.

mod crowd;
mod finish;
mod geometry;
mod part;
mod pose;
mod sides;

pub use crowd::{Crowd, SheetArt};
pub use finish::{Finish, Toon};
pub use geometry::{Geometry, Material, Texture, Vertex, Wrap};
pub use part::Part;
pub use pose::{Cone, Light, Pose, Sky, Viewpoint};
pub use standee::Cast;
