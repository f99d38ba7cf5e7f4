//! The way in for devices with no storage buffers or gathers: WebGL 2, and some phones.
//!
//! Elsewhere a batch stays in storage buffers, which a program's own shaders may have declared.

use standee::wgsl::{GATHER, GATHER_BY_SAMPLES};

/// A batch's sprites, frames and styles.
const STORAGE_BUFFERS: u32 = 3;
pub(crate) const SPRITE_BUFFERS: &str = include_str!("wgsl/sprite_buffers.wgsl");
const SPRITE_TABLES: &str = include_str!("wgsl/sprite_tables.wgsl");

/// Shaders are asked for with no device at hand, so where any device may lack them, none uses them.
const IS_ALWAYS_NEEDED: bool = cfg!(any(target_arch = "wasm32", target_os = "android"));

pub(crate) fn is_needed_by(device: &wgpu::Device) -> bool {
    IS_ALWAYS_NEEDED || device.limits().max_storage_buffers_per_shader_stage < STORAGE_BUFFERS
}

/// WGSL from this crate's functions, as it is in a browser. Other text is left as it is.
#[doc(hidden)]
pub fn portable_wgsl(source: &str) -> String {
    (source.replace(GATHER, GATHER_BY_SAMPLES)).replace(SPRITE_BUFFERS, SPRITE_TABLES)
}

pub(crate) fn for_platform(source: String) -> String {
    match IS_ALWAYS_NEEDED {
        true => portable_wgsl(&source),
        false => source,
    }
}

pub(crate) fn for_device(device: &wgpu::Device, source: &str) -> String {
    match is_needed_by(device) {
        true => portable_wgsl(source),
        false => source.to_owned(),
    }
}
