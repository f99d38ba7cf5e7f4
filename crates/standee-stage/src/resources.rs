//! What all cameras share on the GPU.

use standee::Features;
use standee_wgpu::Shadows;

use crate::Gpu;
use crate::crowds::Crowds;
use crate::frame_data::FrameData;
use crate::lamps::Lamps;
use crate::meshes::Meshes;
use crate::pipelines::Pipelines;

/// What every camera draws.
pub(crate) struct Resources {
    pub meshes: Meshes,
    pub crowds: Crowds,
    pub lamps: Lamps,
    pub frame: FrameData,
    pub pipelines: Pipelines,
}

impl Resources {
    pub fn new(gpu: &Gpu, shadows: &Shadows) -> Self {
        let (meshes, crowds, frame) = (Meshes::new(gpu), Crowds::new(gpu), FrameData::new(gpu));
        let layouts = [&frame.layout, &meshes.materials.layout, &crowds.maps_layout];
        Self {
            pipelines: Pipelines::new(gpu, shadows, layouts, Features::SOFT_FILTER),
            lamps: Lamps::default(),
            meshes,
            crowds,
            frame,
        }
    }

    /// Compiles the lookup again if it lacks a feature. It keeps those that it has.
    pub fn include(&mut self, gpu: &Gpu, shadows: &Shadows, features: Features) {
        let all = self.pipelines.features | features;
        if all != self.pipelines.features {
            let layouts =
                [&self.frame.layout, &self.meshes.materials.layout, &self.crowds.maps_layout];
            self.pipelines = Pipelines::new(gpu, shadows, layouts, all);
        }
    }
}
