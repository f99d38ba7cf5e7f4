//! The pipelines that draw styled sprites into the maps, and any sprites into their veils.

use std::sync::{Arc, OnceLock};

use crate::program::{Output, Program};

/// What draws a batch with [`Hooks`](crate::Hooks) into the maps: see
/// [`SpriteBatch::set_hooks`](crate::SpriteBatch::set_hooks).
#[derive(Clone, Debug)]
pub struct HookedCaster {
    program: Program,
    /// For solid sprites and for half-clear ones. Each is made when it is first needed.
    pipelines: Arc<[OnceLock<wgpu::RenderPipeline>; 2]>,
    pub(crate) bind_group: Option<wgpu::BindGroup>,
}

impl HookedCaster {
    pub(crate) fn from_program(program: Program, bind_group: Option<wgpu::BindGroup>) -> Self {
        Self { program, pipelines: Arc::default(), bind_group }
    }

    pub(crate) fn pipeline(&self, is_for_veil: bool) -> &wgpu::RenderPipeline {
        self.pipelines[usize::from(is_for_veil)].get_or_init(|| match is_for_veil {
            true => self.program.pipeline(["stnd_veil_vertex", "stnd_veil_fragment"], Output::Veil),
            false => self.program.pipeline(["stnd_vertex", "stnd_fragment"], Output::Depth),
        })
    }
}
