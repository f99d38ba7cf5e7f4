//! The game's point and spot lights that cast.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use standee::Lamp;

use super::spaces::forward;

#[derive(SystemParam)]
pub(crate) struct CastingLamps<'w, 's>(
    Query<
        'w,
        's,
        (
            Entity,
            AnyOf<(&'static PointLight, &'static SpotLight)>,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            Option<&'static RenderLayers>,
        ),
    >,
);

pub(crate) struct CastingLamp<'a> {
    pub entity: Entity,
    pub transform: &'a GlobalTransform,
    pub range: f32,
    pub layers: &'a RenderLayers,
    /// As the planner takes it.
    pub lamp: Lamp,
}

impl CastingLamps<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = CastingLamp<'_>> {
        self.0.iter().filter_map(|(entity, (point, spot), transform, visibility, layers)| {
            let point = point.map(|own| {
                (
                    own.shadow_maps_enabled,
                    own.color,
                    [own.intensity, own.range, own.radius, own.shadow_map_near_z],
                )
            });
            let as_spot = spot.map(|own| {
                (
                    own.shadow_maps_enabled,
                    own.color,
                    [own.intensity, own.range, own.radius, own.shadow_map_near_z],
                )
            });
            let (casts, color, [intensity, range, radius, near]) = point.or(as_spot)?;
            let mut lamp = Lamp::point(transform.translation(), range);
            lamp.cone = spot.map(|own| (forward(transform).into(), own.outer_angle));
            lamp.brightness = intensity * color.to_linear().to_vec3().element_sum();
            (lamp.radius, lamp.near, lamp.id) = (radius, near, Some(entity.to_bits()));
            let layers = layers.unwrap_or_default();
            (casts && visibility.get()).then_some(CastingLamp {
                entity,
                transform,
                range,
                layers,
                lamp,
            })
        })
    }
}
