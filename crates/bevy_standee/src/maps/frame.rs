//! All that the render world knows of this frame's shadows.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::sync_world::MainEntity;
use standee::gpu::{MapData, PeakCells, StanceData, Tile};
use standee::{Features, Map, Plan, Role};

use crate::base::Limits;
use crate::plan::ShadowDebugView;

#[derive(Resource, Default)]
pub(crate) struct Shadows {
    pub cameras: Vec<CameraShadows>,
    pub limits: Limits,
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
    pub replaces_cascades: bool,
    /// In the plan's order.
    pub maps: Vec<PlacedMap>,
    /// The size of its cookie's image, if that is ready to be copied into a tile.
    pub cookie_size: Option<UVec2>,
    pub cookie: Option<PlacedCookie>,
    /// Its index among the camera's lights in shaders, once known. Bevy may leave a light out.
    pub light_id: Option<usize>,
    /// The layer of its light's first cascade.
    pub first_layer: u32,
}

/// Meshes, sorted.
pub(crate) type MeshList = Vec<(Entity, MainEntity)>;

/// Meshes have no entities in the render world.
pub(crate) fn listed(mesh: Entity) -> (Entity, MainEntity) {
    (Entity::PLACEHOLDER, mesh.into())
}

pub(crate) struct PlacedMap {
    pub map: Map,
    /// The meshes to draw into it; `None` if it is a cascade that Bevy draws.
    pub meshes: Option<MeshList>,
    pub tile: Tile,
    /// The view that draws it, once there is one.
    pub view: Option<Entity>,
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
    pub fn data(&self) -> MapData {
        MapData::new(&self.map, self.tile)
    }

    /// Which of the sun's maps it is, or `None` if it is a character's.
    pub fn cascade(&self) -> Option<u32> {
        match self.map.role() {
            Role::Sun { cascade } => Some(cascade),
            _ => None,
        }
    }
}

impl Shadows {
    pub fn camera(&self, entity: Entity) -> Option<&CameraShadows> {
        self.cameras.iter().find(|camera| camera.entity == entity)
    }
}
