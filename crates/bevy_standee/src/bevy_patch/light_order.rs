//! Which of a shader's directional lights each sun is.
//!
//! Bevy doesn't say. It sorts those that a camera sees as this does, and keeps the first ten.

use bevy::camera::visibility::RenderLayers;
use bevy::pbr::{ExtractedDirectionalLight, MAX_DIRECTIONAL_LIGHTS, ViewLightEntities};
use bevy::prelude::*;
use bevy::render::view::ExtractedView;

use crate::maps::Shadows;

/// Also drops the cameras that Bevy isn't drawing.
pub(super) fn number_lights(
    mut shadows: ResMut<Shadows>,
    cameras: Query<
        Option<&RenderLayers>,
        (With<ViewLightEntities>, With<ExtractedView>, With<Camera3d>),
    >,
    lights: Query<(Entity, &ExtractedDirectionalLight, &RenderLayers)>,
) {
    let mut lights: Vec<_> = lights.iter().collect();
    lights.sort_by_key(|(entity, light, _)| (light.volumetric, light.shadow_maps_enabled, *entity));
    shadows.cameras.retain_mut(|camera| {
        let Ok(layers) = cameras.get(camera.entity) else {
            return false;
        };
        let seen = lights.iter().filter(|light| light.2.intersects(layers.unwrap_or_default()));
        let seen = seen.take(MAX_DIRECTIONAL_LIGHTS);
        camera.light_count = seen.clone().count();
        for sun in &mut camera.suns {
            sun.light_id = seen.clone().position(|light| light.0 == sun.light);
        }
        true
    });
}
