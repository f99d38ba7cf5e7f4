//! One camera's maps on the GPU.

use std::sync::OnceLock;

use standee::{Aabb, Features, MeshCard, Walls};

use crate::bindings::Layouts;
use crate::cache::Cache;
use crate::casting::{Casting, Cutting, OverlayPipelines};
use crate::depth_texture::{self, DepthTexture};
use crate::highest_depths::HighestDepths;
use crate::lookup::Lookup;
use crate::program::{Output, Program};
use crate::quads::Quads;
use crate::timing::Timer;
use crate::{HookedCaster, Hooks, Timings, scratch, shaders};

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
    pub(crate) depth_stretch: f32,
    pub(crate) is_unusable: bool,
    pub(crate) lookup: Lookup,
    pub(crate) casting: Casting,
    pub(crate) cutting: Cutting,
    pub(crate) mesh_cards: Vec<MeshCard>,
    /// These two are world bounds.
    pub(crate) half_clear_meshes: Vec<Aabb>,
    pub(crate) sparing_meshes: Vec<Aabb>,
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
            sparing_meshes: Vec::new(),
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
        wgpu::PrimitiveState::default()
    }

    /// The depth state of a pipeline that draws casters.
    pub fn caster_depth_state(&self) -> wgpu::DepthStencilState {
        depth_texture::depth_state()
    }

    /// The colour targets of a pipeline that draws [half-clear](crate::Casters::HalfClear) casters.
    pub fn half_clear_targets(&self) -> [Option<wgpu::ColorTargetState>; 2] {
        scratch::veil_targets()
    }

    /// The depth state of such a pipeline. wgpu warns of it unless the position is `@invariant`.
    pub fn half_clear_depth_state(&self) -> wgpu::DepthStencilState {
        scratch::veil_depth_state()
    }

    /// Says where your half-clear meshes are, cards' parts included. Passes then ask for them, as
    /// [`Casters::HalfClear`](crate::Casters::HalfClear).
    pub fn set_half_clear_meshes(&mut self, world_bounds: impl IntoIterator<Item = Aabb>) {
        self.half_clear_meshes.clear();
        self.half_clear_meshes.extend(world_bounds);
    }

    /// Says where your meshes are that [spare part of their own character](standee::Cast::spares), and
    /// those that are spared. Passes then ask for the first kind, as [`Casters::Sparing`](crate::Casters::Sparing).
    pub fn set_sparing_meshes(&mut self, world_bounds: impl IntoIterator<Item = Aabb>) {
        self.sparing_meshes.clear();
        self.sparing_meshes.extend(world_bounds);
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

    pub(crate) fn rebind(&mut self) {
        self.lookup.rebind(
            &self.device,
            &self.layouts.lookup,
            [&self.maps, &self.highest_depths.spread],
        );
    }
}

impl HookedCaster {
    /// `bindings` are those that the hooks declare at group 2, if any. WGSL that doesn't compile
    /// is an error of the device's, as in any shader.
    pub fn new(
        shadows: &Shadows,
        hooks: &Hooks,
        bindings: Option<(&wgpu::BindGroupLayout, &wgpu::BindGroup)>,
    ) -> Self {
        let (own_layout, bind_group) = bindings.unzip();
        let layouts = [&shadows.layouts.caster, &shadows.layouts.sprites];
        let layouts: Vec<_> = layouts.into_iter().chain(own_layout).collect();
        let program = Program::new(&shadows.device, &shaders::styled_caster_wgsl(hooks), &layouts);
        Self::from_program(program, bind_group.cloned())
    }
}
