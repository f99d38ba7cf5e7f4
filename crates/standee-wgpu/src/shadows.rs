//! One camera's maps on the GPU.

use std::sync::OnceLock;

use bytemuck::Zeroable;
use standee::gpu::{BlobData, MapData, Packer, StanceData, SunData, Tile};
use standee::{Features, MAX_MAPS, Map, Plan};

use crate::bindings::{self, CASTER_STRIDE, Layouts};
use crate::cache::Cache;
use crate::depth_texture::{self, DepthTexture};
use crate::highest_depths::HighestDepths;
use crate::lookup::Lookup;
use crate::quads::Quads;
use crate::timing::Timer;
use crate::{Error, Timings, shaders};

/// One camera's shadow maps, and the bindings that read them.
#[derive(Debug)]
pub struct Shadows {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) layouts: Layouts,
    /// What the last plan needs of the lookup.
    pub(crate) features: Features,
    pub(crate) maps: DepthTexture,
    pub(crate) highest_depths: HighestDepths,
    depth_stretch: f32,
    is_unusable: bool,
    lookup: Lookup,
    caster_buffer: wgpu::Buffer,
    pub(crate) caster_bind_group: wgpu::BindGroup,
    pub(crate) sprite_pipeline: wgpu::RenderPipeline,
    /// Made when a styled sprite first casts.
    pub(crate) styled_pipeline: OnceLock<wgpu::RenderPipeline>,
    /// The sprites that each map has picked out of large batches.
    pub(crate) quads: Vec<Quads>,
    pub(crate) cache: Cache,
    pub(crate) timer: Option<Timer>,
}

impl Shadows {
    /// Shadows for one camera. Ask the device for [`OPTIONAL_FEATURES`](crate::OPTIONAL_FEATURES)
    /// where the adapter has them.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let layouts = Layouts::new(device);
        let maps = DepthTexture::new(device, &layouts, "standee maps", 2, 1);
        let highest_depths = HighestDepths::new(device, &layouts);
        let lookup = Lookup::new(device, queue, &layouts.lookup, [&maps, &highest_depths.spread]);
        let caster_buffer =
            bindings::buffer(device, MAX_MAPS * CASTER_STRIDE, wgpu::BufferUsages::UNIFORM);
        let one_map = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
            buffer: &caster_buffer,
            offset: 0,
            size: wgpu::BufferSize::new(size_of::<MapData>() as u64),
        });
        let cache = Cache::new(device, &layouts);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            depth_stretch: depth_texture::depth_stretch(device),
            is_unusable: crate::portable::is_unusable(device),
            caster_bind_group: bindings::bind_group(
                device,
                &layouts.caster,
                [one_map, lookup.stance.as_entire_binding()],
            ),
            sprite_pipeline: depth_texture::depth_pipeline(
                device,
                "standee sprite casters",
                &shaders::sprite_caster_wgsl(),
                &[Some(&layouts.caster), Some(&layouts.sprites)],
            ),
            styled_pipeline: OnceLock::new(),
            features: Features::empty(),
            quads: Vec::new(),
            timer: Timer::new(device, queue),
            caster_buffer,
            layouts,
            maps,
            highest_depths,
            lookup,
            cache,
        }
    }

    /// The bindings of [`lookup_wgsl`](crate::lookup_wgsl). Fetch it after each
    /// [`draw`](Self::draw), which may replace it.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        &self.lookup.bind_group
    }

    /// Fits a shader that has the lookup in it to a desktop device as limited as WebGL 2, and changes
    /// nothing for any other. The WGSL from [`LookupPipelines`](crate::LookupPipelines) fits already.
    pub fn fit_wgsl(&self, source: &str) -> String {
        crate::portable::for_device(&self.device, source)
    }

    /// The layout of [`bind_group`](Self::bind_group).
    pub fn lookup_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts.lookup
    }

    /// The layout of a [`SpriteBatch`](crate::SpriteBatch)'s bindings.
    pub fn sprite_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts.sprites
    }

    /// The layout of group 0 in a pipeline that draws casters.
    pub fn caster_layout(&self) -> &wgpu::BindGroupLayout {
        &self.layouts.caster
    }

    /// The primitive state of a pipeline that draws casters. Its topology is yours to change.
    pub fn caster_primitive_state(&self) -> wgpu::PrimitiveState {
        depth_texture::primitive_state(&self.device)
    }

    /// The depth state of a pipeline that draws casters.
    pub fn caster_depth_state(&self) -> wgpu::DepthStencilState {
        depth_texture::depth_state()
    }

    /// Sets the filterable texture that [`Sun::cookie`](standee::Sun::cookie) places. Its red
    /// channel is the share of the sun let through.
    pub fn set_cookie(&mut self, cookie: &wgpu::TextureView) {
        self.lookup.cookie = cookie.clone();
        self.rebind();
    }

    /// Keeps still casters in the sun's maps from frame to frame. From now on, draw only what
    /// [`still_casters`](crate::View::still_casters) and
    /// [`moving_casters`](crate::View::moving_casters) ask for, and call this with a new `version`
    /// whenever a still caster is added, removed, moved or cut out differently.
    pub fn cache_still_casters(&mut self, version: u64) {
        self.cache.version = Some(version);
    }

    /// How many maps of the last [`draw`](Self::draw) took their still casters from the cache.
    pub fn reused_maps(&self) -> usize {
        self.cache.reused_maps
    }

    /// The GPU's time over the newest frame that it has finished; it never waits. `None` until
    /// then, or if the device lacks [`wgpu::Features::TIMESTAMP_QUERY`].
    pub fn timings(&mut self) -> Option<&Timings> {
        self.timer.as_mut()?.latest()
    }

    /// The memory of its depth textures, with the cache and any room to spare.
    pub fn bytes(&self) -> u64 {
        self.maps.bytes() + self.highest_depths.bytes() + self.cache.bytes()
    }

    /// Makes room for the maps and uploads the plan.
    pub(crate) fn prepare(&mut self, plan: &Plan) -> Result<[Tile; MAX_MAPS], Error> {
        if self.is_unusable {
            return Err(Error::UnusableGl);
        }
        let maps = plan.maps();
        let side = maps.iter().map(Map::resolution).fold(0, u32::max);
        let limit = self.device.limits().max_texture_dimension_2d;
        if side > limit {
            let resolution = side;
            return Err(Error::MapTooLarge { resolution, limit });
        }
        let mut tiles =
            [Tile { layer: 0, corner: [0; 2], depth_stretch: self.depth_stretch }; MAX_MAPS];
        let largest_first = &mut std::array::from_fn::<_, MAX_MAPS, _>(|index| index)[..maps.len()];
        largest_first
            .sort_unstable_by_key(|&index| (std::cmp::Reverse(maps[index].resolution()), index));
        let mut packer = Packer::new(side, 0);
        for &mut index in largest_first {
            (tiles[index].layer, tiles[index].corner) = packer.place(maps[index].resolution());
        }
        let layers = packer.end_layer();
        if layers > 0 && !self.maps.suits(side, layers) {
            let (device, layouts) = (&self.device, &self.layouts);
            self.maps = DepthTexture::new(device, layouts, "standee maps", side, layers);
            self.highest_depths.resize(device, layouts, side, layers);
            self.rebind();
        }
        self.cache.prepare(&self.device, &self.layouts, plan);
        while self.quads.len() < maps.len() {
            self.quads.push(Quads::new(&self.device, &self.queue));
        }

        self.features = plan.features();
        let mut lookup = bindings::LookupData::zeroed();
        lookup.sun = SunData::new(plan);
        for (data, blob) in lookup.blobs.iter_mut().zip(plan.blobs()) {
            *data = BlobData::new(blob);
        }
        let mut casters = [[0_u8; CASTER_STRIDE]; MAX_MAPS];
        for (index, map) in plan.maps().iter().enumerate() {
            lookup.maps[index] = MapData::new(map, tiles[index]);
            let bytes = bytemuck::bytes_of(&lookup.maps[index]);
            casters[index][..bytes.len()].copy_from_slice(bytes);
        }
        let casters = casters[..plan.maps().len()].as_flattened();
        self.queue.write_buffer(&self.caster_buffer, 0, casters);
        self.queue.write_buffer(&self.lookup.buffer, 0, bytemuck::bytes_of(&lookup));
        self.queue.write_buffer(&self.lookup.stance, 0, bytemuck::bytes_of(&StanceData::new(plan)));
        Ok(tiles)
    }

    fn rebind(&mut self) {
        self.lookup.rebind(
            &self.device,
            &self.layouts.lookup,
            [&self.maps, &self.highest_depths.spread],
        );
    }
}
