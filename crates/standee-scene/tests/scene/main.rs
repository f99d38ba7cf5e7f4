//! Opens scenes as a user would, from files that each test writes.

mod aseprite;
mod compression;
mod day;
mod fixtures;
mod fuzz;
mod gltf;
mod gltf_mistakes;
mod gltf_motion;
mod meshes;
mod mistakes;
mod opening;
mod schema;
mod sheets;
mod sprites;
