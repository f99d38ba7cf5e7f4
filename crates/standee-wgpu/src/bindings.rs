//! The bind groups' layouts, and the data in them.

use bytemuck::{Pod, Zeroable};
use standee::gpu::{BandData, BlobData, CastingData, MapData, StanceData, SunData};
use standee::{MAX_BLOBS, MAX_LAMPS, MAX_MAPS};
use wgpu::{BindingResource, BindingType, ShaderStages, TextureViewDimension};

/// `StndLookup` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LookupData {
    pub sun: SunData,
    pub maps: [MapData; MAX_MAPS],
    pub blobs: [BlobData; MAX_BLOBS],
    pub lamp_maps: [u32; MAX_LAMPS],
    pub bands: BandData,
}

#[derive(Clone, Debug)]
pub(crate) struct Layouts {
    pub lookup: wgpu::BindGroupLayout,
    pub caster: wgpu::BindGroupLayout,
    pub sprites: wgpu::BindGroupLayout,
    /// A depth texture that one of our own passes reads.
    pub source: wgpu::BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniform = |has_dynamic_offset, size: usize| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: wgpu::BufferSize::new(size as u64),
        };
        let list = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: TextureViewDimension::D2,
            multisampled: false,
        };
        let stance = uniform(false, size_of::<StanceData>());
        let (vertex, fragment) = (ShaderStages::VERTEX, ShaderStages::FRAGMENT);
        let sampler = BindingType::Sampler;
        let lookup = [
            (vertex | fragment, uniform(false, size_of::<LookupData>())),
            (vertex | fragment, stance),
            (fragment, texture(TextureViewDimension::D2Array, false)),
            (fragment, sampler(wgpu::SamplerBindingType::NonFiltering)),
            (fragment, texture(TextureViewDimension::D2, true)),
            (fragment, sampler(wgpu::SamplerBindingType::Filtering)),
            (fragment, texture(TextureViewDimension::D2Array, false)),
        ];
        let caster = [
            (vertex | fragment, uniform(true, size_of::<CastingData>())),
            (vertex, stance),
            (vertex | fragment, list),
            (vertex | fragment, list),
            (fragment, texture(TextureViewDimension::D2, false)),
            (fragment, texture(TextureViewDimension::D2, false)),
        ];
        let sprites = [
            (vertex, list),
            (vertex, list),
            (fragment, texture(TextureViewDimension::D2, false)),
            (vertex | fragment, list),
            (fragment, texture(TextureViewDimension::D2, false)),
        ];
        Self {
            source: layout(device, "standee source", &lookup[2..4]),
            lookup: layout(device, "standee lookup", &lookup),
            caster: layout(device, "standee caster", &caster),
            sprites: layout(device, "standee sprites", &sprites),
        }
    }
}

/// Depth is bound as plain floats too, since GL reads depth textures only by comparison.
fn texture(view_dimension: TextureViewDimension, filterable: bool) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension,
        multisampled: false,
    }
}

fn layout(
    device: &wgpu::Device,
    label: &str,
    bindings: &[(ShaderStages, BindingType)],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty,
        count: None,
    };
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some(label),
        entries: &(0..).zip(bindings).map(entry).collect::<Vec<_>>(),
    })
}

pub(crate) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("standee"),
        layout,
        entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
    })
}

/// A buffer that the queue writes.
pub(crate) fn buffer(
    device: &wgpu::Device,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("standee"),
        size: size as u64,
        usage: usage | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}
