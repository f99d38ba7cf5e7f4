//! Finding Bevy's maps of point and spot lights, to which we add cards and overlays.
//!
//! A point light's faces are six layers of Bevy's cubes, at its index among the lamps. A spot's map
//! is a layer of the directional lights' texture, after all cascades.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{
    ExtractedPointLight, GlobalClusterableObjectMeta, LightEntity, ShadowView, ViewLightEntities,
};
use bevy::prelude::*;
use bevy::render::view::ExtractedView;
use standee::{Lamp, Map, Role};

use crate::maps::{LampShadows, PlacedMap, Shadows, tile_at};

/// Where each spot light's map lies.
#[derive(SystemParam)]
pub(super) struct SpotLayers<'w, 's> {
    clusterables: Res<'w, GlobalClusterableObjectMeta>,
    lamps: Query<'w, 's, &'static ExtractedPointLight>,
    cameras: Query<'w, 's, &'static ViewLightEntities, (With<ExtractedView>, With<Camera3d>)>,
}

impl SpotLayers<'_, '_> {
    /// Gives a spot light's layer. It holds until our own views are queued.
    pub fn finder(&self) -> impl Fn(Entity) -> Option<u32> {
        let first_layer = self.cameras.iter().map(|own| own.lights.len()).max().unwrap_or(0);
        let point_count = self.lamps.iter().filter(|own| own.spot_light_angles.is_none()).count();
        move |light| {
            let index = self.clusterables.entity_to_index.get(&light)?;
            Some((first_layer + index).checked_sub(point_count)? as u32)
        }
    }
}

pub(super) fn find_lamp_maps(
    mut shadows: ResMut<Shadows>,
    spots: SpotLayers,
    views: Query<(Entity, &LightEntity, &ExtractedView, &RenderLayers), With<ShadowView>>,
) {
    for camera in &mut shadows.cameras {
        // Bevy leaves out the lamps that no camera sees.
        camera.under_lamps.retain_mut(|own| {
            let index = spots.clusterables.entity_to_index.get(&own.light);
            index.inspect(|&&index| own.light_id = index as u32).is_some()
        });
    }
    if shadows.overlaid.is_empty() || shadows.lamp_stance().is_none() {
        return;
    }
    let (spot_layer, side) = (spots.finder(), shadows.layer_side);
    let found = views.iter().filter_map(|(view, light, extracted, layers)| {
        let (light, face) = match *light {
            LightEntity::Point { light_entity, face_index } => {
                (light_entity, Some(face_index as u32))
            }
            LightEntity::Spot { light_entity } => (light_entity, None),
            LightEntity::Directional { .. } => return None,
        };
        let own = spots.lamps.get(light).ok()?;
        let light_id = *spots.clusterables.entity_to_index.get(&light)? as u32;
        let mut lamp = Lamp::point(own.transform.translation(), own.range);
        lamp.resolution = if face.is_some() { extracted.viewport.z } else { side };
        let map = Map::from_lamp_view(
            Role::Lamp { lamp: light_id, face },
            &lamp,
            &extracted.world_from_view.to_matrix().to_cols_array_2d(),
            &extracted.clip_from_view.to_cols_array_2d(),
        );
        let layer = face.map_or_else(|| spot_layer(light), |face| Some(6 * light_id + face))?;
        let placed =
            PlacedMap { tile: tile_at((layer, [0; 2])), view: Some(view), ..PlacedMap::new(map) };
        let lamp = LampShadows {
            light_id,
            main_light: extracted.retained_view_entity.main_entity,
            light_layers: layers.clone(),
            depth_bias: own.shadow_depth_bias,
            maps: vec![placed],
        };
        Some((face, lamp))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(face, lamp)| (lamp.light_id, *face));
    for (_, lamp) in found {
        match shadows.lamps.last_mut().filter(|last| last.light_id == lamp.light_id) {
            Some(last) => last.maps.extend(lamp.maps),
            None => shadows.lamps.push(lamp),
        }
    }
}
