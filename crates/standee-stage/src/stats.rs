//! What a frame's shadows cost.

use standee::Map;

/// What the first camera's last frame cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Each map, in the plan's order.
    pub maps: Vec<MapStats>,
    /// The CPU's time to plan the maps.
    pub plan_ms: f32,
    /// The CPU's time to plan the maps, and to cull, record and submit their passes.
    pub cpu_ms: f32,
    /// The GPU's time over the maps, a few frames ago. `None` until one has come back, or if the
    /// adapter has no timestamps.
    pub gpu_ms: Option<f32>,
    /// Whether the adapter has timestamps.
    pub has_timestamps: bool,
    /// The memory of the depth textures.
    pub bytes: u64,
    /// How many sprites there are.
    pub sprites: usize,
    /// The memory that they fill on the GPU.
    pub sprite_bytes: u64,
    /// The bytes of sprites that were uploaded.
    pub sprite_bytes_uploaded: usize,
}

/// What one map cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapStats {
    /// The map.
    pub map: Map,
    /// Draw calls, of meshes and of sprites.
    pub draws: u32,
    /// Still meshes drawn: none while the cache holds.
    pub still_meshes: u32,
    /// Moving meshes drawn.
    pub moving_meshes: u32,
    /// As [`Stats::gpu_ms`].
    pub gpu_ms: Option<f32>,
}
