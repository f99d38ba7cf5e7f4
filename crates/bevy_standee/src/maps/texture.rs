//! The depth texture, which Bevy's lit shaders bind as their directional lights' shadows.

use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use standee::gpu::gl;

use super::depth_passes::depth_texture;
use super::frame::Shadows;
use crate::base::IS_WEBGL;

/// The depth texture that holds this frame's maps.
#[derive(Resource, Default)]
pub(crate) struct DepthTexture {
    /// Bevy's or ours, as its shaders bind it.
    texture: Option<(Texture, TextureView)>,
    is_ours: bool,
    pub layer_views: Vec<TextureView>,
}

impl DepthTexture {
    pub fn array(&self) -> Option<&TextureView> {
        self.texture.as_ref().map(|(_, array)| array)
    }

    pub fn texture(&self) -> Option<&Texture> {
        self.texture.as_ref().map(|(texture, _)| texture)
    }

    fn hold(&mut self, texture: Texture) {
        let view = |dimension, base_array_layer, array_layer_count| {
            texture.create_view(&TextureViewDescriptor {
                dimension: Some(dimension),
                base_array_layer,
                array_layer_count,
                ..default()
            })
        };
        let layers = 0..texture.depth_or_array_layers();
        self.layer_views =
            layers.map(|layer| view(TextureViewDimension::D2, layer, Some(1))).collect();
        let array = match IS_WEBGL {
            true => view(TextureViewDimension::D2, 0, None),
            false => view(TextureViewDimension::D2Array, 0, None),
        };
        self.texture = Some((texture, array));
    }

    /// Keeps Bevy's texture if it suits, and otherwise one of our own.
    pub fn prepare(&mut self, device: &RenderDevice, bevys: &Texture, shadows: &Shadows) {
        let as_array = |count| match shadows.limits.is_gl && !IS_WEBGL {
            true => gl::array_layers(count),
            false => count,
        };
        let (side, layer_count) = (shadows.layer_side, as_array(shadows.layer_count));
        let held = self.texture();
        let suits = |texture: &Texture| {
            let count = texture.depth_or_array_layers();
            let has_room = (layer_count..layer_count + 3).contains(&count);
            texture.width() == side && has_room && as_array(count) == count
        };
        if suits(bevys) {
            if held.is_none_or(|held| held.id() != bevys.id()) {
                self.hold(bevys.clone());
            }
        } else if !(self.is_ours && held.is_some_and(suits)) {
            self.hold(depth_texture(device, side, layer_count));
        }
        self.is_ours = !suits(bevys);
    }
}
