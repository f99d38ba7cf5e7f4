//! The game's point and spot lights that cast.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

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
}

impl CastingLamps<'_, '_> {
    pub fn iter(&self) -> impl Iterator<Item = CastingLamp<'_>> {
        self.0.iter().filter_map(|(entity, (point, spot), transform, visibility, layers)| {
            let point = point.map(|own| (own.shadow_maps_enabled, own.range));
            let (casts, range) = point.or(spot.map(|own| (own.shadow_maps_enabled, own.range)))?;
            let layers = layers.unwrap_or_default();
            (casts && visibility.get()).then_some(CastingLamp { entity, transform, range, layers })
        })
    }
}
