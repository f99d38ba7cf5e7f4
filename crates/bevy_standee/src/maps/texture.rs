//! The depth textures that Bevy's lit shaders bind as their lights' shadows.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use standee::gpu::gl;

use super::depth_passes::depth_texture;
use super::frame::Shadows;
use crate::base::IS_WEBGL;

/// A moving sun needs more maps every few seconds, and making a texture each time would stutter.
const FRAMES_TO_KEEP: u32 = 1200;

/// A depth texture, with its views.
pub(crate) struct Layers {
    pub texture: Texture,
    pub array: TextureView,
    pub views: Vec<TextureView>,
}

impl Layers {
    fn of(texture: Texture) -> Self {
        let view = |dimension, base_array_layer, array_layer_count| {
            texture.create_view(&TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..default()
            })
        };
        let layers = 0..texture.depth_or_array_layers();
        let views = layers.map(|layer| view(TextureViewDimension::D2, layer, Some(1))).collect();
        let array = match IS_WEBGL {
            true => view(TextureViewDimension::D2, 0, None),
            false => view(TextureViewDimension::D2Array, 0, None),
        };
        Self { texture, array, views }
    }

    /// Makes `held` the layers of a texture, unless it is already.
    fn hold(held: &mut Option<Self>, texture: &Texture) {
        if held.as_ref().is_none_or(|own| own.texture.id() != texture.id()) {
            *held = Some(Self::of(texture.clone()));
        }
    }
}

/// The depth textures that hold this frame's maps.
#[derive(Resource, Default)]
pub(crate) struct DepthTexture {
    /// That of directional and spot lights: Bevy's, or ours in its place.
    pub layers: Option<Layers>,
    /// For how many more frames ours is kept, though Bevy's would do. `None` if it isn't ours.
    frames_to_keep: Option<u32>,
    /// Bevy's, of point lights.
    pub cubes: Option<Layers>,
}

impl DepthTexture {
    pub fn layer(&self, index: u32) -> Option<&TextureView> {
        self.layers.as_ref()?.views.get(index as usize)
    }

    /// Keeps Bevy's texture if it suits, and otherwise one of our own.
    pub fn prepare(
        &mut self,
        device: &RenderDevice,
        [bevys, cubes]: &[Texture; 2],
        shadows: &Shadows,
    ) {
        let as_array = |count| match shadows.limits.is_gl && !IS_WEBGL {
            true => gl::array_layers(count),
            false => count,
        };
        let (side, layer_count) = (shadows.layer_side, as_array(shadows.layer_count));
        let suits = |texture: &Texture| {
            let count = texture.depth_or_array_layers();
            let has_room = (layer_count..layer_count * 3 / 2 + 3).contains(&count);
            texture.width() == side && has_room && as_array(count) == count
        };
        let ours_suits = self.layers.as_ref().is_some_and(|own| suits(&own.texture));
        let frames_to_keep = self.frames_to_keep.filter(|_| ours_suits);
        self.frames_to_keep = match suits(bevys) {
            true => frames_to_keep.and_then(|frames| frames.checked_sub(1)),
            false => Some(FRAMES_TO_KEEP),
        };
        if self.frames_to_keep.is_none() {
            Layers::hold(&mut self.layers, bevys);
        } else if frames_to_keep.is_none() {
            self.layers = Some(Layers::of(depth_texture(device, side, layer_count)));
        }
        match shadows.lamps.iter().any(|lamp| lamp.is_point()) {
            true => Layers::hold(&mut self.cubes, cubes),
            false => self.cubes = None,
        }
    }
}
