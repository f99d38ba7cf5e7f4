//! The ray-traced reference that Standee's shadows are measured against.
//!
//! It shares no fitting, bias or filter code with the renderer, and builds sprites' cards by its
//! own means, since a shared fault would cancel out. [`Tracer::judge`] passes or fails a rendered
//! picture, as `standee check` does.
//!
//! ```
//! let text = r#"
//!     camera = { position = [0, 9, 0], target = [0, 0, 0], height = 8 }
//!     sun = { azimuth = 90, elevation = 45 }
//!     mesh = [{ shape = "plane", size = [9, 9] }, { shape = "box", size = [2, 4, 2] }]
//! "#;
//! let pose = standee_scene::Scene::from_toml(text, "box.toml".as_ref(), &[])?.pose(0.0);
//! let shadow = standee_trace::Tracer::new(&pose, [8, 8]).picture(|| ());
//! let row: Vec<_> = (0..8).map(|x| shadow[(x, 4)][0]).collect();
//! assert_eq!(row, [255, 0, 0, 255, 255, 255, 255, 255]);
//! # Ok::<(), standee_scene::Error>(())
//! ```

mod bearings;
mod bvh;
mod cards;
mod casters;
mod compare;
mod disc;
mod exclusions;
mod judge;
mod lamplight;
mod lighting;
mod mesh_cards;
mod meshes;
mod notes;
mod receiver;
pub mod report;
mod shells;
mod stand_in;
mod sunlight;
mod textures;
mod tracer;
mod turned;
mod verdict;
mod view;
mod walls;

pub use compare::{Comparison, EdgeWidth, Errors};
pub use exclusions::Exclusions;
pub use judge::{Fault, Finding, Found, Judgement, Standard};
pub use tracer::Tracer;
pub use verdict::WRONG;
