//! Where wgpu's GL back end differs from its others.

/// Whether wgpu draws wrongly in a GL context, from its `driver_info` and whether it has compute
/// shaders.
///
/// NVIDIA gives wgpu desktop GL 3 with compute shaders. wgpu 29 and 30 take those to mean that GLSL
/// can number its bindings, so all are left at 0. Shaders then read each other's uniforms, and a loop
/// over what they find can hang the GPU.
pub fn misbinds(driver_info: &str, has_compute: bool) -> bool {
    is_desktop_3(driver_info) && has_compute
}

/// Whether a context's `driver_info` is of desktop GL 3. That of GLES starts with its name.
pub fn is_desktop_3(driver_info: &str) -> bool {
    driver_info.starts_with("3.")
}

/// The fewest layers, from `count` up, that make an array. GL fixes a texture's kind as it is made,
/// and wgpu takes one layer for a plain texture, and a multiple of six for cubes.
pub fn array_layers(count: u32) -> u32 {
    count + u32::from(count == 1 || count.is_multiple_of(6))
}
