//! Opens scenes as a user would, from files that each test writes.

mod compression;
mod day;
mod fixtures;
mod formats;
mod fuzz;
mod gltf;
mod gltf_materials;
mod gltf_mistakes;
mod gltf_motion;
mod limits;
mod loose;
mod maps;
mod meshes;
mod mistakes;
mod opening;
mod released;
mod schema;
mod settings;
mod sheets;
mod sprites;
mod warnings;
