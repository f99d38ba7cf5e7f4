//! The uniforms that the stage's shaders share, and their bind group.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use standee::MAX_LAMPS;
use standee_scene::Pose;

use crate::Gpu;
use crate::gpu::UNIFORM;
use crate::lamps::{LampData, Lamps};

pub(crate) const FRAME_GROUP: u32 = 1;

/// `Eye` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct EyeData {
    clip_from_local: Mat4,
    position: Vec4,
}

/// `Lighting` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LightingData {
    sunlight: Vec3,
    lamp_count: u32,
    ambient: Vec3,
    haze_per_meter: f32,
    zenith: Vec3,
    aspect: f32,
    horizon: Vec4,
    /// Gives the view's direction from clip x, y and 1.
    sky_from_clip: [Vec4; 3],
    lamps: [LampData; MAX_LAMPS],
}

pub(crate) struct FrameData {
    pub layout: wgpu::BindGroupLayout,
    pub bind_group: wgpu::BindGroup,
    eye: wgpu::Buffer,
    lighting: wgpu::Buffer,
}

impl FrameData {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = gpu.layout(&[UNIFORM; 2]);
        let eye = gpu.buffer(&[EyeData::zeroed()], wgpu::BufferUsages::UNIFORM);
        let lighting = gpu.buffer(&[LightingData::zeroed()], wgpu::BufferUsages::UNIFORM);
        let resources = [&eye, &lighting].map(wgpu::Buffer::as_entire_binding);
        Self { bind_group: gpu.bind_group(&layout, &resources), layout, eye, lighting }
    }

    /// Uploads one camera's frame.
    pub fn write(
        &self,
        gpu: &Gpu,
        pose: &Pose,
        lamps: &Lamps,
        camera: &standee::Camera,
        clip_from_camera: Mat4,
    ) {
        let position = Vec3::from(camera.position()).extend(0.0);
        let eye = EyeData { clip_from_local: clip_from_camera, position };
        gpu.queue.write_buffer(&self.eye, 0, bytemuck::bytes_of(&eye));

        let [right, up, forward] = camera.axes().map(Vec3::from);
        let [half_width, half_height] = camera.half_size_at(1.0);
        // An orthographic camera has one direction; its sky is drawn as a wide lens would see it.
        let narrowing = half_height.max(1.0);
        let sky_from_clip = [right * half_width / narrowing, up * half_height / narrowing, forward];
        let mut lighting = LightingData {
            sunlight: pose.sunlight,
            lamp_count: lamps.data.len() as u32,
            ambient: pose.ambient,
            haze_per_meter: pose.sky.haze.map_or(0.0, f32::recip),
            zenith: pose.sky.zenith,
            aspect: half_width / half_height,
            horizon: pose.sky.horizon.extend(0.0),
            sky_from_clip: sky_from_clip.map(|axis| axis.extend(0.0)),
            ..Zeroable::zeroed()
        };
        lighting.lamps[..lamps.data.len()].copy_from_slice(&lamps.data);
        gpu.queue.write_buffer(&self.lighting, 0, bytemuck::bytes_of(&lighting));
    }
}
