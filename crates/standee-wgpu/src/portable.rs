//! Old devices: those that have no `textureGather`, such as WebGL 2, and those that can't be used.

use standee::gpu::gl;
use standee::wgsl::{GATHER, GATHER_BY_SAMPLES};

/// Shaders are asked for with no device at hand, so where any device may lack gathers, none uses them.
const NEVER_GATHERS: bool = cfg!(any(target_arch = "wasm32", target_os = "android"));
/// wgpu doesn't say whether a device gathers. Those that don't also have fewer storage buffers than this.
const FEWEST_STORAGE_BUFFERS: u32 = 3;

/// WGSL from this crate's functions, as it is in a browser. Other text is left as it is.
#[doc(hidden)]
pub fn portable_wgsl(source: &str) -> String {
    source.replace(GATHER, GATHER_BY_SAMPLES)
}

/// The WGSL that reads depths on this platform.
pub(crate) const GATHER_WGSL: &str = if NEVER_GATHERS { GATHER_BY_SAMPLES } else { GATHER };

pub(crate) fn for_device(device: &wgpu::Device, source: &str) -> String {
    let storage_buffers = device.limits().max_storage_buffers_per_shader_stage;
    match NEVER_GATHERS || storage_buffers < FEWEST_STORAGE_BUFFERS {
        true => portable_wgsl(source),
        false => source.to_owned(),
    }
}

/// Only an adapter tells whether it has compute shaders. A device shows that in its limits, unless
/// it was opened with lower ones, and NVIDIA's always have them.
pub(crate) fn is_unusable(device: &wgpu::Device) -> bool {
    const NVIDIA: u32 = 0x10de;
    let info = device.adapter_info();
    let has_compute =
        device.limits().max_compute_workgroups_per_dimension > 0 || info.vendor == NVIDIA;
    info.backend == wgpu::Backend::Gl && gl::misbinds(&info.driver_info, has_compute)
}
