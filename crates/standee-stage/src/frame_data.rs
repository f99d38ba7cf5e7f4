//! The uniforms that the stage's shaders share, and their bind group.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use standee_scene::Pose;
use wgpu::BindingResource::{Buffer, Sampler, TextureView};

use crate::Gpu;
use crate::gpu::{UNIFORM, buffer_binding};
use crate::lamps::{LampData, Lamps, MAX_FACES, MAX_LAMPS};

pub(crate) const FRAME_GROUP: u32 = 1;

/// `Eye` in WGSL: the camera or one face of a lamp. Padded to WebGPU's offset alignment.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct EyeData {
    clip_from_local: Mat4,
    position: Vec4,
    _padding: [Vec4; 11],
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
    clip_from_lamp: [Mat4; MAX_FACES],
}

pub(crate) struct FrameData {
    pub layout: wgpu::BindGroupLayout,
    eyes: wgpu::Buffer,
    lighting: wgpu::Buffer,
    lamp_sampler: wgpu::Sampler,
}

impl FrameData {
    pub fn new(gpu: &Gpu) -> Self {
        let lamp_depths = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        Self {
            layout: gpu.layout(&[
                buffer_binding(wgpu::BufferBindingType::Uniform, true),
                UNIFORM,
                lamp_depths,
                wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
            ]),
            eyes: gpu.buffer(&[EyeData::zeroed(); 1 + MAX_FACES], wgpu::BufferUsages::UNIFORM),
            lighting: gpu.buffer(&[LightingData::zeroed()], wgpu::BufferUsages::UNIFORM),
            lamp_sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
        }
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
        let eye = |position: Vec3, clip_from_local| EyeData {
            clip_from_local,
            position: position.extend(0.0),
            _padding: Zeroable::zeroed(),
        };
        let faces = lamps.faces.iter().map(|face| eye(face.position, face.clip_from_lamp));
        let eyes = [eye(camera.position().into(), clip_from_camera)];
        let eyes: Vec<_> = eyes.into_iter().chain(faces).collect();
        gpu.queue.write_buffer(&self.eyes, 0, bytemuck::cast_slice(&eyes));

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
        for (matrix, face) in lighting.clip_from_lamp.iter_mut().zip(&lamps.faces) {
            *matrix = face.clip_from_lamp;
        }
        gpu.queue.write_buffer(&self.lighting, 0, bytemuck::bytes_of(&lighting));
    }

    pub fn bind_group(&self, gpu: &Gpu, lamp_depths: &wgpu::TextureView) -> wgpu::BindGroup {
        let one_eye = Buffer(wgpu::BufferBinding {
            buffer: &self.eyes,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<EyeData>() as u64),
        });
        let resources = [
            one_eye,
            self.lighting.as_entire_binding(),
            TextureView(lamp_depths),
            Sampler(&self.lamp_sampler),
        ];
        gpu.bind_group(&self.layout, &resources)
    }
}

/// Binds the frame as the camera sees it, or as a face of a lamp does.
pub(crate) fn bind(pass: &mut wgpu::RenderPass, group: &wgpu::BindGroup, lamp_face: Option<usize>) {
    let eye = lamp_face.map_or(0, |face| face + 1);
    pass.set_bind_group(FRAME_GROUP, group, &[(eye * size_of::<EyeData>()) as u32]);
}
