//! A map, as shaders are given it.

use glam::{UVec2, Vec2, Vec3};

use crate::overlays::Overlays;
use crate::tile::Tile;
use crate::{Map, Quality, Role};

crate::shared_struct! {
    /// A map, as its casters and the lookup need it.
    pub struct MapData as StndMap {
        center: Vec3,
        center_height: f32,
        right: Vec3,
        texel_size: f32,
        down: Vec3,
        resolution: f32,
        toward_sun: Vec3,
        meters_per_depth: f32,
        center_texel: Vec2,
        near_height: f32,
        receiver_ceiling: f32,
        tile_corner: Vec2,
        tile_layer: u32,
        filter_kind: u32,
        bare: u32,
        veil: u32,
        most_taps: f32,
        widest_radius: f32,
        weight: f32,
        blend_band: f32,
        cascade: i32,
        lamp: u32,
        served_min: Vec3,
        ankles: f32,
        served_max: Vec3,
        lamp_radius: f32,
    }
}

impl MapData {
    /// For an engine whose shaders know its lamp by another number.
    #[doc(hidden)]
    #[must_use]
    pub fn with_lamp(self, lamp: u32) -> Self {
        Self { lamp, ..self }
    }

    /// A map that is kept in `tile`.
    pub fn new(map: &Map, tile: Tile, overlays: &Overlays) -> Self {
        let (basis, [bare, veil]) = (map.grid.basis, overlays.codes());
        Self {
            center: map.center,
            center_height: map.center_height(),
            right: basis.right,
            texel_size: map.texel_size(),
            down: basis.down,
            resolution: map.resolution as f32,
            toward_sun: basis.toward_sun,
            meters_per_depth: map.depth * tile.depth_stretch,
            center_texel: map.texel_of(map.center).as_vec2(),
            near_height: map.depth,
            receiver_ceiling: map.receiver_ceiling,
            tile_corner: UVec2::from(tile.corner).as_vec2(),
            tile_layer: tile.layer,
            filter_kind: map.filter as u32,
            bare,
            veil,
            most_taps: match map.quality {
                Quality::Low => 48.0,
                Quality::Medium => 192.0,
                Quality::High => 512.0,
            },
            widest_radius: map.widest_radius,
            weight: map.weight,
            blend_band: map.blend_band,
            cascade: match map.role {
                Role::Sun { cascade } | Role::Outgoing { cascade } => cascade as i32,
                Role::Unique { .. } | Role::Seen { .. } | Role::Outside { .. } => -1,
                Role::Lamp { face: None, .. } | Role::UnderLamp { .. } => -2,
                Role::Lamp { face: Some(_), .. } => -3,
            },
            lamp: map.role.lamp().unwrap_or(0),
            served_min: map.served.world_bounds.min.into(),
            ankles: map.served.ankles,
            served_max: map.served.world_bounds.max.into(),
            lamp_radius: map.lamp_radius,
        }
    }
}
