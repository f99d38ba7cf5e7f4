//! The pipelines that draw styled sprites into the maps, and any sprites into their veils.

use std::sync::{Arc, OnceLock};

use crate::program::{Output, Program};
use crate::{Hooks, Shadows, shaders};

/// What draws a batch with [`Hooks`] into the maps: see
/// [`SpriteBatch::set_hooks`](crate::SpriteBatch::set_hooks).
#[derive(Clone, Debug)]
pub struct HookedCaster {
    program: Program,
    /// For solid sprites and for half-clear ones. Each is made when it is first needed.
    pipelines: Arc<[OnceLock<wgpu::RenderPipeline>; 2]>,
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
        let layouts: Vec<_> = layouts.into_iter().chain(own_layout).collect();
        Self {
            program: Program::new(&shadows.device, &shaders::styled_caster_wgsl(hooks), &layouts),
            pipelines: Arc::default(),
            bind_group: bind_group.cloned(),
        }
    }

    pub(crate) fn pipeline(&self, is_for_veil: bool) -> &wgpu::RenderPipeline {
        self.pipelines[usize::from(is_for_veil)].get_or_init(|| match is_for_veil {
            true => self.program.pipeline(["stnd_veil_vertex", "stnd_veil_fragment"], Output::Veil),
            false => self.program.pipeline(["stnd_vertex", "stnd_fragment"], Output::Depth),
        })
    }
}
