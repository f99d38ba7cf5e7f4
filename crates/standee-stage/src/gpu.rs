//! The device, and the plain resources that every module makes on it.

use standee::gpu::gl;
use wgpu::util::DeviceExt;

use crate::Error;

/// A device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest adapter. wgpu's environment variables, such as `WGPU_BACKEND`, apply.
    pub fn new() -> Result<Self, Error> {
        Self::open(wgpu::Backends::from_env().unwrap_or_default(), standee_wgpu::OPTIONAL_FEATURES)
    }

    /// Opens the fastest adapter of some back ends, with those of `wanted` that it has.
    pub fn open(backends: wgpu::Backends, wanted: wgpu::Features) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        // Probing GL is slow and noisy, so it waits until the others have failed.
        let by_preference = [wgpu::Backends::PRIMARY, wgpu::Backends::SECONDARY];
        let adapter = by_preference.into_iter().find_map(|tier| {
            let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
                backends: backends & tier,
                flags: Self::instance_flags(),
                ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
            });
            pollster::block_on(instance.request_adapter(&options)).ok()
        });
        let adapter = adapter.ok_or(Error::NoAdapter)?;
        Self::check_adapter(&adapter)?;
        let mut descriptor = Self::device_descriptor(&adapter);
        descriptor.required_features &= wanted;
        let opened = pollster::block_on(adapter.request_device(&descriptor));
        let (device, queue) = opened.map_err(Error::device)?;
        Ok(Self { device, queue })
    }

    /// wgpu's usual flags, less its checks of indirect draws, of which the stage makes none. Those
    /// are a compute shader, and where that doesn't compile wgpu says "Parent device is lost".
    pub fn instance_flags() -> wgpu::InstanceFlags {
        (wgpu::InstanceFlags::default() - wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL).with_env()
    }

    /// Refuses a GL context in which wgpu [binds shaders' resources wrongly](gl::misbinds).
    pub fn check_adapter(adapter: &wgpu::Adapter) -> Result<(), Error> {
        let (info, flags) = (adapter.get_info(), adapter.get_downlevel_capabilities().flags);
        let has_compute = flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS);
        if info.backend == wgpu::Backend::Gl && gl::misbinds(&info.driver_info, has_compute) {
            return Err(Error::UnusableGl(info.name));
        }
        Ok(())
    }

    /// What the stage asks of an adapter: no more than WebGPU's default limits.
    pub fn device_descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        let mut required_limits = wgpu::Limits::default().or_worse_values_from(&adapter.limits());
        // It may list storage buffers, but its GLSL can't name them.
        let info = adapter.get_info();
        if info.backend == wgpu::Backend::Gl && gl::is_desktop_3(&info.driver_info) {
            required_limits.max_storage_buffers_per_shader_stage = 0;
        }
        wgpu::DeviceDescriptor {
            label: Some("standee"),
            required_features: adapter.features() & standee_wgpu::OPTIONAL_FEATURES,
            required_limits,
            ..Default::default()
        }
    }

    /// The adapter's name and back end.
    pub fn name(&self) -> String {
        let adapter = self.device.adapter_info();
        format!("{} ({:?})", adapter.name, adapter.backend)
    }

    /// Waits for all submitted work.
    pub fn wait(&self) -> Result<(), Error> {
        let done = self.device.poll(wgpu::PollType::wait_indefinitely());
        done.map(drop).map_err(Error::device)
    }

    /// A buffer that the queue can write again.
    pub(crate) fn buffer(
        &self,
        contents: &[impl bytemuck::Pod],
        usage: wgpu::BufferUsages,
    ) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(contents),
            usage: usage | wgpu::BufferUsages::COPY_DST,
        })
    }

    pub(crate) fn texture(
        &self,
        [width, height, depth_or_array_layers]: [u32; 3],
        format: wgpu::TextureFormat,
        [mip_level_count, sample_count]: [u32; 2],
        usage: wgpu::TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// A layout whose bindings count up from 0, and are seen by both stages.
    pub(crate) fn layout(&self, types: &[wgpu::BindingType]) -> wgpu::BindGroupLayout {
        let entries = (0..).zip(types).map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty,
            count: None,
        });
        let entries = &entries.collect::<Vec<_>>();
        self.device
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
    }

    pub(crate) fn bind_group(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: &[wgpu::BindingResource],
    ) -> wgpu::BindGroup {
        let entries = (0..).zip(resources.iter().cloned());
        let entries = entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let entries = &entries.collect::<Vec<_>>();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

pub(crate) const UNIFORM: wgpu::BindingType = wgpu::BindingType::Buffer {
    ty: wgpu::BufferBindingType::Uniform,
    has_dynamic_offset: false,
    min_binding_size: None,
};

pub(crate) const COLOR_TEXTURE: wgpu::BindingType = texture_binding(true);
pub(crate) const NUMBER_TEXTURE: wgpu::BindingType = texture_binding(false);

const fn texture_binding(filterable: bool) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}
