//! All that the render world knows of this frame's shadows.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::BindGroup;
use bevy::render::sync_world::{MainEntity, MainEntityHashMap};
use standee::gpu::{MapData, PeakCells, StanceData, Tile};
use standee::{Features, Map, Plan, Reuse};

use crate::ShadowDebugView;
use crate::limits::Limits;

#[derive(Resource, Default)]
pub(super) struct Shadows {
    pub cameras: Vec<CameraShadows>,
    pub limits: Limits,
    /// The side of each layer of the depth texture: Bevy's, unless a map needs more.
    pub layer_side: u32,
    /// How many of its layers have been given out so far.
    pub layer_count: u32,
    /// Those that the game has named up front.
    pub named_features: Features,
    /// Whether any directional light casts into Bevy's own cascades.
    pub has_bevy_cascades: bool,
    /// By lamp, the batches and slots of the sprites that don't cast for it.
    pub ignored_sprites: MainEntityHashMap<Vec<(u64, u32)>>,
}

pub(super) struct CameraShadows {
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
    pub highest_depths: Option<PlacedHighestDepths>,
    pub early_depth: EarlyDepth,
}

/// The meshes of a camera's close-ups, whose depth it draws before anything is shaded.
#[derive(Default)]
pub(super) struct EarlyDepth {
    pub meshes: CasterList,
    /// The camera's MSAA.
    pub sample_count: u32,
    /// The view that queues them, once there is one.
    pub view: Option<Entity>,
}

/// One sun, for one camera.
pub(super) struct SunShadows {
    pub light: Entity,
    pub main_light: MainEntity,
    pub light_layers: RenderLayers,
    pub plan: Plan,
    pub replaces_cascades: bool,
    /// In the plan's order.
    pub maps: Vec<PlacedMap>,
    pub cookie_image: Option<AssetId<Image>>,
    pub cookie: Option<PlacedCookie>,
    /// Its index among the camera's lights in shaders, once known. Bevy may leave a light out.
    pub light_id: Option<usize>,
    /// The layer of its light's first cascade.
    pub first_layer: u32,
}

/// Meshes, sorted.
pub(super) type CasterList = Vec<(Entity, MainEntity)>;

/// Meshes have no entities in the render world.
pub(super) fn listed(mesh: Entity) -> (Entity, MainEntity) {
    (Entity::PLACEHOLDER, mesh.into())
}

pub(super) struct PlacedMap {
    pub map: Map,
    /// The meshes to draw into it; `None` if it is a cascade that Bevy draws.
    pub casters: Option<CasterList>,
    /// If it is cached, the meshes that are left out of those.
    pub still: Option<StillCasters>,
    /// The texels that its moving casters may cover, if that is known and no still one has changed.
    pub stirred: Option<URect>,
    pub tile: Tile,
    /// The view that draws it, once there is one.
    pub view: Option<Entity>,
}

/// A camera, a light and a cascade.
pub(super) type CacheKey = (Entity, Entity, u32);

/// How a map gets its still casters in this frame.
pub(super) struct StillCasters {
    pub key: CacheKey,
    pub reuse: Reuse,
    /// Those to draw.
    pub casters: CasterList,
    /// The view that draws them, once there is one.
    pub view: Option<Entity>,
}

/// A cookie's copy. Its last row and column repeat its first, so that it blends across the seam.
pub(super) struct PlacedCookie {
    pub tile: Tile,
    /// Its texels, without those that repeat.
    pub size: UVec2,
    pub source: BindGroup,
}

/// A tile with a block of cells for each layer of maps.
pub(super) struct PlacedHighestDepths {
    pub tile: Tile,
    /// Blocks along each side of the tile.
    pub columns: u32,
    /// Cells along each side of a block.
    pub block_side: u32,
    /// By layer.
    pub searched: Vec<(u32, PeakCells)>,
}

/// A place in the depth texture.
pub(super) fn tile_at((layer, corner): (u32, [u32; 2])) -> Tile {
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
}

impl Shadows {
    pub fn camera(&self, entity: Entity) -> Option<&CameraShadows> {
        self.cameras.iter().find(|camera| camera.entity == entity)
    }
}
