//! What a mesh's vertex shader is given: see `mesh_input.wgsl`.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;
use standee::gpu::MeshCardData;

/// `Instance` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct InstanceData {
    /// Three axes and the position. Their `w`s are the colour and the opacity.
    pub columns: [Vec4; 4],
    pub card: MeshCardData,
    pub receives: u32,
    pub _padding: [u32; 3],
}

/// The buffers of a mesh's vertices and instances: `MeshVertex` in WGSL.
pub(crate) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<standee_scene::Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2, 3 => Float32x4],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<InstanceData>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Uint32x4, 9 => Uint32x4, 10 => Uint32
        ],
    }),
];
