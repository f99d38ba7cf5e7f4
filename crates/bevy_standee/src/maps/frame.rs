//! All that the render world knows of this frame's shadows.

use std::sync::atomic::AtomicBool;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::sync_world::MainEntity;
use standee::gpu::{BandData, MapData, Overlaid, Overlays, PeakCells, StanceData, Tile};
use standee::{Features, MAX_CASCADES, Map, Plan, Role};

use crate::base::Limits;
use crate::plan::{ShadowDebugView, Shown};

#[derive(Resource, Default)]
pub(crate) struct Shadows {
    pub cameras: Vec<CameraShadows>,
    /// By their indices. They are listed only while something is overlaid.
    pub lamps: Vec<LampShadows>,
    /// Whether this frame's first camera has added to their maps, which all cameras share.
    pub are_lamps_drawn: AtomicBool,
    /// All that casts but the solid meshes. Features add theirs in `ExtractStep::Features`.
    pub overlaid: Vec<Shown<Overlaid>>,
    pub limits: Limits,
    /// The side of the layers that Bevy makes.
    pub bevy_side: u32,
    /// The side of each layer of the depth texture: Bevy's, unless a map needs more.
    pub layer_side: u32,
    /// How many of its layers have been given out so far.
    pub layer_count: u32,
    /// Those that the lookup is compiled with.
    pub features: Features,
    /// Those that the main world's settings need.
    pub wanted_features: Features,
    /// Those that its plans count on.
    pub planned_with: Features,
    /// Whether anything is held back until the lookup has been compiled for it.
    pub is_waiting: bool,
    /// Whether any directional light casts into Bevy's own cascades.
    pub has_bevy_cascades: bool,
}

pub(crate) struct CameraShadows {
    pub entity: Entity,
    pub main_entity: MainEntity,
    pub debug_view: ShadowDebugView,
    /// What turns its sprites, and the sun that it turns them to.
    pub sprite_facing: Option<(StanceData, Option<MainEntity>)>,
    pub suns: Vec<SunShadows>,
    /// Its characters' maps under lamps, finest first.
    pub under_lamps: Vec<UnderLamp>,
    pub blobs: Vec<standee::Blob>,
    /// How many directional lights its shaders have.
    pub light_count: usize,
    /// Bevy's views of the cascades that our maps replace.
    pub replaced_views: Vec<Entity>,
    pub peaks: Option<PlacedPeaks>,
}

/// One sun, for one camera.
pub(crate) struct SunShadows {
    pub light: Entity,
    pub main_light: MainEntity,
    pub light_layers: RenderLayers,
    pub plan: Plan,
    /// They take more room than a device with no storage buffers has.
    pub bands: Option<BandData>,
    pub replaces_cascades: bool,
    /// In the plan's order, without those under lamps.
    pub maps: Vec<PlacedMap>,
    /// The size of its cookie's image, if that is ready to be copied into a tile.
    pub cookie_size: Option<UVec2>,
    pub cookie: Option<PlacedCookie>,
    /// Its index among the camera's lights in shaders, once known. Bevy may leave a light out.
    pub light_id: Option<usize>,
    /// The layer of its light's first cascade.
    pub first_layer: u32,
}

/// A point or spot light that casts. Bevy draws the solid meshes into its maps.
pub(crate) struct LampShadows {
    /// Its index among the lamps in shaders.
    pub light_id: u32,
    pub main_light: MainEntity,
    pub light_layers: RenderLayers,
    /// Metres by which Bevy's lookup moves each receiver toward it.
    pub depth_bias: f32,
    /// One, or a point light's six.
    pub maps: Vec<PlacedMap>,
}

/// A character's own map under a lamp.
pub(crate) struct UnderLamp {
    pub light: Entity,
    pub main_light: MainEntity,
    pub light_layers: RenderLayers,
    /// Its lamp's index in shaders, once known.
    pub light_id: u32,
    pub placed: PlacedMap,
}

impl CameraShadows {
    /// Those of its suns, and of its characters under lamps.
    pub fn maps(&self) -> impl Iterator<Item = &PlacedMap> {
        let under_lamps = self.under_lamps.iter().map(|own| &own.placed);
        self.suns.iter().flat_map(|sun| &sun.maps).chain(under_lamps)
    }
}

impl LampShadows {
    pub fn is_point(&self) -> bool {
        self.maps.len() > 1
    }
}

/// Meshes, sorted.
pub(crate) type MeshList = Vec<(Entity, MainEntity)>;

/// Meshes have no entities in the render world.
pub(crate) fn listed(mesh: Entity) -> (Entity, MainEntity) {
    (Entity::PLACEHOLDER, mesh.into())
}

pub(crate) struct PlacedMap {
    pub map: Map,
    /// The meshes to draw into it; `None` if it is one that Bevy draws.
    pub meshes: Option<MeshList>,
    pub tile: Tile,
    /// The view that draws it, once there is one.
    pub view: Option<Entity>,
    pub overlaid: Overlaid,
    pub overlays: Overlays,
    /// Where its casters find their data.
    pub casting_offset: u32,
}

/// A cookie's copy. Its last row and column repeat its first, so that it blends across the seam.
pub(crate) struct PlacedCookie {
    pub tile: Tile,
    /// Its texels, without those that repeat.
    pub size: UVec2,
}

/// A tile with a block of cells for each layer of maps.
pub(crate) struct PlacedPeaks {
    pub tile: Tile,
    /// Blocks along each side of the tile.
    pub columns: u32,
    /// Cells along each side of a block.
    pub block_side: u32,
    /// By layer.
    pub searched: Vec<(u32, PeakCells)>,
}

/// A place in the depth texture, as a `Packer` gives it.
pub(crate) fn tile_at((layer, corner): (u32, [u32; 2])) -> Tile {
    Tile {
        layer,
        corner,
        // Bevy clamps its meshes' depth, with or without the hardware's help.
        depth_stretch: 1.0,
    }
}

impl PlacedMap {
    /// With nothing placed yet.
    pub fn new(map: Map) -> Self {
        Self {
            map,
            meshes: None,
            tile: tile_at(default()),
            view: None,
            overlaid: Overlaid::EMPTY,
            overlays: default(),
            casting_offset: 0,
        }
    }

    pub fn data(&self) -> MapData {
        MapData::new(&self.map, self.tile, &self.overlays)
    }

    /// Whether it has half-clear casters, and no veil for them.
    pub fn takes_half_clear(&self) -> bool {
        self.overlaid.half_clear.is_valid() && self.overlays.veil.is_none()
    }

    /// Which of the sun's maps it is, or `None` if it is a character's or outgoing.
    pub fn cascade(&self) -> Option<u32> {
        match self.map.role() {
            Role::Sun { cascade } => Some(cascade),
            _ => None,
        }
    }

    /// The same, if it is one of the first few, which take the layers of its light's cascades.
    pub fn bevy_cascade(&self) -> Option<u32> {
        self.cascade().filter(|&cascade| cascade < MAX_CASCADES as u32)
    }
}

impl Shadows {
    /// What turns cards to the lamps. All cameras share a lamp's maps, so those follow the first.
    pub fn lamp_stance(&self) -> Option<StanceData> {
        self.cameras.iter().find_map(|camera| Some(camera.sprite_facing?.0))
    }

    /// Those of every camera's suns, and of the lamps.
    pub fn maps(&self) -> impl Iterator<Item = &PlacedMap> {
        let lamps = self.lamps.iter().flat_map(|lamp| &lamp.maps);
        self.cameras.iter().flat_map(CameraShadows::maps).chain(lamps)
    }

    /// The same, each with what turns its cards and the depth bias of its lookup.
    pub fn maps_with_stances(&mut self) -> impl Iterator<Item = (&mut PlacedMap, StanceData, f32)> {
        let lamp_stance = self.lamp_stance();
        let suns = self.cameras.iter_mut().flat_map(move |camera| {
            let suns = camera
                .suns
                .iter_mut()
                .map(|sun| (&mut sun.maps[..], StanceData::new(&sun.plan), 0.0));
            let under_lamps = camera.under_lamps.iter_mut();
            suns.chain(under_lamps.filter_map(move |own| {
                Some((std::slice::from_mut(&mut own.placed), lamp_stance?, 0.0))
            }))
        });
        let lamps = self.lamps.iter_mut();
        let lamps =
            lamps.filter_map(move |lamp| Some((&mut lamp.maps[..], lamp_stance?, lamp.depth_bias)));
        suns.chain(lamps)
            .flat_map(|(maps, stance, bias)| maps.iter_mut().map(move |own| (own, stance, bias)))
    }

    pub fn camera(&self, entity: Entity) -> Option<&CameraShadows> {
        self.cameras.iter().find(|camera| camera.entity == entity)
    }
}
