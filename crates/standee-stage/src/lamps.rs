//! Point and spot lights, and their ordinary shadow maps.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3};
use standee::{Aabb, Camera};
use standee_scene::{Light, lamp_maps};

use crate::projection::clip_from_lamp;
use crate::{Gpu, lamp_choice, target};

pub(crate) const MAX_LAMPS: usize = 32;
pub(crate) const MAX_FACES: usize = lamp_maps::MOST;
const RESOLUTION: u32 = 512;
/// A face sees this much past what it serves, so that the filter stays inside it.
const FACE_MARGIN: f32 = 0.02;
/// In the order that the shader picks them.
const POINT_FACES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

/// `Lamp` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LampData {
    position: Vec3,
    range: f32,
    color: Vec3,
    first_face: i32,
    direction: Vec3,
    texel_per_meter: f32,
    cone_cosines: [f32; 2],
    _padding: [f32; 2],
}

/// One shadow map of a lamp.
pub(crate) struct Face {
    /// Its index among the pose's lights.
    pub light: usize,
    pub position: Vec3,
    pub clip_from_lamp: Mat4,
    /// Holds all that the lamp reaches.
    pub world_bounds: Aabb,
}

pub(crate) struct Lamps {
    pub data: Vec<LampData>,
    pub faces: Vec<Face>,
    /// The lights that ask for shadows and have no room, by index.
    pub left_out: Vec<usize>,
    /// Stands in for the maps while they are drawn, and until a lamp casts.
    pub no_depths: wgpu::TextureView,
    maps: Option<wgpu::Texture>,
}

impl Lamps {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            data: Vec::new(),
            faces: Vec::new(),
            left_out: Vec::new(),
            no_depths: depth_layers(gpu, 1, 2).create_view(&Default::default()),
            maps: None,
        }
    }

    pub fn update(&mut self, gpu: &Gpu, lights: &[Light], cameras: &[Camera]) {
        let lights = &lights[..lights.len().min(MAX_LAMPS)];
        self.left_out = lamp_choice::left_out(lights, cameras, &self.left_out);
        self.data.clear();
        self.faces.clear();
        for (index, light) in lights.iter().enumerate() {
            let (axes, half_angle) = match &light.cone {
                Some(cone) => (std::slice::from_ref(&cone.direction), cone.angle.min(1.4)),
                None => (&POINT_FACES[..], std::f32::consts::FRAC_PI_4),
            };
            let casts = light.shadow && !self.left_out.contains(&index);
            self.data.push(LampData {
                position: light.position,
                range: light.range,
                color: light.color,
                first_face: if casts { self.faces.len() as i32 } else { -1 },
                direction: light.cone.map_or(Vec3::ZERO, |cone| cone.direction),
                texel_per_meter: 2.0 * half_angle.tan() / RESOLUTION as f32,
                cone_cosines: light
                    .cone
                    .map_or([-2.0, -1.0], |cone| [cone.angle.cos(), (0.8 * cone.angle).cos()]),
                _padding: [0.0; 2],
            });
            self.faces.extend(axes.iter().filter(|_| casts).map(|&axis| Face {
                light: index,
                position: light.position,
                clip_from_lamp: clip_from_lamp(axis, half_angle + FACE_MARGIN),
                world_bounds: Aabb::new(light.position - light.range, light.position + light.range),
            }));
        }
        if !self.faces.is_empty() && self.maps.is_none() {
            // The spare layer keeps GL from taking it for an array of cubes.
            self.maps = Some(depth_layers(gpu, RESOLUTION, MAX_FACES as u32 + 1));
        }
    }

    /// The maps, for reading.
    pub fn depths(&self) -> wgpu::TextureView {
        self.maps
            .as_ref()
            .map_or(self.no_depths.clone(), |maps| maps.create_view(&Default::default()))
    }

    /// Calls `draw_casters` with a pass into each face, and the face's index.
    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        mut draw_casters: impl FnMut(&mut wgpu::RenderPass, usize),
    ) {
        let Some(maps) = &self.maps else { return };
        for face in 0..self.faces.len() {
            let view = maps.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: face as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("lamp map"),
                depth_stencil_attachment: Some(target::cleared_depth(&view, wgpu::StoreOp::Store)),
                ..Default::default()
            });
            draw_casters(&mut pass, face);
        }
    }
}

fn depth_layers(gpu: &Gpu, side: u32, layers: u32) -> wgpu::Texture {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    gpu.texture([side, side, layers], target::DEPTH_FORMAT, [1, 1], usage)
}
