//! The most that a scene may ask for. `docs/scene-file.md` lists these.

pub(crate) use standee_sheets::plumbing::{Budget, FILE_BYTES, Limit};

pub(crate) const TEXT_BYTES: Limit = Limit::new(64 << 20, "bytes in a scene file");
pub(crate) const TEXT_VALUES: Limit = Limit::new(6_000_000, "values in a scene file");
/// The TOML parser's own.
pub(crate) const NESTING: Limit = Limit::new(80, "levels of brackets");
pub(crate) const MODEL_OBJECTS: Limit = Limit::new(4_000_000, "objects in a model's JSON");
pub(crate) const BUFFER_BYTES: Limit = Limit::new(FILE_BYTES.most, "bytes in a model's buffers");
pub(crate) const SPRITES: Limit = Limit::new(1_000_000, "sprites in a scene");
pub(crate) const LAYERS: Limit = Limit::new(u8::MAX as usize, "layers on a sprite");
pub(crate) const PARTS: Limit = Limit::new(1_000_000, "mesh parts");
pub(crate) const NODE_DEPTH: Limit = Limit::new(1024, "levels of nodes");
pub(crate) const VERTICES: Limit = Limit::new(16_000_000, "vertices in a model");
pub(crate) const MODEL_NUMBERS: Limit = Limit::new(1 << 28, "numbers in a model");
pub(crate) const LIGHTS: Limit = Limit::new(32, "lights in a scene");
pub(crate) const VIEWPOINTS: Limit = Limit::new(8, "cameras in a scene");
