//! One camera's maps on the GPU.

use std::sync::OnceLock;

use bytemuck::Zeroable;
use standee::gpu::{
    BlobData, CastingData, MapData, Overlaid, Overlays, Packer, StanceData, SunData, Tile,
};
use standee::{Aabb, Features, Map, MeshCard, Plan, Role, Walls};

use crate::bindings::{self, Layouts};
use crate::cache::Cache;
use crate::casting::{Casting, OverlayPipelines};
use crate::cutting::Cutting;
use crate::depth_texture::{self, DepthTexture};
use crate::highest_depths::HighestDepths;
use crate::lookup::Lookup;
use crate::placing::Placed;
use crate::program::{Output, Program};
use crate::quads::Quads;
use crate::timing::Timer;
use crate::{Error, HookedCaster, SpriteBatch, Timings, scratch, shaders};

/// One camera's shadow maps, and the bindings that read them.
#[derive(Debug)]
pub struct Shadows {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) layouts: Layouts,
    /// What the last plan needs of the lookup.
    features: Features,
    pub(crate) maps: DepthTexture,
    pub(crate) highest_depths: HighestDepths,
    depth_stretch: f32,
    is_unusable: bool,
    lookup: Lookup,
    pub(crate) casting: Casting,
    cutting: Cutting,
    pub(crate) mesh_cards: Vec<MeshCard>,
    /// Their world bounds.
    pub(crate) half_clear_meshes: Vec<Aabb>,
    pub(crate) sprite_pipeline: wgpu::RenderPipeline,
    /// These two are made when they are first needed.
    pub(crate) styled_caster: OnceLock<HookedCaster>,
    pub(crate) overlay_pipelines: OnceLock<OverlayPipelines>,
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
        let sprites = [&layouts.caster, &layouts.sprites];
        let sprites = Program::new(device, &shaders::sprite_caster_wgsl(), &sprites);
        let cache = Cache::new(device, &layouts);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            depth_stretch: depth_texture::depth_stretch(device),
            is_unusable: crate::portable::is_unusable(device),
            casting: Casting::new(device, &layouts.caster, &lookup.stance),
            cutting: Cutting::default(),
            mesh_cards: Vec::new(),
            half_clear_meshes: Vec::new(),
            sprite_pipeline: sprites.pipeline(["stnd_vertex", "stnd_fragment"], Output::Depth),
            styled_caster: OnceLock::new(),
            overlay_pipelines: OnceLock::new(),
            features: Features::empty(),
            quads: Vec::new(),
            timer: Timer::new(device, queue),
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

    /// The colour targets of a pipeline that draws [half-clear](crate::Casters::HalfClear) casters.
    pub fn half_clear_targets(&self) -> [Option<wgpu::ColorTargetState>; 2] {
        scratch::veil_targets()
    }

    /// The depth state of such a pipeline.
    pub fn half_clear_depth_state(&self) -> wgpu::DepthStencilState {
        scratch::veil_depth_state()
    }

    /// Says where your half-clear meshes are, cards' parts included. Passes then ask for them, as
    /// [`Casters::HalfClear`](crate::Casters::HalfClear).
    pub fn set_half_clear_meshes(&mut self, world_bounds: impl IntoIterator<Item = Aabb>) {
        self.half_clear_meshes.clear();
        self.half_clear_meshes.extend(world_bounds);
    }

    /// Says which cards your flat meshes make. Passes then ask for those meshes, as
    /// [`Casters::Cards`](crate::Casters::Cards).
    pub fn set_mesh_cards(&mut self, cards: impl IntoIterator<Item = MeshCard>) {
        self.mesh_cards.clear();
        self.mesh_cards.extend(cards);
    }

    /// Your solid, still meshes. Insert each once, and no card's shadow passes through it.
    pub fn walls(&mut self) -> &mut Walls {
        &mut self.cutting.walls
    }

    /// For each of the shot's lamps in turn, the ids of the [`walls`](Self::walls) that you leave out
    /// of its maps.
    pub fn ignore_walls_under_lamps(&mut self, ids: impl IntoIterator<Item = Vec<u64>>) {
        self.cutting.ignored_by_lamps = ids.into_iter().collect();
    }

    /// What the last [`draw`](Self::draw) needs of the lookup.
    pub fn features(&self) -> Features {
        self.features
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
        self.maps.bytes()
            + self.highest_depths.bytes()
            + self.cache.bytes()
            + self.casting.scratch.bytes()
    }

    /// Makes room for the maps and uploads the plan.
    pub(crate) fn prepare<'a>(
        &mut self,
        plan: &'a Plan,
        batches: &[&SpriteBatch],
    ) -> Result<Vec<Placed<'a>>, Error> {
        if self.is_unusable {
            return Err(Error::UnusableGl);
        }
        let side = plan.maps().iter().map(Map::resolution).fold(0, u32::max);
        let limit = self.device.limits().max_texture_dimension_2d;
        if side > limit {
            return Err(Error::MapTooLarge { resolution: side, limit });
        }
        let mut packer = Packer::new(side, 0);
        let placed = self.place(plan, batches, &mut packer);
        let layers = packer.end_layer();
        if layers > 0 && !self.maps.suits(side, layers) {
            let (device, layouts) = (&self.device, &self.layouts);
            self.maps = DepthTexture::new(device, layouts, "standee maps", side, layers);
            self.highest_depths.resize(device, layouts, side, layers);
            self.rebind();
        }
        if self
            .casting
            .scratch
            .reserve(&self.device, placed.iter().map(|own| (own.map, &own.overlays)))
        {
            self.casting.rebind(&self.device);
        }
        self.cutting.cut(
            &self.device,
            &self.queue,
            &mut self.casting,
            plan,
            batches,
            &self.mesh_cards,
        );
        self.cache.prepare(&self.device, &self.layouts, plan);
        while self.quads.len() < placed.len() {
            self.quads.push(Quads::new(&self.device, &self.queue));
        }
        self.features = plan.features();
        let is_half_clear = |batch: &&SpriteBatch| batch.blended.iter().any(|own| own.1.casts());
        let has_half_clear =
            !self.half_clear_meshes.is_empty() || batches.iter().any(is_half_clear);
        self.features.set(Features::HALF_CLEAR, has_half_clear);
        self.upload(plan, &placed);
        Ok(placed)
    }

    fn place<'a>(
        &self,
        plan: &'a Plan,
        batches: &[&SpriteBatch],
        packer: &mut Packer,
    ) -> Vec<Placed<'a>> {
        let (maps, depth_stretch) = (plan.maps(), self.depth_stretch);
        let mut tiles = vec![Tile { layer: 0, corner: [0; 2], depth_stretch }; maps.len()];
        let mut largest_first = Vec::from_iter(0..maps.len());
        largest_first.sort_by_key(|&index| std::cmp::Reverse(maps[index].resolution()));
        for index in largest_first {
            (tiles[index].layer, tiles[index].corner) = packer.place(maps[index].resolution());
        }
        let overlaid =
            Vec::from_iter(maps.iter().map(|map| (map, self.overlaid(map, plan, batches))));
        let overlays = Overlays::place(&overlaid, packer, depth_stretch);
        let all = overlaid.into_iter().zip(overlays).enumerate();
        all.map(|(index, ((map, overlaid), overlays))| Placed {
            index,
            map,
            tile: tiles[index],
            overlays,
            overlaid,
        })
        .collect()
    }

    fn overlaid(&self, map: &Map, plan: &Plan, batches: &[&SpriteBatch]) -> Overlaid {
        let sprites = batches.iter().map(|batch| batch.overlaid(plan));
        let cards = self
            .mesh_cards
            .iter()
            .map(|card| Overlaid { cards: card.world_bounds(), ..Overlaid::EMPTY });
        let half_clear = self
            .half_clear_meshes
            .iter()
            .map(|&half_clear| Overlaid { half_clear, ..Overlaid::EMPTY });
        Overlaid::in_map(map, sprites.chain(cards).chain(half_clear))
    }

    fn upload(&self, plan: &Plan, placed: &[Placed]) {
        let mut lookup = bindings::LookupData::zeroed();
        lookup.sun = SunData::new(plan);
        for (data, blob) in lookup.blobs.iter_mut().zip(plan.blobs()) {
            *data = BlobData::new(blob);
        }
        for own in placed {
            lookup.maps[own.index] = MapData::new(own.map, own.tile, &own.overlays);
            if let Role::Lamp { lamp, face: None | Some(0) } = own.map.role() {
                lookup.lamp_maps[lamp as usize] = own.index as u32 + 1;
            }
        }
        let casting = placed.iter().map(|own| CastingData::new(own.map, own.tile, &own.overlays));
        self.casting.write(&self.queue, casting);
        self.queue.write_buffer(&self.lookup.buffer, 0, bytemuck::bytes_of(&lookup));
        self.queue.write_buffer(&self.lookup.stance, 0, bytemuck::bytes_of(&StanceData::new(plan)));
    }

    fn rebind(&mut self) {
        self.lookup.rebind(
            &self.device,
            &self.layouts.lookup,
            [&self.maps, &self.highest_depths.spread],
        );
    }
}
