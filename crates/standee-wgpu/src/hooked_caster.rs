//! The pipeline that draws styled sprites into the maps.

use crate::{Hooks, Shadows, depth_texture, shaders};

/// What draws a batch with [`Hooks`] into the maps: see
/// [`SpriteBatch::set_hooks`](crate::SpriteBatch::set_hooks).
#[derive(Clone, Debug)]
pub struct HookedCaster {
    pub(crate) pipeline: wgpu::RenderPipeline,
    pub(crate) bind_group: Option<wgpu::BindGroup>,
}

impl HookedCaster {
    /// `bindings` are those that the hooks declare at group 2, if any. WGSL that doesn't compile
    /// is an error of the device's, as in any shader.
    pub fn new(
        shadows: &Shadows,
        hooks: &Hooks,
        bindings: Option<(&wgpu::BindGroupLayout, &wgpu::BindGroup)>,
    ) -> Self {
        let (own_layout, bind_group) = bindings.unzip();
        let layouts = [&shadows.layouts.caster, &shadows.layouts.sprites];
        let layouts: Vec<_> = layouts.into_iter().chain(own_layout).map(Some).collect();
        let source = shaders::styled_caster_wgsl(hooks);
        let label = "standee styled sprite casters";
        Self {
            pipeline: depth_texture::depth_pipeline(&shadows.device, label, &source, &layouts),
            bind_group: bind_group.cloned(),
        }
    }
}
