//! Leaving one of the sun's maps where it lies, while nothing in it moves.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureView, TextureViewId};
use standee::Map;

use super::frame::{PlacedMap, SunShadows};

/// A layer of the depth texture that holds a whole map of still meshes, and nothing else.
pub(super) struct RestingLayer {
    layer: TextureViewId,
    map: Map,
    light_layers: RenderLayers,
}

impl RestingLayer {
    /// `None` if anything in the map moves.
    pub fn of(layer: &TextureView, sun: &SunShadows, placed: &PlacedMap) -> Option<Self> {
        placed.is_at_rest.then(|| Self {
            layer: layer.id(),
            map: placed.map,
            light_layers: sun.light_layers.clone(),
        })
    }

    pub fn is_same_as(&self, older: &Self) -> bool {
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
