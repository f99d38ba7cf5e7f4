//! The stage, as the cases' host.

use std::sync::LazyLock;

use image::{DynamicImage, GrayImage, RgbaImage};
use standee_scene::Pose;
use standee_stage::{Gpu, Show, Stage};

pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> =
        LazyLock::new(|| Gpu::new().unwrap_or_else(|error| panic!("{error}")));
    &GPU
}

pub struct StageHost(pub Stage);

impl StageHost {
    pub fn new(gpu: &Gpu) -> Self {
        Self(Stage::new(gpu))
    }
}

impl standee_cases::Host for StageHost {
    fn shadow(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        DynamicImage::from(self.0.picture(pose, Show::Shadow, size).unwrap()).into_luma8()
    }

    fn lamps(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        DynamicImage::from(self.0.picture(pose, Show::Lamps, size).unwrap()).into_luma8()
    }

    fn color(&mut self, pose: &Pose, size: [u32; 2]) -> RgbaImage {
        self.0.picture(pose, Show::Color, size).unwrap()
    }

    fn reused_maps(&self) -> usize {
        self.0.reused_maps()
    }

    fn cut(&mut self) {
        self.0.cut();
    }
}

/// A device with no optional feature.
pub fn bare_gpu(backends: wgpu::Backends) -> Gpu {
    Gpu::open(backends, wgpu::Features::empty()).unwrap_or_else(|error| panic!("{error}"))
}

pub fn webgl_2_gpu() -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu { device, queue }
}
