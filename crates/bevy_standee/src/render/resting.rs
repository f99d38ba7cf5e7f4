//! Leaving one of the sun's maps where it lies, apart from the texels in which something moves.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureView, TextureViewId};
use standee::{Aabb, Map};

use super::frame::{PlacedMap, SunShadows};

/// Texels around a caster's bounds, for rounding far from the origin.
const MARGIN: f32 = 2.0;

/// The texels that something within `world_bounds` may cover. It is empty if they are.
pub(super) fn texels_under(map: &Map, world_bounds: Aabb) -> URect {
    if world_bounds == Aabb::EMPTY {
        return URect::default();
    }
    let side = map.resolution() as f32;
    let clip = world_bounds.transformed(&map.clip_from_world());
    let [a, b] = [clip.min, clip.max].map(|[x, y, _]| (vec2(x, -y) + 1.0) / 2.0 * side);
    let texels = Rect::from_corners(a, b).inflate(MARGIN);
    let [min, max] = [texels.min, texels.max].map(|at| at.min(Vec2::splat(side)).as_uvec2());
    URect { min, max }
}

/// A layer of the depth texture that holds a whole map, and nothing else.
pub(super) struct RestingLayer {
    layer: TextureViewId,
    map: Map,
    light_layers: RenderLayers,
    /// Beyond these texels it holds only still meshes.
    pub stirred: URect,
}

impl RestingLayer {
    /// `None` if anything in the map may have changed.
    pub fn of(layer: &TextureView, sun: &SunShadows, placed: &PlacedMap) -> Option<Self> {
        placed.stirred.map(|stirred| Self {
            layer: layer.id(),
            map: placed.map,
            light_layers: sun.light_layers.clone(),
            stirred,
        })
    }

    pub fn has_same_still_casters(&self, older: &Self) -> bool {
        self.map.scroll_from(&older.map) == Some([0, 0])
            && (self.layer, &self.light_layers) == (older.layer, &older.light_layers)
    }
}

/// Those that the last camera left. Cameras share the layers, so each takes over the list.
#[derive(Default)]
pub(super) struct RestingLayers {
    camera_and_frame: Option<(Entity, u32)>,
    pub layers: Vec<RestingLayer>,
}

impl RestingLayers {
    /// Empties the list. Returns it if this camera made it in the frame before, so that no change
    /// can have been missed.
    pub fn take(&mut self, camera: Entity, frame: u32) -> Vec<RestingLayer> {
        let older = self.camera_and_frame.replace((camera, frame));
        if older != Some((camera, frame.wrapping_sub(1))) {
            self.layers.clear();
        }
        std::mem::take(&mut self.layers)
    }
}
