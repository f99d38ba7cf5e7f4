//! Leaving one of the sun's maps where it lies, apart from the texels in which something moves.

use std::sync::{Mutex, PoisonError};

use bevy::camera::visibility::RenderLayers;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureView, TextureViewId};
use bevy::render::renderer::CurrentView;
use standee::Map;
use standee::gpu::Texels;

use crate::maps::{PlacedMap, SunShadows};

/// A layer of the depth texture that holds a whole map, and nothing else.
pub(super) struct RestingLayer {
    layer: TextureViewId,
    map: Map,
    light_layers: RenderLayers,
    /// Beyond these texels it holds only still meshes.
    pub stirred: Texels,
}

impl RestingLayer {
    pub fn new(layer: &TextureView, sun: &SunShadows, placed: &PlacedMap, stirred: Texels) -> Self {
        Self { layer: layer.id(), map: placed.map, light_layers: sun.light_layers.clone(), stirred }
    }

    fn has_same_still_casters(&self, older: &Self) -> bool {
        self.map.scroll_from(&older.map) == Some([0, 0])
            && (self.layer, &self.light_layers) == (older.layer, &older.light_layers)
    }
}

/// Cameras share the layers, so a layer rests only while one camera draws frame after frame.
#[derive(Resource, Default)]
pub(super) struct RestingLayers {
    camera_and_frame: Option<(Entity, u32)>,
    /// Those that the current camera left in the frame before.
    older: Vec<RestingLayer>,
    /// Those that it leaves in this one.
    newer: Mutex<Vec<RestingLayer>>,
}

impl RestingLayers {
    /// If a layer already holds this map's still meshes, the texels that hold more than those.
    pub fn stale_texels(&self, layer: &RestingLayer) -> Option<Texels> {
        let mut older = self.older.iter();
        Some(older.find(|older| layer.has_same_still_casters(older))?.stirred)
    }

    pub fn leave(&self, layer: RestingLayer) {
        self.newer.lock().unwrap_or_else(PoisonError::into_inner).push(layer);
    }
}

pub(super) fn begin_camera(
    mut resting: ResMut<RestingLayers>,
    current: Res<CurrentView>,
    frame: Res<FrameCount>,
    cameras: Query<(), With<Camera3d>>,
) {
    // A lamp's view runs this schedule too, but draws in no layer of the sun's.
    if !cameras.contains(current.0) {
        return;
    }
    let resting = &mut *resting;
    let newer = resting.newer.get_mut().unwrap_or_else(PoisonError::into_inner);
    resting.older = std::mem::take(newer);
    let before = resting.camera_and_frame.replace((current.0, frame.0));
    if before != Some((current.0, frame.0.wrapping_sub(1))) {
        resting.older.clear();
    }
}
