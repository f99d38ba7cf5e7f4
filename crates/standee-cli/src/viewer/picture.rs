//! The stage's frames, as a texture that the window can show.

use eframe::egui::{TextureId, Vec2};
use eframe::egui_wgpu::RenderState;
use standee::Map;
use standee_scene::Pose;
use standee_stage::{Error, Gpu, Show, Stage};

use super::gamma::Gamma;

pub struct Picture {
    pub stage: Stage,
    pub gpu: Gpu,
    /// Pixels drawn for each of the window's, along a side.
    pub scale: f32,
    /// The size last asked for.
    pub size: [u32; 2],
    /// The size that it would have at a scale of 1.
    pub full_size: [u32; 2],
    /// Whether the last frame's maps or casters differed from those before, as they do in a fade.
    pub is_fading: bool,
    /// Why the last frame wasn't drawn.
    pub error: Option<Error>,
    window: RenderState,
    gamma: Gamma,
    shown: Option<(wgpu::TextureView, TextureId)>,
}

impl Picture {
    pub fn new(window: &RenderState) -> Self {
        let gpu = Gpu { device: window.device.clone(), queue: window.queue.clone() };
        let is_software = window.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            stage: Stage::new(&gpu),
            gamma: Gamma::new(&gpu),
            gpu,
            scale: if is_software { 0.5 } else { 1.0 },
            size: [0; 2],
            full_size: [0; 2],
            is_fading: false,
            error: None,
            window: window.clone(),
            shown: None,
        }
    }

    /// The size to draw for an area of so many of the window's pixels.
    pub fn size_for(&self, window_pixels: Vec2, scale: f32) -> [u32; 2] {
        let limit = self.gpu.device.limits().max_texture_dimension_2d as f32;
        let size = window_pixels * scale.min(limit / window_pixels.max_elem());
        [size.x, size.y].map(|side| (side.round() as u32).max(1))
    }

    /// Draws a frame. If that fails, the last good one stays.
    pub fn draw(&mut self, pose: &Pose, show: Show, size: [u32; 2]) {
        if let Some(Error::Device(_)) = self.error.take() {
            // It may have kept resources that failed, and would fail for ever.
            self.stage = Stage::new(&self.gpu);
        }
        self.size = size;
        let before = self.fades();
        match self.stage.render(pose, show, size).map(|view| self.gamma.encoded(view)) {
            Ok(view) if self.shown.as_ref().is_some_and(|(shown, _)| *shown == view) => {}
            Ok(view) => {
                let mut renderer = self.window.renderer.write();
                let filter = wgpu::FilterMode::Linear;
                let id = renderer.register_native_texture(&self.gpu.device, &view, filter);
                if let Some((_, old_id)) = self.shown.replace((view, id)) {
                    renderer.free_texture(&old_id);
                }
            }
            Err(error) => self.error = Some(error),
        }
        self.is_fading = self.fades() != before;
    }

    fn fades(&self) -> Vec<(Vec<Map>, f32)> {
        self.stage.plans().map(|plan| (plan.maps().to_vec(), plan.caster_mirror())).collect()
    }

    pub fn texture(&self) -> Option<TextureId> {
        self.shown.as_ref().map(|&(_, id)| id)
    }
}
